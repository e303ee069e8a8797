"""Tells PGN from the paths of files that hold it."""

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from ._native import Reading

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]

# A line break, a tag, or a first move.
_SIGN_OF_PGN = re.compile(r'\n|\[\w+\s+"|^\s*\d+\.+\s*[a-hKQRBNO][a-hx1-8O-]')


def listed(paths: Paths) -> list[Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def expanded(path: Path) -> str:
    return os.path.expanduser(path)


def is_pgn(given: object) -> bool:
    return isinstance(given, str) and _SIGN_OF_PGN.search(given) is not None and not os.path.exists(given)


def reading(games: Paths, no_annotations: bool, encoding: str | None) -> "Reading":
    given = listed(games)
    return {
        "paths": [expanded(path) for path in given if not is_pgn(path)],
        "texts": [str(text) for text in given if is_pgn(text)],
        "no_annotations": no_annotations,
        "encoding": encoding,
    }
