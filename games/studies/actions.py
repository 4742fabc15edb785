"""Everything that changes a study. Changes to one study take turns at its row's lock, and none is refused as stale."""

import re
from collections.abc import Callable

from django.db import transaction
from django.db.models import Max, Sum
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import rates
from accounts.blocks import are_apart
from accounts.models import Player
from accounts.refusal import Refusal
from games.live.messages import storable, with_action_id
from games.play.history import find_player
from games.play.positions import LONGEST_MOVE, REPLAY_MS
from games.play.refusals import kept_apart
from games.records import trees
from games.rules import RulesError
from games.studies import limits, notices, queries, sources
from games.studies.editing import Editor, check_limits
from games.studies.messages import (
    Action,
    AddChapter,
    ChangeAuthors,
    ChangeChapter,
    ChangeStudy,
    NewStudy,
    Present,
    TreeEdit,
)
from games.studies.models import Author, Chapter, Study
from games.studies.room import rooms

_NEW_STUDIES = rates.Rate("study", "60/hour")
_CHANGES = rates.Rate("study_change", "600/minute")
_NEW_AUTHORS = rates.Rate("study_author", "60/hour")


def create(owner: Player, asked: NewStudy) -> Study:
    if not owner.is_member:
        raise Refusal("members_only", _("Only members keep studies. Sign up first."), 403)
    name, now = sources.checked_name(asked.name), timezone.now()
    if owner.studies.count() >= limits.MOST_STUDIES:
        message = _("You have %(most)d studies. Delete one before you make another.") % {"most": limits.MOST_STUDIES}
        raise Refusal("too_many_studies", message)
    _NEW_STUDIES.spend(owner.pk)
    with transaction.atomic():
        study = Study.objects.create(
            owner=owner, name=name, visibility=asked.visibility, created_at=now, changed_at=now
        )
        Author.objects.create(study=study, player=owner)
    return study


def keep(owner: Player, name: str | None, chapter: AddChapter, network: str) -> list[Chapter]:
    """Makes a study around a chapter, by default with its name. If that is refused, no empty study is left."""
    study = create(owner, NewStudy(name=name or _("Analysis")))
    try:
        added = act(study.pk, owner, chapter, network)
    except (Refusal, RulesError):
        _remove(study)
        raise
    if not name:
        dated = f"{added[0].name[: limits.LONGEST_NAME - 20]}, {date_format(study.created_at, 'j M Y')}"
        Study.objects.filter(pk=study.pk).update(name=dated)
    return added


def act(study_id: str, player: Player, action: Action, network: str) -> list[Chapter]:
    """Returns the chapters that it added. Raises a Refusal or a RulesError, and then changes nothing."""
    _check_author(found := queries.find_study(study_id, player.pk), player)
    _CHANGES.spend(player.pk)
    with REPLAY_MS.metered(network) as pay:
        # Reading a long text, or replaying many moves, must not hold the lock, which on SQLite is the whole site's.
        added = sources.chapters_of(action, player, network, pay) if isinstance(action, AddChapter) else []
        editor = _rehearsed(found, action, pay) if isinstance(action, TreeEdit) else None
        with transaction.atomic():
            if not (study := Study.objects.select_for_update().filter(pk=study_id).first()):
                raise queries.unknown_study()
            author = _check_author(study, player)
            if action.action_id in author.action_ids:
                return []
            if action.action_id:
                author.action_ids = with_action_id(author.action_ids, action.action_id)
                author.save()
            if editor and isinstance(action, TreeEdit):
                _edit(study, action, editor)
            else:
                _carry_out(study, player, action, added)
            study.changed_at = study.changed_at if isinstance(action, Present) else timezone.now()
            _announce(study)
    return added


def _announce(study: Study) -> None:
    study.version += 1
    study.save()
    transaction.on_commit(lambda: rooms.publish(study.pk, {}))


def _check_author(study: Study, player: Player) -> Author:
    if author := study.authors.filter(player=player).first():
        return author
    raise Refusal("not_yours", _("Only a study's authors can change it."), 403)


def _check_owner(study: Study, player: Player) -> None:
    if player.pk != study.owner_id:
        raise Refusal("not_yours", _("Only the study's owner can do that."), 403)


def _carry_out(study: Study, player: Player, action: Action, added: list[Chapter]) -> None:
    match action:
        case AddChapter():
            _add_chapters(study, added)
        case ChangeChapter():
            _change_chapter(study, action)
        case ChangeStudy():
            _check_owner(study, player)
            study.name = study.name if action.name is None else sources.checked_name(action.name)
            study.visibility = action.visibility or study.visibility
        case ChangeAuthors():
            _change_authors(study, player, action)
        case Present():
            _present(study, player, action)


def _rehearsed(study: Study, edit: TreeEdit, pay: Callable[[], None]) -> Editor:
    chapter = queries.find_chapter(study.chapters.all(), edit.chapter)
    editor = Editor(chapter.rules, trees.built(chapter.tree), pay)
    editor.apply(edit)
    return editor


def _edit(study: Study, edit: TreeEdit, editor: Editor) -> None:
    """A change to a chapter that was deleted meanwhile is kept with it, in case it is brought back."""
    chapter = queries.find_chapter(study.chapters.all(), edit.chapter)
    chapter.version += 1
    editor.turn_to(root := trees.built(chapter.tree), chapter.version, edit.editor)
    editor.apply(edit)
    check_limits(chapter.rules, root)
    chapter.tree = trees.flattened(root)
    _check_room(study, len(chapter.tree) - 1 - chapter.size)
    chapter.size = len(chapter.tree) - 1
    chapter.save(update_fields=["tree", "size", "version"])


def _check_room(study: Study, nodes: int, chapters: int = 0) -> None:
    if chapters and queries.chapters_of(study).count() + chapters > limits.MOST_CHAPTERS:
        raise Refusal("too_long", _("A study has at most %(most)d chapters.") % {"most": limits.MOST_CHAPTERS}, 400)
    owned = Chapter.objects.filter(study__owner=study.owner_id)
    if nodes > 0 and nodes + owned.aggregate(size=Sum("size", default=0))["size"] > limits.MOST_OWNED_NODES:
        message = _("One member's studies hold at most %(most)d moves in all.") % {"most": limits.MOST_OWNED_NODES}
        raise Refusal("too_long", message, 400)


def _add_chapters(study: Study, chapters: list[Chapter]) -> None:
    _check_room(study, sum(chapter.size for chapter in chapters), len(chapters))
    first = study.chapters.aggregate(last=Max("number", default=0))["last"] + 1
    for number, chapter in enumerate(chapters, start=first):
        chapter.study, chapter.number = study, number
    Chapter.objects.bulk_create(chapters)


def _change_chapter(study: Study, change: ChangeChapter) -> None:
    chapter = queries.find_chapter(study.chapters.defer("tree"), change.chapter)
    chapter.name = chapter.name if change.name is None else sources.checked_name(change.name)
    if change.deleted is not None and change.deleted != bool(chapter.deleted_at):
        _check_room(study, 0, not change.deleted)
        chapter.deleted_at = timezone.now() if change.deleted else None
    chapter.save(update_fields=["name", "deleted_at"])
    deleted = study.chapters.exclude(deleted_at=None).order_by("-deleted_at").values_list("pk", flat=True)
    Chapter.objects.filter(pk__in=list(deleted[limits.MOST_CHAPTERS :])).delete()
    if change.index is not None:
        ordered = list(queries.chapters_of(study).exclude(pk=chapter.pk).only("study", "number"))
        ordered.insert(change.index, chapter)
        for number, each in enumerate(ordered, start=1):
            each.number = number
        Chapter.objects.bulk_update(ordered, ["number"])


def _change_authors(study: Study, player: Player, change: ChangeAuthors) -> None:
    if change.type == "remove_author":
        leaving = study.authors.filter(player__in=Player.objects.named(change.player)).exclude(player=study.owner_id)
        if not leaving.filter(player=player).exists():
            _check_owner(study, player)
        if leaving.filter(player=study.presenter_id).exists():
            study.presenter = None
        leaving.delete()
        return
    _check_owner(study, player)
    if not (other := find_player(change.player)).is_member:
        raise Refusal(
            "members_only", _("%(name)s is not a member, and only members can be authors.") % {"name": other}, 403
        )
    if are_apart(player, other):
        raise kept_apart()
    if not queries.is_author(study, other.pk):
        if study.authors.count() >= limits.MOST_AUTHORS:
            raise Refusal("too_long", _("A study has at most %(most)d authors.") % {"most": limits.MOST_AUTHORS}, 400)
        _NEW_AUTHORS.spend(player.pk)
        Author.objects.create(study=study, player=other)
        notices.MADE_AUTHOR.post(other.pk, study=study.pk, name=study.name)


def _present(study: Study, player: Player, place: Present) -> None:
    if place.chapter is None:
        study.presenter = None if study.presenter_id == player.pk else study.presenter
        return
    chapter = queries.find_chapter(queries.chapters_of(study).only("study"), place.chapter)
    study.presented = {"chapter": chapter.pk, "path": [storable(move[:LONGEST_MOVE]) for move in place.path]}
    study.presenter, study.presented_at = player, timezone.now()


def delete(study: Study, player: Player) -> None:
    """A host can delete one too, as a public study is anybody's text on the host's site."""
    if not player.is_superuser:
        _check_owner(study, player)
    _remove(study)


@transaction.atomic
def _remove(study: Study) -> None:
    """Takes the study's lock first, as every change does."""
    for locked in Study.objects.select_for_update().filter(pk=study.pk):
        locked.delete()


def _forget_name(member: Player) -> None:
    """In chapters that anybody made of the member's games."""
    name = re.compile(rf"(?<!\S){re.escape(member.name)}(?!\S)")
    for chapter in Chapter.objects.filter(game__seats__player=member).only("name", "tags"):
        chapter.name = name.sub("?", chapter.name)
        chapter.tags = [[key, value] for key, value in chapter.tags if not name.match(value)]
        chapter.save(update_fields=["name", "tags"])


def erase_all(member: Player) -> None:
    _forget_name(member)
    for study in member.studies.all():
        _remove(study)
    for study_id in list(member.authorships.values_list("study", flat=True)):
        with transaction.atomic():
            for study in Study.objects.select_for_update().filter(pk=study_id):
                study.authors.filter(player=member).delete()
                study.presenter = None if study.presenter_id == member.pk else study.presenter
                _announce(study)


def clear_deleted(most: int) -> int:
    due = Chapter.objects.filter(deleted_at__lt=timezone.now() - limits.DELETED_KEPT).values_list("pk", flat=True)
    return Chapter.objects.filter(pk__in=list(due[:most])).delete()[0]
