"""Copies of a whole site that any database, and any later release, can load. See docs/backups.md."""
