from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.blocks import are_apart
from accounts.guests import visitor, visitor_or_new_guest
from accounts.models import Player
from frontend import previews, words
from frontend.game.cards import Card
from frontend.game.scores import score_shown
from frontend.links import public_link, shareable_link
from frontend.refusals import or_404, refusals_shown
from frontend.rulebook.pages import Page
from games.classes.models import GROUP_PREFIX
from games.correspondence import notes, plans
from games.events.queries import leg_of, place_of
from games.events.roles import role_of
from games.ladder.opponents import ABOUT
from games.ladder.queries import pair_in, ratings_in
from games.notices import about_games, outbox
from games.play import actions, presence, queries
from games.play.messages import PlainAction
from games.play.models import Status
from games.play.policy import Source
from games.play.table import Table
from games.play.visibility import find_game, may_see
from games.ratings.glicko import Skill
from games.ratings.queries import skills_of
from games.records.queries import record_of
from games.rules import Side


@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    with refusals_shown(request):
        actions.join_game(game_id, visitor_or_new_guest(request))
    return redirect("game", game_id)


@require_POST
def cancel(request: HttpRequest, game_id: str) -> HttpResponse:
    with refusals_shown(request):
        actions.act(game_id, request.user.pk, PlainAction(type="abort"))
        messages.info(request, _("The game is called off."))
        return redirect("home")
    return redirect("game", game_id)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if awaiting := queries.games_awaiting(player) if player else []:
        return redirect("game", awaiting[0])
    messages.info(request, _("No game is waiting for your move."))
    return redirect("home")


@require_safe
@never_cache
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    table, player = or_404(find_game, game_id, request.user.pk), visitor(request)
    own_sides = table.sides_of(player.pk if player else None)
    was_declined = about_games.was_declined(table, own_sides)  # The visit dismisses that notice.
    presence.visit(table, player.pk if player else None)
    page = Page(table.game.variant, table.rules)
    game = queries.whole_game(table)
    # The page draws the scenes, so a long game's positions would only add weight.
    moves = [{key: value for key, value in move.items() if key != "position"} for move in game["moves"]]
    setup: dict[str, object] = {"game": {**game, "moves": moves}, "ownSides": own_sides, "goals": page.goals()}
    context = {"table": table, "page": page, "terms": Card(table).terms, "own_sides": own_sides, "setup": setup}
    context |= {"link": public_link(request, request.path), "preview": _preview(request, table)}
    if table.game.status == Status.WAITING:
        return render(request, "game/invitation.html", context | _invitation(request, table, page, own_sides))
    if not (table.is_imported or all(seat.player_id for seat in table.seats.values())):
        return render(request, "game/invitation_closed.html", context | {"was_declined": was_declined})

    opponent = table.player(table.other(own_sides[0])) if len(own_sides) == 1 else None
    person = opponent if opponent and not opponent.is_computer else None
    setup |= {"ratings": _ratings(table)} | _elsewhere(table, player, person)
    setup["isApart"] = bool(player and person and are_apart(player, person))
    chat_with = person if settings.CHAT and table.allows("chat") and person and person.is_active else None
    context |= {"chat_with": chat_with, "record": record_of(table), "clock_rules": words.clock_sentence(table.control)}
    if person:
        setup["note"] = context["note"] = notes.note_of(table.seats[own_sides[0]])
        if table.is_playing and not plans.hindrance(table):
            context["plan"] = plans.plan_of(table, table.seats[own_sides[0]])
    if (pair := pair_in(table)) and pair.opponent in ABOUT:
        portrait = reverse("portrait", args=[pair.opponent])
        setup["computer"] = {"side": table.other(pair.side), "portrait": portrait, "about": ABOUT[pair.opponent]}
    if table.policy.watchers.startswith(GROUP_PREFIX):
        context["class_id"] = table.policy.watchers.removeprefix(GROUP_PREFIX)
    context["score"] = score_shown(table, player)
    if leg := leg_of(table):
        setup["event"] = context["event"] = place_of(leg)
        context["role"] = role_of(leg.pairing.event, player)
    return render(request, "game/game.html", context)


@require_safe
def preview(request: HttpRequest, game_id: str) -> HttpResponse:
    table = or_404(find_game, game_id, request.user.pk)
    return previews.picture_response(request, table.game.variant, table.rules, table.state)


def _preview(request: HttpRequest, table: Table) -> previews.Preview | None:
    if not may_see(table, None):
        return None
    card, game = Card(table), table.game
    if game.status == Status.WAITING:
        inviter = next(seat.player for seat in table.seats.values() if seat.player)
        title, line = _("%(name)s invites you to play") % {"name": inviter}, card.terms
    else:
        title, line = card.title, f"{card.terms} · {card.standing}"
    # Apps keep a picture by its address.
    picture = reverse("game-preview", args=[game.id], query={"turn": game.turn_id})
    return previews.preview_of(request, title, line, picture)


def _invitation(request: HttpRequest, table: Table, page: Page, own_sides: list[Side]) -> dict[str, object]:
    empty_side = next(side for side in table.seats if table.player(side) is None)
    side = own_sides[0] if own_sides else empty_side
    inviter, player = table.player(table.other(empty_side)), visitor(request)
    return {
        "inviter": inviter,
        "clock_rules": words.clock_sentence(table.control),
        "is_apart": bool(inviter and player and are_apart(inviter, player)),
        "invited": table.game.invited,
        "side_name": words.SIDES[side],
        "goal": page.goals()[side],
        "link": shareable_link(request, request.path),
    }


def _ratings(table: Table) -> dict[Side, str]:
    if not table.game.rated:
        return {}
    if table.has_computer:
        return {side: words.rating_text(skill) for side, skill in ratings_in(table).items()}
    players = {side: seat.player_id or 0 for side, seat in table.seats.items()}
    skills = skills_of(players.values())
    return {side: words.rating_text(skills.get((pk, table.game.variant), Skill())) for side, pk in players.items()}


def _elsewhere(table: Table, player: Player | None, person: Player | None) -> dict[str, object]:
    """What else the visitor has going on."""
    if player is None or player.is_pupil:
        return {"awaiting": 0, "resume": None, "isBusy": False, "followsLobby": False}
    seat = queries.computer_game(player) if person and table.game.source == Source.LOBBY else None
    is_busy = person is not None and table.is_playing and not table.game.is_correspondence
    return {
        "awaiting": len(set(queries.games_awaiting(player)) - {table.game.id}) if table.game.is_correspondence else 0,
        "resume": {"game": seat.game_id, "name": str(seat.opponent)} if seat else None,
        "isBusy": is_busy,
        "followsLobby": not is_busy or _needs_lobby_meanwhile(player),
    }


def _needs_lobby_meanwhile(player: Player) -> bool:
    """Whether a real-time game's page opens the lobby's socket too. If all did, a server would hold half as many."""
    # The socket would keep a real-time seek open, and call the player away from this game.
    if player.seeks.filter(is_live=True).exists():
        return False
    return queries.awaits_answer(player) or bool(outbox.standing_for([player.pk]))
