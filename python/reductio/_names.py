"""Names: a user's vertex, move or fact is any hashable value, and the library's is a string."""

from collections.abc import Hashable, Iterable

from ._native import Error


def spelled(value: object) -> str:
    """A short text for a value, with no blank added, and the same in every process."""
    if type(value) is tuple:
        return f"({','.join(map(spelled, value))})"
    if type(value) is frozenset:
        return f"{{{','.join(sorted(map(spelled, value)))}}}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


class Names(dict[Hashable, str]):
    """Gives each value that is looked up a string of its own: `1` and `"1"` get different ones."""

    def __init__(self) -> None:
        super().__init__()
        self._values: dict[str, Hashable] = {}
        self._namesakes: dict[str, int] = {}

    def __missing__(self, value: Hashable) -> str:
        name = plain = spelled(value)
        if plain == "nan" and not isinstance(value, str):
            raise Error("nan cannot be a name, as it is not equal to itself: is a value missing?")
        while name in self._values:
            self._namesakes[plain] = self._namesakes.get(plain, 1) + 1
            name = f"{plain}#{self._namesakes[plain]}"
        self[value], self._values[name] = name, value
        return name

    def each(self, values: Iterable[Hashable]) -> list[str]:
        return [self[value] for value in values]

    def reference(self, value: Hashable) -> str:
        """The name of a value that should have one already. As in a file, `"1"` can refer to `1`."""
        if value not in self and (name := spelled(value)) in self._values:
            return name
        return self[value]

    def value(self, name: str) -> Hashable:
        """The value with this name. One that the library made up stands for itself."""
        return self._values.get(name, name)

    def refuse_namesakes(self) -> None:
        """For a `dict`, which is both Python's and a file's."""
        for name in self._namesakes:
            one, other = self._values[name], self._values[f"{name}#2"]
            raise Error(
                f"the dict has both {one!r} and {other!r}, which are two names in Python and one "
                "in a board file: write them alike, or keep them apart with rd.Board or rd.Rules"
            )
