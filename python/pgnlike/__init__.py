"""A search engine for chess games: index PGN archives and find games like this one.

Keywords are the names of the command's flags, and fields are those of its JSON.

    index = pgnlike.Index.create("index")
    index.add(["games.pgn.zst"])
    hits = index.search("queen sacrifice", like=pgn_text, min_sharpness=300, limit=20)
    hits[0].white, hits[0].score
    hits.to_pandas()
"""

from ._native import VERSION as __version__
from .errors import (
    DamagedIndexError,
    EngineError,
    Error,
    InputError,
    LockedError,
    NoIndexError,
    Note,
    QueryError,
    UnknownIdError,
    UnknownKeywordError,
    UnusableIndexError,
    WriteError,
)
from .games import Game, Games, analyze
from .index import Index
from .records import Added, Explored, Idea, KeyMoment, Mistake, Player, Record, Records, Review, Sacrifice

__all__ = [
    "Added",
    "DamagedIndexError",
    "EngineError",
    "Error",
    "Explored",
    "Game",
    "Games",
    "Idea",
    "Index",
    "InputError",
    "KeyMoment",
    "LockedError",
    "Mistake",
    "NoIndexError",
    "Note",
    "Player",
    "QueryError",
    "Record",
    "Records",
    "Review",
    "Sacrifice",
    "UnknownIdError",
    "UnknownKeywordError",
    "UnusableIndexError",
    "WriteError",
    "__version__",
    "analyze",
]
