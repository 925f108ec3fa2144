"""A position solved: who will win it, and what each player should bid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ... import display
from ...engine.bidding import check_bid
from ...engine.position import Position
from ...engine.values import ByColour, Face, HasPosition, read_colour, read_number, read_position
from ...engine.words import name, names
from ...text import Listing, Message, Paragraph, Player, Text, decimal
from ..odds.bids import Mix, Shares, read_mix
from ..reports import Report, per_cent
from ..simulation.chances import GivenBids, read_given_bids, read_positive, read_seed
from .forecast import Forecast
from .method import USUAL_SLIPS, Method

if TYPE_CHECKING:
    from .rounds import SolvedRound

LONGEST_STRAIGHT_RACE = 80  # segments; the states to solve grow as the square of this


class PayoffEntry(NamedTuple):
    """A cell of a table of payoffs: its words, its small print, and its payoff if it has one."""

    words: Text = ""
    small: Text = ""
    payoff: float | None = None


class Estimate(NamedTuple):
    """A position's chances, those between players who slip if there are two, and their basis."""

    forecast: Forecast
    slipping: Forecast | None
    assumptions: Text


def estimate(position: Position, method: Method) -> Estimate:
    from .rounds import forecast_of  # NumPy is slow to import

    if position.run:
        raise ValueError("Chances are for the bidding game, and this is an arcade run.")
    forecast, second = forecast_of(position, method), method.slipping(position)
    slipping = forecast_of(position, second) if second else None
    return Estimate(forecast, slipping, method.assumptions(position))


class Solution(Report):
    """The result of `solve`.

    chances: each player's chance to win, by colour. With `standoff`, they add up to 1.
    mixes: while bidding, each player's share of bids for each face, any slips included.
    regret: the most that a player could gain by leaving their mix.
    """

    def __init__(self, position: Position, method: Method) -> None:
        from .rounds import solve_round

        self.position, self._estimate = position, estimate(position, method)
        self._round = solve_round(position, method) if position.phase == "bid" else None
        self.chances, self.standoff = self._estimate.forecast
        self.mixes: ByColour[Mix] = self._round.mixes if self._round else ByColour()
        self.regret = self._round.regret if self._round else 0.0

    def payoffs(self, bids: GivenBids) -> ByColour[float]:
        """Each player's chance after these bids, plus an equal share of the standoff.

        X takes its best number and swing. Anyone who is left out bids by their mix.
        """
        return self._bidding().after(read_given_bids(self.position, bids, "bids")).payoffs

    def exploitability(self, player: str, mix: Shares | int | str) -> float:
        """The payoff that a player loses by bidding this mix in this round, if the rivals know.

        With two players, the rival makes its best reply. With more, they find new mixes, each
        playing for their own win and not together.
        """
        solved = self._bidding()
        me = read_colour(player, ValueError, solved.players)
        shares = read_mix(mix, self.position.rules)
        for face in filter(shares.get, shares):
            check_bid(self.position, me, face)
        return solved.loss_if_known(me, shares)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """While bidding, a row for each legal bid. Otherwise, one for each player."""
        players = [
            {"player": player, "chance": chance, "standoff": self.standoff}
            for player, chance in self.chances.items()
        ]
        if not self._round:
            return players
        return [
            row
            | {"bid": face, "share": self.mixes[me][face], "payoff": self.payoffs({me: face})[me]}
            for me, row in zip(self.chances, players, strict=True)
            for face in self.position.legal_bids(me)
        ]

    @property
    def summary(self) -> Text:
        forecast, second, _ = self._estimate
        return Paragraph(
            Message("Chances to win: {chances}.", chances=_in_words(forecast)),
            second
            and Message(
                "If {rate} of bids are made at random: {chances}.",
                rate=per_cent(USUAL_SLIPS),
                chances=_in_words(second),
            ),
        )

    @property
    def assumptions(self) -> Text:
        near = Message(
            "By leaving their mix, nobody gains more than {points} points.",
            points=decimal(100 * self.regret + 0.05),
        )
        return Paragraph(
            self._legend(),
            self._estimate.assumptions,
            near if len(self.mixes) > 2 else None,
        )

    @property
    def assumes(self) -> str:
        return f"{self.summary}\n{self.assumptions}"

    def payoff_table(self) -> list[list[PayoffEntry]]:
        """The heading and the rows: for two players their bids, and otherwise each player's."""
        position, solved = self.position, self._bidding()
        faces, (first, *others) = position.rules.faces, position.players

        def cell(bids: dict[str, Face], me: str) -> PayoffEntry:
            if any(face == position.resting.get(player) for player, face in bids.items()):
                return PayoffEntry(small=Message("resting"))
            after, whole = solved.after(bids), len(bids) == len(position.players)
            small: Text = ""
            if whole and others and len(set(bids.values())) == 1:
                small = Message("clash")
            elif whole and (number := solved.number_taken(bids)):
                small = Message("X takes {number}", number=number)
            return PayoffEntry(per_cent(after.payoff(me)), small, after.payoff(me))

        def bid(player: str, face: Face) -> PayoffEntry:
            share = self.mixes[player][face]
            small = Message("bid {share}", share=per_cent(share)) if share >= 0.005 else ""
            return PayoffEntry(Message("{player} {face}", player=Player(player), face=face), small)

        if len(others) == 1:
            headings = [bid(others[0], face) for face in faces]
            rows = [
                [bid(first, mine), *(cell({first: mine, others[0]: f}, first) for f in faces)]
                for mine in faces
            ]
        else:
            headings = [PayoffEntry(Message("Bid {face}", face=face)) for face in faces]
            rows = [
                [PayoffEntry(Player(me)), *(cell({me: face}, me) for face in faces)]
                for me in position.players
            ]
        return [[PayoffEntry(), *headings], *rows]

    @property
    def widget(self) -> Any:
        """The table and the plot that this shows, to put in an ipywidgets box or tab."""
        return display.solution_widget(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs) if self._round else None

    def _bidding(self) -> SolvedRound:
        if not self._round:
            raise ValueError(
                "Payoffs and mixes are for a round that is about to be bid. For a later choice, "
                "use advice(position)."
            )
        return self._round

    def _legend(self) -> Text | None:
        if not self._round:
            return None
        if len(self.mixes) == 2:
            return Message(
                "A payoff is the chance for {player} after those bids, plus half of any standoff.",
                player=Player(self.position.players[0]),
            )
        return Message(
            "A payoff is a player's chance after that bid, against the others' mixes, "
            "plus an equal share of any standoff."
        )

    def _table(self) -> list[Sequence[object]]:
        if not self._round:
            rows = ((name(p), per_cent(chance, 1)) for p, chance in self.chances.items())
            return [("", "Chance to win"), *rows, ("A standoff", per_cent(self.standoff, 1))]
        payoffs = [[words or small for words, small, _ in row] for row in self.payoff_table()]
        mixes = [
            (f"{name(p)}'s mix", *map(per_cent, mix.values())) for p, mix in self.mixes.items()
        ]
        faces = self.position.rules.faces
        return [*payoffs, ("", *(f"Bid {face}" for face in faces)), *mixes]


def solve(
    position: Position | HasPosition,
    *,
    slips: float = 0,
    straight: bool = False,
    playouts: int | None = None,
    seed: int | None = None,
    cores: int | None = None,
) -> Solution:
    """Each player's chance to win, the chance of a standoff, and the mixes to bid by.

    slips: the share of every player's bids that are made at random.
    straight: solve the race for two exactly, as if nobody could block or swing the line.
    playouts, seed, cores: used only with other rules or obstacles, as `advice` uses them.

    >>> dash = solve(Position.custom(to_go={"blue": 5, "red": 6}), straight=True)
    >>> dash.payoffs({"blue": 5, "red": 6})["blue"], dash.payoffs({"blue": 7, "red": 6})["blue"]
    (1.0, 0.0)
    """
    position = read_position(position)
    if not 0 <= (rate := read_number(slips, "slips", ValueError)) <= 1:
        raise ValueError(f"slips is a share from 0 to 1, such as 0.1, and cannot be {slips}.")
    if not isinstance(straight, bool):
        raise ValueError(f"straight must be True or False, not {straight!r}.")
    if straight:
        _check_straight_race(position)
    return Solution(position, Method(rate, straight, *read_playout_options(playouts, seed, cores)))


def read_playout_options(
    playouts: object, seed: object, cores: object
) -> tuple[int | None, int, int | None]:
    """With no seed, every answer about one position is the same, wherever it is shown."""
    return (
        None if playouts is None else read_positive(playouts, "playouts"),
        0 if seed is None else read_seed(seed),
        None if cores is None else read_positive(cores, "cores"),
    )


def _check_straight_race(position: Position) -> None:
    if len(position.players) != 2:
        raise ValueError(
            f"straight=True is for two players, and this has {names(position.players)}."
        )
    if (furthest := max(map(position.to_go, position.players))) > LONGEST_STRAIGHT_RACE:
        raise ValueError(
            f"straight=True takes up to {LONGEST_STRAIGHT_RACE} segments to go, not {furthest}."
        )


def _in_words(forecast: Forecast) -> Listing:
    chances = [
        Message("{player} {chance}", player=Player(player), chance=per_cent(chance))
        for player, chance in forecast.chances.items()
    ]
    standoff = Message("a standoff {chance}", chance=per_cent(forecast.standoff))
    return Listing([*chances, standoff], "comma")
