"""A game of one's own, as a function from a graph with pieces to rules."""

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import networkx as nx

from ._fields import Graph
from ._native import Error

if TYPE_CHECKING:
    from ._board import Board, File
    from ._rules import Rules

GameFunction: TypeAlias = Callable[[Graph], "Rules | Board | None"]
Cell: TypeAlias = tuple[int, int]


class Shape(TypedDict):
    """A graph with pieces, as the native module has one. Only a lattice has `cells` and `steps`."""

    names: list[str]
    edges: list[tuple[int, int]]
    sets: list[list[int]]
    pieces: list[str | None]
    cells: list[Cell]
    steps: list[Cell]
    is_directed: bool


Subject: TypeAlias = tuple[str, "Callable[[Shape], File | None] | None"]
"""A gadget's text, and its game, as the native module takes them."""


def graph_of(shape: Shape) -> Graph:
    """What the user's function gets. On a lattice, each vertex is its cell."""
    graph: Graph = nx.DiGraph() if shape["is_directed"] else nx.Graph()
    vertices: list[Hashable] = [(x, y) for x, y in shape["cells"]] or list(shape["names"])
    for vertex, piece in zip(vertices, shape["pieces"], strict=True):
        graph.add_node(vertex, **({} if piece is None else {"piece": piece}))
        if shape["cells"]:
            graph.nodes[vertex]["pos"] = vertex
    graph.add_edges_from((vertices[one], vertices[other]) for one, other in shape["edges"])
    if shape["sets"]:
        graph.graph["sets"] = [[vertices[member] for member in each] for each in shape["sets"]]
    return graph


def shape_of(graph: Graph, numbers: Mapping[Hashable, int], has_cells: bool) -> Shape:
    """The user's graph, with its vertices so numbered."""
    pieces = [graph.nodes[vertex].get("piece") for vertex in graph]
    return {
        "names": [str(number) for number in numbers.values()],
        "edges": [(numbers[one], numbers[other]) for one, other in graph.edges()],
        "sets": [[numbers[member] for member in each] for each in graph.graph.get("sets", ())],
        "pieces": [None if piece is None else str(piece) for piece in pieces],
        "cells": [cell_of(vertex) for vertex in graph] if has_cells else [],
        "steps": [],
        "is_directed": graph.is_directed(),
    }


def cell_of(vertex: Any) -> Cell:
    match vertex:
        case (int(x), int(y)):
            return x, y
    raise Error(f"with a gadget of cells, each vertex is a cell such as (3, 4), not {vertex!r}")


def for_native(game: GameFunction | None) -> "Callable[[Shape], File | None] | None":
    """The function as the native module calls it."""
    if game is None:
        return None
    if isinstance(game, type) or not callable(game):
        raise TypeError("`game` must be a function from a networkx graph to rd.Rules")

    def state_rules(shape: Shape) -> "File | None":
        graph = graph_of(shape)
        try:
            rules = game(graph)
        except Exception as error:
            error.add_note(
                f"The game got the vertices {dict(graph.nodes(data='piece'))} and the edges "
                f"{list(graph.edges)}. If it has no such board, let it return None."
            )
            raise
        if rules is not None and not hasattr(rules, "_file"):
            raise TypeError(f"`game` must return rd.Rules, not {type(rules).__name__}")
        return None if rules is None else rules._file()

    return state_rules
