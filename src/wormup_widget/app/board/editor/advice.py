"""What a board asks the solver, and how the answers are put: the Advice tab, and comparing."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from ....analysis.reports import per_cent
from ....analysis.solver.advice import Advice, Choice
from ....analysis.solver.forecast import Forecast
from ....analysis.solver.method import Method
from ....engine.actions import Move, Pass, Pivot, Reverse, Take
from ....engine.pivoting import swung
from ....engine.position import Position
from ....engine.values import Colour
from ....text import Listing, Message, Paragraph, Player, Text, Translator
from ....views.table.scene import round_points
from ....views.table.shapes import Post
from ...problems import ChancesProblem, Problem
from ...protocol import intents, views
from ..analysis import Analysis

LISTED = 7  # choices; every face of any die, but only the best of the swings


class WantedProblems(NamedTuple):
    """The problems of the Advice tab, a review, two compared lines and the chances plot."""

    tab: Sequence[Problem]
    review: Sequence[Problem]
    compared: Sequence[Problem]
    plot: Sequence[Problem]

    @property
    def in_order(self) -> list[Problem]:
        return [problem for some in self for problem in some]


def waiting_for(problems: Sequence[Problem], analysis: Analysis) -> Text:
    """Why these problems are not all solved, or nothing if they are."""
    for problem in problems:
        if isinstance(answer := analysis.answer(problem), BaseException):
            return Message("It could not be worked out. {reason}", reason=str(answer))
        if answer is None:
            return Message("Working…")
    return ""


def advice_view(
    problems: WantedProblems, analysis: Analysis, review: views.ReviewView | None, say: Translator
) -> views.AdviceView:
    change = waiting_for(problems.compared, analysis)
    if problems.compared and not change:
        change = _change(
            *(cast(Forecast, analysis.answer(problem)) for problem in problems.compared)
        )
    return views.AdviceView(
        tab=_tab(problems.tab, analysis, say) if problems.tab else None,
        review=review,
        change=say(change),
        plot=say(waiting_for(problems.plot, analysis)),
    )


def _tab(problems: Sequence[Problem], analysis: Analysis, say: Translator) -> views.AdviceTab:
    answers = [analysis.answer(problem) for problem in problems]
    asked = cast(ChancesProblem, problems[0])
    method = Method(asked.slips)
    forecast = next((each for each in answers if isinstance(each, Forecast)), None)
    advice = next((each for each in answers if isinstance(each, Advice)), None)
    choices = [
        _choice(problems[0].position, advice, choice, say)
        for rank, choice in enumerate(advice)
        if rank < LISTED or choice == Pass()
    ] if advice else []  # fmt: skip
    mixes = advice and max(advice.mix.values(), default=1) < 0.95
    guessable = Message("One best bid could be guessed, so mix your bids as shown.")
    return views.AdviceTab(
        status=say(waiting_for(problems, analysis)),
        title=say(method.heading),
        is_perfect_play=not method.slips,
        chances=[views.PlayerChance(*forecast.parts(p)[:2], p) for p in forecast.wins]
        if forecast
        else [],
        standoff=say(_standoff(forecast)) if forecast else "",
        why=say(advice.reasons) if advice else "",
        player=advice.player if advice else None,
        heading=say(_heading(advice, len(choices))) if advice else "",
        choices=choices,
        assumes=say(Paragraph(guessable if mixes else None, method.assumptions(asked.position))),
    )


def _standoff(forecast: Forecast) -> Text:
    shared = Message(
        "The chance of a standoff is {chance}. It is shared out, and shown pale.",
        chance=per_cent(forecast.standoff),
    )
    return shared if forecast.standoff >= 0.005 else ""


def _choice(
    position: Position, advice: Advice, choice: Choice, say: Translator
) -> views.ChoiceChance:
    detail: Text = ""
    if isinstance(choice, int | str):
        detail = Message("{share} of the time", share=per_cent(advice.mix[choice]))
    swings = isinstance(choice, Pivot) and swung(position.finish, choice.hold, choice.degrees)
    return views.ChoiceChance(
        *advice[choice][:2],
        text=say(advice.labels[choice]),
        detail=say(detail),
        intent=_intent(choice, advice),
        route=round_points(advice.routes.get(choice, ())),
        finish=swings or None,
    )


def _heading(advice: Advice, listed: int) -> Text:
    heading = Message("The chance for {player}, by choice", player=Player(advice.player))
    some = Message("({listed} of {count})", listed=listed, count=len(advice))
    return Paragraph(heading, some if listed < len(advice) else None)


def _intent(choice: Choice, advice: Advice) -> intents.Bid | intents.Turn:
    match choice:
        case Take():
            return intents.TakeNumber(choice.number)
        case Pivot():
            return intents.SwingLine(cast(Post, choice.hold), choice.degrees)
        case Move() | Reverse():
            return intents.LayRoute(advice.headings[choice])
        case Pass():
            return intents.PassTurn()
    return intents.Bid(cast(Colour, advice.player), choice)


def _change(here: Forecast, there: Forecast) -> Message:
    changes = (
        Message(
            "{player} {here} against {there}",
            player=Player(player),
            here=per_cent(chance),
            there=per_cent(there.chance(player)),
        )
        for player, chance in here.chances.items()
        if player in there.wins
    )
    return Message(
        "Chances just after the branches part, this branch first: {changes}. "
        "They are the solver's, and a standoff counts as an equal share.",
        changes=Listing(changes, "comma"),
    )
