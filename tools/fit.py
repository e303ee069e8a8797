"""Fits the nets that judge sacrifices and estimate sharpness, and writes them into data/.

    fit.py sacrifices LABELS    from the output of `pgnlike lab label`
    fit.py sharpness  INDEX     from the games that `pgnlike enrich` has measured

It needs a binary built with `--features lab`. Every fifth game is kept out of a first fit, to test it.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
ROOT = Path(__file__).resolve().parent.parent
BINARY = os.environ.get("PGNLIKE", str(ROOT / "target/release/pgnlike"))
# As in src/features/estimate.rs and net.rs.
CHECK_INPUT = 13
BARS = np.array([0, 0.6, 1.8, 0, 0.4])
GRAIN = 1 / 256


def lab(*arguments: str) -> list[dict[str, Any]]:
    output = subprocess.run([BINARY, "lab", *arguments], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def write_weights(name: str, weights: Array) -> None:
    """As an array that is valid both in Rust and in JSON."""
    rows = [", ".join(f"{value:.5f}" for value in weights[at : at + 8]) for at in range(0, len(weights), 8)]
    (ROOT / "data" / f"{name}.weights").write_text("[\n" + ",\n".join(rows) + "\n]\n")


class Net:
    """One hidden layer of rectified units, fitted by Adam. `slope` is the loss's derivative by the outputs."""

    def __init__(
        self, inputs: Array, hidden: int, outputs: int, slope: Callable[[Array, Array], Array], steps: int, decay: float
    ) -> None:
        dice = np.random.default_rng(1)
        mean, spread = inputs.mean(0), inputs.std(0) + 1e-3
        scaled = ((inputs - mean) / spread).astype(np.float32)
        shapes = [(inputs.shape[1], hidden), (hidden,), (hidden, outputs), (outputs,)]
        parts = [dice.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        pace, size = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
        for step in range(steps):
            rows = dice.integers(len(scaled), size=512)
            units = np.maximum(scaled[rows] @ parts[0] + parts[1], 0)
            out = slope(units @ parts[2] + parts[3], rows).astype(np.float32) / len(rows)
            back = (out @ parts[2].T) * (units > 0)
            slopes = [
                scaled[rows].T @ back + decay * parts[0],
                back.sum(0),
                units.T @ out + decay * parts[2],
                out.sum(0),
            ]
            rate = 0.005 * min(1, (step + 1) / 200) * (1 - step / steps)
            for part, gradient, moving, squared in zip(parts, slopes, pace, size, strict=True):
                moving[:] += 0.1 * (gradient - moving)
                squared[:] += 0.01 * (gradient**2 - squared)
                part[:] -= rate * moving / (np.sqrt(squared) + 1e-7)
        self.first, self.first_bias = parts[0] / spread[:, None], parts[1] - (mean / spread) @ parts[0]
        self.second, self.second_bias = parts[2], parts[3]

    def __call__(self, inputs: Array) -> Array:
        return np.asarray(np.maximum(inputs @ self.first + self.first_bias, 0) @ self.second + self.second_bias)

    def write(self, name: str) -> None:
        """In the order that src/features/net.rs reads."""
        last = np.hstack([self.second.T, self.second_bias[:, None]])
        write_weights(name, np.concatenate([self.first_bias, self.first.ravel(), last.ravel()]))


def sacrifices(labels: str) -> None:
    rows = lab("losses", labels)
    inputs, masked = (np.array([row[name] for row in rows]) for name in ("inputs", "without_result"))
    scores = np.array([row["score"] for row in rows])
    # A loss that leaves the side at -0.5 or better was meant, and one that leaves it at -2.5 or worse was not.
    target = np.clip((scores + 250) / 200, 0, 1)
    is_clear = (scores >= -50) | (scores <= -250)
    is_tested = np.array([row["game"] % 5 == 0 for row in rows])

    def fit(chosen: Array) -> Net:
        # Unfinished games and losses on time have no result to go by.
        both, wanted = np.vstack([inputs[chosen], masked[chosen]]), np.tile(target[chosen], 2)
        weight = np.tile(np.where(is_clear, 1, 0.4)[chosen], 2) * np.repeat([1, 0.25], chosen.sum())

        def slope(odds: Array, at: Array) -> Array:
            return np.asarray((1 / (1 + np.exp(-odds)) - wanted[at, None]) * weight[at, None])

        return Net(both, 32, 1, slope, 8000, 1.5e-3)

    net, tested = fit(~is_tested), is_tested & is_clear
    for title, evidence in (("with the result", inputs), ("without it", masked)):
        found, meant = net(evidence[tested])[:, 0] > 0, target[tested] > 0.5
        precision, recall = meant[found].mean(), found[meant].mean()
        print(f"{tested.sum()} clear losses held out, {title}: precision {precision:.3f}, recall {recall:.3f}")
    fit(np.ones(len(rows), bool)).write("sacrifice")
    print(f"fitted to {len(rows)} losses")


def summary(game: dict[str, Any], net: Net) -> Array:
    """The inputs of the game's net, as src/features/estimate.rs makes them."""
    values = np.maximum(net(game["inputs"]), 0)
    values[game["inputs"][:, CHECK_INPUT] > 0, 3:] = 0
    values[-1] *= not game["mate"]
    excess = values.sum(0) / min(len(values), 20)
    means = [100 * (BARS + excess)[:3].min(), 10 * (BARS + excess)[3:].min()]
    return np.concatenate([np.log1p(means), np.sqrt(excess), game["facts"]])


def sharpness(index: str) -> None:
    games = lab("positions", "--index", index)
    for game in games:
        game["inputs"] = np.array(game["inputs"])

    def fit(chosen: list[dict[str, Any]]) -> tuple[Net, Net]:
        values = np.hstack([game["positions"] for game in chosen]).T / [100, 10]
        wanted = np.maximum(values[:, [0, 0, 0, 1, 1]] - BARS, 0)
        inputs = np.vstack([game["inputs"] for game in chosen])

        def slope(out: Array, at: Array) -> Array:
            # An output is rectified, so below zero it is as right as it can be.
            return np.asarray(np.clip(out - wanted[at], -4, 4) * np.where((out < 0) & (wanted[at] == 0), 0.3, 1))

        positions = Net(inputs, 16, len(BARS), slope, 40_000, 3e-5)
        positions.first = np.round(positions.first / GRAIN) * GRAIN
        summaries = np.array([summary(game, positions) for game in chosen])
        gaps = np.log1p([game["game"] for game in chosen]) - summaries[:, :2]
        return positions, Net(summaries, 8, 2, lambda out, at: np.clip(out - gaps[at], -0.1, 0.1), 3000, 2e-3)

    positions, whole = fit([game for number, game in enumerate(games) if number % 5])
    summaries, measured = (
        np.array([summary(game, positions) for game in games[::5]]),
        np.array([g["game"] for g in games[::5]]),
    )
    estimates = np.expm1(summaries[:, :2] + np.clip(whole(summaries), -0.7, 0.7))
    for name, estimate, truth in zip(("sharpness", "tension"), estimates.T, measured.T, strict=True):
        rho = np.corrcoef(estimate.argsort().argsort(), truth.argsort().argsort())[0, 1]
        error = np.median(abs(estimate - truth) / np.maximum(truth, 1e-3))
        print(f"{name}, {len(truth)} games held out: Spearman {rho:.3f}, median error {error:.1%}")
    positions, whole = fit(games)
    positions.write("position")
    whole.write("game")
    print(f"fitted to {len(games)} games")


if __name__ == "__main__":
    jobs = {"sacrifices": sacrifices, "sharpness": sharpness}
    if len(sys.argv) != 3 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    jobs[sys.argv[1]](sys.argv[2])
