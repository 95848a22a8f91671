"""The programs that earlier releases' manuals showed still run. Those in `released/` are never edited."""

import doctest
import os
import runpy
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
import reductio as rd

RELEASED = Path(__file__).parent / "released"
PRINTED = {"tour.py": " is ", "tutorial.py": "first_try: refuted"}


def label(path):
    return path.relative_to(RELEASED).as_posix()


@pytest.mark.parametrize("program", sorted(RELEASED.glob("*/*.py")), ids=label)
def test_a_program_runs(program, tmp_path):
    has_tests = "\ndef test_" in program.read_text(encoding="utf-8")
    runner = ["-m", "pytest", "--capture=no", "-p", "no:cacheprovider"] if has_tests else []
    run = subprocess.run(
        [sys.executable, "-B", *runner, program],
        cwd=tmp_path,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert PRINTED.get(program.name, "") in run.stdout


@pytest.mark.parametrize("example", sorted(RELEASED.glob("*/examples/*.py")), ids=label)
def test_an_example_agrees(example, monkeypatch, capsys):
    """Their own runs would take minutes in an unoptimised build, so they are made smaller."""
    check, smaller = rd.check, {"cases": 330, "max_vars": 4}
    monkeypatch.setattr(rd, "check", lambda *given, **flags: check(*given, **flags | smaller))
    runpy.run_path(str(example), run_name="__main__")
    assert f"to_{example.stem}: agreed" in capsys.readouterr().out


@pytest.mark.parametrize("examples", sorted(RELEASED.glob("*/docstrings.txt")), ids=label)
def test_the_docstrings_examples_hold(examples):
    names = {"nx": nx, **vars(rd)}
    results = doctest.testfile(str(examples), module_relative=False, globs=names, encoding="utf-8")
    assert results.attempted > 0 and results.failed == 0
