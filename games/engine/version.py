"""Raise it when a search or a network gets stronger. Reviews by an earlier engine can then be refreshed."""

ENGINE_VERSION = 2
