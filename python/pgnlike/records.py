"""Results: dictionaries with the fields of the command's JSON, which can be read as attributes too."""

import functools
import json
import typing
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

if TYPE_CHECKING:
    import pandas

Side: TypeAlias = Literal["white", "black"]


class Record(dict[str, Any]):
    """An object of JSON. A field that its class declares and the JSON leaves out reads as `None`."""

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        if name in self or name in _fields(type(self)):
            return self.get(name)
        raise AttributeError(f"{type(self).__name__} has no field {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


R = TypeVar("R", bound=Record)


class Records(list[R]):
    """A list of records."""

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each. The names of nested fields are joined by dots."""
        import pandas

        return pandas.json_normalize(list(self))


@functools.cache
def _fields(kind: type) -> dict[str, type[Record]]:
    """For each field that a class declares, the class of the records in it."""

    def record_in(hint: object) -> type[Record] | None:
        if typing.get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, Record):
            return hint
        return next(filter(None, map(record_in, typing.get_args(hint))), None)

    return {name: record_in(hint) or Record for name, hint in typing.get_type_hints(kind).items()}


def _wrap(value: object, kind: type[Record]) -> object:
    if isinstance(value, dict):
        return kind({name: _wrap(field, _fields(kind).get(name, Record)) for name, field in value.items()})
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return Records(typing.cast(Record, _wrap(item, kind)) for item in value)
    return value


def read(text: str, kind: type[R]) -> R:
    return typing.cast(R, _wrap(json.loads(text), kind))


def read_all(text: str, kind: type[R]) -> Records[R]:
    return typing.cast(Records[R], _wrap(json.loads(text), kind))


class Sacrifice(Record):
    """Material that a side gave up on purpose."""

    side: Side
    ply: int
    san: str
    kind: Literal["queen", "rook", "exchange", "piece", "pawn"]
    move: int
    taken_ply: int | None
    piece: str
    square: str
    given: list[str]
    got: list[str]
    phase: str
    outcome: str
    regained_after: int | None
    confidence: float
    estimated_score: float
    verdict: str | None
    text: str


class Idea(Record):
    """One occurrence of a structure, plan or tactic."""

    motif: str
    side: Side
    ply: int
    last_ply: int
    san: str
    text: str


class KeyMoment(Record):
    """A passage that a game would be shown for."""

    ply: int
    first_ply: int
    last_ply: int
    side: Side
    motifs: list[str]
    title: str
    text: str


class Mistake(Record):
    """A move that cost its side much. `before` and `after` are White's scores in pawns, and `better` is in UCI."""

    side: Side
    ply: int
    san: str
    before: float
    after: float
    better: str
    motifs: list[str]
    source: str
    text: str


class Added(Record):
    """What became of the games in the input: `seen` is `indexed + duplicates + skipped`."""

    seen: int
    indexed: int
    duplicates: int
    skipped: int
    truncated: int
    filtered: int
    removed_earlier: int
    corrected: int
    set_aside: int
    problems: list[str]


class Explored(Record):
    """What was played from a position. `white`, `draws` and `black` count the results."""

    fen: str
    games: int
    white: int
    draws: int
    black: int
    moves: Records[Record]
    plans: Records[Record]


class Player(Record):
    """A player's profile, or a row of a ranking."""

    name: str
    games: int
    wins: int
    draws: int
    losses: int
    score: float | None
    sacrifices: int
    sacrifices_per_100_games: float
    sharpness: float
    tension: float
    middlegame_tension: float | None
    similarity: float | None


class Review(Record):
    """A player's costliest habits, and where the player's openings leave strong players' practice."""

    player: str
    games: int
    score: float | None
    mistakes: int
    strong_games: int
    habits: Records[Record]
    openings: Records[Record]
    surprises: Records[Record]
