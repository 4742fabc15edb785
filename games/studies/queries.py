"""Reads studies, for those who may see them."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Literal

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from accounts.models import Player
from accounts.refusal import Refusal
from games.play import positions
from games.play.queries import player_json
from games.play.shapes import PlayerJson, SceneJson
from games.records import trees
from games.records.notation.documents import Document
from games.records.notation.writing import rules_tags
from games.rules import Side
from games.studies.models import Chapter, Study
from games.studies.signals import readers_asked, set_study_asked

A_PAGE = 24
_PRESENTING_FOR = timedelta(minutes=20)  # After the presenter's last step.
_ID = "[A-Za-z0-9]{12}"


class ListedChapterJson(TypedDict):
    id: str
    name: str
    variant: str
    version: int


class PresenterJson(TypedDict):
    name: str
    chapter: str
    path: list[str]


class StudyJson(TypedDict):
    type: Literal["study"]
    id: str
    name: str
    visibility: str
    version: int
    owner: str
    authors: list[PlayerJson]
    chapters: list[ListedChapterJson]
    presenter: PresenterJson | None


class NotesJson(TypedDict):
    comment: str
    shapes: list[str]


class NodeJson(NotesJson):
    parent: int  # 0 is the start, and the nodes count from 1.
    move: str
    side: Side | None
    captures: list[str]
    position: str
    turn: Side
    scene: SceneJson
    restarts: bool
    mark: str


class ChapterJson(ListedChapterJson, NotesJson):
    rules: dict[str, Any]
    start: dict[str, Any]
    tags: list[tuple[str, str]]
    nodes: list[NodeJson]


def unknown_study() -> Refusal:
    return Refusal("unknown_study", _("There is no such study."), 404)


def is_author(study: Study, player_id: int | None) -> bool:
    return player_id is not None and study.authors.filter(player=player_id).exists()


def readers_of(study: Study) -> frozenset[int]:
    """Of a private study."""
    answers: Any = readers_asked.send(Study, study=study)
    others = (each for _receiver, player_ids in answers for each in player_ids)
    return frozenset([*study.authors.values_list("player", flat=True), *others])


def is_set_for(pupil: Player, study_id: str) -> bool:
    return any(answer == study_id for _receiver, answer in set_study_asked.send(Study, pupil=pupil))


def find_study(study_id: str, viewer_id: int | None) -> Study:
    """To anybody who may not see it, a study does not exist."""
    study = shown().filter(pk=study_id).first() if re.fullmatch(_ID, study_id) else None
    if study is None or (study.visibility == Study.Visibility.PRIVATE and viewer_id not in readers_of(study)):
        raise unknown_study()
    return study


def shown() -> QuerySet[Study]:
    """A closed account's studies close with it."""
    return Study.objects.filter(owner__is_active=True).select_related("owner", "presenter")


def chapters_of(study: Study) -> QuerySet[Chapter]:
    return study.chapters.filter(deleted_at=None)


def find_chapter(chapters: QuerySet[Chapter], chapter_id: str) -> Chapter:
    if re.fullmatch(_ID, chapter_id) and (chapter := chapters.filter(pk=chapter_id).first()):
        return chapter
    raise Refusal("unknown_chapter", _("There is no such chapter."), 404)


def listed(author: Player | None) -> QuerySet[Any]:
    """That member's studies, or else the public ones. The latest to change come first. Each has a `chapter_count`."""
    studies = (
        shown().filter(pk__in=author.authorships.values("study"))
        if author
        else shown().filter(visibility=Study.Visibility.PUBLIC)
    )
    return studies.annotate(chapter_count=Count("chapters", filter=Q(chapters__deleted_at=None))).order_by(
        "-changed_at"
    )


def study_json(study: Study) -> StudyJson:
    is_presenting = study.presented_at and study.presented_at > timezone.now() - _PRESENTING_FOR
    presenter = study.presenter if is_presenting else None
    chapters = chapters_of(study).values_list("id", "name", "variant", "version")
    return {
        "type": "study",
        "id": study.pk,
        "name": study.name,
        "visibility": study.visibility,
        "version": study.version,
        "owner": study.owner.name,
        "authors": [player_json(author.player) for author in study.authors.select_related("player").order_by("pk")],
        "chapters": [
            {"id": pk, "name": name, "variant": key, "version": version} for pk, name, key, version in chapters
        ],
        "presenter": {"name": presenter.name, "chapter": study.presented["chapter"], "path": study.presented["path"]}
        if presenter
        else None,
    }


def chapter_json(chapter: Chapter) -> ChapterJson:
    rules, (root, *nodes) = chapter.rules, chapter.tree
    return {
        "id": chapter.pk,
        "name": chapter.name,
        "variant": chapter.variant,
        "version": chapter.version,
        "rules": rules.dump_switches(),
        "start": positions.start_json(rules),
        "tags": chapter.tags,
        **_notes(root),
        "nodes": [
            {
                "parent": node["parent"],
                "move": node["move"],
                "side": node.get("side"),
                "captures": node.get("captures", []),
                "position": node["position"],
                "turn": node["turn"],
                "scene": positions.scene_json(rules, node["position"], node["turn"]),
                "restarts": node.get("restarts", False),
                "mark": node.get("mark", ""),
                **_notes(node),
            }
            for node in nodes
        ],
    }


def _notes(node: dict[str, Any]) -> NotesJson:
    return {"comment": node.get("comment", ""), "shapes": node.get("shapes", [])}


def as_text(study: Study, chapters: Iterable[Chapter], form: Literal["otg", "pgn"]) -> str:
    texts = []
    for chapter in chapters:
        tags = {
            "variant": chapter.variant,
            "study": study.name,
            "chapter": chapter.name,
            **dict(chapter.tags),
            "result": "?",
        }
        document = Document(chapter.rules, tags | rules_tags(chapter.variant, chapter.rules), trees.built(chapter.tree))
        texts.append(document.as_pgn() if form == "pgn" else document.as_opentafl())
    return "\n".join(texts)
