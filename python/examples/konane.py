"""Konane's rules, and a reduction to it from planar circuits. A cell is the number x + yj."""

from collections import defaultdict
from functools import partial
from typing import Any

import reductio as rd

SHEET = """
wire             turn             variable         true             end
...............  .......2.......  ...............  ...............  ...............
...............  ....W.W........  ...............  ...............  ...............
...............  .....W.W.......  ...............  ...............  ...............
...............  ...............  ...............  ...............  ...............
.............W.  .....W.........  ...............  ...............  ...............
..W.W.W.W.W.W..  ...............  .............B.  ...............  ...............
...W.........W.  .....W.........  .............W.  ...............  ...............
1.W.........W.2  1.W.W..........  ............W.1  ............WB1  1..............
...W...........  .....W.........  ...............  ...............  ...............
...............  ...............  ...............  ...............  ...............
...............  ...............  ...............  ...............  ...............
...............  ...............  ...............  ...............  ...............
...............  ...............  ...............  ...............  ...............
...............  ...............  ...............  ...............  ...............
...............  ...............  ...............  ...............  ...............

or               choice           and              split            goal
...............  .......2.......  .......2.......  ...............  ...............
...............  ....W.W........  ...............  ...............  ...............
...............  .....W.W.......  .......W.W.....  .........W.....  ...............
...............  ...............  ....W.W.W......  ....W....B.....  ...............
.............W.  .....W.........  ....B....W...W.  ....B....W...W.  ...............
..W.W.W.W.W.W..  ...............  ....W...W.W.W..  ....W...W.W.W..  ...............
...W...W.....W.  .....W.........  ...W.W.W.W...W.  ...W.W.W.W...W.  ...............
1.W.........W.3  1.W.W..........  1.W.W.....W.W.3  1.W.W.....W.W.2  1..............
...W...W.......  .....W.........  .....W...W.W...  .....W...W.W...  ...............
...............  ...............  ...............  ...............  ...............
.......W.......  .....W.........  ...............  .....W.........  ...............
...............  ...............  ...............  ...............  ...............
.......W.......  .....W.W.......  ...............  .....W.W.......  ...............
...............  ....W.W........  ...............  ....W.W........  ...............
.......2.......  .......3.......  ...............  .......3.......  ...............
"""
BANDS = [map(str.split, band.splitlines()) for band in SHEET.strip().split("\n\n")]
TILES = {kind: rows for band in BANDS for kind, *rows in zip(*band, strict=True)}
STEPS = (1, -1, 1j, -1j)


def name(cell: complex) -> str:
    return f"{int(cell.real)},{int(cell.imag)}"


def hops(board: dict[complex, str]) -> set[tuple[complex, complex]]:
    """The start and step of each single jump that may ever be legal, as all would be too many.

    A stone's past is the stones of the start, near it, that were used up to bring it there. No two
    stones on the board have any of their pasts in common.
    """
    found = set()
    pasts: dict[complex, list[set[complex]]] = defaultdict(list)
    waiting = [(cell, {cell}) for cell in board if board[cell] in "BW"]
    for here, past in waiting:
        if any(known <= past for known in pasts[here]):
            continue
        pasts[here].append(past)
        for step, other in [(s, theirs) for s in STEPS for theirs in pasts[here + s]]:
            for start, way in (here, step), (here + step, -step):
                if past.isdisjoint(other) and (end := start + 2 * way) in board:
                    found.add((start, way))
                    waiting.append((end, {cell for cell in past | other if abs(cell - end) < 7}))
    return found


def konane(rows: list[str], **fields: Any) -> rd.Rules:
    """A stone jumps over one enemy stone after another in a straight line, and captures them.

    Black starts, and keeps to the cells with x + y even. So a fact only says that a cell is full.
    """
    board = {complex(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    stones, possible = [cell for cell in board if board[cell] in "BW"], hops(board)
    cells = ["." * len(row) for row in rows]
    rules = rd.Rules(map(name, stones), lattice="square", cells=cells, **fields)
    for cell in dict.fromkeys([*stones, *(start + 2 * step for start, step in possible)]):
        by, colour = ("second", "white") if (cell.real + cell.imag) % 2 else ("first", "black")
        rules.mark(colour, when=name(cell), vertex=name(cell))
        for step in STEPS:
            line, end = [name(cell)], cell
            while (end, step) in possible:
                line, end = [*line, name(end + step), name(end + 2 * step)], end + 2 * step
                full, path = [line[0], *line[1::2]], [line[0], line[-1]]
                rules.move("-".join(path), by=by, vertex=line[1], path=path,
                           needs=full, forbids=line[2::2], removes=full, adds=path[1:])  # fmt: skip
    return rules


def to_konane(circuit: rd.Board) -> rd.Rules:
    """White's spare moves outlast all of Black's, unless Black gets into the goal's long run."""
    tile = partial(rd.tile, circuit, TILES, rotate=True, mirror=True, apart=True, port="W")
    spare = 4 * tile().tile_count + 9 * len(circuit.gates)
    layout = tile(run=spare // 3 + 1)
    rows, width = [row.replace("#", ".") for row in layout.cells], len(layout.cells[0])
    for done in range(0, spare, width // 6):
        rows += ["." * width, ("..BWB." * min(width // 6, spare - done)).ljust(width, ".")]
    return konane(rows, legend=layout.legend)


if __name__ == "__main__":
    print(rd.check(to_konane, source="circuit", source_require="planar", require="gates",
                   min_vars=10, max_vars=12, cases=5))  # fmt: skip
