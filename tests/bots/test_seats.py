"""One driver asks a person, a bot and a team alike."""

from random import Random

import pytest

import wormup_widget as wu
from wormup_widget.app.game.game import Game
from wormup_widget.app.game.thinking import BotsMustThink
from wormup_widget.bots.seats import BotFailure, BotSeat, PacedBot, Person, TeamSeat, ask_seats

START, SEED = wu.Position.start(3), (1, 0)
SEVEN = wu.Bot(lambda position, me, rng: 7)


def voted(team, *faces):
    for voter, face in enumerate(faces):
        team.votes[START].cast(voter, face)
    team.votes[START].close(Random(1))
    return team


def test_only_the_seats_that_have_chosen_answer():
    team = TeamSeat(print)
    seats = {"blue": Person(), "red": BotSeat(SEVEN), "yellow": team}
    assert ask_seats(seats, START, SEED, ()).faces == {"red": 7}
    voted(team, 4, 5, 5)
    assert ask_seats(seats, START, SEED, ()).faces == {"red": 7, "yellow": 5}


def test_after_the_bids_only_the_mover_is_asked():
    moving = START.play(wu.Bids(blue=7, red=4, yellow=7))
    faces, turn = ask_seats(dict.fromkeys(START.players, BotSeat(SEVEN)), moving, SEED, ())
    assert (faces, turn.position) == ({}, moving.play(wu.Move()))


def test_a_bots_failure_names_its_seat():
    with pytest.raises(BotFailure, match=r"failed as Red\. ZeroDivisionError") as caught:
        ask_seats({"red": BotSeat(wu.Bot(lambda position, me, rng: 1 / 0))}, START, SEED, ())
    assert caught.value.player == "red"


def test_a_bot_is_given_the_rounds_as_an_argument_and_a_plain_generator():
    given = []

    def remembering(position, me, rng, *, rounds):
        given.append((type(rng), [row["bid"] for row in rounds]))
        return 4

    node = wu.Study(START).root.play(wu.Bids(blue=7, red=7, yellow=7))
    ask_seats({"red": BotSeat(wu.Bot(remembering))}, node.position, SEED, node.played())
    assert given == [(Random, [7, 7, 7])]


def test_a_game_waits_for_a_paced_bot_and_a_team_and_keeps_the_vote_at_the_reveal():
    kept, game = [], Game(wu.Study(START).root)
    team, bot = (
        TeamSeat(lambda position, vote: kept.append((position, vote.faces))),
        PacedBot(SEVEN),
    )
    game.seat({"red": bot, "yellow": team})
    game.seal({"blue": 4})
    game.ask({"yellow": voted(team, 6)})
    game.take_back("yellow")
    game.ask({"yellow": team})
    assert (game.waiting_for, team.votes[START].faces) == (["red", "yellow"], {0: 6})

    game.ask({"yellow": voted(team, 5, 5)})
    with pytest.raises(BotsMustThink) as pause:
        game.ask({"red": bot})
    assert kept == []
    pause.value.think()
    game.ask({"red": bot})
    assert dict(game.position.bids) == {"blue": 4, "red": 7, "yellow": 5}
    assert (kept, team.votes[START].result) == ([(START, {0: 5, 1: 5})], None)
