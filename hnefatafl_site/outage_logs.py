"""Keeps an outage of the database from looking like a bug in the log."""

import logging

from django.db import OperationalError


class OutageInOneLine(logging.Filter):
    """Django logs a traceback for whatever fails after a commit. The record's message names the cause already."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(record.exc_info[1], OperationalError):
            record.exc_info = None
        return True
