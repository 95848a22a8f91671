"""The four ways to hand over a game, and the two in which the native module takes one."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from ._board import Board, File
from ._game import Game, Play
from ._rules import Rules

Playable: TypeAlias = Board | Rules | Game | Mapping[str, Any]


def prepared(game: object) -> File | Play:
    if isinstance(game, (Board, Rules)):
        return game._file()
    if isinstance(game, Game):
        return Play(game)
    if isinstance(game, Mapping):
        return File.of_dict(game)
    found = "None; is a `return` missing?" if game is None else type(game).__name__
    raise TypeError(f"expected an rd.Board, rd.Rules, rd.Game or a board's dict, not {found}")
