"""Sources of one's own, and instances on their way to and from the library."""

import copy
import json
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ._board import Board, File, as_given, from_json
from ._fields import Fields, Graph, named, of_graph, taken, to_json
from ._formula import Formula, PositiveCnf
from ._game import Play
from ._names import Names
from ._native import Error
from ._playable import Playable, prepared


@dataclass(frozen=True)
class Graphs:
    """A game of your own as a source: simple graphs are generated and shrunk for it.

    `game(graph, *tokens)` states the game on a networkx graph; it also gets the vertices of 0, 1 or
    2 `tokens`. An instance is true if the first player wins. The reduction gets a `Board` with that
    `graph`, and with its `start` or its two `tokens`. `check(board=…)` may give graphs of your
    own, with those in `graph.graph["start"]` or `graph.graph["tokens"]`.
    """

    game: Callable[..., Playable]
    _: KW_ONLY
    directed: bool = False
    tokens: int = 0

    def __post_init__(self) -> None:
        if self.tokens not in (0, 1, 2):
            raise Error(f"`tokens` is 0, 1 or 2, not {self.tokens!r}")

    def _game_on(self, board: Board) -> Playable:
        return self.game(board.graph, *board._pieces())

    def _text_of(self, graph: Graph, holder: Fields, names: Names) -> str:
        if graph.is_directed() != self.directed:
            raise Error(f"the source has directed={self.directed}, but a given graph does not")
        pieces = {key: holder.get(key) for key in ("start", "tokens")}
        fields = of_graph(graph, names, {}) | named(taken(pieces, self.directed), names)
        return to_json({"game": "digraph" if self.directed else "graph", **fields})


@dataclass(frozen=True)
class Instances:
    """Values of any type as a source. Each of `items` is a case, and the reduction gets a copy.

    Give `truth(item)`, which says whether one is true, or `game(item)`, a game that the first
    player wins if it is. `shrink(item)` may give the items that are one step simpler, always in the
    same order, and never in circles. They have no corpus.
    """

    items: Iterable[Any]
    _: KW_ONLY
    truth: Callable[[Any], bool] | None = None
    game: Callable[[Any], Playable] | None = None
    shrink: Callable[[Any], Iterable[Any]] | None = None

    def __post_init__(self) -> None:
        if (self.truth is None) == (self.game is None):
            raise TypeError("give one of `truth` and `game`")


class Decoder:
    """Turns the library's text for an instance into what a user's function gets.

    One of `Instances` stands as its path: its place among the items, and then among the steps of
    each shrinking. So it means the same in every process.
    """

    def __init__(self, own: Graphs | Instances | None) -> None:
        self.own = own
        self.names = Names()
        """Those of the boards that the user gave."""
        self.items: dict[tuple[int, ...], list[Any]] = {}
        """The given items under the empty path, and under any other the steps from it."""

    def instance(self, text: str) -> Any:
        if text.startswith("{"):
            fields = json.loads(text)
            if fields["game"] == "external" and isinstance(self.own, Instances):
                *before, last = fields["position"]
                return copy.deepcopy(self._steps(tuple(before))[last])
            is_named = fields["game"] not in ("rules", "external")
            return as_given(from_json(text, self.names)) if is_named else fields
        has_prefix = "\ne " in text or "\na " in text or text.startswith("p cnf 0 ")
        return Formula(text) if has_prefix else PositiveCnf(text)

    def stored(self, holder: dict[str, Any]) -> Any:
        """The instance in a counterexample or another part of a report, if it has one."""
        if "formula" in holder:
            return self.instance(holder["formula"])
        value = holder.get("board")
        return None if value is None else self.instance(json.dumps(value))

    @property
    def has_items(self) -> bool:
        return isinstance(self.own, Instances)

    @property
    def shape(self) -> tuple[bool, int] | None:
        return (self.own.directed, self.own.tokens) if isinstance(self.own, Graphs) else None

    def game(self, text: str) -> File | Play | None:
        if isinstance(self.own, Graphs):
            return prepared(self.own._game_on(self.instance(text)))
        assert self.own is not None
        return self.own.game and prepared(self.own.game(self.instance(text)))

    def truth(self, text: str) -> bool:
        assert isinstance(self.own, Instances) and self.own.truth is not None
        answer = self.own.truth(self.instance(text))
        # Anything else, such as "second" or None, would pass for an answer.
        if answer not in (True, False):
            raise TypeError(f"`truth` must give True or False, not {answer!r}")
        return bool(answer)

    def steps(self, text: str) -> list[str]:
        path = tuple(json.loads(text)["position"])
        return [item_text(*path, step) for step in range(len(self._steps(path)))]

    def _steps(self, path: tuple[int, ...]) -> list[Any]:
        assert isinstance(self.own, Instances)
        for length in range(1, len(path) + 1):
            if path[:length] not in self.items:
                item = copy.deepcopy(self.items[path[: length - 1]][path[length - 1]])
                self.items[path[:length]] = list(self.own.shrink(item)) if self.own.shrink else []
        return self.items[path]


def item_text(*path: int) -> str:
    return json.dumps({"game": "external", "position": path})
