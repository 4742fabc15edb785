"""The tafl engine on standard input and output, in UCI's manner. docs/engine.md lists the commands."""

from games.engine.protocol.session import Session

__all__ = ["Session"]
