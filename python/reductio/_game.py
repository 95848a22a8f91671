"""A game as a class: the slow way, for any rules at all."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from ._fields import renamed, to_json
from ._names import Names, spelled
from ._native import Error


class Game(ABC):
    """A game that is asked for the moves of each position. Set `start`, and write `moves`.

    >>> class Heap(Game):
    ...     def __init__(self, size):
    ...         self.start = size
    ...     def moves(self, position):
    ...         return [(f"take {k}", position - k) for k in (1, 2) if k <= position]

    A position is any hashable value, and equal positions must have the same moves, in the same
    order. Play must end: a position that repeats, with the same mover, is an error.

    Such a game has no graph for pictures or claims, and is checked on one core. All its positions
    are remembered, whatever `memory` says; `max_nodes` bounds them.
    """

    start: Any
    """The position at which play begins."""
    legend: Any = None
    """Which moves set which variable, as in a board file."""

    @abstractmethod
    def moves(self, position: Any) -> Iterable[tuple[Hashable, Any]]:
        """A pair `(name, next position)` for each legal move. With none, the game is over."""

    def mover(self, position: Any) -> str | None:
        """Who moves: `"first"` or `"second"`. With `None`, turns alternate from the first player."""
        return None

    def outcome(self, position: Any) -> str:
        """Who wins where there is no move: "first", "second", "tie", "mover" or "opponent".

        The default, the mover's opponent, is normal play.
        """
        return "opponent"


class Play:
    """A `Game` as the native module plays it. What is not overridden is never called."""

    def __init__(self, game: Game) -> None:
        if not hasattr(game, "start"):
            raise Error(f"{type(game).__name__} has no `start`: set it to the first position")
        self.start, self.moves = game.start, game.moves
        self.mover, self.outcome = (
            None if getattr(method, "__func__", None) is default else method
            for method, default in ((game.mover, Game.mover), (game.outcome, Game.outcome))
        )
        legend = renamed({"legend": game.legend}, spelled)
        self.legend = to_json(legend["legend"]) if legend else None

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
            moves = list(self.moves(position))
            value, position = moves[self.names(moves).index(name)]
            values.append(value)
        return values

    def names_of(self, line: Iterable[Hashable]) -> list[str]:
        """The library's names for a line of play. It is the library that refuses an illegal one."""
        position = self.start
        names: list[str] = []
        for value in line:
            moves = list(self.moves(position))
            place = next((place for place, move in enumerate(moves) if move[0] == value), None)
            if place is None:
                return [*names, spelled(value)]
            names.append(self.names(moves)[place])
            position = moves[place][1]
        return names
