"""Puts a written game's variations, comments and marks together as a tree."""

from itertools import pairwise
from typing import Any

from games.families import family_of
from games.play.actions.importing import Played, Replay
from games.records.notation import comments
from games.records.notation.replaying import play, plies_of
from games.records.notation.variations import dropped, too_deep
from games.records.notation.written import Unreadable, Written, WrittenMove
from games.records.trees import DEEPEST, Node
from games.rules import AnyRules


def tree_of(written: Written, game: Replay, rules: AnyRules) -> Node:
    """Its nodes have no `turn`. It adds a warning for each variation that cannot be played."""
    line = [Node(), *map(_node, game["moves"])]
    for node, following in pairwise(line):
        node.children.append(following)
    nodes: dict[WrittenMove | None, Node] = {None: line[0]} | {move: line[ply] for ply, move in plies_of(written, game)}
    if written.variations:
        _Branches(rules, line).add(written, nodes)
    comments.read_into(line[0], written.comment, rules)
    for move, node in nodes.items():
        if move and (move.comment or move.mark):
            node.mark = move.mark or node.mark
            comments.read_into(node, move.comment, rules)
    return line[0]


def _node(played: Played) -> Node:
    return Node(played["move"], played["side"], played["captures"], played["position"])


class _Branches:
    def __init__(self, rules: AnyRules, line: list[Node]) -> None:
        self._rules, self._end, state = rules, line[-1], rules.start()
        self._reached: dict[Node, tuple[Any, int]] = {line[0]: (state, 0)}  # Each node's state, and its depth.
        for node in line[1:]:
            state = rules.apply(state, rules.parse_move(state, node.move))
            self._reached[node] = state, 0

    def add(self, written: Written, nodes: dict[WrittenMove | None, Node]) -> None:
        for move in written.variations:
            if parent := nodes.get(move.after):
                try:
                    if step := family_of(self._rules).notation.unwritten_step(parent.position, move.move):
                        parent = self._after(parent, WrittenMove(move.line, step, step))
                    nodes[move] = self._after(parent, move)
                except Unreadable as error:
                    written.warnings.append(dropped(error))

    def _after(self, parent: Node, move: WrittenMove) -> Node:
        before, depth = self._reached[parent]
        state, played = play(self._rules, before, move)
        if known := parent.child(played["move"]):
            return known
        if (depth := depth + bool(parent.children or parent is self._end)) > DEEPEST:
            raise too_deep(move.line, move.written)
        parent.children.append(node := _node(played))
        self._reached[node] = state, depth
        return node
