"""`rd.tile`, and the example that lays circuits out in Konane."""

import importlib.util
import random
from itertools import product
from pathlib import Path

import pytest
import reductio as rd

SPEC = importlib.util.spec_from_file_location(
    "konane", Path(__file__).resolve().parents[1] / "examples/konane.py"
)
konane = importlib.util.module_from_spec(SPEC)
SPEC.loader.exec_module(konane)

SMALLEST = rd.Board("circuit", gates=[("x", "variable", [], ["w"]), ("g", "goal", ["w"], [])])
TILES = {
    "wire": ["###", "1.2", "###"],
    "turn": ["#2#", "1.#", "###"],
    "variable": ["###", "#B1", "###"],
    "goal": ["###", "1R#", "###"],
}
FREE = {"rotate": True, "mirror": True}


def test_a_layout_gives_a_board_its_cells_and_legend():
    layout = rd.tile(SMALLEST, TILES, **FREE, run=1)
    assert str(layout) == "#######\n#B...R#\n#######" and layout.tile_count == 3
    gates = {"x": ["1,1"], "g": ["2,1", "3,1", "4,1", "5,1"]}
    assert layout.legend == {"gates": gates, "wires": {"w": "2,1"}, "tracks": {}}
    board = rd.Board("col", lattice="square", cells=layout.cells, legend=layout.legend)
    assert rd.solve(board).winner == "second"


def test_a_tile_may_be_text_or_rows_or_a_list_of_either():
    turns = [["#2#", "1.#", "###"], "###\n1.#\n#2#"]
    tiles = {
        "wire": """
            ###
            1.2
            ###
        """,
        "turn": turns,
        "variable": [["#", "#", "#"], ["#", "B", 1], ("#", "#", "#")],
        "goal": iter(["###\n", "1R#\r\n", "###"]),
    }
    assert rd.tile(SMALLEST, tiles, rotate=True, run=9) == rd.tile(SMALLEST, TILES, **FREE, run=9)


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"tiles": TILES | {"goal": ["###", "1R.", "###"]}}, "the tile `goal` has `#.#`"),
        ({"tiles": TILES | {"goal": []}}, "the tile `goal` must have at least 3 rows"),
        ({"tiles": TILES | {"goal": None}}, "`goal` takes a list"),
        ({"circuit": rd.Board("col", [(1, 2)])}, "circuit"),
        ({"port": "BW"}, "`port` is one character"),
        ({"run": -1}, "cannot be -1"),
        ({"run": 10**30}, "which is the limit"),
    ],
)
def test_bad_input_is_named(changes, cause):
    with pytest.raises(rd.Error, match=cause):
        rd.tile(**{"circuit": SMALLEST, "tiles": TILES, **FREE, **changes})


class Konane(rd.Game):
    """The rules with nothing left out, and with colours that do not rely on the cells'."""

    def __init__(self, rows):
        self.cells = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
        self.start = (frozenset(it for it in self.cells.items() if it[1] != "."), "BW")

    def mover(self, position):
        return "first" if position[1] == "BW" else "second"

    def moves(self, position):
        stones, (own, other) = position
        for (start, sign), (dx, dy) in product(stones, [(1, 0), (-1, 0), (0, 1), (0, -1)]):
            (x, y), after = start, dict(stones)
            while sign == own and after.get((x + dx, y + dy)) == other:
                end = (x + 2 * dx, y + 2 * dy)
                if end in after or end not in self.cells:
                    break
                del after[x, y], after[x + dx, y + dy]
                (x, y), after[end] = end, own
                yield "{},{}-{},{}".format(*start, *end), (frozenset(after.items()), other + own)


def test_the_example_leaves_out_no_jump_of_konane():
    choose = random.Random(1)
    for width, height in [(6, 4), (5, 5), (14, 2), (12, 3)] * 2:
        full = choose.sample(list(product(range(width), range(height))), 13)
        sign = {(x, y): "BW"[(x + y) % 2] for x, y in full}
        rows = ["".join(sign.get((x, y), ".") for x in range(width)) for y in range(height)]
        rd.compare(konane.konane(rows), Konane(rows)).assert_agreed()


def test_the_example_plays_as_its_circuit():
    gates = [
        ("x", "variable", [], ["a"]),
        ("y", "variable", [], ["b"]),
        ("or", "or", ["a", "b"], ["c"]),
        ("split", "split", ["c"], ["d", "e"]),
        ("end", "end", ["e"], []),
        ("goal", "goal", ["d"], []),
    ]
    circuit = rd.Board("circuit", gates=gates)
    rd.check(konane.to_konane, source="circuit", board=circuit, require="gates").assert_agreed()
