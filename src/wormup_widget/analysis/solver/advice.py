"""The choices at hand, ranked by the solver."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.geometry import Point
from ...engine.position import Position
from ...engine.referee import out_of_phase
from ...engine.values import Face, HasPosition, read_colour, read_position
from ...engine.words import bids_in_words, name
from ...text import Message, Paragraph, Text
from ..odds.bids import Mix
from ..reports import Chance, Report, per_cent
from ..simulation.chances import GivenBids, read_given_bids
from .choices import Turn, candidate_turns, segments_laid, swing_in_words
from .forecast import Forecast
from .method import USUAL_SLIPS, Method
from .solution import read_playout_options

Choice = Face | Turn


class Advice(Report, dict[Choice, Chance]):
    """A `Chance` for each choice, best first. A bid is a face, and any other choice an action.

    A `chance` counts a standoff as an equal share. `low` counts it as lost, and `high` as won.
    """

    player: str
    labels: dict[Choice, Message]
    words: dict[Choice, str]  # the labels, in English
    playouts: int  # for each choice, or 0 where none were needed
    given: Mapping[str, Face]
    mix: Mix  # how often to bid each face, when the rivals' bids are not known
    slipping: dict[Choice, float]  # with two players, each chance if both sometimes slip
    routes: dict[Choice, list[Point]]  # for a move, where each choice lays its segments
    assumptions: Text

    @property
    def best(self) -> Choice:
        return next(iter(self))

    @property
    def assumes(self) -> str:
        return str(self.assumptions)

    @property
    def rows(self) -> list[dict[str, object]]:
        mix = {} if self.given else self.mix  # against known bids there is no need to mix
        more: dict[str, Mapping[Any, float]] = {"mix": mix, "slipping": self.slipping}
        return [
            {"choice": self.words[choice], **chance._asdict()}
            | {column: figures[choice] for column, figures in more.items() if figures}
            for choice, chance in self.items()
        ]

    def _table(self) -> list[Sequence[object]]:
        columns = {
            "chance": "Chance",
            "low": "Wins outright",
            "mix": "Bid it",
            "slipping": "With slips",
        }
        rows = self.rows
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
    playouts: int | None = None,
    seed: int | None = None,
    cores: int | None = None,
) -> Advice:
    """Rank a player's bids, X's numbers, some routes or some swings, as `solve` values them.

    `player` may be left out except while bidding. `given` fixes what rivals bid, and the others
    bid by their mixes. `playouts`, `seed` and `cores` matter only with other rules or obstacles.
    For a table with labelled rows and columns, write `pandas.DataFrame(advice(...).rows)`.

    >>> dash = Position.custom(to_go={"blue": 5, "red": 6})
    >>> advice(dash, "blue", given={"red": 6}).best
    5
    """
    method = Method(0, False, *read_playout_options(playouts, seed, cores))
    return rank_choices(read_position(position), player, given, method)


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

    forecasts, second, mix = _weigh_choices(position, me, fixed, method)
    chances = {choice: forecast.chance(me) for choice, forecast in forecasts.items()}
    shares: Mapping[Any, float] = {} if fixed else mix
    slipping = {choice: forecast.payoff(me) for choice, forecast in second.items()}
    order = sorted(
        chances, key=lambda c: (-chances[c].chance, -shares.get(c, 0), -slipping.get(c, 0))
    )
    ranked = Advice((choice, chances[choice]) for choice in order)
    ranked.player, ranked.playouts, ranked.given = me, method.games(position), fixed
    ranked.mix, ranked.slipping = mix, slipping
    ranked.labels = {choice: label_of(position, choice) for choice in order}
    ranked.words = {choice: str(label) for choice, label in ranked.labels.items()}
    ranked.routes = (
        {t: segments_laid(position, t) for t in candidate_turns(position)}
        if position.phase == "move"
        else {}
    )
    ranked.assumptions = Paragraph(
        Message("This is after {bids}.", bids=bids_in_words(fixed)) if fixed else None,
        Message("A standoff counts as an equal share."),
        Message("With slips, {rate} of all bids are made at random.", rate=per_cent(USUAL_SLIPS))
        if second
        else None,
        method.assumptions(position),
    )
    return ranked


def label_of(position: Position, choice: Choice) -> Message:
    if isinstance(choice, int | str):
        return Message("Bid {face}", face=choice)
    return candidate_turns(position).get(choice) or swing_in_words(choice)


def _weigh_choices(
    position: Position, me: str, fixed: Mapping[str, Face], method: Method
) -> tuple[dict[Choice, Forecast], dict[Choice, Forecast], Mix]:
    """What follows each choice, the same between players who slip, and the mix to bid by."""
    from .rounds import list_turns, solve_round, weigh  # NumPy is slow to import

    def forecasts(by: Method | None) -> dict[Choice, Forecast]:
        if by is None:
            return {}
        if position.phase == "bid":
            solved = solve_round(position, by)
            return {face: solved.after({**fixed, me: face}) for face in position.legal_bids(me)}
        turns = list_turns(position, method)
        return dict(zip(turns, weigh(position, by, tuple(turns.values())), strict=True))

    mix = solve_round(position, method).mixes[me] if position.phase == "bid" else {}
    return forecasts(method), forecasts(method.slipping(position)), mix
