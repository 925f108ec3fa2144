"""What a board asks its worker, and how the answers are put: the Advice tab, and comparing."""

import math
from typing import NamedTuple, cast

from ...analysis.advice import Advice, Choice
from ...analysis.chances import WinChances
from ...engine.actions import Move, Pass, Pivot, Reverse, Take
from ...engine.values import Colour
from ...text import Listing, Message, Paragraph, Player, Text, Translator
from ...views.shapes import Post
from ..protocol import intents, views
from ..services import Job, Worker

LISTED = 7  # choices; every face of any die, but only the best of the swings


class Jobs(NamedTuple):
    """The background work for the Advice tab, for two compared lines, and for the chances plot."""

    tab: list[Job]
    compared: list[Job]
    plot: list[Job]

    @property
    def in_order(self) -> list[Job]:
        return [*self.tab, *self.compared, *self.plot]


def advice_view(jobs: Jobs, worker: Worker, say: Translator) -> views.Advice:
    answers = {job: worker.answer(job) for job in jobs.in_order}
    failure = next((got for got in answers.values() if isinstance(got, Exception)), None)
    if failure:
        status = Message("It could not be worked out. {reason}", reason=str(failure))
    elif worker.is_compiling:
        status = Message("Compiling the playouts, which is slow only once…")
    else:
        status = Message("Working…")

    def waiting(some: list[Job]) -> str:
        ready = all(isinstance(answers[job], Advice | WinChances) for job in some)
        return "" if ready else say(status)

    def chances(some: list[Job]) -> list[WinChances]:
        return [got for job in some if isinstance(got := answers[job], WinChances)]

    tab, change = None, waiting(jobs.compared)
    if jobs.tab:
        advice = next((got for job in jobs.tab if isinstance(got := answers[job], Advice)), None)
        tab = _tab(next(iter(chances(jobs.tab)), None), advice, waiting(jobs.tab), say)
    if jobs.compared and not change:
        change = say(_change(*chances(jobs.compared)))
    return views.Advice(tab, change, waiting(jobs.plot))


def _tab(
    chances: WinChances | None, advice: Advice | None, status: str, say: Translator
) -> views.AdviceTab:
    choices = [
        views.ChoiceChance(*chance, say(advice.labels[choice]), _intent(choice, advice.player))
        for rank, (choice, chance) in enumerate(advice.items())
        if rank < LISTED or choice == Pass()
    ] if advice else []  # fmt: skip
    source = advice or chances
    return views.AdviceTab(
        status=status,
        chances=[views.PlayerChance(*chance, player) for player, chance in (chances or {}).items()],
        player=advice.player if advice else None,
        heading=say(_heading(advice, len(choices))) if advice else "",
        choices=choices,
        assumes=say(source.assumptions) if source else "",
    )


def _heading(advice: Advice, listed: int) -> Text:
    heading = Message("{player}'s chance, by choice", player=Player(advice.player))
    heading.for_teams("The chance for {player}, by choice")
    some = Message("({listed} of {count})", listed=listed, count=len(advice))
    return Paragraph(heading, some if listed < len(advice) else None)


def _intent(choice: Choice, player: str) -> intents.Bid | intents.Turn:
    match choice:
        case Take():
            return intents.Take(choice.number)
        case Pivot():
            return intents.Pivot(cast(Post, choice.hold), choice.degrees)
        case Move():
            return intents.Crawl([choice.towards]) if choice.towards else intents.Move()
        case Reverse():
            return intents.Reverse()
        case Pass():
            return intents.Pass()
    return intents.Bid(cast(Colour, player), choice)


def _change(here: WinChances, there: WinChances) -> Message:
    changes = (
        Message(
            "{player} {here} against {there}",
            player=Player(player),
            here=f"{chance.chance:.0%}",
            there=f"{there[player].chance:.0%}",
        )
        for player, chance in here.items()
        if player in there
    )
    widest = max(c.high - c.low for chances in (here, there) for c in chances.values())
    return Message(
        "Chances to win just after the lines part, this line first: {changes}. "
        "From games among steady bots, to ±{margin}%.",
        changes=Listing(changes, "comma"),
        margin=math.ceil(50 * widest),
    )
