"""Teaches a network from the engine's games against itself."""
