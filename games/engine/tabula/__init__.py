"""Master's network for tabula, and its training."""
