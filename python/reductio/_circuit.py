"""The gates of a circuit."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ._names import spelled
from ._values import members, plain, rows


class Gate(NamedTuple):
    """A gate of a circuit, which is a `Board` of the game "circuit"."""

    name: str
    """No other gate has it."""
    kind: str
    """One of "variable", "true", "and", "or", "split", "choice", "end" and "goal"."""
    inputs: tuple[str, ...] = ()
    """The wires that end at it."""
    outputs: tuple[str, ...] = ()
    """The wires that start at it."""


def gate_fields(gates: Iterable[Any]) -> list[dict[str, Any]]:
    """Gates, tuples or dicts as a board file has them. Every name becomes a string."""
    listed = []
    for gate in rows(gates, "gates"):
        fields = dict(gate) if isinstance(gate, Mapping) else Gate(*gate)._asdict()
        fields["name"] = spelled(plain(fields["name"]))
        for side in ("inputs", "outputs"):
            fields[side] = [spelled(wire) for wire in members(fields.get(side, ()), side)]
        listed.append(fields)
    return listed


def graph_fields(gates: list[dict[str, Any]]) -> dict[str, Any]:
    """A vertex for each gate, and an arc for each wire that has both its ends."""
    ends = {wire: gate["name"] for gate in gates for wire in gate["inputs"]}
    arcs = [[gate["name"], ends[w]] for gate in gates for w in gate["outputs"] if w in ends]
    return {"vertices": [gate["name"] for gate in gates], "edges": arcs}
