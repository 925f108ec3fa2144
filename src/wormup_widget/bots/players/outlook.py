"""A quick guess at who will win, from the segments that each worm has to go."""

from functools import lru_cache

from ...engine.rules import Rules

MAX_ROUNDS = 16  # beyond this, the race is called even
MAX_TO_GO = 60
# How often a bid earns a turn, by the number of players.
TURN_CHANCE = {1: 1.0, 2: 0.72, 3: 0.57, 4: 0.45, 5: 0.36}


@lru_cache(maxsize=200_000)
def estimate_win_chance(rules: Rules, mine: int, theirs: tuple[int, ...]) -> float:
    """My chance, were each worm to move by luck, and independently. Give `theirs` sorted."""
    if mine <= 0 or not theirs:
        return 1.0 if mine <= 0 else 1 / (1 + mine)
    if theirs[0] <= 0:
        return 0.0
    # On a long course only the gaps matter.
    beyond = max(0, min(mine, theirs[0]) - MAX_TO_GO // 2)
    table = _unfinished_chances(rules, len(theirs) + 1)
    me, *rivals = (table[min(MAX_TO_GO, to_go - beyond)] for to_go in (mine, *theirs))
    chance = 0.0
    for round in range(MAX_ROUNDS):
        first = me[round] - me[round + 1]
        for rival, to_go in zip(rivals, theirs, strict=True):
            # In the same round, the nearer worm can bid lower, and so move first.
            ahead = to_go / (to_go + mine)
            first *= ahead * rival[round] + (1 - ahead) * rival[round + 1]
        chance += first
    return chance


@lru_cache(maxsize=16)
def _unfinished_chances(rules: Rules, players: int) -> list[list[float]]:
    """By segments to go, then by rounds played: the chance that a worm has not yet finished."""
    moves, numbers = TURN_CHANCE[players], rules.numbers
    table = [[0.0] * (MAX_ROUNDS + 1)]
    for to_go in range(1, MAX_TO_GO + 1):
        row = [1.0]
        for round in range(MAX_ROUNDS):
            after = sum(n * table[max(0, to_go - n)][round] for n in numbers) / sum(numbers)
            row.append((1 - moves) * row[round] + moves * after)
        table.append(row)
    return table
