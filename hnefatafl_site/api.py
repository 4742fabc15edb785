"""Gathers the routes of /api/v1, and gives every failure the shape of a refusal."""

from collections.abc import Callable
from http.client import responses
from typing import Any, TypeVar, cast

from django.core.exceptions import RequestDataTooBig
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser
from ninja.responses import codes_4xx
from pydantic import TypeAdapter

from accounts import api as accounts_api
from accounts import rates
from accounts.refusal import Refusal, RefusalJson, body_too_large, malformed, unauthorized, unavailable
from frontend.refusals import SHOWN_REFUSAL
from games.bot_accounts import api as bot_accounts_api
from games.bots import api as bots_api
from games.classes import api as classes_api
from games.company import api as company_api
from games.correspondence import api as correspondence_api
from games.events import api as events_api
from games.explorer import api as explorer_api
from games.house import api as house_api
from games.ladder import api as ladder_api
from games.lobby import api as lobby_api
from games.notices import api as notices_api
from games.play import api as play_api
from games.play.refusals import refusal_for
from games.puzzles import api as puzzles_api
from games.ratings import api as ratings_api
from games.records import api as records_api
from games.review import api as review_api
from games.rules import RulesError
from games.studies import api as studies_api

E = TypeVar("E", bound=Exception)

DEEPEST = 200  # Where pydantic stops reading a socket's frame.
MOST_VALUES = 50_000


class BoundedParser(Parser):
    """Refuses a JSON body that would be costly to validate."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        try:
            body = super().parse_body(request)
        except RecursionError:
            raise _too_deep() from None
        _check_shape(body)
        return body


def _check_shape(body: object) -> None:
    level, values = [body], 0
    for _depth in range(DEEPEST + 1):
        values += len(level)
        if values > MOST_VALUES:
            raise Refusal("too_large", _("The body holds over %(most)d values.") % {"most": MOST_VALUES}, 413)
        if not (containers := [value for value in level if isinstance(value, dict | list)]):
            return
        level = [value for each in containers for value in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("bad_request", _("The JSON is nested over %(most)d deep.") % {"most": DEEPEST}, 400)


class RefusingApi(NinjaAPI):
    """Says that any route can refuse. Declaring that on each route would double the time to start."""

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["RefusalJson"] = TypeAdapter(RefusalJson).json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/RefusalJson"}}}
        for operation in (operation for path in schema["paths"].values() for operation in path.values()):
            for status in codes_4xx | {422}:
                operation["responses"][status] = {"description": responses[status], "content": content}
        return schema


# No docs page: it would load its scripts from another host.
api = RefusingApi(title="Hnefatafl", version="1", docs_url=None, parser=BoundedParser())
_SERVICES = (accounts_api, play_api, bots_api, notices_api, ratings_api)
for _feature in (
    *_SERVICES,
    lobby_api,
    review_api,
    records_api,
    correspondence_api,
    ladder_api,
    company_api,
    bot_accounts_api,
    house_api,
    events_api,
    puzzles_api,
    explorer_api,
    studies_api,
    classes_api,
):
    api.add_router("", _feature.router)

_ADDRESS_REQUESTS = rates.Rate("address_request", "30000/minute")


def _handle(kind: type[E], explain: Callable[[E], Refusal]) -> None:
    api.add_exception_handler(kind, lambda request, error: explain(cast(E, error)).as_response())


def _unreadable(error: HttpError) -> Refusal:
    """Ninja wraps whatever its parser raises."""
    if isinstance(error.__cause__, Refusal):
        return error.__cause__
    return Refusal("bad_request", _("The body must be JSON."), error.status_code)


_handle(Refusal, lambda refusal: refusal)
_handle(RulesError, refusal_for)
# Each location starts with where Ninja looked and the name of the view's argument.
_handle(ValidationError, lambda error: malformed(error.errors[0], skip=2))
_handle(HttpError, _unreadable)
_handle(AuthenticationError, lambda error: unauthorized())
_handle(RequestDataTooBig, lambda error: body_too_large())
_handle(OperationalError, lambda error: unavailable())


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    return Refusal("not_found", _("There is no such route. See /api/v1/openapi.json."), 404).as_response()


class RefusalMiddleware(MiddlewareMixin):
    """Limits each address's requests, and gives the errors of allauth and Ninja the shape of our refusals."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if request.path != "/healthz":
                _ADDRESS_REQUESTS.spend(rates.source_of(request))
        except Refusal as refusal:
            if request.path.startswith("/api/"):
                return refusal.as_response()
            return HttpResponse(render_to_string("429.html"), status=429, headers=refusal.headers)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        shown = request.META.get(SHOWN_REFUSAL)
        if shown and shown.status == 429 and response.status_code != 302:
            response.status_code, response["Retry-After"] = 429, shown.headers.get("Retry-After", "60")
        elif response.status_code == 429:
            response.setdefault("Retry-After", "60")  # allauth does not say.
        # Ninja answers a wrong method in plain text.
        if response.status_code != 405 or not request.path.startswith("/api/"):
            return response
        message = _("This route takes %(methods)s.") % {"methods": response["Allow"]}
        refusal = Refusal("wrong_method", message, 405).as_response()
        refusal["Allow"] = response["Allow"]
        return refusal
