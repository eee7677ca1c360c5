"""Environments in which several agents learn. They take what those of ``sandpit.envs`` do, and these:

- ``agents``: the names of those that learn, or ``team``: their team. By default it is all that can.
- ``opponents``: networks that drive others; see ``set_opponents``.
"""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._native import InputError
from ._tasks import GAMES, later_learners_of, learners_of, may_add_agents, starting_scene
from ._worlds import RENEWALS, Info, Observation, Opponent, OwnsWorlds, Worlds, metadata_of
from .envs import ManyWorlds
from .scene import Scene

if TYPE_CHECKING or find_spec("pettingzoo") is None:
    ParallelEnv = object
else:
    from pettingzoo import ParallelEnv

_OPEN_PLACES = 256
"""How many agents that no trial run has shown can take part in a TeamEnv at one time."""


def _start_of(name: Any, scene: Any, options: Info) -> Scene:
    """``name`` is a scene's name, or stands for ``scene``."""
    games = {game.scene: game for game in GAMES.values()}
    if name is None:
        name, scene = scene, None
    if isinstance(name, str) and name in games:
        return starting_scene(games[name], scene, options)
    if name is None or scene is not None:
        raise InputError("give a scene's name, a scene, or both")
    return Scene(name, **options)


def _cast_of(
    start: Scene, agents: Sequence[str] | None, team: int | None, ticks: int | None, driven: set[str]
) -> list[str]:
    """``agents``, or else those that are there at first and those that a trial run shows to come later."""
    if agents is not None:
        return list(agents)
    names = learners_of(start, team)
    if may_add_agents(start):
        names += later_learners_of(start, team, start.info["usual_ticks"] if ticks is None else ticks)
    return [name for name in dict.fromkeys(names) if name not in driven]


def _driven_by(opponents: Opponent | Sequence[Opponent] | None, options: Info) -> set[str]:
    pool = [opponents] if isinstance(opponents, Mapping) else list(opponents or ())
    return {name for one in [*pool, options.get("policies") or {}] for name in one}


class TeamEnv(OwnsWorlds, ParallelEnv):
    """Several agents in one world, by PettingZoo's parallel API. The others keep their trees.

    It is a ``pettingzoo.ParallelEnv`` if that package is installed.
    """

    def __init__(
        self,
        name: Any = None,
        scene: Any = None,
        *,
        agents: Sequence[str] | None = None,
        team: int | None = None,
        opponents: Opponent | Sequence[Opponent] | None = None,
        period: int = 1,
        ticks: int | None = None,
        continuous: bool = False,
        grid: int = 0,
        generate: str | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        start = _start_of(name, scene, options)
        named = _cast_of(start, agents, team, ticks, _driven_by(opponents, options))
        self._worlds = Worlds(
            start,
            named,
            period=period,
            ticks=ticks,
            continuous=continuous,
            grid=grid,
            generate=generate,
            open_places=_OPEN_PLACES if agents is None and may_add_agents(start) else 0,
            team=team,
        )
        if opponents:
            self.set_opponents(opponents)
        self.metadata = {
            **metadata_of(period, render_mode),
            "name": f"sandpit_{start.name}_v0",
            "is_parallelizable": True,
        }
        self.render_mode = render_mode
        self.possible_agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Box] = {}
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        for agent in named:
            self._make_possible(agent)
        self.state_space = spaces.Box(-1, 1, (len(named) * self._worlds.observation_size,), np.float32)
        self.agents: list[str] = []
        self._places: dict[str, int] = {}
        """Of those in ``agents``."""
        self._state = np.zeros((len(named), self._worlds.observation_size), np.float32)

    def _make_possible(self, agent: str) -> None:
        if agent not in self.observation_spaces:
            self.possible_agents.append(agent)
            self.observation_spaces[agent] = self._worlds.observation_space()
            self.action_spaces[agent] = self._worlds.action_space()

    def _admit_newcomers(self, observations: Observation) -> None:
        self._state = observations[: len(self._state)].copy()
        taken = set(self._places.values())
        for place in np.flatnonzero(self._worlds.playing[0]).tolist():
            if place not in taken:
                agent = self._worlds.native.name_at(0, place)
                self._make_possible(agent)
                self._places[agent] = place

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "TeamEnv":
        return self

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def state(self) -> Observation:
        """For a central critic: the observations of the first ``possible_agents``, end to end."""
        return self._state.flatten()

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], Info]:
        observations = self._worlds.reset(seed, options)[0]
        self._places = {}
        self._admit_newcomers(observations)
        self.agents = list(self._places)
        return {agent: observations[place] for agent, place in self._places.items()}, self._infos()

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Info]:
        """Takes an action for each of ``agents``. Then the done leave that list, and the new join it."""
        if not self._places.keys() <= actions.keys() <= self.observation_spaces.keys():
            raise InputError(f"expected actions for {self.agents}, but found them for {list(actions)}")
        chosen = list(self._worlds.idle_actions())
        for agent, place in self._places.items():
            if np.shape(actions[agent]) != np.shape(chosen[place]):
                raise InputError(f"the action of {agent!r} is not one of {self.action_spaces[agent]}")
            chosen[place] = actions[agent]
        observations, *others = (array[0] for array in self._worlds.step(chosen))
        self._admit_newcomers(observations)
        places, infos = self._places, self._infos()
        rewards, terminated, truncated = (
            {agent: array[place].item() for agent, place in places.items()} for array in others
        )
        self._places = {
            agent: places[agent] for agent in places if not (terminated[agent] or truncated[agent])
        }
        self.agents = list(self._places)
        return (
            {agent: observations[place] for agent, place in places.items()},
            rewards,
            terminated,
            truncated,
            infos,
        )

    def _infos(self) -> Info:
        return {agent: {} for agent in self._places}

    def render(self) -> NDArray[np.uint8] | None:
        return self.episode().picture().pixels if self.render_mode else None

    def close(self) -> None:
        """It holds nothing but memory."""

    def episode(self, *, previous: bool = False) -> Scene:
        """The episode so far, or the one before the last reset, as a scene of its own."""
        return self._worlds.episode(0, previous)


class TeamVectorEnv(ManyWorlds):
    """Several agents in each of many worlds, stepped natively on all cores.

    Every array is indexed by world, and then by agent in the order of ``agents``. ``info["playing"]`` says
    who is to act next; the others' actions count for nothing. An agent that is done stays terminated until
    its world has ended.
    """

    def __init__(
        self,
        name: Any = None,
        scene: Any = None,
        *,
        num_envs: int = 1,
        agents: Sequence[str] | None = None,
        team: int | None = None,
        opponents: Opponent | Sequence[Opponent] | None = None,
        period: int = 1,
        ticks: int | None = None,
        continuous: bool = False,
        grid: int = 0,
        generate: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        start = _start_of(name, scene, options)
        mode = AutoresetMode(autoreset_mode)
        self.agents = _cast_of(start, agents, team, ticks, _driven_by(opponents, options))
        worlds = Worlds(
            start,
            self.agents,
            period=period,
            ticks=ticks,
            continuous=continuous,
            grid=grid,
            generate=generate,
            num_envs=num_envs,
            renewal=RENEWALS[mode],
            max_episode_steps=max_episode_steps,
        )
        super().__init__(worlds, mode, period, render_mode)
        if opponents:
            self.set_opponents(opponents)
        self.agent_observation_space = worlds.observation_space()
        self.agent_action_space = worlds.action_space()
        self.single_observation_space = batch_space(self.agent_observation_space, len(self.agents))
        self.single_action_space = batch_space(self.agent_action_space, len(self.agents))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        return self._reset(seed, options), {"playing": self._worlds.playing.copy()}

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """``info["ended"]`` says which worlds' episodes have."""
        step = self._worlds.step(actions)
        info = {"playing": self._worlds.playing.copy(), "ended": self._worlds.ended.copy()}
        if self._renews_at_once:
            info |= self._worlds.endings(slice(None))
        return *step, info
