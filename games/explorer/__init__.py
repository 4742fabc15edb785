"""An index of finished games, and the explorer, search and insights that read them."""
