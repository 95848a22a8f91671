"""A user's collections and numbers as plain ones. Each argument passes through here once."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import networkx as nx

from ._names import spelled
from ._native import Error


def plain(value: Any) -> Any:
    """Python's own value for one of NumPy's. An array becomes a tuple, so that it can be a name."""
    return _hashable(value.tolist()) if hasattr(value, "dtype") else value


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def members(values: Any, what: str) -> list[Any]:
    """The members of any collection or iterator, which errors call `what`.

    A set is sorted, since its own order differs from one process to the next.
    """
    if type(values) not in (list, tuple):
        values = plain(values)
        if isinstance(values, (str, bytes)) or not isinstance(values, Iterable):
            raise Error(f"`{what}` takes a list, but {values!r} is one value: write [{values!r}]")
        if isinstance(values, (set, frozenset)):
            values = sorted(values, key=spelled)
        elif isinstance(values, dict) and any(plain(each) is False for each in values.values()):
            raise Error(
                f"`{what}` is a dict, which could mean all its keys or only those that are true: "
                "give a list of the ones that you mean"
            )
    return [plain(value) for value in values]


def rows(values: Any, what: str) -> list[Any]:
    """As `members`, where each is a collection in its turn."""
    if isinstance(values, dict):
        raise Error(
            f"`{what}` is a dict, which could mean its keys or its values: "
            "give its .keys() or its .values()"
        )
    return members(values, what)


def listed(given: Any) -> list[Any]:
    """A keyword that may be repeated takes one value, or several."""
    if given is None:
        return []
    return [plain(given)] if is_single(given) else members(given, "a keyword")


def is_single(given: object) -> bool:
    given = plain(given)
    return isinstance(given, (str, Mapping, nx.Graph)) or not isinstance(given, Iterable)


def both_readings(what: str, value: Hashable, noun: str) -> Error:
    """For a tuple that stands where a list should, and is also a name."""
    return Error(
        f"`{what}` takes a list, and {spelled(value)} could be one {noun} or a list of them: "
        f"write [{value!r}] for the one, or list({value!r}) for its members"
    )
