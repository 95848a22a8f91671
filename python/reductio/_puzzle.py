"""A puzzle: facts and moves for one player, who must reach a goal."""

from collections.abc import Hashable, Iterable
from typing import Any

from ._native import Error
from ._rules import Rules


class Puzzle(Rules):
    """`Rules` for one player, who wins only by reaching a goal. Moves may undo each other.

    >>> puzzle = Puzzle(facts=["at a"])
    >>> puzzle.move("a-b", needs=["at a"], removes=["at a"], adds=["at b"])
    >>> puzzle.move("b-a", needs=["at b"], removes=["at b"], adds=["at a"])
    >>> puzzle.goal(needs=["at b"])

    As a game, the first player has every move and keeps the turn, and `stuck` and `endless` are
    "second". So a solvable puzzle stands for a true formula.
    """

    def __init__(self, facts: Iterable[Hashable] = (), **fields: Any) -> None:
        defaults: dict[str, Any] = {"stuck": "second", "endless": "second"}
        super().__init__(facts, **defaults | fields)

    def move(self, name: Hashable, *, by: str = "first", again: bool = True, **rule: Any) -> None:
        """Adds a move, with `needs`, `forbids`, `removes`, `adds` and the rest of `Rules.move`."""
        if by == "second" or not again:
            raise Error(f"the move {name!r} needs a second player, so use Rules, not Puzzle")
        super().move(name, by=by, again=again, **rule)

    def goal(self, *, needs: Iterable[Hashable] = (), forbids: Iterable[Hashable] = ()) -> None:
        """The puzzle is solved once `needs` are true and `forbids` false. Any one goal will do."""
        self.ending(needs=needs, forbids=forbids, winner="first")
