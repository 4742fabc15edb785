"""Master's compiled search and network for nine men's morris, and the network's training."""
