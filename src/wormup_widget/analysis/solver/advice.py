"""The choices at hand, ranked by the solver."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.actions import Bids, Reverse, Step
from ...engine.geometry import Point
from ...engine.position import Position
from ...engine.referee import out_of_phase
from ...engine.values import Face, HasPosition, read_colour, read_position
from ...engine.words import bids_in_words, name
from ...text import Message, Paragraph, Text
from ..odds.bids import Mix
from ..reports import Report
from ..simulation.chances import GivenBids, read_given_bids
from .choices import Turn, label_of, segments_laid
from .forecast import ChanceParts, Forecast
from .method import USUAL_SLIPS, Method
from .solution import read_slips

Choice = Face | Turn


class Advice(Report, dict[Choice, ChanceParts]):
    """What each choice is worth, best first. A bid is a face, and any other choice an action.

    Each has a `chance`, which is its `win` plus an equal share of its `standoff`.
    """

    player: str
    forecasts: Mapping[Choice, Forecast]  # for every player
    labels: dict[Choice, Message]
    words: dict[Choice, str]  # the labels, in English
    given: Mapping[str, Face]
    mix: Mix  # how often to bid each face, when the rivals' bids are not known
    routes: dict[Choice, list[Point]]  # for a move, where each choice lays its segments
    headings: dict[Choice, list[int | None]]  # and by which steps, where None is a reverse
    reasons: Text
    assumptions: Text

    @property
    def best(self) -> Choice:
        return next(iter(self))

    @property
    def why(self) -> str:
        return str(self.reasons)

    @property
    def assumes(self) -> str:
        return f"{self.reasons}\n{self.assumptions}".strip()

    @property
    def rows(self) -> list[dict[str, object]]:
        mix: Mapping[Any, float] = (
            {} if self.given else self.mix
        )  # against known bids, none is needed
        return [
            {"choice": self.words[choice], **chance._asdict()}
            | ({"mix": mix[choice]} if mix else {})
            for choice, chance in self.items()
        ]

    def _table(self) -> list[Sequence[object]]:
        columns, rows = {"chance": "Chance", "win": "Wins outright", "mix": "Bid it"}, self.rows
        shown = [key for key in columns if key in rows[0]]
        return [
            (name(self.player), *map(columns.get, shown)),
            *((row["choice"], *(f"{row[key]:.1%}" for key in shown)) for row in rows),
        ]


def advice(
    position: Position | HasPosition,
    player: str | None = None,
    *,
    given: GivenBids | None = None,
    slips: float = USUAL_SLIPS,
) -> Advice:
    """Rank a player's bids, X's numbers, some routes or some swings, by the chance each leaves.

    `player` may be left out except while bidding. `given` fixes what rivals bid, and the others
    bid by their mixes. With `slips=0`, it is for perfect play.
    For a table with labelled rows and columns, write `pandas.DataFrame(advice(...).rows)`.

    >>> dash = Position.custom(to_go={"blue": 5, "red": 6})
    >>> advice(dash, "blue", given={"red": 6}).best
    5
    """
    return rank_choices(read_position(position), player, given, Method(read_slips(slips)))


def rank_choices(
    position: Position, player: str | None, given: GivenBids | None, method: Method
) -> Advice:
    if position.phase in ("tick", "over"):
        raise out_of_phase(position)
    if player is None and position.phase == "bid":
        raise ValueError(f"Say who is to be advised, as in advice(p, {position.players[0]!r}).")
    me = read_colour(position.mover if player is None else player, ValueError, position.players)
    if position.mover not in (None, me):
        raise ValueError(f"{name(me)} has nothing to choose. {out_of_phase(position)}")
    fixed = read_given_bids(position, given)
    if me in fixed:
        raise ValueError(f"given= is for rivals' bids. Leave {name(me)} out of it.")

    from .best_play import whole_choice  # NumPy is slow to import
    from .why import why

    forecasts, mix = _weigh_choices(position, me, fixed, method)
    chances = {choice: forecast.parts(me) for choice, forecast in forecasts.items()}
    shares: Mapping[Any, float] = {} if fixed else mix
    order = sorted(chances, key=lambda c: (-round(chances[c].chance, 4), -shares.get(c, 0)))
    ranked = Advice((choice, chances[choice]) for choice in order)
    ranked.player, ranked.given, ranked.mix, ranked.forecasts = me, fixed, mix, forecasts
    ranked.labels = {choice: label_of(position, choice) for choice in order}
    ranked.words = {choice: str(label) for choice, label in ranked.labels.items()}
    turns = [choice for choice in order if not isinstance(choice, int | str)]
    moves = {t: whole_choice(position, t, method) for t in turns if position.phase == "move"}
    ranked.routes = {turn: segments_laid(record.played, me) for turn, record in moves.items()}
    ranked.headings = {
        turn: [getattr(a, "heading", None) for a in record.actions if isinstance(a, Step | Reverse)]
        for turn, record in moves.items()
    }
    ranked.reasons = "" if fixed else why(position, method, me, *turns[:1])
    ranked.assumptions = Paragraph(
        Message("This is after {bids}.", bids=bids_in_words(fixed)) if fixed else None,
        None if method.slips else Message("This is for perfect play."),
        method.assumptions(position),
    )
    return ranked


def _weigh_choices(
    position: Position, me: str, fixed: Mapping[str, Face], method: Method
) -> tuple[Mapping[Any, Forecast], Mix]:
    """What follows each choice, and the mix to bid by."""
    from .best_play import every_turn, forecast_of
    from .rounds import solve_round

    if position.phase != "bid":
        return every_turn(position, method), {}
    solved = solve_round(position, method)

    def after(bids: dict[str, Face]) -> Forecast:
        # With every bid known, the choice leads to one position, which has a figure of its own.
        is_certain = len(bids) == len(position.players)
        return forecast_of(position.play(Bids(bids)), method) if is_certain else solved.after(bids)

    return {f: after({**fixed, me: f}) for f in position.legal_bids(me)}, solved.mixes[me]
