"""What a board asks its analyst, and how the answers are put: the Advice tab, and comparing."""

import math
from typing import Any

from ..analysis.advice import Choice
from ..analysis.chances import WinChances
from ..engine.actions import Move, Pass, Pivot, Take
from ..engine.position import Position
from ..engine.words import name
from ..study.lines import parting
from ..views.scope import Scope, round_ends
from .analyst import Analyst, Job
from .desk import Desk

LISTED = 7  # choices; every face of any die, but only the best of the swings


def scope_of(game: Desk, analyst: Analyst) -> Scope:
    line = game.line_of_this_game
    if game.mode == "present":  # a class must not see what is to come
        line = line[: game.node.depth + 1]

    def known(position: Position) -> WinChances | None:
        answer = analyst.answer(position)
        return answer if isinstance(answer, WinChances) else None

    return Scope(line, game.node, game.other_line, known)


def advised(game: Desk, analyst: Analyst, scope: Scope, *, plotted: bool) -> dict[str, Any]:
    """The `_advice` trait. Whatever it lacks is asked for."""
    position = game.position
    tab: list[Job] = []
    if game.advising and game.panel_open and game.mode == "play":
        player = None if position.run else game.person or (None if game.playing else position.mover)
        tab = [(position, None), *([(position, player)] if player else [])]
    parted = parting(scope.line, scope.other) if scope.other else None
    pair: list[Job] = [(node.position, None) for node in parted or () if not position.run]
    points: list[Job] = (
        [(each, None) for each in round_ends(scope.line).values()] if plotted else []
    )
    analyst.want(jobs := [*tab, *pair, *points])

    answers = {job: analyst.answer(*job) for job in jobs}
    failure = next((got for got in answers.values() if isinstance(got, Exception)), None)
    doing = "Compiling the playouts, which is slow only once…" if analyst.compiling else "Working…"
    status = f"It could not be worked out. {failure}" if failure else doing
    ready = {job: got for job, got in answers.items() if got and not isinstance(got, Exception)}

    def waiting(some: list[Job]) -> str:
        return "" if all(job in ready for job in some) else status

    return {
        "tab": _tab(*map(ready.get, tab)) | {"status": waiting(tab)} if tab else None,
        "change": waiting(pair) or _change(*(ready[job] for job in pair)) if pair else "",
        "plot": waiting(points),
    }


def _tab(chances: Any, advice: Any = None) -> dict[str, Any]:
    return {
        "chances": [{"colour": p, **chance._asdict()} for p, chance in (chances or {}).items()],
        "weighed": len(advice or ()),
        "player": advice and advice.player,
        "choices": [
            {"text": advice.words[choice], "intent": _intent(choice), **chance._asdict()}
            for rank, (choice, chance) in enumerate((advice or {}).items())
            if rank < LISTED or choice == Pass()
        ],
        "assumes": (advice or chances).assumes if advice or chances else "",
    }


def _intent(choice: Choice) -> dict[str, Any]:
    if isinstance(choice, int | str):
        return {"type": "bid", "face": choice}
    if isinstance(choice, Take):
        return {"type": "take", "face": choice.number}
    if isinstance(choice, Pivot):
        return {"type": "pivot", "hold": choice.hold, "degrees": choice.degrees}
    if isinstance(choice, Move) and choice.towards:
        return {"type": "crawl", "path": [choice.towards]}
    return {"type": type(choice).__name__.lower()}


def _change(here: WinChances, there: WinChances) -> str:
    changes = [
        f"{name(player)} {chance.chance:.0%} against {there[player].chance:.0%}"
        for player, chance in here.items()
        if player in there
    ]
    widest = max(c.high - c.low for chances in (here, there) for c in chances.values())
    return (
        f"Chances to win just after the lines part, this line first: {', '.join(changes)}. "
        f"From games among steady bots, to ±{math.ceil(50 * widest)}%."
    )
