"""A solved round in Nashpy and in Gambit. No test depends on a figure from the network."""

from itertools import product

import nashpy
import numpy as np
import pygambit
import pytest

import wormup_widget as wu
from wormup_widget import Bids, Position, Round, Rules


def table(*to_go, rules=None, **resting):
    players = Position.start(len(to_go)).players
    return Position.custom(
        to_go=dict(zip(players, to_go, strict=True)), resting=resting, rules=rules
    )


DUELS = {
    "a dash": (table(5, 6), True),
    "one face rests": (table(5, 6, red=4), True),
    "two faces rest": (table(7, 6, blue="X", red=7), True),
    "a long lead": (table(7, 12), True),
    "another die": (table(9, 7, rules=Rules.wurmeln(), red=7), True),
    "the real table": (table(5, 6), False),
    "the real table, with a rest": (table(12, 7, red="X"), False),
}
TABLES = {
    "1": table(6, blue=7),
    "2": table(5, 6, red=4),
    "2, with Red first": Position.custom(to_go={"red": 6, "blue": 5}, resting={"red": 4}),
    "3": table(5, 6, 4, red=4),
    "4": table(5, 6, 4, 7, rules=Rules((4, 5, 6)), blue="X", green=5),
    "5": table(5, 6, 4, 5, 6, rules=Rules((4, 5)), red=4),
}
duels = pytest.mark.parametrize(("position", "straight"), DUELS.values(), ids=DUELS)
tables = pytest.mark.parametrize("position", TABLES.values(), ids=TABLES)


def mixes_of(solution):
    return [
        np.array([solution.mixes[me][face] for face in faces])
        for me, faces in solution.faces.items()
    ]


def in_gambit(solution, folder):
    solution.to_nfg(folder / "round.nfg")
    return pygambit.read_nfg(folder / "round.nfg")


@tables
@pytest.mark.parametrize("slips", [0, 0.1])
def test_a_cell_is_the_payoff_after_those_bids(position, slips):
    solution = wu.solve(position, slips=slips)
    faces, matrices = solution.faces, solution.matrices
    assert faces == {me: position.legal_bids(me) for me in position.players}
    assert tuple(faces) == tuple(matrices) == position.players
    assert {matrix.shape for matrix in matrices.values()} == {tuple(map(len, faces.values()))}
    for cell in product(*map(enumerate, faces.values())):
        index, bids = zip(*cell, strict=True)
        payoffs = solution.payoffs(dict(zip(faces, bids, strict=True)))
        assert {me: matrices[me][index] for me in faces} == pytest.approx(dict(payoffs), abs=1e-6)
    assert sum(matrices.values()) == pytest.approx(1, abs=1e-5)


def test_changing_a_matrix_changes_no_later_answer():
    wu.solve(table(5, 6), straight=True).matrices["blue"][:] = -1
    assert wu.solve(table(5, 6), straight=True).matrices["blue"].min() == 0


@duels
def test_nashpy_finds_our_value_and_no_better_reply_to_our_mixes(position, straight):
    solution = wu.solve(position, straight=straight)
    game, value = nashpy.Game(*solution.matrices.values()), list(solution.payoffs({}).values())
    theirs = nashpy.Game(solution.matrices["blue"]).linear_program()
    blue, red = mixes_of(solution)
    assert game[theirs] == pytest.approx(value, abs=1e-4)
    assert game[blue, red] == pytest.approx(value, abs=1e-6)
    assert max(game[pure, red][0] for pure in np.eye(len(blue))) < value[0] + 1e-4
    assert max(game[blue, pure][1] for pure in np.eye(len(red))) < value[1] + 1e-4


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # Nashpy's, of a degenerate game
def test_every_equilibrium_that_nashpy_lists_has_our_value():
    solution = wu.solve(table(5, 6, red=4), straight=True)
    game = nashpy.Game(*solution.matrices.values())
    values = [game[mixes][0] for mixes in game.support_enumeration()]
    assert values
    assert values == pytest.approx([solution.payoffs({})["blue"]] * len(values), abs=1e-6)


def test_with_slips_our_mixes_give_the_chances_and_solve_the_game_of_bids_that_are_meant():
    solution = wu.solve(table(9, 7, red=7), slips=0.1, straight=True)
    game, chances = nashpy.Game(*solution.matrices.values()), list(solution.chances.values())
    assert game[mixes_of(solution)] == pytest.approx(chances)
    blue, red = (0.9 * np.eye(len(each)) + 0.1 / len(each) for each in solution.faces.values())
    meant = nashpy.Game(blue @ solution.matrices["blue"] @ red.T)
    assert meant[meant.linear_program()][0] == pytest.approx(chances[0], abs=1e-4)


@tables
def test_gambit_reads_each_players_name_faces_and_payoffs(position, tmp_path):
    solution = wu.solve(position)
    game = in_gambit(solution, tmp_path)
    assert [(player.lower(), list(game.get_strategies(player))) for player in game.players] == [
        (me, list(map(str, faces))) for me, faces in solution.faces.items()
    ]
    for theirs, ours in zip(game.to_arrays(float), solution.matrices.values(), strict=True):
        assert theirs.astype(float) == pytest.approx(ours, abs=1e-6)


@duels
def test_gambits_exact_linear_program_finds_our_value(position, straight, tmp_path):
    solution = wu.solve(position, straight=straight)
    found = pygambit.nash.lp_solve(in_gambit(solution, tmp_path)).equilibrium
    assert float(found.payoffs["Blue"]) == pytest.approx(solution.payoffs({})["blue"], abs=1e-4)


@tables
def test_gambit_finds_the_regret_that_we_own_up_to(position, tmp_path):
    solution = wu.solve(position)
    mixes = [mix.tolist() for mix in mixes_of(solution)]
    profile = in_gambit(solution, tmp_path).mixed_strategy_profile(mixes)
    assert profile.max_regret() == pytest.approx(solution.regret, abs=1e-5)


def test_an_export_is_replaced_unless_it_was_edited(tmp_path):
    file = tmp_path / "round.nfg"
    wu.solve(table(5, 6), straight=True).to_nfg(file)
    wu.solve(table(7, 6), straight=True).to_nfg(str(file))
    assert list(tmp_path.iterdir()) == [file]
    edited = file.read_bytes().replace(b"Blue", b"Otter")
    file.write_bytes(edited)
    with pytest.warns(UserWarning, match="round-backup.nfg"):
        wu.solve(table(7, 6), straight=True).to_nfg(file)
    assert (tmp_path / "round-backup.nfg").read_bytes() == edited
    assert b"Blue" in file.read_bytes()


@pytest.mark.parametrize("played", [Bids(blue=4, red="X"), Round(blue=5, red=7)], ids=repr)
def test_only_a_round_that_is_about_to_be_bid_has_matrices(played, tmp_path):
    solution = wu.solve(table(5, 6).play(played), straight=True)
    for name in ("faces", "matrices"):
        with pytest.raises(ValueError, match="about to be bid"):
            getattr(solution, name)
    with pytest.raises(ValueError, match="about to be bid"):
        solution.to_nfg(tmp_path / "round.nfg")
    assert list(tmp_path.iterdir()) == []
