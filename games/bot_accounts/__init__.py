"""Accounts that other people's engines play with, and the command that connects one."""
