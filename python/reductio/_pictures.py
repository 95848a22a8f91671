"""Pictures, and the playground."""

import atexit
import contextlib
import pathlib
import threading
import time
import webbrowser
from collections.abc import Hashable, Iterable
from typing import Any, Literal, Self, TypeAlias, Unpack

from . import _native
from ._board import Board
from ._flags import Limits, Path, ShapeFlags, limit_flags, refuse_unknown
from ._formula import Formula
from ._gadget import Gadget
from ._job import Function, plan
from ._native import Error
from ._playable import Playable, prepared
from ._report import Counterexample, Report, framed
from ._values import listed, members

Subject: TypeAlias = Playable | Gadget | Counterexample | Report
Format: TypeAlias = Literal["svg", "tex", "dot", "html"]


class Picture:
    """What `draw` made. It shows itself in a notebook."""

    format: str
    """"svg", "tex", "dot" or "html"."""
    text: str
    """The text of its file."""

    def __init__(self, format: str, text: str) -> None:
        self.format, self.text = format, text

    def __repr__(self) -> str:
        return f"<Picture as {self.format}>"

    def _repr_svg_(self) -> str | None:
        return self.text if self.format == "svg" else None

    def _repr_html_(self) -> str | None:
        return framed(self.text) if self.format == "html" else None


def draw(
    subject: Subject,
    output: Path | None = None,
    *,
    to: Format | None = None,
    line: Iterable[Hashable] = (),
    perfect: bool = False,
    show: Literal["last", "first", "each"] = "last",
    caption: str | Iterable[str] = (),
    **limits: Unpack[Limits],
) -> Picture:
    """Draws a game, a gadget, or a counterexample with its line; of a report, the first one.

    The picture is written to `output`, if that is given. Its format is `to`, or else that file's
    extension, or else SVG. HTML is one page that steps through the line and can be played, offline.
    `line` plays these moves, and `perfect` goes on to the end with perfect play. `show` draws them
    on the "last" position or the "first", or "each" move on a small board of its own.
    """
    flags = limit_flags(limits)
    exhibit = _exhibit(subject, line).with_captions(listed(caption)).showing(show)
    if perfect:
        exhibit = exhibit.played_on(flags)
    format = _native.picture_format(to, output)
    return Picture(format, exhibit.render(format, flags, output))


class Playground:
    """A server that `play(wait=False)` started. It runs until `close`, or the end of a `with`."""

    url: str
    """The page's address, on this machine. It holds a secret, without which nothing is served."""

    def __init__(self, server: "_native.Server") -> None:
        self._server, self.url = server, server.url
        _OPEN.callback(server.close)

    def close(self) -> None:
        """Stops the server."""
        self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Playground at {self.url}>"


# A server's threads call Python, so they must end before it does.
_OPEN = contextlib.ExitStack()
atexit.register(_OPEN.close)


def play(
    subject: Subject | Formula | Function | None = None,
    *,
    reduction: Function | None = None,
    second: bool = False,
    port: int = 0,
    no_open: bool = False,
    wait: bool = True,
    **flags: Unpack[ShapeFlags],
) -> Playground:
    """Opens the playground in a browser, on anything that `draw` takes, or on a formula.

    A `reduction` from formulas is offered in the Formula view; it may also stand in place of the
    subject, and is called from the server's threads. It gets formulas as in `check`, whose keywords
    `prefix`, `parity`, `clauses`, `true_means` and `outcomes` apply.

    `second` takes the second player's side. `port` is the one to listen on at 127.0.0.1, where 0
    picks a free one; `no_open` starts no browser. The call lasts until Ctrl-C, unless `wait=False`.
    """
    if callable(subject):
        subject, reduction = None, subject
    formula = subject._file() if isinstance(subject, Formula) else None
    exhibit = None if subject is None or isinstance(subject, Formula) else _exhibit(subject, ())
    refuse_unknown(flags, (Limits if reduction is None else ShapeFlags).__annotations__)
    limits: Any = {key: flags.get(key) for key in Limits.__annotations__}
    job = None if reduction is None else plan([reduction], flags)
    server = _native.Server(exhibit, formula, job, second, port, limit_flags(limits))
    playground = Playground(server)
    if not no_open:
        # Other users can read a browser's command line, so the address must not be on it.
        launch_file = pathlib.Path(server.launch_file()).as_uri()
        # A text browser blocks until it is closed.
        threading.Thread(target=webbrowser.open, args=[launch_file], daemon=True).start()
    if wait:
        print(f"{playground.url}\nThe playground is running. Ctrl-C stops it.", flush=True)
        with playground, contextlib.suppress(KeyboardInterrupt):
            while True:
                time.sleep(1)
    return playground


def _exhibit(subject: Subject, line: Iterable[Hashable]) -> "_native.Exhibit":
    if isinstance(line, str):
        raise TypeError(f"`line` is a list of moves: write [{line!r}]")
    moves = members(line, "line")
    if isinstance(subject, Report):
        if not subject.counterexamples:
            raise Error("the report has no counterexample to show")
        subject = subject.counterexamples[0]
    if isinstance(subject, Counterexample):
        if moves:
            raise TypeError("a counterexample has its own line; draw its `board` for another")
        return subject._exhibit()
    if isinstance(subject, Gadget):
        return _native.Exhibit.of_gadget(subject.to_toml(), [str(move) for move in moves])
    game = prepared(subject._drawing() if isinstance(subject, Board) else subject)
    return _native.Exhibit.of_game(game, game.names_of(moves))
