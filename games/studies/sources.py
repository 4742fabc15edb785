"""Makes chapters of games, puzzles, setups and texts."""

from collections.abc import Callable, Iterable
from itertools import islice

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from games.live.messages import one_line
from games.play.queries import name_of
from games.play.table import switches_to_store
from games.play.visibility import find_game
from games.puzzles import solving
from games.puzzles.queries import find_puzzle
from games.records import trees
from games.records.notation import batches, writing
from games.records.notation.splitting import cleaned, split
from games.records.queries import record_of, tree_of
from games.records.trees import Flat
from games.rules import AnyRules, get_variant
from games.studies import limits
from games.studies.editing import Editor, check_limits, tidied
from games.studies.messages import AddChapter
from games.studies.models import Chapter

Pay = Callable[[], None]
# A chapter's main line can change, so it has no result. The others follow from its rules and its name.
_TAGS_NOT_KEPT = {"variant", "rules", "switches", "position", "turn", "result", "termination", "study", "chapter"}


def checked_name(typed: str) -> str:
    if not (name := one_line(typed)) or len(name) > limits.LONGEST_NAME:
        raise Refusal("bad_name", _("Give a name of at most %(most)d characters.") % {"most": limits.LONGEST_NAME}, 400)
    return name


def chapters_of(asked: AddChapter, author: Player, network: str, pay: Pay) -> list[Chapter]:
    """They are not saved, and belong to no study yet. Raises a Refusal or a RulesError."""
    if one_line(asked.name):
        checked_name(asked.name)  # Only a name that nobody typed is cut short.
    if asked.text is not None:
        return _read(asked.text, asked.variant, pay)
    if asked.game is not None:
        table = find_game(asked.game, author.pk)
        record, variant = record_of(table), table.game.variant
        first, second = (name_of(table, side) for side in table.seats)
        name = _("%(first)s against %(second)s") % {"first": first, "second": second} if first and second else ""
        tags = writing.game_tags(table, record.tags if record else [])
        if any(seat.player and seat.player.is_pupil for seat in table.seats.values()):
            # A study can be public, and outlives the class.
            name, tags = "", {key: value for key, value in tags.items() if key not in table.seats}
        tree = tree_of(list(table.game.moves.all()), record)
        chapter = _chapter(asked.name or name, variant, table.rules, tree, pay, asked.moves, tags.items())
        chapter.game_id = table.game.pk
        return [chapter]
    if asked.puzzle is not None:
        puzzle = find_puzzle(asked.puzzle)
        solving.solution(puzzle, [], author, network)  # The chapter shows the answer, so this counts as asking for it.
        editor = Editor(puzzle.rules, root := trees.Node(), pay)
        for line in puzzle.lines:
            editor.add(line.split(), [])
        return [_chapter(asked.name or _("Puzzle"), puzzle.variant, puzzle.rules, trees.flattened(root), pay)]
    setup = asked.setup()
    return [_chapter(asked.name, get_variant(setup.variant).key, setup.build_rules(), [{}], pay, asked.moves)]


def _chapter(
    name: str,
    variant: str,
    rules: AnyRules,
    tree: Flat,
    pay: Pay,
    written: str = "",
    tags: Iterable[tuple[str, str]] = (),
) -> Chapter:
    replayed = trees.replayed(rules, tree, pay)
    replayed.add_written(written, pay)
    root = trees.Node(comment=tidied(tree[0].get("comment", "")), shapes=tree[0].get("shapes", []))
    Editor(rules, root, pay).add([], [dict(node) for node in replayed.nodes])  # This joins moves that a link repeats.
    check_limits(rules, root)
    flat, start = trees.flattened(root), rules.start()
    return Chapter(
        name=(one_line(name) or _(get_variant(variant).name))[: limits.LONGEST_NAME],
        variant=variant,
        switches=switches_to_store(variant, rules),
        position=rules.format_position(start),
        turn=rules.side_to_move(start),
        tags=[[key, value] for key, value in tags if value and key not in _TAGS_NOT_KEPT],
        tree=flat,
        size=len(flat) - 1,
    )


def _read(text: str, variant: str | None, pay: Pay) -> list[Chapter]:
    """All or nothing, so that no move of a file is lost unnoticed."""
    entries = list(islice(split(cleaned(text[: limits.LONGEST_IMPORT])), limits.MOST_CHAPTERS + 1))
    if len(text) > limits.LONGEST_IMPORT or len(entries) > limits.MOST_CHAPTERS:
        message = _("A study takes at most %(characters)d characters and %(games)d games at once.")
        raise Refusal("too_large", message % {"characters": limits.LONGEST_IMPORT, "games": limits.MOST_CHAPTERS}, 413)
    chapters = []
    for entry in entries:
        pay()
        read = batches.read_entry(entry, get_variant(variant).key if variant else None, [])
        faults = (
            [read["problem"]]
            if "problem" in read
            else [each for each in read["warnings"] if each["code"] == "variation"]
        )
        if faults:
            raise Refusal("unreadable", _("Line %(line)d: %(message)s") % faults[0], 400)
        game, tags = read["game"], dict(read["tags"])
        rules = get_variant(game["variant"]).rules.customise(game["switches"], **game["start"])
        tree = read["tree"] or [{}, *({"parent": index, **move} for index, move in enumerate(game["moves"]))]
        for ply, comment in read["comments"].items():
            tree[int(ply)]["comment"] = comment
        name = (
            tags.get("chapter") or " \N{EN DASH} ".join(filter(None, game["names"].values())) or tags.get("event", "")
        )
        chapters.append(_chapter(name, game["variant"], rules, tree, pay, tags=(tags | game["names"]).items()))
        chapters[-1].warnings = [_("Line %(line)d: %(message)s") % each for each in read["warnings"]]
    return chapters
