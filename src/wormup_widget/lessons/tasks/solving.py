"""The replay of a task's solution against its rivals, just as a learner would meet them."""

from collections.abc import Sequence

from ...analysis.simulation.limit import out_of_rounds
from ...bots.bot import Bot
from ...bots.roster import read_bot
from ...bots.seats import BotFailure, BotSeat, Choices, ask_seats
from ...engine.actions import Bids, Move, Pass, Pivot, Playable, Round, Take
from ...engine.bidding import check_bid
from ...engine.errors import IllegalAction
from ...engine.shorthand import Record, pivot_in_round, take_in_round
from ...engine.words import name
from .task import Task

SEED = 1
"""Bots choose the same at every try, so that the solution is one that the learner can copy."""


def rivals_of(task: Task) -> dict[str, Bot]:
    return {p: task.script.bot(p) for p in task.start.players if p not in task.you}


def play_solution(task: Task, by: str | Sequence[Playable] = "") -> Record:
    """The solution in full, or another try. Raises a `ValueError` if it cannot be played."""
    if task.ask or task.is_page:
        if isinstance(task.solution, str):
            raise ValueError(
                "The solution of a question or a page is the actions to show, and not a bot."
            )
        return _play_question_solution(task, task.solution or ())
    replay = _Replay(task)
    if isinstance(solution := by or task.solution, str):
        replay.bots |= dict.fromkeys(task.you, read_bot(solution))
        while not (task.is_over(replay.position) or out_of_rounds(task.start, replay.position)):
            replay.round(Round())
    else:
        for action in solution or ():
            replay.follow(action)
        replay.end_round(Round())
    if not task.is_over(replay.position):
        raise ValueError(f"It has no bid for round {replay.position.round}.")
    return replay


def _play_question_solution(task: Task, solution: Sequence[Playable]) -> Record:
    """A question's solution. It stops where it is written to, and rivals fill in what it skips."""
    try:
        return Record(task.start).play(solution)
    except IllegalAction:
        if not task.script.players:
            raise
    replay = _Replay(task)
    if not task.you:
        replay.bots = {p: bot for p, bot in replay.bots.items() if p in task.script.players}
    for action in solution:
        replay.follow(action)
    return replay


class _Replay(Record):
    """A record of a task's solution as it is played, with bots acting for the rivals.

    The rivals' bids and turns may be written in a solution, or left out.
    """

    def __init__(self, task: Task) -> None:
        super().__init__(task.start)
        self.task, self.bots = task, rivals_of(task)

    def follow(self, action: Playable) -> None:
        if isinstance(action, Bids | Round):
            self.end_round(Round())
            if self.task.is_over(self.position) and not self.task.ask:
                raise ValueError(f"The task has ended before {action!r}. Give it more rounds=.")
            return self.round(action) if isinstance(action, Round) else self._reveal(action)
        while (mover := self.position.mover) in self.bots:
            phase, done = self.position.phase, self._let_bot_act()
            if phase == "move" and action in (Move(), Move(mover)):
                return None
            if isinstance(action, {"take": Take, "pivot": Pivot | Pass}.get(phase, ())):
                return _check_rival_agrees(mover, action, done)
        self.play([action])
        return None

    def round(self, round: Round) -> None:
        if self.position.phase == "bid":
            self._reveal(round.bids)
        self.end_round(round)

    def end_round(self, round: Round) -> None:
        while mover := self.position.mover:
            phase = self.position.phase
            take = take_in_round(round, self.position) if phase == "take" else None
            pivot = pivot_in_round(round, self.position) if phase == "pivot" else None
            written = (take if round.take else None) or (pivot if round.pivot else None)
            if mover in self.bots:
                done = self._let_bot_act()
                _check_rival_agrees(mover, written or done, done)
            else:
                self.play([take or pivot or Move()])

    def _reveal(self, bids: Bids) -> None:
        position, theirs = self.position, self._ask_bots().faces
        for player in self.bots:
            if scripted := self.task.script.face(position, player):
                check_bid(position, player, scripted)
        self.play([Bids({**theirs, **bids.faces})])
        for player, face in theirs.items():
            _check_rival_agrees(
                player, f"a bid of {self.position.bids[player]}", f"a bid of {face}"
            )

    def _let_bot_act(self) -> Playable:
        done = self._ask_bots().turn.actions
        self.play(done)
        return done[0]

    def _ask_bots(self) -> Choices:
        seats = {player: BotSeat(bot) for player, bot in self.bots.items()}
        try:
            return ask_seats(seats, self.position, (SEED, 0), self.played)
        except BotFailure as failure:
            raise failure.error from None  # the task's author is to see their own error


def _check_rival_agrees(rival: str, written: object, done: object) -> None:
    if written != done:
        raise ValueError(
            f"It gives {name(rival)} {written}, but {name(rival)} would play {done}. "
            "Put what you want in rivals=."
        )
