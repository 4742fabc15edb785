from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from frontend.account import conduct, credentials, guest, language, legal
from frontend.account import views as account
from frontend.account.credentials import needs_mail
from frontend.analysis import views as analysis
from frontend.assets import cached_for_good
from frontend.bot_accounts import views as bot_accounts
from frontend.correspondence import views as correspondence
from frontend.editor import views as editor
from frontend.explorer import views as explorer
from frontend.game import home
from frontend.game import views as game
from frontend.ladder import views as ladder
from frontend.lesson import views as lesson
from frontend.lobby import views as lobby
from frontend.paper import views as paper
from frontend.profile import views as profile
from frontend.records import views as records
from frontend.rulebook import views as rulebook

# Only those of allauth's pages that this site uses, under the names by which allauth looks for them.
_allauth = [
    path("account/signup/", allauth.signup, name="account_signup"),
    path("account/login/", allauth.login, name="account_login"),
    path("account/logout/", credentials.sign_out, name="account_logout"),
    path("account/inactive/", allauth.account_inactive, name="account_inactive"),
    path("account/email/", needs_mail(account.address), name="account_email"),
    path("account/confirm-email/<str:key>/", credentials.ConfirmAddress.as_view(), name="account_confirm_email"),
    path("account/password/change/", credentials.change_password, name="account_change_password"),
    # Only a guest or a program's member has no password, and neither may give themself one here.
    path("account/password/set/", RedirectView.as_view(pattern_name="account_signup"), name="account_set_password"),
    path("account/password/reset/", needs_mail(credentials.AskForReset.as_view()), name="account_reset_password"),
    path("account/password/reset/done/", needs_mail(allauth.password_reset_done), name="account_reset_password_done"),
    path(
        "account/password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^account/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        credentials.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("", home.show, name="home"),
    path("games", home.create, name="create-game"),
    path("games/next", game.next_game, name="next-game"),
    path("games/<str:game_id>", game.show, name="game"),
    path("games/<str:game_id>/preview.png", game.preview, name="game-preview"),
    path("games/<str:game_id>/join", game.join, name="join-game"),
    path("games/<str:game_id>/cancel", game.cancel, name="cancel-game"),
    path("games/<str:game_id>/analysis", analysis.of_game, name="game-analysis"),
    path("games/<str:game_id>/plan", correspondence.plan, name="plan"),
    path("games/<str:game_id>/review", analysis.review, name="review-game"),
    path("games/<str:game_id>/delete", records.delete_game, name="delete-game"),
    path("analysis", analysis.board, name="analysis"),
    path("picture.svg", analysis.picture, name="picture"),
    path("editor", editor.show, name="editor"),
    path("editor/verdict", editor.verdict, name="editor-verdict"),
    path("editor/play", editor.play, name="play-setup"),
    path("learn", lesson.show, name="lesson"),
    path("learn/judge", lesson.judge, name="lesson-judge"),
    path("learn/all", lesson.course, name="course"),
    path("learn/<str:key>", lesson.show, name="lesson"),
    path("ladder", ladder.show, name="ladder"),
    path("ladder/portraits/<str:key>.svg", ladder.portrait, name="portrait"),
    path("", include("frontend.puzzles.urls")),
    path("import", records.bring, name="import"),
    path("imports/<str:import_id>", records.show, name="imported"),
    path("imports/<str:import_id>/progress", records.progress, name="import-progress"),
    path("imports/<str:import_id>/confirm", records.confirm, name="confirm-import"),
    path("imports/<str:import_id>/delete", records.delete_import, name="delete-import"),
    path("lobby", lobby.show, name="lobby"),
    path("lobby/board", lobby.board, name="lobby-board"),
    path("lobby/seek", lobby.seek, name="seek"),
    path("lobby/quick", lobby.quick_seek, name="quick-seek"),
    path("lobby/answer", lobby.answer, name="answer-seek"),
    path("challenge", lobby.challenge, name="challenge"),
    path("", include("frontend.events.urls")),
    path("", include("frontend.company.urls")),
    path("", include("frontend.house.urls")),
    path("", include("frontend.app.urls")),
    path("", include("frontend.studies.urls")),
    path("", include("frontend.classes.urls")),
    path("paper", paper.plan, name="paper"),
    path("paper/worksheets", paper.worksheets, name="worksheets"),
    path("paper/<str:key>/board", paper.board, name="paper-board"),
    path("paper/<str:key>/rules", paper.rules_card, name="rules-card"),
    path("language", language.choose, name="language"),
    path("privacy", legal.privacy, name="privacy"),
    path("imprint", legal.imprint, name="imprint"),
    path("search", explorer.find, name="search"),
    path("players/<str:name>/insights", explorer.show_insights, name="insights"),
    path("players/<str:name>", profile.show, name="profile"),
    path("players/<str:name>/block", conduct.block, name="block"),
    path("players/<str:name>/report", conduct.report, name="report"),
    path("bots", bot_accounts.index, name="bots"),
    path("leaderboards", profile.leaders, name="leaderboards"),
    path("rules", rulebook.variants, name="variants"),
    path("rules/<str:key>", rulebook.rules, name="rules"),
    path("story", rulebook.story, name="story"),
    path("guest", guest.show, name="guest"),
    path("guest/new", guest.forget, name="forget-guest"),
    path("guest/link/<str:key>", guest.follow_link, name="guest-link"),
    path("account", account.show, name="account"),
    path("account/adopt", account.adopt_guest, name="adopt-guest"),
    path("account/tokens", account.tokens, name="tokens"),
    path("account/reminders", account.set_reminders, name="set-reminders"),
    path("account/topics", account.set_topics, name="set-topics"),
    path("account/holiday", account.holiday, name="holiday"),
    path("account/data", account.download, name="download-data"),
    path("account/delete", account.delete, name="delete-account"),
    path("reminders/stop/<str:key>", account.stop_reminders, name="stop-reminders"),
    *_allauth,
    path("words.js", cached_for_good(JavaScriptCatalog.as_view(packages=["frontend"])), name="js-words"),
    path("favicon.ico", RedirectView.as_view(url="/static/art/icon.svg", permanent=True)),
]
