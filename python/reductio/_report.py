"""Reports and counterexamples. Both are views of the JSON that `reductio check --json` prints."""

import html
import json
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from . import _native
from ._board import dict_taken, from_json
from ._gadget import REPLACEMENTS
from ._game import Game
from ._job import Function, Job
from ._native import Error
from ._playable import Playable, prepared
from ._sources import Decoder


def preformatted(text: object) -> str:
    return f"<pre>{html.escape(str(text))}</pre>"


def framed(page: str) -> str:
    """A page inside a notebook, where its styles and scripts reach nothing else."""
    attributes = 'sandbox="allow-scripts" style="width: 100%; height: 40em; border: 0"'
    return f'<iframe {attributes} srcdoc="{html.escape(page)}"></iframe>'


class Counts(NamedTuple):
    """Cases, by the truth of their instance. An unknown one hit a limit."""

    true: int
    false: int
    unknown: int


@dataclass(kw_only=True, repr=False)
class Counterexample:
    """A shrunk instance that breaks a property. `draw` and `play` take one."""

    reduction: str
    """The name of the reduction, or of the chain."""
    property: str
    """"winner", "strategy", or a claim such as "planar"."""
    message: str
    """What is wrong, in a sentence."""
    expected: str | None
    """The result that there should be: "first", "second" or "tie"."""
    actual: str | None
    """The result that there is."""
    minimal: bool
    """Whether no single further step keeps the failure."""
    stage: int | None
    """In a chain, the first reduction that broke, counted from 1."""
    _stored: dict[str, Any]
    _job: Job | None = field(compare=False)

    @cached_property
    def instance(self) -> Any:
        """The instance, as the reduction got it."""
        return self._decoder().stored(self._stored)

    @cached_property
    def stage_input(self) -> Any:
        """What the reduction that broke was given: in a chain its own input, shrunk."""
        return self._decoder().stored(self._stored.get("stage_input", self._stored))

    @cached_property
    def board(self) -> Playable | None:
        """What that reduction returns for it. `None` if a stored report does not hold that."""
        function = self._function()
        if function is None or self._job is None:
            board = self._stored.get("reduced")
            is_named = board is not None and board["game"] not in ("rules", "external")
            return from_json(json.dumps(board)) if is_named else board
        replaced = REPLACEMENTS.set(self._job.gadgets)
        try:
            built = function(self._decoder().stored(self._stored.get("stage_input", self._stored)))
        finally:
            REPLACEMENTS.reset(replaced)
        return dict_taken(built) if isinstance(built, Mapping) else built

    @cached_property
    def line(self) -> list[Any]:
        """A line of play that shows the fault, in your own names for the moves."""
        line: list[str] = self._stored["line"]
        return list(line) if self._function() is None else prepared(self.board).line_of(line)

    def _decoder(self) -> Decoder:
        return Decoder(None) if self._job is None else self._job.decoder

    def _function(self) -> Function | None:
        if self._job is None or (self.stage is None and len(self._job.steps) > 1):
            return None
        step = self._job.steps[(self.stage or 1) - 1]
        return step if callable(step) else None

    def _exhibit(self) -> "_native.Exhibit":
        is_class = "reduced" not in self._stored and isinstance(self.board, Game)
        game = _native.Exhibit.of_game(prepared(self.board), []) if is_class else None
        return _native.Exhibit.of_counterexample(self.reduction, json.dumps(self._stored), game)

    def __repr__(self) -> str:
        return _native.show_counterexample(json.dumps(self._stored)).strip("\n")

    def _repr_html_(self) -> str:
        return preformatted(self) + self._picture()

    def _picture(self) -> str:
        try:
            return framed(self._exhibit().render("html", []))
        except Error as error:
            return preformatted(f"There is no picture: {error}")


class Report:
    """What a check found. It prints as `reductio check` does."""

    verdict: Literal["agreed", "refuted", "inconclusive"]
    """Inconclusive if nothing was refuted, but the run showed too little."""
    reasons: list[str]
    """Why it showed too little: a case hit a limit, say, or all cases were true."""
    extent: str
    """How far an agreement holds, such as "up to 32 variables"."""
    counterexamples: list[Counterexample]
    """One for each property that was broken."""
    cases: Counts
    """The cases that were run, apart from the corpus and those that are `proved`."""
    proved: int
    """The cases that were too large to solve, and that the claim "gates" decided."""
    tables: dict[str, dict[str, list[dict[str, Any]]]]
    """That claim's lemmas: for each reduction and each kind of gate, the rows of its table."""
    warnings: list[str]
    """What deserves a look, even if the run agrees."""
    partial: bool
    """Whether the run was stopped before its end. `check(resume=report)` goes on with it."""

    def __init__(self, text: str, _job: Job | None = None) -> None:
        """Reads what `to_json` or `reductio check --json` wrote."""
        self.verdict = _native.report_verdict(text)
        self._stored, self._job = json.loads(text), _job
        results = self._stored["results"]
        self.partial = self._stored["partial"]
        self.cases = Counts(
            *(sum(each["cases"][key] for each in results) for key in Counts._fields)
        )
        self.proved = sum(each["cases"].get("proved", 0) for each in results)
        self.tables = {
            each["reduction"]: {kind: table["rows"] for kind, table in tables.items()}
            for each in results
            if (tables := each["coverage"].get("gate_tables"))
        }
        self.warnings = [warning for each in results for warning in each["warnings"]]
        self.reasons = [reason for each in results for reason in each.get("reasons", ())]
        self.extent = "; ".join(each["extent"] for each in results if each.get("extent"))
        self.counterexamples = [
            Counterexample(
                reduction=each["reduction"],
                **{key: found.get(key) for key in _COPIED},
                _stored=found,
                _job=_job,
            )
            for each in results
            for found in each["counterexamples"]
        ]
        for found in self.counterexamples:
            if _job is not None and _job.decoder.has_items:
                found._stored["shown"] = repr(found.instance)

    @classmethod
    def merge(cls, shards: Iterable["Report"]) -> Self:
        """Joins the reports of `check(shard="K/N")`, for every K, into the unsplit run's."""
        reports = list(shards)
        text = _native.merge([report.to_json() for report in reports])
        return cls(text, reports[0]._job)

    def assert_agreed(self) -> None:
        """Raises an `AssertionError` with the report in words, unless the verdict is "agreed".

        If it is, each of `warnings` is issued as a Python warning.
        """
        __tracebackhide__ = True
        if self.verdict != "agreed":
            raise AssertionError(repr(self))
        for results in self._stored["results"]:
            for warning in results["warnings"]:
                warnings.warn(f"{results['reduction']}: {warning}", stacklevel=2)

    def _explained(self, error: BaseException) -> BaseException:
        """The exception that ended the run, with its instance and what was found before it."""
        vars(error).setdefault("report", self)
        for results in self._stored["results"]:
            if self._job is not None and "error" in results:
                instance = self._job.decoder.stored(results["error"])
                if instance is not None:
                    error.add_note(f"{results['reduction']} was being checked on {instance!r}")
                    vars(error).setdefault("instance", instance)
            for found in results["counterexamples"]:
                error.add_note(f"Found before that, on {found['shown']}: {found['message']}")
        return error

    def to_json(self) -> str:
        """The report as a file, with every field. `reductio merge`, `draw` and `play` read it."""
        return json.dumps(self._stored, ensure_ascii=False, indent=2) + "\n"

    def to_latex(self) -> str:
        """The tables of the claim "gates", each as a LaTeX `tabular`."""
        return _native.report_latex(self.to_json())

    def __repr__(self) -> str:
        return _native.show_report(self.to_json()).rstrip()

    def _repr_html_(self) -> str:
        return preformatted(self) + "".join(found._picture() for found in self.counterexamples)


_COPIED = ("property", "message", "expected", "actual", "minimal", "stage")
