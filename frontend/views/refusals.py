from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import Http404, HttpRequest

from accounts.refusal import Refusal


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and shows on the next page. What does not exist gets the 404 page."""
    try:
        yield
    except Refusal as refusal:
        if refusal.status == 404:
            raise Http404 from refusal
        messages.error(request, refusal.message)
