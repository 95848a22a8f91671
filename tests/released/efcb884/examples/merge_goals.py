"""Slime Trail to Slime Trail with one goal for each player, by merging the goals of each colour.

The winner is kept, but planarity is not. So merging does not settle Ferland and Burke's
question about planar boards with one goal each. This program speaks the batch protocol:

    reductio check --source slime-trail --batch --exec 'python3 examples/merge_goals.py'

Add `--source-require planar --require planar` to see planarity refuted.
"""

import json
import sys

for request in sys.stdin:
    board = json.loads(request)["board"]
    merged = {goal: colour for colour, goals in board["goals"].items() for goal in goals}
    edges = [[merged.get(end, end) for end in edge] for edge in board["edges"]]
    goals = {"blue": ["blue"], "red": ["red"]}
    answer = {"game": "slime-trail", "start": board["start"], "edges": edges, "goals": goals}
    print(json.dumps(answer), flush=True)
