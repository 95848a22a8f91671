"""Finds the bug in a game-hardness proof before a referee does.

Write a reduction as a function from a `Formula` to a `Board`, to `Rules` or to a `Game`, and give
it to `check`. It is run on thousands of instances, and what fails comes back shrunk.

Vertices, moves and facts are any hashable values. Boards, gadgets, counterexamples and reports show
themselves in Jupyter. Bad input raises `Error`, which is a `ValueError`, or else a `TypeError`.
"""

from ._board import Board, embed
from ._check import check, reduce
from ._circuit import Gate
from ._compare import Comparison, compare
from ._formula import Formula, PositiveCnf, evaluate
from ._gadget import Gadget, stamp, uncross
from ._game import Game
from ._native import VERSION as __version__
from ._native import Error
from ._pictures import Picture, Playground, draw, play
from ._prove import (
    Discovery,
    Mutation,
    Proof,
    find,
    mutate,
    ncl_vertex,
    prove,
    repair,
    verify_proof,
)
from ._puzzle import Puzzle
from ._report import Counterexample, Report
from ._rules import Rules
from ._solve import Solution, solve
from ._sources import Graphs, Instances
from ._tile import Layout, tile

__all__ = [
    "Board",
    "Comparison",
    "Counterexample",
    "Discovery",
    "Error",
    "Formula",
    "Gadget",
    "Game",
    "Gate",
    "Graphs",
    "Instances",
    "Layout",
    "Mutation",
    "Picture",
    "Playground",
    "PositiveCnf",
    "Proof",
    "Puzzle",
    "Report",
    "Rules",
    "Solution",
    "__version__",
    "check",
    "compare",
    "draw",
    "embed",
    "evaluate",
    "find",
    "mutate",
    "ncl_vertex",
    "play",
    "prove",
    "reduce",
    "repair",
    "solve",
    "stamp",
    "tile",
    "uncross",
    "verify_proof",
]
