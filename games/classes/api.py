"""The routes for classes."""

from django.http import HttpRequest
from ninja import Body, Router
from typing_extensions import TypedDict

from accounts import rates
from accounts.api import NewGuest
from accounts.authentication import PlayerAuth, PlayerRequest, request_player_id
from accounts.tokens import issue_token
from games.classes import actions, expiry, places, queries, writing
from games.classes.messages import Action, Joining, NewClass
from games.classes.writing import ClassJson, ClassSummaryJson, NewsJson

router = Router(tags=["classes"])


class NewPupil(NewGuest):
    class_id: str


class ClassListJson(TypedDict):
    items: list[ClassSummaryJson]
    next: None


class DeletedJson(TypedDict):
    deleted: str


@router.post("classes", auth=PlayerAuth(), response=ClassJson)
def create_class(request: PlayerRequest, asked: NewClass) -> ClassJson:
    return writing.whole_class(actions.create(request.auth, asked.name), request.auth.pk)


@router.get("classes", auth=PlayerAuth(), response=ClassListJson)
def list_classes(request: PlayerRequest) -> ClassListJson:
    """Those that the asker teaches, or is a pupil of."""
    asker = request.auth
    classes = [queries.class_of(asker)] if asker.is_pupil else list(queries.taught_by(asker))
    return {"items": [writing.class_summary(each, asker.pk) for each in classes], "next": None}


@router.post("classes/join", response=NewPupil)
def join_class(request: HttpRequest, asked: Joining) -> NewPupil:
    """Makes a pupil, or takes back a place that the teacher has handed back."""
    pupil = places.join(asked.code, asked.name, rates.source_of(request))
    return {"name": pupil.name, "token": issue_token(pupil), "class_id": pupil.pupil.school_class_id}


@router.get("classes/{class_id}", response=ClassJson | NewsJson)
def read_class(request: HttpRequest, class_id: str, brief: bool = False) -> ClassJson | NewsJson:
    """With `brief`, only what the class's socket sends."""
    school_class = queries.find_class(class_id, viewer_id := request_player_id(request) or 0)
    queries.note_seen([viewer_id])
    return writing.news_of(school_class, viewer_id) if brief else writing.whole_class(school_class, viewer_id)


@router.post("classes/{class_id}/actions", auth=PlayerAuth(), response=ClassJson)
def act_in_class(request: PlayerRequest, class_id: str, action: Body[Action]) -> ClassJson:
    return writing.whole_class(actions.act(class_id, request.auth, action), request.auth.pk)


@router.post("classes/{class_id}/delete", auth=PlayerAuth(), response=DeletedJson)
def delete_class(request: PlayerRequest, class_id: str) -> DeletedJson:
    """With its pupils and all their games."""
    expiry.delete(queries.find_own_class(class_id, request.auth.pk))
    return {"deleted": class_id}
