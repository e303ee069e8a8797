"""Fits the weight of each family of clues, and writes data/likeness.weights.

    fit_likeness.py INDEX [THEMES]

INDEX holds master games and is rebuilt with the weights being tried. THEMES is a folder of further themes,
besides those in src/lab/themes.rs. It needs a binary built with `--features lab`. Each round finds hits
with the present weights, and moves them so that hits with the reference's theme come first.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from typing import Any

import numpy as np
from fit import BINARY, ROOT, Array, lab, write_weights
from scipy.optimize import minimize

WEIGHTS = ROOT / "data/likeness.weights"
# The first family of structure, tactics and endgame, as in src/likeness/family.rs.
STARTS = (5, 24, 52)
# A rule labels one idea and is blind to the rest, so the weights are held near 1.
PULL = 0.015
ROUNDS = 2
# About ten of the candidates share most of the softmax.
STEEPNESS = 25


def report(queries: list[dict[str, Any]]) -> None:
    by_theme = defaultdict(list)
    for query in queries:
        by_theme[query["aspect"], query["theme"], query["members"]].append(query["precision"])
    for (_, theme, members), hits in sorted(by_theme.items()):
        alone, blended = np.mean(hits, 0) / 10
        print(f"{theme:32} {members:6} games   by aspect {alone:.2f}   default {blended:.2f}")
    print(
        "precision at 10 by aspect {:.3f}, default {:.3f}".format(*np.mean([q["precision"] for q in queries], 0) / 10)
    )


def fit(queries: list[dict[str, Any]], families: slice) -> Array:
    """Maximises the share of a softmax over the candidates that falls on games with the theme."""
    tables = [(np.array(list(query["candidates"].values())), np.array(query["own"])) for query in queries]
    cases = [(table[:, families], own[families], table[:, -1] > 0) for table, own in tables]
    cases = [case for case in cases if case[1].sum() > 0 and case[2].any()]

    def loss(logs: Array) -> tuple[float, Array]:
        weights, total, slope = np.exp(logs), 0.0, np.zeros(len(logs))
        for points, own, right in cases:
            scores = points @ weights / (own @ weights)
            shares = np.exp(STEEPNESS * (scores - scores.max()))
            shares /= shares.sum()
            good = shares @ right
            total -= np.log(good + 0.3)
            pull = -STEEPNESS * shares * (right - good) / (good + 0.3)
            slope += (pull @ points - (pull @ scores) * own) / (own @ weights)
        mean_square = float(np.mean(logs**2))
        return total / len(cases) + PULL * mean_square, slope * weights / len(cases) + 2 * PULL * logs / len(logs)

    return np.asarray(np.exp(minimize(loss, np.zeros(len(cases[0][1])), jac=True, method="L-BFGS-B").x))


def main(index: str, *themes: str) -> None:
    os.environ["PGNLIKE_TRIAL_WEIGHTS"] = str(WEIGHTS)
    weights = np.array(json.loads(WEIGHTS.read_text()))
    pool: list[dict[str, Any]] = []
    for _ in range(ROUNDS):
        subprocess.run([BINARY, "upgrade", "--index", index], check=True)
        queries = lab("--index", index, "pairs", *themes)
        report(queries)
        # Earlier rounds' candidates stay, or the fit would swing back to the weights that found them.
        for query, earlier in zip(queries, pool, strict=False):
            query["candidates"] = earlier["candidates"] | query["candidates"]
        pool = queries
        for aspect, (start, end) in enumerate(zip(STARTS, (*STARTS[1:], len(weights)), strict=True), 1):
            weights[start:end] = fit([query for query in pool if query["aspect"] == aspect], slice(start, end))
        write_weights("likeness", weights)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
