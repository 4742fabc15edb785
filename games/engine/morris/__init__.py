"""Master's compiled search for nine men's morris."""
