"""Asks Stockfish whether the sacrifices that pgnlike finds are real.

    pgnlike query --max-elo 1999 --min-sacrifices 1 --limit 0 --format json | python3 check_sacrifices.py
    pgnlike query --sort beauty --limit 50 --format json | python3 check_sacrifices.py

It draws a seeded sample of the games, and scores the greatest sacrifice of each once the material is taken.
"""

import json
import random
import sys
from collections import Counter
from typing import Any

import chess
import chess.engine

SAMPLE = 50
DEPTH = 14
SEED = 1
KINDS = ["queen", "rook", "exchange", "piece", "pawn"]
# In centipawns.
SOUND = -50
LOST = -250
MATE = 3000


def score(engine: chess.engine.SimpleEngine, game: dict[str, Any], sacrifice: dict[str, Any]) -> int:
    board = chess.Board(game["fen"] or chess.STARTING_FEN, chess960=game["variant"] == "chess960")
    for move in game["moves"].split()[: sacrifice["taken_ply"] or sacrifice["ply"]]:
        board.push_uci(move)
    found = engine.analyse(board, chess.engine.Limit(depth=DEPTH), game=game["id"])
    return found["score"].pov(sacrifice["side"] == "white").score(mate_score=MATE)


def main() -> None:
    games = [json.loads(line) for line in sys.stdin]
    verdicts: Counter[str] = Counter()
    with chess.engine.SimpleEngine.popen_uci(sys.argv[1] if len(sys.argv) > 1 else "stockfish") as engine:
        for game in random.Random(SEED).sample(games, min(SAMPLE, len(games))):
            sacrifice = min(game["sacrifices"], key=lambda it: KINDS.index(it["kind"]))
            left = score(engine, game, sacrifice)
            verdict = "sound" if left >= SOUND else "speculative" if left > LOST else "lost"
            verdicts[verdict] += 1
            if verdict != "sound":
                print(game["id"], sacrifice["move"], sacrifice["san"], verdict, left)
    print(dict(verdicts))


if __name__ == "__main__":
    main()
