"""The mixes of bids for a table of values, for many tables at once.

A table has a value for each set of bids. Where all bids cancel the position repeats, less its
resting faces, so that cell is the answer itself. A little of it is counted as a standoff, since
people do not clash for ever.
"""

from itertools import product

import numpy as np

from .arrays import Floats, Mask, likelihoods, payoffs_of
from .crowd import mix_crowd
from .games import Games

ITERATIONS = 160
TREMBLE = 1e-6  # far below any giving-up rate, which is all that makes a winning player mix


def giving_up_rate(players: int) -> float:
    """The share of a total clash that is counted as a standoff."""
    return 0.02 if players == 2 else 0.002


def settle_clashes(games: Games, repeats: Mask, giving_up: float) -> tuple[Games, Floats]:
    """The games with their repeating cells filled in, and their mixes when no face rests."""
    fresh = games._replace(legal=np.ones_like(games.legal))
    find = {1: _mix_alone, 2: _settle_two}.get(games.legal.shape[1], mix_crowd)
    mixes = find(fresh, repeats, giving_up)
    cell = _repeating_value(fresh, mixes, repeats, giving_up)
    return games._replace(values=np.where(repeats[:, None], cell[:, None], games.values)), mixes


def find_mixes(games: Games) -> Floats:
    """Each seat's mix, slips included, in games that have a value in every cell."""
    if games.legal.shape[1] == 2:
        return _mix_two(games)
    find = _mix_alone if games.legal.shape[1] == 1 else mix_crowd
    return find(games, np.zeros(games.values.shape[1], bool), 1)


def least_payoff(games: Games, usual: Floats, seat: int, mix: Floats) -> float:
    """What one seat is left with in one game, once the others know that it bids by `mix`.

    The rivals take turns to make their best replies, in ever smaller steps. Where they settle can
    depend on who claims which face first, so each claim is tried, and the worst result counts.
    """
    _, players, faces = games.legal.shape
    rivals = [each for each in range(players) if each != seat]
    claimers, claims = np.nonzero(games.legal[0])
    mixes, payoffs = usual.repeat(len(claims), 0), payoffs_of(games.values)
    rows = np.arange(len(claims))
    mixes[rows, claimers] = games.slipped(np.eye(faces)[claims, None])[rows, claimers]
    mixes[:, seat], by_face = mix, _own_face_first(payoffs, faces)
    for iteration, rival in product(range(ITERATIONS), rivals):
        worth = likelihoods(np.delete(mixes, rival, 1)) @ by_face[0, rival].T
        best = np.eye(faces)[np.where(games.legal[0, rival], worth, -1).argmax(1)]
        step = ((claimers != rival) | (iteration > 0))[:, None] / (1 + iteration)
        mixes[:, rival] += step * (games.slipped(best[:, None])[:, rival] - mixes[:, rival])
    return float((likelihoods(mixes) @ payoffs[0, :, seat]).min())


def average(values: Floats, mixes: Floats) -> Floats:
    mean: Floats = (likelihoods(mixes)[:, None] @ values)[:, 0]
    return mean


def payoffs_by_face(values: Floats, mixes: Floats) -> Floats:
    """Each seat's payoff for each face, against the others' mixes."""
    return _against_rivals(_own_face_first(payoffs_of(values), mixes.shape[2]), mixes)


def _own_face_first(payoffs: Floats, faces: int) -> Floats:
    """Payoffs by row, seat, that seat's face, and the others' bids."""
    rows, _, players = payoffs.shape
    grid = payoffs.reshape(rows, *[faces] * players, players)
    turned = [np.moveaxis(grid[..., seat], 1 + seat, 1) for seat in range(players)]
    return np.stack(turned, 1).reshape(rows, players, faces, -1)


def _against_rivals(own_face_first: Floats, mixes: Floats) -> Floats:
    seats = np.arange(mixes.shape[1])
    rivals = seats[:-1] + (seats[:-1] >= seats[:, None])
    worth: Floats = (own_face_first @ likelihoods(mixes[:, rivals])[..., None])[..., 0]
    return worth


def _repeating_value(games: Games, mixes: Floats, repeats: Mask, giving_up: float) -> Floats:
    likely = likelihoods(mixes)
    cell: Floats = (1 - giving_up) * ((likely * ~repeats)[:, None] @ games.values)[:, 0]
    cell[:, -1] += giving_up
    cell /= cell.sum(1, keepdims=True)
    return cell


def _mix_alone(games: Games, repeats: Mask, giving_up: float) -> Floats:
    """A worm with no rival wins whatever it bids."""
    evenly: Floats = games.legal / games.legal.sum(2, keepdims=True)
    return evenly


def _settle_two(games: Games, repeats: Mask, giving_up: float) -> Floats:
    """Guess the first seat's payoff after a clash, and improve it by Newton's method or halving."""
    count = len(games.values)
    guess, low, high = np.full(count, 0.5), np.zeros(count), np.ones(count)
    mixes, unsettled = np.zeros(games.legal.shape), np.ones(count, bool)
    for attempt in range(40):
        some, mine = games.rows(unsettled), guess[unsettled]
        cell = np.stack([mine, 1 - mine, 0 * mine], 1)[:, None]
        mixes[unsettled] = _mix_two(
            some._replace(values=np.where(repeats[:, None], cell, some.values))
        )
        implied = payoffs_of(_repeating_value(games, mixes, repeats, giving_up))[:, 0]
        low, high = np.where(implied > guess, guess, low), np.where(implied < guess, guess, high)
        unsettled &= (abs(implied - guess) > 1e-6) & (high - low > 1e-7)
        if not unsettled.any():
            break
        trusted = (low < implied) & (implied < high) & (attempt < 4 or attempt % 2 == 1)
        guess = np.where(trusted, implied, (low + high) / 2)
    return mixes


def _mix_two(games: Games) -> Floats:
    count, _, faces = games.legal.shape
    slips = games.slipped(np.zeros(games.legal.shape))[:, :, None]
    blur = slips + (1 - games.slips[..., None, None]) * np.eye(faces)
    payoffs = payoffs_of(games.values)[..., 0].reshape(count, faces, faces)
    meant = blur[:, 0] @ payoffs @ blur[:, 1].transpose(0, 2, 1)
    # Of bids that are equally safe, prefer those that gain most if the rival errs.
    evenly = games.legal / games.legal.sum(2, keepdims=True)
    meant += TREMBLE * (meant @ evenly[:, 1, :, None] + evenly[:, :1] @ meant)
    # A resting face is made so bad that its player never picks it.
    mixes = solve_zero_sum(meant + 2 * games.legal[:, 0, :, None] - 2 * games.legal[:, 1, None, :])
    return games.slipped(mixes)


def solve_zero_sum(payoffs: Floats) -> Floats:
    """Both players' mixes in square games that pay the row player, by an interior-point method.

    Where many mixes are as good, this finds the most even of them, so like players bid alike.
    """
    count, faces, _ = payoffs.shape
    size, diagonal = 2 * faces, np.arange(2 * faces)
    system = np.zeros((count, size + 2, size + 2))
    system[:, :faces, faces:size] = -payoffs
    system[:, faces:size, :faces] = payoffs.transpose(0, 2, 1)
    system[:, :size, size:] = np.eye(2).repeat(faces, 0)
    system[:, size:, :size] = np.eye(2).repeat(faces, 1)

    shares = np.full((count, size), 1 / faces)
    worth = np.stack([payoffs.mean(2), -payoffs.mean(1)], 1)
    shortfalls = (worth.max(2, keepdims=True) + 1 - worth).reshape(count, size)
    for _ in range(40):
        gap = (shares * shortfalls).mean(1, keepdims=True)
        if gap.max() < 1e-12:
            break
        system[:, diagonal, diagonal] = shortfalls / shares
        aim = np.maximum(0.1 * gap, 1e-13) / shares - shortfalls
        wanted = np.concatenate([aim, np.zeros((count, 2))], 1)
        more = np.linalg.solve(system, wanted[..., None])[:, :size, 0]
        further = aim - shortfalls / shares * more
        overshoot = np.maximum(-more / shares, -further / shortfalls).max(1, keepdims=True)
        length = 1 / np.maximum(1, 1.05 * overshoot)
        shares, shortfalls = shares + length * more, shortfalls + length * further
    mixes = np.where(shares < 2e-5, 0, shares).reshape(count, 2, faces)
    mixes /= mixes.sum(2, keepdims=True)
    return mixes
