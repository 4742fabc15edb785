from django.urls import path
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from frontend.views import game, guest, home, learn

urlpatterns = [
    path("", home.home, name="home"),
    path("games", game.create, name="create-game"),
    path("games/<str:game_id>", game.show, name="game"),
    path("games/<str:game_id>/join", game.join, name="join-game"),
    path("games/<str:game_id>/cancel", game.cancel, name="cancel-game"),
    path("rules", learn.variants, name="variants"),
    path("rules/<str:key>", learn.rules, name="rules"),
    path("story", learn.story, name="story"),
    path("guest", guest.show, name="guest"),
    path("guest/new", guest.forget, name="forget-guest"),
    path("guest/link/<str:key>", guest.follow_link, name="guest-link"),
    path("words.js", JavaScriptCatalog.as_view(packages=["frontend"]), name="js-words"),
    path("favicon.ico", RedirectView.as_view(url="/static/art/icon.svg", permanent=True)),
]
