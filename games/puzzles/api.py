"""The routes for puzzles. All work without a token, but then nothing is rated or remembered."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import Field

from accounts import rates
from accounts.authentication import bearer_token, request_player
from accounts.models import Player
from accounts.refusal import Refusal, unauthorized
from games.live.messages import Message, is_time_zone
from games.play import history
from games.puzzles import queries, solving
from games.puzzles.shapes import AttemptJson, HintJson, PuzzleJson, PuzzlesJson, SolutionJson, SolverJson

router = Router(tags=["puzzles"])

LONGEST_LINE = 20


class LineSoFar(Message):
    moves: Annotated[list[str], Field(max_length=LONGEST_LINE)] = []


class NewAttempt(Message):
    moves: Annotated[list[str], Field(min_length=1, max_length=LONGEST_LINE)]
    time_zone: str | None = None


def _solver(request: HttpRequest) -> Player | None:
    """A wrong token is refused, or its program would solve on and nothing would count."""
    player = request_player(request)
    if player is None and bearer_token(request.headers) is not None:
        raise unauthorized()
    return player


@router.get("puzzles", response=PuzzlesJson)
def puzzles(request: HttpRequest, filters: Query[queries.Filters], cursor: str = "") -> PuzzlesJson:
    """Pass `next` as `cursor` for the page after."""
    return queries.page_of(filters, cursor)


@router.get("puzzles/daily", response=PuzzleJson)
def daily_puzzle(request: HttpRequest) -> PuzzleJson:
    return queries.puzzle_json(queries.daily_puzzle())


@router.get("puzzles/next", response=PuzzleJson)
def next_puzzle(
    request: HttpRequest, filters: Query[queries.Filters], after: str = "", mistakes: bool = False
) -> PuzzleJson:
    """One of the asker's mistakes that is due, or else a new puzzle near their rating. `after` is one to skip."""
    return queries.puzzle_json(queries.next_puzzle(_solver(request), filters, after=after, mistakes=mistakes))


@router.get("puzzles/{puzzle_id}", response=PuzzleJson)
def read_puzzle(request: HttpRequest, puzzle_id: str) -> PuzzleJson:
    return queries.puzzle_json(queries.find_puzzle(puzzle_id))


@router.post("puzzles/{puzzle_id}/attempts", response=AttemptJson)
def attempt_puzzle(request: HttpRequest, puzzle_id: str, asked: NewAttempt) -> AttemptJson:
    """`moves` is the line so far, replies included."""
    puzzle, zone = queries.find_puzzle(puzzle_id), asked.time_zone
    if zone and not is_time_zone(zone):
        raise Refusal("bad_time_zone", _("That is not the name of a time zone, such as Europe/Oslo."), 400)
    return solving.attempt(puzzle, asked.moves, _solver(request), rates.source_of(request), zone)


@router.post("puzzles/{puzzle_id}/hint", response=HintJson)
def puzzle_hint(request: HttpRequest, puzzle_id: str, asked: LineSoFar) -> HintJson:
    """After a hint, the puzzle is not rated."""
    return solving.hint(queries.find_puzzle(puzzle_id), asked.moves, _solver(request), rates.source_of(request))


@router.post("puzzles/{puzzle_id}/solution", response=SolutionJson)
def puzzle_solution(request: HttpRequest, puzzle_id: str, asked: LineSoFar) -> SolutionJson:
    """The rest of the line, and its reason. Asking counts as failing."""
    return solving.solution(queries.find_puzzle(puzzle_id), asked.moves, _solver(request), rates.source_of(request))


@router.get("players/{name}/puzzles", response=SolverJson)
def solver(request: HttpRequest, name: str) -> SolverJson:
    return queries.solver_json(history.find_player(name))
