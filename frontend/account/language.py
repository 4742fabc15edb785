from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import languages
from accounts.guests import visitor
from frontend.refusals import refusals_shown


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if request.method == "POST":
        with refusals_shown(request):
            languages.check_language(language := request.POST.get("language", ""))
            if player:
                languages.choose(player, language)
            back = request.GET.get("next", "")
            response = redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
            languages.remember_in_browser(response, language)
            return response
    chosen = (player and player.language) or request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return render(request, "account/language.html", {"languages": settings.LANGUAGES, "chosen": chosen})
