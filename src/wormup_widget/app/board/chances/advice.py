"""How the solver's answers are put: the Advice tab, and comparing."""

from collections.abc import Sequence
from typing import cast

from ....analysis.reports import per_cent
from ....analysis.solver.advice import Advice, Choice
from ....analysis.solver.forecast import Forecast
from ....analysis.solver.method import GOOD_PLAY, PERFECT_PLAY
from ....engine.actions import Move, Pass, Pivot, Reverse, Take
from ....engine.pivoting import swung
from ....engine.position import Position
from ....engine.values import Colour
from ....text import Listing, Message, Paragraph, Player, Text, Translator
from ....views.table.scene import round_points
from ....views.table.shapes import Post
from ...analysis import Analysis
from ...problems import Problem
from ...protocol import intents, views
from ..model import BoardModel
from .wanted import WantedProblems

LISTED = 7  # choices; every face of any die, but only the best of the swings
IMPOSSIBLE = Message("This table is not possible yet.")


def advice_view(
    model: BoardModel,
    problems: WantedProblems,
    analysis: Analysis,
    bar: views.ChancesBar | None,
    review: views.ReviewView | None,
    say: Translator,
) -> views.AdviceView:
    change = analysis.waiting_for(problems.compared)
    if problems.compared and not change:
        change = _change(
            *(cast(Forecast, analysis.answer(problem)) for problem in problems.compared)
        )
    waits = {"chances": problems.plot, "landings": problems.swing_plot}
    return views.AdviceView(
        bar=bar,
        tab=_tab(model, problems.tab, analysis, say) if model.advises and bar else None,
        review=review,
        change=say(change),
        plots={
            name: say(why) for name, some in waits.items() if (why := analysis.waiting_for(some))
        },
    )


def shares(forecast: Forecast | None) -> list[float] | None:
    return [round(chance, 5) for chance in forecast.chances.values()] if forecast else None


def _tab(
    model: BoardModel, problems: Sequence[Problem], analysis: Analysis, say: Translator
) -> views.AdviceTab:
    position = model.shown_node.position
    method = PERFECT_PLAY if model.editor.shows_perfect_play else GOOD_PLAY
    forecast, advice = analysis.first(problems, Forecast), analysis.first(problems, Advice)
    choices = [
        choice_view(position, advice, choice, say)
        for rank, choice in enumerate(advice)
        if rank < LISTED or choice == Pass()
    ] if advice else []  # fmt: skip
    mixes = advice and max(advice.mix.values(), default=1) < 0.95
    guessable = Message("One best bid could be guessed, so mix your bids as shown.")
    return views.AdviceTab(
        status=say(analysis.waiting_for(problems) if problems else IMPOSSIBLE),
        can_play=model.mode == "play" and not model.setter.previewed,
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
        assumes=say(Paragraph(guessable if mixes else None, method.assumptions(position))),
    )


def _standoff(forecast: Forecast) -> Text:
    shared = Message(
        "The chance of a standoff is {chance}. It is shared out, and shown pale.",
        chance=per_cent(forecast.standoff),
    )
    return shared if forecast.standoff >= 0.005 else ""


def choice_view(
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
        chances=shares(advice.forecasts[choice]),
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
