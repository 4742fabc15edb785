"""`hnefatafl bot`. It reaches a site only through the public interface, and uses no database."""
