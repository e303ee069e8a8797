"""Asks Stockfish whether the tactics that pgnlike names in whole games are real gains.

    pgnlike analyze GAMES.pgn --format json | python3 crates/lab/checks/check_tactics.py [STOCKFISH]

It draws a seeded sample of the named tactics, prints those that fail, and then the share that pass. A tactic
passes if its side stands to win after the move, or has gained as much since the opponent's last move and is
no longer worse.
"""

import json
import random
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

SAMPLE = 200
DEPTH = 16
SEED = 1
# In centipawns.
WINNING = 150
WORSE = -50
MATE = 3000
DEVICES = {
    "fork",
    "pin",
    "skewer",
    "discovered-attack",
    "double-check",
    "deflection",
    "decoy",
    "clearance",
    "interference",
    "zwischenzug",
    "removing-the-defender",
    "trapped-piece",
    "x-ray",
}


@dataclass
class Tactic:
    game: dict[str, Any]
    idea: dict[str, Any]


class Stockfish:
    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def score(self, game: dict[str, Any], ply: int) -> int:
        """For the side that played the ply."""
        assert self.process.stdin and self.process.stdout
        start = f"fen {game['fen']}" if game["fen"] else "startpos"
        moves = " ".join(game["moves"].split()[:ply])
        is_chess960 = "true" if game["variant"] == "chess960" else "false"
        self.process.stdin.write(f"setoption name UCI_Chess960 value {is_chess960}\n")
        self.process.stdin.write(f"ucinewgame\nposition {start} moves {moves}\ngo depth {DEPTH}\n")
        for_mover = 0
        for line in self.process.stdout:
            words = line.split()
            if "score" in words:
                kind, value = words[words.index("score") + 1 :][:2]
                for_mover = int(value) if kind == "cp" else MATE if int(value) > 0 else -MATE
            if words[:1] == ["bestmove"]:
                return -for_mover
        sys.exit("Stockfish stopped")


def named_tactics(games: list[dict[str, Any]]) -> list[Tactic]:
    return [
        Tactic(game, idea)
        for game in games
        for idea in game["ideas"]
        if idea["ply"] >= 2 and (idea["motif"] in DEVICES or idea["motif"].endswith("-mate"))
    ]


def main(path: str = "stockfish") -> None:
    tactics = named_tactics([json.loads(line) for line in sys.stdin])
    if len(tactics) < SAMPLE:
        sys.exit(f"the games have {len(tactics)} tactics, and the sample needs {SAMPLE}")
    stockfish = Stockfish(path)
    gains = 0
    for tactic in random.Random(SEED).sample(tactics, SAMPLE):
        before = stockfish.score(tactic.game, tactic.idea["ply"] - 2)
        after = stockfish.score(tactic.game, tactic.idea["ply"])
        if after >= WINNING or (after - before >= WINNING and after >= WORSE):
            gains += 1
        else:
            print(f"{tactic.game['id']} ply {tactic.idea['ply']}: {before} to {after}: {tactic.idea['text']}")
    print(f"{gains} of {SAMPLE} are real gains")


if __name__ == "__main__":
    main(*sys.argv[1:2])
