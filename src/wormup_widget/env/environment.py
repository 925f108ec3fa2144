"""The bidding game as a PettingZoo environment, in which a step is one round."""

import io
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..analysis.simulation.chances import read_seed
from ..bots.bot import decision_rng
from ..bots.game import is_over, play_moment
from ..engine.actions import Bids
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.values import Face, read_by_colour
from ..engine.words import names
from ..study.tree import Study
from .actions import STEERING, face_of, legal_bid
from .observations import Observation, observe, upper_bounds

try:
    from gymnasium import spaces
    from pettingzoo import ParallelEnv
    from PIL import Image, ImageOps
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'The environment needs {error.name}, which comes with the extra "rl". '
        'In a clone of wormup-widget, run: pip install ".[rl]"',
        name=error.name,
    ) from error

FRAME = 800, 490  # pixels across and down, which is as tall as a picture of that width gets

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class WormUpEnv(ParallelEnv):  # type: ignore[misc]
    """The result of `parallel_env`. Its agents are the players' colours.

    faces: the face that each action stands for.
    study: the game since the last `reset`, which a `Board` can show.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "wormup_v0",
        "render_modes": ["rgb_array"],
        "render_fps": 1,
    }

    def __init__(self, start: Position, render_mode: str | None) -> None:
        if render_mode not in ("rgb_array", None):
            raise ValueError(f'render_mode must be "rgb_array" or None, not {render_mode!r}.')
        self.render_mode, self.faces = render_mode, start.rules.faces
        self.possible_agents = list(start.players)
        self.agents: list[str] = []
        # Each agent has spaces of its own, because a space holds the seed of its samples.
        self.action_spaces = {me: spaces.Discrete(len(self.faces)) for me in start.players}
        self.observation_spaces = {me: _observation_space(start) for me in start.players}
        self._node, self._seeds = Study(start).root, Random()

    @property
    def study(self) -> Study:
        return self._node.study

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Start a new game. A seed fixes its luck, and that of later games. It has no options."""
        if seed is None:
            seed = self._seeds.getrandbits(32)
        else:
            self._seeds.seed(seed := read_seed(seed))
        self._node = Study(self.study.root.position, seed=seed).root
        self.agents = list(self.possible_agents)
        return self._observations(), {me: {} for me in self.agents}

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Reveal everyone's bids, and play the round out. If an action is refused, none is played.

        The winner's reward is 1. A standoff truncates the game, and rewards nobody.
        """
        before, meant = self._node.position, self._read_actions(actions)
        bids = {
            me: legal_bid(face, before, me, decision_rng((self.study.seed, 0), before, me))
            for me, face in meant.items()
        }
        node = self._node.play(Bids(bids))
        while node.position.mover:
            node = play_moment(node, dict.fromkeys(before.players, STEERING))
        winner, has_ended = node.position.winner, is_over(node)
        self._node, self.agents = node, [] if has_ended else list(before.players)
        return (
            self._observations(),
            {me: float(me == winner) for me in bids},
            dict.fromkeys(bids, winner is not None),
            dict.fromkeys(bids, has_ended and winner is None),
            {me: {"masked": bids[me] != meant[me]} for me in bids},
        )

    def render(self) -> NDArray[np.uint8] | None:
        """The table as red, green and blue pixels. All frames are one size, as a video needs."""
        if self.render_mode is None:
            return None
        picture = Image.open(io.BytesIO(self._node.to_png(width=FRAME[0]))).convert("RGB")
        return np.array(ImageOps.pad(picture, FRAME, color="white", centering=(0.5, 0)))

    def _observations(self) -> Observations:
        return {me: observe(self._node.position, me) for me in self.possible_agents}

    def _read_actions(self, actions: object) -> dict[str, Face]:
        if not self.agents:
            raise ValueError("No game is under way. Call reset() to start one.")
        given = read_by_colour(actions, "actions", ValueError, self.agents)
        if missing := [me for me in self.agents if me not in given]:
            raise ValueError(f"Everyone bids at once. Give an action for {names(missing)} too.")
        return {me: face_of(given[me], self._node.position, me) for me in self.agents}


def parallel_env(
    players: int | Iterable[str] = 4,
    rules: Rules | None = None,
    *,
    render_mode: str | None = "rgb_array",
) -> WormUpEnv:
    """A PettingZoo environment, in which a step is a round of bids. It needs the extra "rl".

    An action is the index of a face. The "steady" bot plays the rest of each agent's turn.

    >>> env = parallel_env(2)
    >>> observations, infos = env.reset(seed=1)
    >>> observations, rewards, won, stopped, infos = env.step({"blue": 0, "red": 3})
    >>> observations["red"]["action_mask"].tolist()  # Red's 7 now rests
    [1, 1, 1, 0, 1]
    """
    return WormUpEnv(Position.start(players, rules), render_mode)


def _observation_space(start: Position) -> spaces.Dict:
    rows = spaces.Box(0, upper_bounds(start), dtype=np.float32)
    mask = spaces.Box(0, 1, (len(start.rules.faces),), np.int8)
    return spaces.Dict({"observation": rows, "action_mask": mask})
