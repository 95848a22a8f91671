"""Laying a planar circuit out on the square grid."""

import operator
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._board import Board
from ._native import Error
from ._values import members

Tile: TypeAlias = str | Iterable[Iterable[str]]


@dataclass(frozen=True)
class Layout:
    """A circuit that `tile` has laid out."""

    cells: list[str] = field(repr=False)
    """The rows of a rectangle, as a board's `cells`. Where there is no tile, it has `#`."""
    legend: dict[str, Any] = field(repr=False)
    """A board's `legend`. A wire's vertex is the port at which it starts, and its tiles are its
    track. Each gate has the cells of its tile, and the goal those of its wire too. A cell is named
    "x,y"."""
    tile_count: int
    """The number of tiles."""

    def __str__(self) -> str:
        return "\n".join(self.cells)


class _Tiles(NamedTuple):
    texts: list[tuple[str, str]]
    rotate: bool
    mirror: bool
    apart: bool
    port: str
    run: int


def tile(
    circuit: Board,
    tiles: Mapping[str, Tile | Iterable[Tile]],
    *,
    rotate: bool = False,
    mirror: bool = False,
    apart: bool = False,
    port: str = ".",
    run: int = 0,
) -> Layout:
    """Lays a planar circuit out on the square grid.

    `tiles` has a tile, or a list of them, for "wire", "turn" and each kind of gate in the circuit.
    A tile is a square of cells: a list of rows, or a text with one on each line. `#` is out of
    play, and the digits are its ports: from 1, the inputs and then the outputs. They lie on its
    rim, at most one to a side. Neighbouring tiles share the cells of their rims.

    With `rotate` a tile may be turned by right angles, and with `mirror` flipped left to right.
    With `apart` every wire has a tile, so that no two gates meet at a port. `port` is what stands
    on every port. `run` lengthens the goal's wire by so many tiles, for a game in which the goal is
    a long run of moves.

    A tile that does not fit the others is an `Error`, as is a circuit that is not planar.
    """
    if not isinstance(circuit, Board):
        raise TypeError(f"`circuit` must be a Board of the game circuit, not {circuit!r:.60}")
    if not isinstance(tiles, Mapping):
        raise TypeError(f"`tiles` must map names to tiles, but is a {type(tiles).__name__}")
    if not isinstance(port, str) or len(port) != 1:
        raise Error(f"`port` is one character, not {port!r}")
    if operator.index(run) < 0:
        raise Error(f"`run` is a number of tiles, so it cannot be {run}")
    texts = [(str(name), text) for name, given in tiles.items() for text in _texts(name, given)]
    options = _Tiles(texts, bool(rotate), bool(mirror), bool(apart), port, min(run, sys.maxsize))
    laid = _native.tile(circuit._file(), options)
    legend = {part: laid[part] for part in ("gates", "wires", "tracks")}
    return Layout(laid["cells"], legend, laid["tile_count"])


def _texts(name: str, given: Any) -> list[str]:
    """The text of one tile, or of each in a list."""
    if isinstance(given, str):
        return [given]
    parts = [
        part if isinstance(part, str) else members(part, name) for part in members(given, name)
    ]
    if all(map(_is_row, parts)):
        return ["\n".join("".join(map(str, row)).strip() for row in parts)]
    return [text for part in parts for text in _texts(name, part)]


def _is_row(part: str | list[Any]) -> bool:
    if isinstance(part, str):
        return "\n" not in part.strip()
    return all(isinstance(cell, (str, int)) and len(str(cell)) == 1 for cell in part)
