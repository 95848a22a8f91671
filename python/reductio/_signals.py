"""SIGTERM and SIGHUP, put off until a check has kept what it found."""

import os
import signal
import sys
import threading
from types import FrameType
from typing import Any, Self

_SIGNALS = [signal.SIGTERM, *([signal.SIGHUP] if sys.platform != "win32" else [])]


class Termination:
    """Inside this, a signal that would end the process acts as Ctrl-C. It ends it on the way out.

    A signal that is ignored, or has a handler of the user's, is left alone.
    """

    def __init__(self) -> None:
        self.received: int | None = None
        self._may_interrupt = True
        self._process = os.getpid()
        self._earlier: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in _SIGNALS:
                handler = signal.getsignal(number)
                is_inherited = isinstance(handler, Termination) and handler._process != os.getpid()
                if handler is signal.SIG_DFL or is_inherited:
                    self._earlier[number] = signal.signal(number, self)
        return self

    def hold(self) -> None:
        """The work is over, so nothing is left to interrupt."""
        self._may_interrupt = False

    def __call__(self, number: int, frame: FrameType | None) -> None:
        if os.getpid() != self._process:
            # A forked worker has its parent's handlers.
            _end_by(number)
        self.received = number
        if self._may_interrupt:
            # `timeout` and some schedulers send two at once.
            self.hold()
            raise KeyboardInterrupt

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._earlier.items():
            signal.signal(number, handler)
        if self.received is not None:
            _end_by(self.received)


def _end_by(number: int) -> None:
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    # A container's first process is not ended by that.
    raise SystemExit(128 + number)
