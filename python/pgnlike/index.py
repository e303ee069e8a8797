"""An index on disk, and the questions that it answers."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from . import _native, inputs
from .errors import tell
from .games import Game, Games
from .records import Added, Explored, Player, Record, Records, Review, read, read_all

Reference: TypeAlias = inputs.Path | Game
# `True` turns a switch on, `None` leaves a flag out, a list repeats it, and a range is `first-last`.
Value: TypeAlias = str | float | bool | range | os.PathLike[str] | Iterable[str] | None


def _empty(name: str) -> ValueError:
    """Leaving the filter out would match every game, which is the opposite of what an empty list says."""
    return ValueError(f"`{name}` is an empty list; give it a value, or None to leave it out")


def _texts(name: str, value: Value) -> list[str]:
    if value is None:
        return []
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise ValueError(f"`{name}` takes a range that is not empty and has no step, and not {value}")
        return [f"{value.start}-{value.stop - 1}"]
    if isinstance(value, os.PathLike):
        return [inputs.expanded(value)]
    if isinstance(value, Mapping):
        return [",".join(f"{aspect}={weight}" for aspect, weight in value.items())]
    if isinstance(value, Iterable) and not isinstance(value, str):
        texts = [text for item in value for text in _texts(name, item)]
        if not texts:
            raise _empty(name)
        return texts
    # pandas makes floats of a column of ratings that has a gap.
    return [str(int(value) if isinstance(value, float) and value.is_integer() else value)]


def _question(
    words: Iterable[str], flags: dict[str, Value], like: Reference | Iterable[Reference] | None = None
) -> tuple[list[str], list[tuple[str, str]], list[str]]:
    pairs = [(name, text) for name, value in flags.items() for text in _texts(name, value)]
    pgn = []
    references = [] if like is None else [like] if isinstance(like, str | os.PathLike | Game) else list(like)
    if like is not None and not references:
        raise _empty("like")
    for reference in references:
        if isinstance(reference, Game):
            pgn.append(reference.pgn)
        elif inputs.is_pgn(reference):
            pgn.append(str(reference))
        else:
            pairs.append(("like", inputs.expanded(reference)))
    return list(words), pairs, pgn


class Index:
    """An index, a folder of shards, or several of those as one. Each call sees all that has been added by then.

    Keywords are the flags of the command of the same name, with `_` for `-`; see `pgnlike query --help`.
    """

    def __init__(self, folders: inputs.Paths = "index", *, create: bool = False) -> None:
        self.folders = [os.path.abspath(inputs.expanded(folder)) for folder in inputs.listed(folders)]
        self._native, notes = _native.Index.open(self.folders, create)
        tell(notes)

    @classmethod
    def open(cls, folders: inputs.Paths = "index") -> "Index":
        """Opens an index. One that an earlier release wrote is upgraded first."""
        return cls(folders)

    @classmethod
    def create(cls, folder: inputs.Path = "index") -> "Index":
        """Opens an index, and makes it first if the folder is missing or empty."""
        return cls(folder, create=True)

    def __len__(self) -> int:
        return self._native.games()

    def __repr__(self) -> str:
        return f"Index({self.folders!r})"

    def __reduce__(self) -> tuple[type["Index"], tuple[list[str]]]:
        return type(self), (self.folders,)

    def add(
        self,
        games: inputs.Paths,
        *,
        no_annotations: bool = False,
        encoding: str | None = None,
        min_elo: int | None = None,
        speed: str | Iterable[str] | None = None,
        year: int | str | range | None = None,
    ) -> Added:
        """Adds PGN files, plain or packed, folders of them, and texts of PGN.

        After Ctrl-C the index stands at its last commit, and the same call resumes from there.
        """
        speeds = [name for names in _texts("speed", speed) for name in names.split(",")]
        years = _texts("year", year)
        if len(years) > 1:
            raise ValueError("`year` takes one year or a range, such as range(2020, 2022), and not a list")
        reading = inputs.reading(games, no_annotations, encoding)
        (summary, notes), problems = self._native.add(reading, min_elo, speeds, years[0] if years else None)
        tell(notes + problems)
        added = read(summary, Added)
        added.problems = problems
        return added

    def search(self, *words: str, like: Reference | Iterable[Reference] | None = None, **flags: Value) -> Games:
        """The ten best games, or as many as `limit` says; 0 gives all.

        `like` takes a text of PGN, a file, an id or a `Game`, or a list of those.
        """
        (games, reading), notes = self._native.search(_question(words, flags, like))
        tell(notes)
        return Games(games, notes, reading)

    def count(self, *words: str, like: Reference | Iterable[Reference] | None = None, **flags: Value) -> int:
        """How many games a search finds, whatever its limit."""
        count, notes = self._native.count(_question(words, flags, like))
        tell(notes)
        return count

    def explore(self, *words: str, like: Reference | None = None, **flags: Value) -> Explored:
        """What was played from the position that `moves`, `fen`, or `like` with `move` gives, or from the start."""
        explored, notes = self._native.explore(_question(words, flags, like))
        tell(notes)
        return read(explored, Explored)

    def players(self, *names: str, **flags: Value) -> Records[Player]:
        """A profile of each player that is named. With no name, or with `similar=True`, a ranking."""
        players, notes = self._native.players(_question(names, flags))
        tell(notes)
        return read_all(players, Player)

    def review(self, *words: str, strong: "Index | None" = None, **flags: Value) -> Review:
        """Reviews a player's games, or one game by its id, beside the strong players' games here or in `strong`.

        The first call searches each game for its mistakes, and keeps them in the index.
        """
        review, notes = self._native.review(_question(words, flags), (self if strong is None else strong)._native)
        tell(notes)
        return read(review, Review)

    def stats(self) -> Record:
        """What the index holds."""
        return read(self._native.stats(), Record)
