"""Asks Stockfish whether the mistakes that pgnlike names are real, and whether its better moves are better.

    pgnlike analyze GAMES.pgn --format json | python3 crates/lab/checks/check_mistakes.py [STOCKFISH]

A mistake is confirmed if the move loses 10 points of winning chances, of 100. So is a better move that saves as many.
"""

import json
import math
import sys
from collections import Counter
from typing import Any

import chess
import chess.engine

DEPTH = 14
LEAST_LOSS = 10
# In centipawns.
MATE = 3000


def chances(engine: chess.engine.SimpleEngine, board: chess.Board, side: chess.Color) -> float:
    score = engine.analyse(board, chess.engine.Limit(depth=DEPTH))["score"].pov(side).score(mate_score=MATE)
    return 100 / (1 + math.exp(-0.00368 * score))


def losses(engine: chess.engine.SimpleEngine, game: dict[str, Any], mistake: dict[str, Any]) -> tuple[float, float]:
    """What the move loses against Stockfish's best, and against the better move that pgnlike gives."""
    board = chess.Board(game["fen"] or chess.STARTING_FEN, chess960=game["variant"] == "chess960")
    *earlier, played = game["moves"].split()[: mistake["ply"]]
    for move in earlier:
        board.push_uci(move)

    def after(move: str) -> float:
        reached = board.copy()
        reached.push_uci(move)
        return chances(engine, reached, board.turn)

    left = after(played)
    return chances(engine, board, board.turn) - left, after(mistake["better"].split()[0]) - left


def main() -> None:
    counts: Counter[str] = Counter()
    with chess.engine.SimpleEngine.popen_uci(sys.argv[1] if len(sys.argv) > 1 else "stockfish") as engine:
        for game in map(json.loads, sys.stdin):
            counts["games"] += 1
            for mistake in game["mistakes"]:
                loss, saving = losses(engine, game, mistake)
                counts["named"] += 1
                counts["confirmed"] += loss >= LEAST_LOSS
                counts["better move confirmed"] += saving >= LEAST_LOSS
                if min(loss, saving) < LEAST_LOSS:
                    print(game["id"], f"loses {loss:.0f}, and the better move saves {saving:.0f}:", mistake["text"])
    print(dict(counts))


if __name__ == "__main__":
    main()
