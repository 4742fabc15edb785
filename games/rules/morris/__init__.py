"""Morris: men are placed and then moved, to make lines of three."""
