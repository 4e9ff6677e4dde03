"""Builds the browser clients into the server's static folder, when their sources have changed."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from stamps import Stamp

STATIC = Path("server/hitpool_server/static")
OLDEST_NODE = 18
GENERATED = Path("clients/sdk/protocol.ts")
NOT_SOURCE_FOLDERS = {"node_modules", "dist", "python"}


def has_node() -> bool:
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        return False
    version = re.match(rb"v(\d+)", subprocess.run([node, "--version"], capture_output=True).stdout)
    return version is not None and int(version[1]) >= OLDEST_NODE


def sources(root: Path) -> Iterator[Path]:
    yield root / "docs/protocol.schema.json"
    for folder, subfolders, names in os.walk(root / "clients"):
        subfolders[:] = set(subfolders) - NOT_SOURCE_FOLDERS
        yield from {Path(folder, name) for name in names} - {root / GENERATED}


def are_built(root: Path) -> bool:
    return _stamp(root).is_fresh() and (root / STATIC / "start.html").is_file()


def build(root: Path) -> None:
    install(root)
    if not are_built(root):
        # Taken first, so that a file saved during the build is built next time.
        built = _stamp(root)
        npm(root, "run", "--silent", "build")
        built.write()


def install(root: Path, project: str = "clients") -> None:
    installed = Stamp(root / project / "node_modules/.installed", [root / project / "package-lock.json"])
    if not installed.is_fresh():
        flags = ("--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
        npm(root, "ci", *flags, project=project)
        installed.write()


def npm(root: Path, *arguments: str, project: str = "clients") -> None:
    # On Windows it is npm.cmd, which only its full name finds.
    command = [shutil.which("npm") or "npm", "--no-update-notifier", *arguments]
    subprocess.run(command, cwd=root / project, check=True)


def _stamp(root: Path) -> Stamp:
    return Stamp(root / "clients/node_modules/.built", sources(root))
