"""Gathers the routes of /api/v1, and gives every failure the shape of a refusal."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.core.exceptions import RequestDataTooBig
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from accounts import api as accounts_api
from accounts.refusal import Refusal, malformed, unauthorized
from games.bots import api as bots_api
from games.lobby import api as lobby_api
from games.play import api as play_api
from games.play.refusals import refusal_for, unavailable
from games.ratings import api as ratings_api
from games.rules import RulesError

E = TypeVar("E", bound=Exception)

# No docs page: it would load its scripts from another host.
api = NinjaAPI(title="Hnefatafl", version="1", docs_url=None)
api.add_router("", accounts_api.router)
api.add_router("", play_api.router)
api.add_router("", bots_api.router)
api.add_router("", ratings_api.router)
api.add_router("", lobby_api.router)


def refuse(refusal: Refusal) -> HttpResponse:
    return JsonResponse(refusal.as_json(), status=refusal.status)


def _handle(kind: type[E], explain: Callable[[E], Refusal]) -> None:
    api.add_exception_handler(kind, lambda request, error: refuse(explain(cast(E, error))))


_handle(Refusal, lambda refusal: refusal)
_handle(RulesError, refusal_for)
# Each location starts with where Ninja looked and the name of the view's argument.
_handle(ValidationError, lambda error: malformed(error.errors[0], skip=2))
_handle(HttpError, lambda error: Refusal("bad_request", _("The body must be JSON."), error.status_code))
_handle(AuthenticationError, lambda error: unauthorized())
_handle(RequestDataTooBig, lambda error: Refusal("too_large", _("The body is too large."), 413))
_handle(OperationalError, lambda error: unavailable())


@csrf_exempt
def unknown_route(request: HttpRequest) -> HttpResponse:
    return refuse(Refusal("not_found", _("There is no such route. See /api/v1/openapi.json."), 404))


class WrongMethodMiddleware(MiddlewareMixin):
    """Ninja answers a wrong method itself, in plain text."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405 or not request.path.startswith("/api/"):
            return response
        message = _("This route takes %(methods)s.") % {"methods": response["Allow"]}
        refusal = refuse(Refusal("wrong_method", message, 405))
        refusal["Allow"] = response["Allow"]
        return refusal
