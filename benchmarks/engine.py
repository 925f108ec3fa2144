"""Steps a second with five worms, against python-chess making random legal moves."""

import random
import statistics
import time

import chess

import wormup_widget as wu
from benchmarks.targets import verdict

TARGET = 2


def steps_from_real_games():
    pairs = []
    for seed in range(10):
        bots = dict.fromkeys(wu.Position.start(5).players, "random")
        board = wu.Board(5, bots=bots, seed=seed)
        board.play()
        steps = (node for node in board.study.main_line() if isinstance(node.action, wu.Step))
        pairs += [(node.parent.position, node.action) for node in steps]
    return pairs


def worm_rate(pairs):
    start = time.perf_counter()
    for position, step in pairs * 10:
        position.play(step)
    return 10 * len(pairs) / (time.perf_counter() - start)


def chess_rate(moves=8000):
    rng, board = random.Random(0), chess.Board()
    start = time.perf_counter()
    for _ in range(moves):
        legal = list(board.legal_moves)
        if not legal or board.ply() >= 200:
            board = chess.Board()
            legal = list(board.legal_moves)
        board.push(rng.choice(legal))
    return moves / (time.perf_counter() - start)


def main():
    pairs = steps_from_real_games()
    runs = [(worm_rate(pairs), chess_rate()) for _ in range(7)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    met = verdict(ours / theirs >= TARGET)
    print(f"Position.play(Step)  {ours:9,.0f} a second")
    print(f"python-chess         {theirs:9,.0f} a second")
    print(f"ratio {ours / theirs:.2f}; target at least {TARGET}: {met}")


if __name__ == "__main__":
    main()
