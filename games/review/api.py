"""The routes for reviews and analysis."""

from django.http import HttpRequest
from ninja import Router

from accounts import rates
from accounts.authentication import PlayerAuth, PlayerRequest, known_player, request_player_id
from accounts.refusal import unauthorized
from games.live.database import query_and_release
from games.live.messages import Message
from games.play.visibility import find_game
from games.review import actions, analysis, coach, queries
from games.review.shapes import AnalysisJson, CoachJson, ReviewJson

router = Router(tags=["review"])


@router.get("games/{game_id}/review", response=ReviewJson)
def read_review(request: HttpRequest, game_id: str) -> ReviewJson:
    reader_id = request_player_id(request)
    return queries.review_of(find_game(game_id, reader_id), reader_id)


@router.post("games/{game_id}/review", auth=PlayerAuth(), response=ReviewJson)
def request_review(request: PlayerRequest, game_id: str, refresh: bool = False) -> ReviewJson:
    """Has the engine judge every move of a finished game. Read it until its status is `done`."""
    table = find_game(game_id, request.auth.pk)
    actions.request_review(table, request.auth, rates.source_of(request), refresh=refresh)
    return queries.review_of(table, request.auth.pk)


@router.post("analysis", response=AnalysisJson)
async def analyse(request: HttpRequest, question: analysis.AnalysisQuestion) -> AnalysisJson:
    """The engine's best lines after some moves, and how the move `tried` compares. Nothing is stored."""
    # It changes nothing, so a cookie needs no CSRF token.
    asker = await query_and_release(known_player, request)
    asker_id = asker.pk if asker else None
    task = await query_and_release(analysis.prepare, question, asker_id, rates.source_of(request))
    return await analysis.analyse(task, asker_id)


class CoachQuestion(Message):
    move: str | None = None


@router.post("games/{game_id}/coach", response=CoachJson)
async def ask_coach(request: HttpRequest, game_id: str, asked: CoachQuestion) -> CoachJson:
    """What the computer threatens or, with a `move` that is not yet played, what is wrong with it."""
    if not (asker := await query_and_release(known_player, request)):
        raise unauthorized()
    question = await query_and_release(coach.prepare, game_id, asked.move, asker.pk, rates.source_of(request))
    return await coach.advise(question)
