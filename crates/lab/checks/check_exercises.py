"""Asks Stockfish whether the exercises that pgnlike makes with no engine are right.

    python3 crates/lab/checks/check_exercises.py INDEX... [--pgnlike PATH] [--stockfish PATH]

It puts the same queries to each index, prints the exercises that fail, and then the counts. Games from before 2000
are left out, since the thresholds in src/exercises/ were chosen on those.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from typing import Any

QUERIES = [
    "--motif fork",
    "--motif pin",
    "--motif deflection",
    "--motif discovered-attack",
    "--motif back-rank-mate",
    "--sacrifice queen",
    "--min-sacrifices 1 --sort date",
    "--opening Sicilian",
    "--endgame rook",
    "--result decisive",
]
EACH = 10
DEPTH = 14
# In centipawns. A move wins if it scores this much.
WINNING = 200
CLEAR_GAP = 150
MATE = 100_000

AGREES = "Stockfish's first move is the same"
WINS = "and it wins"
IS_ONLY = "and no other move wins"
IS_CLEAR = "and no other move comes within 1.5 pawns, or mates"
ALL_AGREE = "every move of the solver's is Stockfish's, or mates"


@dataclass
class Line:
    move: str
    score: int


class Stockfish:
    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def best_lines(self, fen: str, count: int) -> list[Line]:
        """With scores for the side to move."""
        assert self.process.stdin and self.process.stdout
        commands = [f"setoption name MultiPV value {count}", "ucinewgame", f"position fen {fen}", f"go depth {DEPTH}"]
        self.process.stdin.write("\n".join(commands) + "\n")
        lines = {}
        for said in self.process.stdout:
            words = said.split()
            if "score" in words and "pv" in words:
                kind, value = words[words.index("score") + 1 :][:2]
                score = int(value) if kind == "cp" else (MATE if int(value) > 0 else -MATE) - int(value)
                lines[words[words.index("multipv") + 1]] = Line(words[words.index("pv") + 1], score)
            if words[:1] == ["bestmove"]:
                return [lines[place] for place in sorted(lines)]
        sys.exit("Stockfish stopped")


def exercises(pgnlike: str, index: str, query: str) -> list[dict[str, Any]]:
    flags = [*query.split(), "--year", "2000-", "--limit", str(EACH), "--index", index, "--format", "json"]
    printed = subprocess.run([pgnlike, "exercises", *flags], stdout=subprocess.PIPE, text=True, check=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def later_moves_agree(stockfish: Stockfish, exercise: dict[str, Any]) -> bool:
    steps = exercise["positions"]
    return all(
        own["move"].endswith("#") or stockfish.best_lines(reply["fen"], 1)[0].move == own["uci"]
        for reply, own in zip(steps[1::2], steps[2::2], strict=True)
    )


def tests_passed(stockfish: Stockfish, exercise: dict[str, Any]) -> list[str]:
    best, *others = stockfish.best_lines(exercise["fen"], 2)
    agrees = best.move == exercise["solution"].split()[0]
    wins = agrees and best.score >= WINNING
    is_clear = wins and all(best.score - other.score >= CLEAR_GAP for other in others)
    is_only = wins and all(other.score < WINNING for other in others)
    if not is_only:
        print(f"{exercise['id']} {exercise['san']}: {best}, then {others}")
    all_agree = agrees and later_moves_agree(stockfish, exercise)
    results = {AGREES: agrees, WINS: wins, IS_CLEAR: is_clear, IS_ONLY: is_only, ALL_AGREE: all_agree}
    return [test for test, holds in results.items() if holds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("indexes", nargs="+")
    parser.add_argument("--pgnlike", default="pgnlike")
    parser.add_argument("--stockfish", default="stockfish")
    args = parser.parse_args()
    stockfish = Stockfish(args.stockfish)
    for index in args.indexes:
        found = {it["fen"]: it for query in QUERIES for it in exercises(args.pgnlike, index, query)}
        counts = Counter(test for exercise in found.values() for test in tests_passed(stockfish, exercise))
        print(f"{index}: {len(found)} exercises")
        for test in [AGREES, WINS, IS_CLEAR, IS_ONLY, ALL_AGREE]:
            print(f"  {counts[test]:4} {test}")


if __name__ == "__main__":
    main()
