"""Formulas, and deciding them."""

import operator
import warnings
from collections.abc import Iterable
from typing import Any, ClassVar, Self, Unpack

from . import _native
from ._flags import Limits, Path, limit_flags, parse_file
from ._native import Error
from ._values import members, rows


class Formula:
    """A quantified Boolean formula in prenex CNF.

    >>> formula = Formula("forall x exists y (x | y)(!x | !y)")
    >>> formula.prefix, formula.clauses
    ([('a', 1), ('e', 2)], [[1, 2], [-1, -2]])
    >>> print(formula)
    ∀x ∃y (x ∨ y)(¬x ∨ ¬y)

    The text is QDIMACS, QCIR, or readable as above. `Formula(prefix=…, clauses=…)` takes the two
    lists in its place. Either way, the variables are then numbered 1, 2, … in the prefix's order.
    """

    prefix: list[tuple[str, int]]
    """`("e", v)` for ∃ and `("a", v)` for ∀, outermost first."""
    clauses: list[list[int]]
    """Each a list of literals: `v`, or `-v` for its negation."""
    _is_positive: ClassVar[bool] = False

    def __init__(
        self,
        text: str | None = None,
        *,
        prefix: Iterable[tuple[str, int]] = (),
        clauses: Iterable[Iterable[int]] = (),
    ) -> None:
        prefix, clauses = rows(prefix, "prefix"), rows(clauses, "clauses")
        if text is not None and (prefix or clauses):
            raise TypeError("give a formula's text, or its prefix and clauses, but not both")
        self._text = _qdimacs(prefix, clauses) if text is None else text
        self.prefix, self.clauses = _native.read_formula(self._text, self._is_positive)

    @classmethod
    def read(cls, path: Path) -> Self:
        """The formula in a file."""
        return parse_file(path, cls)

    def to_qdimacs(self) -> str:
        """The formula as a QDIMACS file."""
        return _qdimacs(self.prefix, self.clauses)

    def _file(self) -> str:
        """The text that it came from, which has its variables' names, unless it was changed."""
        is_changed = _native.read_formula(self._text, False) != (self.prefix, self.clauses)
        return self.to_qdimacs() if is_changed else self._text

    def __str__(self) -> str:
        return _native.show_formula(self._file(), self._is_positive)

    def __repr__(self) -> str:
        if self._is_positive:
            return f"PositiveCnf(prefix={self.prefix}, clauses={self.clauses})"
        return f"Formula({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Formula) or type(other) is not type(self):
            return NotImplemented
        return (self.prefix, self.clauses) == (other.prefix, other.clauses)


class PositiveCnf(Formula):
    """An instance of the source `pos-cnf`: clauses with no negation, whose prefix means nothing.

    The players take turns to pick any variable; the first sets it true, and the second false. The
    instance is true if the first can satisfy every clause.
    """

    _is_positive = True


def evaluate(formula: Formula | str, **limits: Unpack[Limits]) -> bool | None:
    """Whether a formula, or the text of one, is true. At a limit it is `None`, and a warning names it.

    >>> evaluate("exists y forall x (x | y)(!x | !y)")
    False
    """
    if not isinstance(formula, Formula):
        formula = Formula(formula)
    truth, limit = _native.evaluate(formula._file(), formula._is_positive, limit_flags(limits))
    if limit is not None:
        warnings.warn(f"the formula's truth is unknown: {limit}", stacklevel=2)
    return truth


def _qdimacs(prefix: Iterable[tuple[str, int]], clauses: Iterable[Iterable[int]]) -> str:
    bound = [_bound(entry) for entry in prefix]
    lists = [[_integer(literal) for literal in members(clause, "clauses")] for clause in clauses]
    if any(0 in clause for clause in lists):
        raise Error("0 is no literal: variables are numbered from 1")
    variables = [variable for _, variable in bound] + [abs(each) for row in lists for each in row]
    lines = [f"p cnf {max(variables, default=0)} {len(lists)}"]
    lines += [f"{quantifier} {variable} 0" for quantifier, variable in bound]
    lines += [" ".join(map(str, [*clause, 0])) for clause in lists]
    return "\n".join(lines) + "\n"


def _bound(entry: Any) -> tuple[str, int]:
    match entry:
        case ["e" | "a" as quantifier, variable] if _integer(variable) >= 1:
            return quantifier, _integer(variable)
    raise Error(f'expected ("e", v) or ("a", v) with v ≥ 1, not {entry!r}')


def _integer(number: Any) -> int:
    if isinstance(number, bool):
        raise Error(f"{number} is no literal: a clause lists the numbers of its variables")
    is_whole = isinstance(number, float) and number.is_integer()
    return int(number) if is_whole else operator.index(number)
