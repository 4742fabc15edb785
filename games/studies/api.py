"""The routes for studies."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import Field
from typing_extensions import TypedDict

from accounts import rates
from accounts.authentication import PlayerAuth, PlayerRequest, request_player, request_player_id
from accounts.refusal import unauthorized
from games.play.positions import REPLAY_MS
from games.records.api import FILE
from games.records.exporting import file_headers
from games.studies import actions, queries
from games.studies.messages import Action, NewStudy
from games.studies.queries import A_PAGE, ChapterJson, StudyJson

router = Router(tags=["studies"])


class StudiesJson(TypedDict):
    items: list[StudyJson]
    next: int | None


class ChangedStudyJson(StudyJson):
    warnings: list[str]  # What was not kept exactly of a text.


@router.post("studies", auth=PlayerAuth(), response=StudyJson)
def create(request: PlayerRequest, asked: NewStudy) -> StudyJson:
    """For a member. It has no chapters yet."""
    return queries.study_json(actions.create(request.auth, asked))


@router.get("studies", response=StudiesJson)
def index(request: HttpRequest, mine: bool = False, page: Annotated[int, Field(ge=1, le=100_000)] = 1) -> StudiesJson:
    """The public ones, or those that you are an author of. Pass `next` as `page` for the page after."""
    if mine and not request_player(request):
        raise unauthorized()
    found = list(queries.listed(request_player(request) if mine else None)[(page - 1) * A_PAGE : page * A_PAGE + 1])
    return {"items": list(map(queries.study_json, found[:A_PAGE])), "next": page + 1 if found[A_PAGE:] else None}


@router.get("studies/{study_id}", response=StudyJson)
def read(request: HttpRequest, study_id: str) -> StudyJson:
    return queries.study_json(queries.find_study(study_id, request_player_id(request)))


@router.get("studies/{study_id}/chapters/{chapter_id}", response=ChapterJson)
def read_chapter(request: HttpRequest, study_id: str, chapter_id: str) -> ChapterJson:
    study = queries.find_study(study_id, request_player_id(request))
    return queries.chapter_json(queries.find_chapter(queries.chapters_of(study), chapter_id))


@router.post("studies/{study_id}/actions", auth=PlayerAuth(), response=ChangedStudyJson)
def act(request: PlayerRequest, study_id: str, action: Body[Action]) -> ChangedStudyJson:
    """For its authors."""
    added = actions.act(study_id, request.auth, action, rates.source_of(request))
    if not (study := queries.shown().filter(pk=study_id).first()):  # Its sender may have just left it.
        raise queries.unknown_study()
    return {**queries.study_json(study), "warnings": [each for chapter in added for each in chapter.warnings]}


@router.post("studies/{study_id}/delete", auth=PlayerAuth(), response=dict[str, str])
def delete(request: PlayerRequest, study_id: str) -> dict[str, str]:
    actions.delete(queries.find_study(study_id, request.auth.pk), request.auth)
    return {"deleted": study_id}


@router.get("studies/{study_id}/export", response={200: None}, openapi_extra=FILE, url_name="export-study")
def export(
    request: HttpRequest, study_id: str, format: Literal["otg", "pgn"] = "otg", chapter: str = ""
) -> HttpResponse:
    """Every chapter, or the one that is named."""
    study = queries.find_study(study_id, request_player_id(request))
    chapters = (
        [queries.find_chapter(queries.chapters_of(study), chapter)]
        if chapter
        else queries.chapters_of(study).iterator()
    )
    with REPLAY_MS.metered(rates.source_of(request)):
        return HttpResponse(queries.as_text(study, chapters, format), headers=file_headers(f"study-{study.pk}", format))
