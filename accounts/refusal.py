"""The error that the site gives for any request that it turns down, over HTTP or a socket."""

from collections.abc import Mapping
from typing import Any

from django.http import JsonResponse
from django.utils.translation import gettext as _
from typing_extensions import TypedDict


class RefusalJson(TypedDict):
    code: str
    message: str


class Refusal(Exception):
    def __init__(self, code: str, message: str, status: int = 409, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.details = details

    def as_json(self) -> dict[str, object]:
        return {"code": self.code, "message": self.message, **self.details}

    def as_response(self) -> JsonResponse:
        return JsonResponse(self.as_json(), status=self.status, headers=self.headers)

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.details["retry_after_s"])} if "retry_after_s" in self.details else {}


def malformed(error: Mapping[str, Any], skip: int = 0) -> Refusal:
    """For one of pydantic's errors. `skip` drops the start of its location."""
    field, problem = ".".join(map(str, error["loc"][skip:])), error["msg"]
    if error["type"] == "union_tag_not_found":
        problem = _("An action needs a type.")
    elif error["type"] == "union_tag_invalid":
        problem = _("The type must be one of: %(types)s.") % {"types": error["ctx"]["expected_tags"]}
    elif error["type"] in ("model_type", "model_attributes_type", "dict_type"):
        problem = _("This must be a JSON object.")
    return Refusal("bad_request", (f"{field}: {problem}" if field else problem)[:300], 400)


def unauthorized() -> Refusal:
    return Refusal("unauthorized", _("Send a valid bearer token. POST /api/v1/guests gives you one."), 401)


def unavailable() -> Refusal:
    return Refusal("unavailable", _("The site cannot reach its database. Try again in a moment."), 503)


def body_too_large() -> Refusal:
    return Refusal("too_large", _("The body is too large."), 413)


def not_for_pupils() -> Refusal:
    """As for what does not exist, so that it says nothing of other classes."""
    return Refusal("not_in_class", _("This is not part of your class."), 404)
