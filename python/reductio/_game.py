"""A game as a class: the slow way, for any rules at all."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from ._fields import Graph, renamed, to_json
from ._looks import Looks
from ._names import Names, spelled
from ._native import Error
from ._values import members, plain


class Game(ABC):
    """A game that is asked for the moves of each position. Set `start`, and write `moves`.

    >>> class Heap(Game):
    ...     def __init__(self, size):
    ...         self.start = size
    ...     def moves(self, position):
    ...         return [(f"take {k}", position - k) for k in (1, 2) if k <= position]

    A position is any hashable value that compares by its content, such as a tuple or a frozen
    dataclass. Equal positions have the same moves, in the same order. It is an error if `moves`
    changes its position, or if one repeats with the same mover, unless `endless` is set.

    Such a game is checked on one core. All its positions
    are remembered, whatever `memory` says; `max_nodes` bounds them.
    """

    start: Any
    """The position at which play begins."""
    endless: str | None = None
    """The result of play that goes on for ever: "first", "second" or "tie"."""
    legend: Any = None
    """Which moves set which variable, as in a board file."""

    @abstractmethod
    def moves(self, position: Any) -> Iterable[tuple[Hashable, Any]] | Mapping[Any, Any]:
        """A pair `(name, next position)` for each legal move, or a mapping from the one to the other.

        With no move, the game is over.
        """

    def mover(self, position: Any) -> str | None:
        """Who moves: `"first"` or `"second"`. With `None`, turns alternate from the first player."""
        return None

    def outcome(self, position: Any) -> str:
        """Who wins where there is no move: "first", "second", "tie", "mover" or "opponent".

        The default, the mover's opponent, is normal play.
        """
        return "opponent"

    def look(self, position: Any) -> Graph | None:
        """How a position looks, as a networkx graph. With one, the game has pictures and structural claims.

        The graph of `start` is the board, and what a later graph lacks is shown as deleted. A node or
        an edge may have `show`, a mark as in `Rules.mark` or a list of them, and `label`, a text. A
        node's `pos` is its place, and the graph may have a `lattice` and the names of the `players`.
        A move whose name is a node is made there, and a tuple of nodes is drawn as an arrow.
        """
        return None


class Play:
    """A `Game` as the native module plays it. What is not overridden is never called."""

    def __init__(self, game: Game) -> None:
        if not hasattr(game, "start"):
            raise Error(f"{type(game).__name__} has no `start`: set it to the first position")
        self.start, self.moves = game.start, game.moves
        self.endless = None if game.endless is None else str(game.endless)
        self.mover, self.outcome = (
            None if getattr(method, "__func__", None) is default else method
            for method, default in ((game.mover, Game.mover), (game.outcome, Game.outcome))
        )
        graph = game.look(game.start)
        self.looks = None if graph is None else Looks(game.look, graph)
        legend = renamed({"legend": game.legend}, plain).get("legend")
        if isinstance(game.legend, Iterator):
            # The game may be played again.
            game.legend = legend
        self.legend = legend and to_json(renamed({"legend": legend}, spelled)["legend"])

    @staticmethod
    def pairs(answer: Any) -> list[tuple[Hashable, Any]]:
        """What `moves` gave, in a fixed order."""
        if answer is None:
            raise TypeError("`moves` gave None; with no moves, return []")
        if isinstance(answer, Mapping):
            return list(answer.items())
        if isinstance(answer, (set, frozenset)):
            return sorted(answer, key=spelled)
        return list(answer)

    @staticmethod
    def why_unequal(one: Any, other: Any) -> str:
        """Why `moves` gave these two tuples of next positions for one position."""
        kind = _without_equality(one, other)
        if kind is not None:
            return (
                f"positions are compared with ==, but a {kind.__name__} is equal only to itself: "
                "give it __eq__ and __hash__, or use a tuple or a frozen dataclass"
            )
        return (
            "`moves` gave two answers for one position: it must be deterministic, and change "
            "neither the position nor the game in place"
        )

    @staticmethod
    def names(moves: Sequence[tuple[Hashable, Any]]) -> list[str]:
        """The names of one position's moves."""
        table = Names()
        names = [table[name] for name, _ in moves]
        if len(table) < len(names):
            repeated = next(name for name in names if names.count(name) > 1)
            raise Error(f"two moves of one position are named {repeated!r}")
        return names

    def line_of(self, line: Iterable[str]) -> list[Hashable]:
        """The user's own names for a line of play."""
        position, values = self.start, []
        for name in line:
            moves = self.pairs(self.moves(position))
            value, position = moves[self.names(moves).index(name)]
            values.append(value)
        return values

    def names_of(self, line: Iterable[Hashable]) -> list[str]:
        """The library's names for a line of play. It is the library that refuses an illegal one."""
        position = self.start
        names: list[str] = []
        for value in members(line, "line"):
            moves = self.pairs(self.moves(position))
            place = next((place for place, move in enumerate(moves) if move[0] == value), None)
            if place is None:
                return [*names, spelled(value)]
            names.append(self.names(moves)[place])
            position = moves[place][1]
        return names


def _without_equality(one: Any, other: Any) -> type | None:
    """The class of a part in which two values differ only because it has no `__eq__`."""
    kind = type(one)
    if one is other or kind is not type(other) or isinstance(one, Enum):
        return None
    if not any("__eq__" in vars(base) for base in kind.__mro__[:-1]):
        return kind
    if isinstance(one, frozenset):
        one, other = tuple(one - other), tuple(other - one)
    elif is_dataclass(one):
        one, other = (tuple(getattr(x, f.name) for f in fields(x)) for x in (one, other))
    if not isinstance(one, tuple):
        return None
    return next(filter(None, map(_without_equality, one, other)), None)
