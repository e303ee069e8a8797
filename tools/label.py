"""Labels games with Stockfish, for the programs that fit pgnlike's weights.

    label.py losses    OUT GAMES SEED PGN...   scores around every lasting loss of a piece
    label.py positions OUT GAMES SEED PGN...   the five best scores of every position

OUT gets one JSON object a game. Scores are centipawns from White's side.
"""

import io
import json
import os
import random
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.pgn

VALUES = {chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
LOSS_DEPTH = 12
POSITION_DEPTH = 8


def random_games(paths: list[str], seed: int) -> Iterator[tuple[str, chess.pgn.Game]]:
    """Endless games from random places in the files, each file as likely as another."""
    dice = random.Random(seed)
    while True:
        path = Path(dice.choice(paths))
        with path.open("rb") as file:
            file.seek(dice.randrange(path.stat().st_size))
            texts = re.split(r"\n(?=\[Event )", file.read(40_000).decode("latin-1"))
        # The game after the one that was hit, or long games would be drawn more often.
        if len(texts) < 3:
            continue
        game = chess.pgn.read_game(io.StringIO(texts[1]))
        if not game or game.errors or not game.next() or "FEN" in game.headers:
            continue
        if game.headers.get("Variant", "Standard") == "Standard":
            yield texts[1], game


def boards(game: chess.pgn.Game) -> list[chess.Board]:
    board = game.board()
    result = [board.copy(stack=False)]
    for move in game.mainline_moves():
        board.push(move)
        result.append(board.copy(stack=False))
    return result


def piece_balance(board: chess.Board) -> int:
    return sum(
        value * (len(board.pieces(role, chess.WHITE)) - len(board.pieces(role, chess.BLACK)))
        for role, value in VALUES.items()
    )


def losses(engine: chess.engine.SimpleEngine, line: list[chess.Board]) -> dict[int, int]:
    """Scores by ply: before, just after and well after each loss that lasts five plies."""
    balance = [piece_balance(board) for board in line]
    last = len(line) - 1
    wanted: set[int] = set()
    for ply in range(2, last + 1):
        sign = 1 if line[ply].turn else -1
        before = sorted(sign * value for value in balance[max(0, ply - 8) : ply])
        usual = before[len(before) // 2]
        lost = sign * (balance[ply] - balance[ply - 1]) < 0
        if lost and all(sign * value < usual for value in balance[ply : ply + 5]):
            wanted |= {ply - 2, min(ply + 1, last), min(ply + 5, last)}
    limit = chess.engine.Limit(depth=LOSS_DEPTH)
    return {
        ply: engine.analyse(line[ply], limit)["score"].white().score(mate_score=3000)
        for ply in sorted(wanted)
    }


def positions(engine: chess.engine.SimpleEngine, line: list[chess.Board]) -> list[list[list[str]]]:
    """For each position, its best moves as [move, "cp" or "mate", value]."""
    limit = chess.engine.Limit(depth=POSITION_DEPTH)
    result = []
    for board in line:
        best = []
        if any(board.legal_moves):
            for info in engine.analyse(board, limit, multipv=5, game=object()):
                score = info["score"].white()
                value = ["mate", str(score.mate())] if score.is_mate() else ["cp", str(score.score())]
                best.append([info["pv"][0].uci(), *value])
        result.append(best)
    return result


def main() -> None:
    if len(sys.argv) < 6 or sys.argv[1] not in ("losses", "positions"):
        sys.exit(__doc__)
    job, out, count, seed, *paths = sys.argv[1:]
    stockfish = shutil.which("stockfish", path=f"{os.environ['PATH']}:/usr/games")
    if not stockfish:
        sys.exit("no stockfish found; install it with `apt-get install stockfish`")
    measure = losses if job == "losses" else positions
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine, open(out, "a", encoding="utf-8") as file:
        for _, (text, game) in zip(range(int(count)), random_games(paths, int(seed)), strict=False):
            print(json.dumps({"pgn": text, job: measure(engine, boards(game))}), file=file, flush=True)


if __name__ == "__main__":
    main()
