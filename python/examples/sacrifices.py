"""Ranks players by how often they sacrifice a piece or more, and plots the first fifteen.

python sacrifices.py INDEX PICTURE.png [FEWEST_GAMES]
"""

import sys

import matplotlib.pyplot as plt
import pgnlike

folder, picture, *fewest = sys.argv[1:]
index = pgnlike.Index.open(folder)
players = index.players(sort="sacrifices", min_games=fewest[0] if fewest else 500, limit=15).to_pandas()
print(players[["name", "games", "sacrifices_per_100_games"]].to_string(index=False))

plt.rcParams["text.parse_math"] = False
plt.barh(players["name"], players["sacrifices_per_100_games"])
plt.gca().invert_yaxis()
plt.xlabel("Sacrifices per 100 games")
plt.savefig(picture, bbox_inches="tight")
