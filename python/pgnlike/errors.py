"""What can go wrong. A file that cannot be opened raises the usual `OSError` instead."""

import warnings
from collections.abc import Sequence

_MOST_NOTES = 10


class Error(Exception):
    """The base of all the others."""


class QueryError(Error, ValueError):
    """The words, a keyword's value or a reference cannot be used."""


class UnknownKeywordError(QueryError, TypeError):
    """No flag has the keyword's name."""


class InputError(Error, ValueError):
    """A file is not PGN, or is cut off. `Index.add` has kept all that could be read."""


class UnknownIdError(Error, LookupError):
    """No game in the index has the id."""


class NoIndexError(Error, FileNotFoundError):
    """The folder holds no index yet. `Index.create` makes one."""


class UnusableIndexError(Error):
    """The folder holds other files, a later release's index, or an earlier one's that cannot be upgraded there."""


class DamagedIndexError(Error):
    """The index is incomplete or corrupt."""


class LockedError(Error):
    """Another process or thread is writing to the index."""


class WriteError(Error, OSError):
    """A write to the index failed, as on a full disk. The index stands at its last commit."""


class EngineError(Error):
    """The chess engine is missing or does not work."""


class Note(UserWarning):
    """Something to know of a result, such as a name that fits several players, or a game that was skipped."""


def tell(notes: Sequence[str], stacklevel: int = 3) -> None:
    """Warns of the first notes, at the line of whoever called the caller."""
    for note in notes[:_MOST_NOTES]:
        warnings.warn(note, Note, stacklevel=stacklevel)
    if len(notes) > _MOST_NOTES:
        warnings.warn(f"and {len(notes) - _MOST_NOTES} more", Note, stacklevel=stacklevel)
