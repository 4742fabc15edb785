"""Moves with their variations, comments, marks, arrows and circles: what an import keeps, and a study's chapter is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from games.families.base import SHAPE_COLOURS
from games.play import positions
from games.play.models import Move
from games.rules import AnyRules, Side

MARKS = ("!", "?", "!!", "??", "!?", "?!")  # In the order of PGN's $1 to $6.
DEEPEST = 24  # Variations within variations.
NOTES = ("comment", "mark", "shapes")

# A tree as it is stored: the start, and then each node with its parent's index. Empty fields are left out.
Flat = list[dict[str, Any]]


@dataclass(eq=False)
class Node:
    """The root stands for the start, and has no move."""

    move: str = ""
    side: Side | None = None  # None for a throw.
    captures: list[str] = field(default_factory=list)
    position: str = ""  # After the move, as `turn` is.
    turn: str = ""
    restarts: bool = False  # See `positions.NodeJson`.
    comment: str = ""
    mark: str = ""
    shapes: list[str] = field(default_factory=list)  # A colour and one point for a circle, or two for an arrow.
    # In a study: the chapter's version that last changed it, and the page that did.
    changed_at: int = 0
    changed_by: str = ""
    other_at: int = 0  # The version in which any other page last changed it.
    children: list["Node"] = field(default_factory=list)  # The first goes on with the line.

    def child(self, move: str) -> "Node | None":
        return next((child for child in self.children if child.move == move), None)

    def line(self) -> Iterator["Node"]:
        """This node, and the main line after it."""
        node: Node | None = self
        while node:
            yield node
            node = node.children[0] if node.children else None

    def walk(self) -> Iterator[tuple["Node", "Node | None"]]:
        """Each node with its parent, the main line first."""
        waiting: list[tuple[Node, Node | None]] = [(self, None)]
        while waiting:
            node, parent = waiting.pop()
            yield node, parent
            waiting += [(child, node) for child in reversed(node.children)]


_STORED = [each.name for each in fields(Node) if each.name != "children"]


def flattened(root: Node) -> Flat:
    indexes: dict[Node | None, int | None] = {None: None}
    flat = []
    for index, (node, parent) in enumerate(root.walk()):
        indexes[node] = index
        flat.append({"parent": indexes[parent]} | {name: value for name in _STORED if (value := getattr(node, name))})
    return flat


def built(flat: Sequence[Mapping[str, Any]]) -> Node:
    nodes = [Node(**{name: stored[name] for name in _STORED if name in stored}) for stored in flat]
    for node, stored in zip(nodes[1:], flat[1:], strict=True):
        nodes[stored["parent"]].children.append(node)
    return nodes[0]


def depth_of(root: Node) -> int:
    depths = {root: 0}
    for node, parent in root.walk():
        if parent:
            depths[node] = depths[parent] + (node is not parent.children[0])
    return max(depths.values())


def is_shape(rules: AnyRules, shape: str) -> bool:
    colour, *points = shape.split(" ")
    known = {point.name for point in rules.layout.points}
    return colour in SHAPE_COLOURS and len(points) == len(set(points)) in (1, 2) and known.issuperset(points)


def of_moves(moves: Sequence[Move], comments: Mapping[str, str]) -> Flat:
    """A game with no variations. Its nodes have no `turn`."""
    flat: Flat = [{"parent": None}]
    flat += (
        {
            "parent": index,
            "move": move.text,
            "side": move.side or None,
            "captures": move.captures,
            "position": move.position,
        }
        for index, move in enumerate(moves)
    )
    for ply, comment in comments.items():
        flat[int(ply)]["comment"] = comment
    return flat


def replayed(rules: AnyRules, flat: Sequence[Mapping[str, Any]], before_each: Callable[[], None]) -> positions.Tree:
    """Checks each move by the rules, and keeps the notes. Raises a Refusal."""
    tree = positions.Tree(rules)
    for stored in flat[1:]:
        before_each()
        tree.add_recorded(stored["parent"], stored["move"])
        tree.nodes[-1].update({name: stored[name] for name in NOTES if stored.get(name)})  # type: ignore[typeddict-item]
    return tree
