from django.conf import settings
from django.urls import include, path, re_path
from django.views.generic import RedirectView, TemplateView
from django.views.i18n import JavaScriptCatalog

from frontend.views import account, conduct, editor, game, guest, home, learn, lesson, lobby, profile, records, study

_without_mail = [re_path(r"^account/(?:password/reset|email)/", TemplateView.as_view(template_name="no_mail.html"))]

urlpatterns = [
    path("", home.home, name="home"),
    path("games", game.create, name="create-game"),
    path("games/next", game.next_game, name="next-game"),
    path("games/<str:game_id>", game.show, name="game"),
    path("games/<str:game_id>/join", game.join, name="join-game"),
    path("games/<str:game_id>/cancel", game.cancel, name="cancel-game"),
    path("games/<str:game_id>/analysis", study.of_game, name="game-analysis"),
    path("games/<str:game_id>/review", study.review, name="review-game"),
    path("games/<str:game_id>/delete", records.delete_game, name="delete-game"),
    path("analysis", study.board, name="analysis"),
    path("picture.svg", study.picture, name="picture"),
    path("editor", editor.show, name="editor"),
    path("editor/verdict", editor.verdict, name="editor-verdict"),
    path("editor/play", editor.play, name="play-setup"),
    path("learn", lesson.show, name="lesson"),
    path("learn/judge", lesson.judge, name="lesson-judge"),
    path("import", records.bring, name="import"),
    path("imports/<str:import_id>", records.show, name="imported"),
    path("imports/<str:import_id>/progress", records.progress, name="import-progress"),
    path("imports/<str:import_id>/delete", records.delete_import, name="delete-import"),
    path("lobby", lobby.show, name="lobby"),
    path("lobby/board", lobby.board, name="lobby-board"),
    path("lobby/seek", lobby.seek, name="seek"),
    path("lobby/quick", lobby.quick_seek, name="quick-seek"),
    path("lobby/answer", lobby.answer, name="answer-seek"),
    path("challenge", lobby.challenge, name="challenge"),
    path("players/<str:name>", profile.show, name="profile"),
    path("players/<str:name>/block", conduct.block, name="block"),
    path("players/<str:name>/report", conduct.report, name="report"),
    path("leaderboards", profile.leaders, name="leaderboards"),
    path("rules", learn.variants, name="variants"),
    path("rules/<str:key>", learn.rules, name="rules"),
    path("story", learn.story, name="story"),
    path("guest", guest.show, name="guest"),
    path("guest/new", guest.forget, name="forget-guest"),
    path("guest/link/<str:key>", guest.follow_link, name="guest-link"),
    path("account", account.show, name="account"),
    path("account/adopt", account.adopt_guest, name="adopt-guest"),
    path("account/tokens", account.tokens, name="tokens"),
    path("account/reminders", account.set_reminders, name="set-reminders"),
    path("account/data", account.download, name="download-data"),
    path("account/delete", account.delete, name="delete-account"),
    path("reminders/stop/<str:key>", account.stop_reminders, name="stop-reminders"),
    *([] if settings.MAIL else _without_mail),
    path("account/email/", account.address),
    # Only a guest or a program's member has no password, and neither may give themself one here.
    path("account/password/set/", RedirectView.as_view(pattern_name="account_signup")),
    path("account/", include("allauth.account.urls")),
    path("words.js", JavaScriptCatalog.as_view(packages=["frontend"]), name="js-words"),
    path("favicon.ico", RedirectView.as_view(url="/static/art/icon.svg", permanent=True)),
]
