"""One search for every game but tafl, in plain Python."""
