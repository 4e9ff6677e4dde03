"""The checkout's private virtual environment. Once it is ready, `prepare` needs no network.

An old Python must get far enough to be told so: this file and those it imports load on Python 3.9.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import pages
from stamps import Stamp

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
CONSTRAINTS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)
PYTHON_NAMES = ("python3.13", "python3.12", "python3.11", "python3.14")


def prepare(*, dev: bool = False) -> None:
    """Brings the packages and the pages up to date."""
    inputs = [ROOT / "pyproject.toml", CONSTRAINTS]
    stamps = [Stamp(VENV / "installed", inputs)]
    if dev:
        stamps.append(Stamp(VENV / "installed-dev", inputs))
    ready = shutil.which("python", path=BIN) and all(stamp.is_fresh() for stamp in stamps)
    if ready and pages.are_built(ROOT):
        return
    if ready and pages.has_node():
        say("Building the pages...")
        with explained("The pages could not be built. The lines above say why."):
            pages.build(ROOT)
        return
    # Installing builds the pages too, and borrows a Node for it where there is none.
    say(f"Installing Hitpool into {VENV}. This needs the internet, and takes a minute or so...")
    if not _has_pip():
        _create()
    project = ".[dev]" if dev else "."
    with explained("Hitpool could not be installed. Check the internet connection and the lines above."):
        run(
            *("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
            # Most of what the test tools hold is never imported, so compiling it all is wasted time.
            *(["--no-compile"] if dev else []),
            *("--constraint", CONSTRAINTS.name, "--editable", project),
        )
    for stamp in stamps:
        stamp.write()


def run(program: str, *arguments: str) -> None:
    """Runs one of the environment's programs in the checkout."""
    subprocess.run([str(BIN / program), *arguments], cwd=ROOT, check=True)


def become(program: str, *arguments: str) -> NoReturn:
    """Hands over to one of the environment's programs, which gets the signals and sets the exit code."""
    command = [str(BIN / program), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches the child too, which is given the time to stop.
    child = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):
            sys.exit(child.wait())


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def explained(advice: str) -> Iterator[None]:
    """Ends with `advice` in place of a traceback when a program fails."""
    try:
        yield
    except subprocess.CalledProcessError:
        sys.exit(advice)
    except OSError as error:
        sys.exit(f"{error}\n{advice}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to carry on.")


def _has_pip() -> bool:
    """False too for an environment that was half made, was moved, or has lost its Python."""
    try:
        return subprocess.run([str(BIN / "pip"), "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def _create() -> None:
    with explained(f"Could not create {VENV}. On Debian or Ubuntu, first run: sudo apt install python3-venv"):
        subprocess.run([_python(), "-m", "venv", "--clear", str(VENV)], check=True)


def _python() -> str:
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    for path in filter(None, map(shutil.which, PYTHON_NAMES)):
        # A version manager keeps a stand-in for each Python, even those that it won't run.
        if subprocess.run([path, "--version"], capture_output=True).returncode == 0:
            return path
    sys.exit(
        f"Hitpool needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Get one from https://www.python.org/downloads/ and try again."
    )
