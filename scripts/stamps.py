"""Skipping work that is done. A stamp is written only after its step succeeds, so a failed one runs again."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


class Stamp:
    """A file that records the names and contents of the inputs that a step last ran with."""

    def __init__(self, path: Path, inputs: Iterable[Path]) -> None:
        digest = hashlib.sha256()
        for file in sorted(inputs):
            digest.update(bytes(file) + hashlib.sha256(file.read_bytes()).digest())
        self._path = path
        self._digest = digest.digest()

    def is_fresh(self) -> bool:
        return self._path.is_file() and self._path.read_bytes() == self._digest

    def write(self) -> None:
        self._path.write_bytes(self._digest)
