#!/usr/bin/env python3
"""Learns which moves win, from game to game:
sower match kalah "exec:python3 examples/staying_bot.py" random --games 1000 --threads 1
"""

import json
import random
import sys
from collections import Counter

wins: Counter[str] = Counter()
losses: Counter[str] = Counter()
played: set[str] = set()

for line in sys.stdin:
    game = json.loads(line)
    if game["over"]:  # the final position, which needs no answer
        (wins if game["winner"] == game["you"] else losses).update(played)
        played.clear()
        continue
    move = max(game["legal"], key=lambda it: random.betavariate(wins[it] + 1, losses[it] + 1))
    played.add(move)
    print(json.dumps({"move": move, "stay": True}), flush=True)
