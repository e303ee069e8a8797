import os
from collections.abc import Sequence
from typing import TypeAlias, TypedDict, final, type_check_only

__all__ = ["VERSION", "Games", "Index", "analyze", "board_svg", "run"]

VERSION: str

# The words, the flags, and the references that are given as PGN.
_Question: TypeAlias = tuple[list[str], list[tuple[str, str]], list[str]]

@type_check_only
class Reading(TypedDict):
    paths: list[str]
    texts: list[str]
    no_annotations: bool
    encoding: str | None

@type_check_only
class EngineKeywords(TypedDict):
    path: str | os.PathLike[str] | None
    depth: int | None
    nodes: int | None
    sacrifices_only: bool

@type_check_only
class Description(TypedDict):
    json: str
    pgn: str
    tags: list[tuple[str, str]]
    diagram: str

@type_check_only
class Column(TypedDict):
    name: str
    kind: str
    length: int
    buffers: list[bytes]

@final
class Games:
    def __len__(self) -> int: ...
    def describe(self, places: Sequence[int]) -> list[Description]: ...
    def table(self, rows: str, tags: bool, places: bool) -> list[list[Column]]: ...

@final
class Index:
    @staticmethod
    def open(folders: list[str], create: bool) -> tuple[Index, list[str]]: ...
    def games(self) -> int: ...
    def add(
        self, reading: Reading, min_elo: int | None, speeds: list[str], years: str | None
    ) -> tuple[tuple[str, list[str]], list[str]]: ...
    def search(self, question: _Question) -> tuple[tuple[Games, str | None], list[str]]: ...
    def count(self, question: _Question) -> tuple[int, list[str]]: ...
    def explore(self, question: _Question) -> tuple[str, list[str]]: ...
    def players(self, question: _Question) -> tuple[str, list[str]]: ...
    def review(self, question: _Question, strong: Index) -> tuple[str, list[str]]: ...
    def stats(self) -> str: ...

def analyze(reading: Reading, no_mistakes: bool, engine: EngineKeywords | None) -> tuple[Games, list[str]]: ...
def board_svg(fen: str, marked: list[str]) -> str: ...
def run(arguments: list[str]) -> int: ...
