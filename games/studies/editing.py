"""Changes to a chapter's tree. Each names its node by a path of moves, so it means the same whatever came before it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.live.messages import storable
from games.play.positions import NodeJson
from games.records import trees
from games.records.trees import Node
from games.rules import AnyRules
from games.studies import limits
from games.studies.merging import merged
from games.studies.messages import AddMoves, CutMove, PlaceMove, SetComment, SetMark, SetShape, TreeEdit


class Editor:
    def __init__(self, rules: AnyRules, root: Node, pay: Callable[[], None]) -> None:
        """`pay` is called before each move is replayed."""
        self._rules, self._root, self._pay, self._version, self._name = rules, root, pay, 0, ""
        self._replayed: dict[str, list[NodeJson]] = {}

    def turn_to(self, root: Node, version: int, name: str) -> None:
        """Goes on with a newer tree, which will have this version. Moves that were replayed are not replayed again."""
        self._root, self._version, self._name = root, version, name

    def apply(self, edit: TreeEdit) -> None:
        """Raises a Refusal. A note on a move that somebody has deleted meanwhile brings that move back."""
        match edit:
            case AddMoves():
                self.add(edit.path, [node.model_dump() for node in edit.nodes])
            case SetComment():
                node = self._reach(edit.path)
                node.comment = merged(
                    node.comment if edit.was is None else tidied(edit.was), node.comment, tidied(edit.text)
                )
            case SetMark():
                node = self._reach(edit.path)
                node.mark = edit.mark if edit.path and edit.was in (None, node.mark) else node.mark
            case SetShape():
                node = self._reach(edit.path)
                node.shapes = sorted({*node.shapes, edit.shape} if edit.shown else set(node.shapes) - {edit.shape})
            case PlaceMove() | CutMove():
                self._rearrange(edit)

    def add(self, path: Sequence[str], nodes: Sequence[dict[str, Any]]) -> Node:
        """Merges the path, and the nodes after it, into the tree. Returns the node at the path."""
        if any(node["parent"] > index for index, node in enumerate(nodes)):
            raise Refusal("bad_request", _("Each move must come after its parent."), 400)
        sent = [{"parent": index, "move": move} for index, move in enumerate(path)]
        sent += [node | {"parent": node["parent"] + len(path)} for node in nodes]
        reached = [self._root]
        if (key := repr(sent)) not in self._replayed:
            self._replayed[key] = trees.replayed(self._rules, [{}, *sent], self._pay).nodes
        for new in self._replayed[key]:
            parent, fresh = reached[new["parent"]], trees.built([new])
            if not (node := parent.child(fresh.move)):
                parent.children.append(node := fresh)
            elif fresh.comment or fresh.mark or fresh.shapes or fresh.restarts:
                node.mark, node.shapes = node.mark or fresh.mark, [*node.shapes, *fresh.shapes]
                node.comment, node.restarts = (
                    merged("", node.comment, tidied(fresh.comment)),
                    node.restarts or fresh.restarts,
                )
            node.comment, node.shapes = tidied(node.comment), sorted(set(node.shapes))
            reached.append(self._stamped(node) if len(reached) >= len(path) else node)
        return reached[len(path)]

    def _find(self, path: Sequence[str]) -> Node | None:
        node: Node | None = self._root
        for move in path:
            node = node and node.child(move)
        return node

    def _reach(self, path: Sequence[str]) -> Node:
        return self._stamped(self._find(path) or self.add(path, []))

    def _stamped(self, node: Node) -> Node:
        node.other_at = node.other_at if node.changed_by == self._name else node.changed_at
        node.changed_at, node.changed_by = self._version, self._name
        return node

    def _rearrange(self, edit: PlaceMove | CutMove) -> None:
        parent, node = self._find(edit.path[:-1]), self._find(edit.path)
        if not (edit.path and parent and node):
            return
        if isinstance(edit, PlaceMove):
            parent.children.remove(node)
            parent.children.insert(edit.index, node)
            return
        # Children come before their parents here, so a node is kept if anything after it was.
        for each, above in reversed(list(node.walk())):
            by_others_at = each.other_at if each.changed_by == self._name != "" else each.changed_at
            if not each.children and (edit.version is None or by_others_at <= edit.version):
                (above or parent).children.remove(each)


def tidied(comment: str) -> str:
    return storable(comment).replace("\r\n", "\n").strip()


def check_limits(rules: AnyRules, root: Node) -> None:
    nodes = [node for node, _parent in root.walk()]
    bounds = (
        (len(nodes) - 1, limits.MOST_NODES, _("A chapter has at most %(most)d moves, with its variations.")),
        (trees.depth_of(root), trees.DEEPEST, _("Variations can lie at most %(most)d deep within each other.")),
        (
            max(len(node.comment) for node in nodes),
            limits.LONGEST_COMMENT,
            _("A comment has at most %(most)d characters."),
        ),
        (
            sum(len(node.comment) for node in nodes),
            limits.MOST_COMMENT_CHARACTERS,
            _("A chapter's comments have at most %(most)d characters in all."),
        ),
        (
            max(len(node.shapes) for node in nodes),
            limits.MOST_SHAPES,
            _("A move has at most %(most)d arrows and circles."),
        ),
    )
    for count, most, message in bounds:
        if count > most:
            raise Refusal("too_long", message % {"most": most}, 400)
    if not all(trees.is_shape(rules, shape) for shape in {shape for node in nodes for shape in node.shapes}):
        raise Refusal("bad_shape", _("Write a colour and one or two points of the board, like “green d1 d3”."), 400)
