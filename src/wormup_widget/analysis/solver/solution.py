"""A position solved: who will win it, and what each player should bid."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from ... import display
from ...engine.bidding import check_bid
from ...engine.position import Position
from ...engine.values import ByColour, Face, HasPosition, read_colour, read_number, read_position
from ...engine.words import name, names
from ...text import Listing, Message, Paragraph, Player, Text, decimal, translator_for
from ..odds.bids import Mix, Shares, read_mix
from ..reports import Report, per_cent
from ..simulation.chances import GivenBids, read_given_bids
from .forecast import Forecast
from .method import GOOD_PLAY, Method

if TYPE_CHECKING:
    from .arrays import Floats
    from .rounds import SolvedRound

LONGEST_STRAIGHT_RACE = 80  # segments; the states to solve grow as the square of this


class PayoffEntry(NamedTuple):
    """A cell of a table of payoffs: its words, its small print, and its payoff if it has one."""

    words: Text = ""
    small: Text = ""
    payoff: float | None = None


def chances_at(position: Position, method: Method = GOOD_PLAY) -> Forecast:
    from .best_play import forecast_of  # NumPy is slow to import

    if position.run:
        raise ValueError("Chances are for the bidding game, and this is an arcade run.")
    return forecast_of(position, method)


class Solution(Report):
    """The result of `solve`.

    wins, standoff: how often each player wins outright, by colour, and how often nobody does.
    chances: with slips, each player's wins plus an equal share of the standoff. With perfect play
        a standoff is a result like any other, so they are just the wins.
    mixes: while bidding, each player's share of bids for each face, any slips included.
    regret: the most that a player could gain by leaving their mix.
    """

    def __init__(self, position: Position, method: Method) -> None:
        from .rounds import solve_round

        self.position, self._method, forecast = position, method, chances_at(position, method)
        self._round = solve_round(position, method) if position.phase == "bid" else None
        self.wins, self.standoff = forecast
        self.chances = forecast.chances if method.slips else self.wins
        self.mixes: ByColour[Mix] = self._round.mixes if self._round else ByColour()
        self.regret = self._round.regret if self._round else 0.0

    @property
    def reasons(self) -> Text:
        from .why import why

        return why(self.position, self._method, None)

    @property
    def why(self) -> str:
        """Two or three sentences that are read off the position and its payoffs."""
        return translator_for(None)(self.reasons)

    def payoffs(self, bids: GivenBids) -> ByColour[float]:
        """Each player's chance after these bids.

        X takes its best number and swing. Anyone who is left out bids by their mix.
        """
        return self._bidding().after(read_given_bids(self.position, bids, "bids")).chances

    @property
    def faces(self) -> ByColour[tuple[Face, ...]]:
        """Each player's legal faces, in the order that they have along that player's axis."""
        players = self._bidding().players
        return ByColour({player: self.position.legal_bids(player) for player in players})

    @property
    def matrices(self) -> ByColour[Floats]:
        """Each player's `payoffs` as an array, with an axis for each player in seat order.

        For two players, `nashpy.Game(*solution.matrices.values())` is this round.

        >>> dash = Position.custom(to_go={"blue": 5, "red": 6}, resting={"red": 4})
        >>> solve(dash, straight=True).matrices["blue"].shape
        (5, 4)
        """
        return self._bidding().matrices

    def to_nfg(self, path: str | PathLike[str]) -> None:
        """Write the `matrices` as a file for Gambit, whose strategies are the `faces`."""
        from .nfg import write_nfg

        write_nfg(path, f"Worm Up! Round {self.position.round}", self.faces, self.matrices)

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
        chances = (
            Message("{player} {chance}", player=Player(player), chance=per_cent(chance))
            for player, chance in self.chances.items()
        )
        standoff = Message("a standoff {chance}", chance=per_cent(self.standoff))
        listed = Listing(chances if self._method.slips else [*chances, standoff], "comma")
        return Message("{heading}: {chances}.", heading=self._method.heading, chances=listed)

    @property
    def assumptions(self) -> Text:
        near = Message(
            "By leaving their mix, nobody gains more than {points} points.",
            points=decimal(100 * self.regret + 0.05),
        )
        return Paragraph(
            self.legend,
            self._method.assumptions(self.position),
            near if len(self.mixes) > 2 else None,
        )

    @property
    def assumes(self) -> str:
        return f"{self.summary}\n{self.reasons}\n{self.assumptions}"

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
            return PayoffEntry(per_cent(after.chance(me)), small, after.chance(me))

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
        return [[PayoffEntry(""), *headings], *rows]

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

    @property
    def legend(self) -> Text | None:
        if not self._round:
            return None
        if len(self.mixes) == 2:
            return Message(
                "A payoff is the chance for {player} after those bids.",
                player=Player(self.position.players[0]),
            )
        return Message("A payoff is a player's chance after that bid, against the others' mixes.")

    def _table(self) -> list[Sequence[object]]:
        if not self._round:
            rows = ((name(p), per_cent(chance, 1)) for p, chance in self.chances.items())
            standoff = [("A standoff", per_cent(self.standoff, 1))] * (not self._method.slips)
            return [(self._method.heading, "Chance"), *rows, *standoff]
        payoffs = [[words or small for words, small, _ in row] for row in self.payoff_table()]
        payoffs[0][0] = "" if self._method.slips else "Perfect play"
        mixes = [
            (f"{name(p)}'s mix", *map(per_cent, mix.values())) for p, mix in self.mixes.items()
        ]
        faces = self.position.rules.faces
        return [*payoffs, ("", *(f"Bid {face}" for face in faces)), *mixes]


def solve(
    position: Position | HasPosition, *, slips: float = 0, straight: bool = False
) -> Solution:
    """Each player's chance, and the mixes to bid by. With no slips, it is for perfect play.

    slips: the share of every player's bids that are made at random. Every screen shows 0.1.
    straight: solve the race for two exactly, as if nobody could block or swing the line.

    >>> dash = solve(Position.custom(to_go={"blue": 5, "red": 6}), straight=True)
    >>> dash.payoffs({"blue": 5, "red": 6})["blue"], dash.payoffs({"blue": 7, "red": 6})["blue"]
    (1.0, 0.0)
    """
    position = read_position(position)
    if not isinstance(straight, bool):
        raise ValueError(f"straight must be True or False, not {straight!r}.")
    if straight:
        _check_straight_race(position)
    return Solution(position, Method(read_slips(slips), straight))


def read_slips(slips: object) -> float:
    if not 0 <= (rate := read_number(slips, "slips", ValueError)) <= 1:
        raise ValueError(f"slips is a share from 0 to 1, such as 0.1, and cannot be {slips}.")
    return rate


def _check_straight_race(position: Position) -> None:
    if len(position.players) != 2:
        raise ValueError(
            f"straight=True is for two players, and this has {names(position.players)}."
        )
    if (furthest := max(map(position.to_go, position.players))) > LONGEST_STRAIGHT_RACE:
        raise ValueError(
            f"straight=True takes up to {LONGEST_STRAIGHT_RACE} segments to go, not {furthest}."
        )
