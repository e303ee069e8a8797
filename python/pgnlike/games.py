"""Games with their features, one by one and as tables."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from . import _native, inputs, notebook
from .errors import tell
from .records import Idea, KeyMoment, Mistake, Record, Records, Sacrifice, read

if TYPE_CHECKING:
    import pandas
    import pyarrow

Rows: TypeAlias = Literal["games", "moves", "sacrifices", "ideas"]

_DESCRIBED_AT_ONCE = 64
_SHOWN = 10


class Game(Record):
    """A hit of a search, or a game that was analysed. A notebook shows it as a board."""

    id: str
    white: str
    black: str
    white_elo: int | None
    black_elo: int | None
    event: str
    site: str
    date: str
    round: str | None
    result: str
    speed: str
    time_control: str | None
    termination: str | None
    eco: str | None
    opening: str | None
    plies: int
    variant: str
    fen: str | None
    moves: str
    truncated: bool
    sacrifices: Records[Sacrifice]
    offers: Records[Record]
    taken_offers: Records[Record]
    beauty: float
    sharpness: float
    tension: float
    middlegame_tension: float
    sharpness_source: str
    engine: str | None
    engine_limit: str | None
    material_swings: int
    measures: Record
    castling: Record
    motifs: list[str]
    ideas: Records[Idea]
    endgame: Record | None
    key_moments: Records[KeyMoment]

    # Of a hit, where the query gives a reason for it.
    score: float | None
    why: list[str] | None
    ply: int | None
    last_ply: int | None
    story: Record | None
    moments: Records[Record] | None
    reference: Record | None

    # From `analyze`.
    position_sharpness: list[float] | None
    position_tension: list[float] | None
    position_evaluation: list[float] | None
    evaluation_source: str | None
    critical_plies: list[int] | None
    turning_points: Records[Mistake] | None
    mistakes: Records[Mistake] | None

    # Attributes alone, which the JSON does not have.
    pgn: str
    tags: dict[str, str]
    diagram: Record

    def __repr__(self) -> str:
        return f"<Game {self.id}: {self.white!r} - {self.black!r}, {self.date}, {self.result}>"

    def _repr_html_(self) -> str:
        return notebook.card(self)


def _game(description: "_native.Description") -> Game:
    game = read(description["json"], Game)
    game.pgn = description["pgn"]
    game.diagram = read(description["diagram"], Record)
    game.tags = {}
    for name, value in description["tags"]:
        game.tags[name] = f"{game.tags[name]}\n{value}" if name in game.tags else value
    return game


# Polars would take a `Sequence` game by game, and pass over its Arrow stream.
class Games:
    """Games in order. Each is described when it is asked for, so a table of very many is cheap.

    `reading` has the flags that a search's words came to, and `notes` all that was warned of.
    """

    def __init__(self, native: _native.Games, notes: list[str], reading: str | None = None) -> None:
        self._native = native
        self._described: dict[int, Game] = {}
        self.notes = notes
        self.reading = reading

    def __len__(self) -> int:
        return len(self._native)

    @overload
    def __getitem__(self, place: int) -> Game: ...

    @overload
    def __getitem__(self, place: slice) -> list[Game]: ...

    def __getitem__(self, place: int | slice) -> Game | list[Game]:
        if isinstance(place, slice):
            return [_game(description) for description in self._native.describe(range(len(self))[place])]
        if not -len(self) <= place < len(self):
            raise IndexError(f"there are only {len(self)} games")
        place %= len(self)
        if place not in self._described:
            if len(self._described) >= _DESCRIBED_AT_ONCE:
                self._described.clear()
            self._described[place] = self[place : place + 1][0]
        return self._described[place]

    def __iter__(self) -> Iterator[Game]:
        for first in range(0, len(self), _DESCRIBED_AT_ONCE):
            yield from self[first : first + _DESCRIBED_AT_ONCE]

    def __repr__(self) -> str:
        return f"<Games: {len(self)}>"

    def _repr_html_(self) -> str:
        more = f"<div>and {len(self) - _SHOWN:,} more</div>" if len(self) > _SHOWN else ""
        return "".join(map(notebook.card, self[:_SHOWN])) + more or "<div>no games</div>"

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A row a game, for Polars, DuckDB and whatever else takes Arrow."""
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def to_arrow(self, rows: Rows = "games", *, tags: bool = True, places: bool = True) -> "pyarrow.Table":
        """A table with a row for each game, move, sacrifice or idea.

        A game's row has a column for each tag, and its `file` and `number_in_file`. For hits, those two take a reading
        of the files that the games came from, which `places=False` spares.
        """
        # pyarrow is slow to load, and the command has no use for it.
        from .tables import table

        return table(self._native.table(rows, tags, places))

    def to_pandas(self, rows: Rows = "games", *, tags: bool = True, places: bool = True) -> "pandas.DataFrame":
        """The same as a DataFrame. In the other tables, `game` is the index of the game's row."""
        frame: pandas.DataFrame = self.to_arrow(rows, tags=tags, places=places).to_pandas()
        return frame


def analyze(
    games: inputs.Paths,
    *,
    no_mistakes: bool = False,
    no_annotations: bool = False,
    encoding: str | None = None,
    engine: bool = False,
    engine_path: inputs.Path | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    sacrifices_only: bool = False,
) -> Games:
    """Every game of some files, folders or texts of PGN, in order, with no index.

    The search for a game's mistakes takes about a tenth of a second. It is done when the game, or a table of its moves,
    is asked for.
    """
    wants_engine = engine or sacrifices_only or (engine_path, depth, nodes) != (None, None, None)
    native, problems = _native.analyze(
        inputs.reading(games, no_annotations, encoding),
        no_mistakes,
        {"path": engine_path, "depth": depth, "nodes": nodes, "sacrifices_only": sacrifices_only}
        if wants_engine
        else None,
    )
    tell(problems)
    return Games(native, problems)
