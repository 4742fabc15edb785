"""The one way in which the site says no, over HTTP and sockets alike."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from ninja.responses import codes_4xx
from typing_extensions import TypedDict


class RefusalJson(TypedDict):
    code: str
    message: str


REFUSALS = {codes_4xx | {422}: RefusalJson}


class Refusal(Exception):
    def __init__(self, code: str, message: str, status: int = 409, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.details = details

    def as_json(self) -> dict[str, object]:
        return {"code": self.code, "message": self.message, **self.details}


def malformed(location: Sequence[str | int], problem: str) -> Refusal:
    """For a body or frame of the wrong shape."""
    field = ".".join(map(str, location))
    return Refusal("bad_request", (f"{field}: {problem}" if field else problem)[:300], 400)


def unauthorized() -> Refusal:
    return Refusal("unauthorized", _("Send a valid bearer token. POST /api/v1/guests gives you one."), 401)
