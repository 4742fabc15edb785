"""Real servers and clients for tests and benchmarks. Everything listens on loopback."""
