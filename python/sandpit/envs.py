"""Gymnasium environments, and teams in the manner of PettingZoo's parallel API.

Each takes these:

- ``scene``: a scene file, its content or a Scene, in place of the scene as it comes;
- ``period``: the ticks that an action lasts, 1 by default;
- ``ticks``: the tick at which an episode is truncated;
- and what Scene takes, such as ``preset``, ``params``, ``map`` and ``scripts``.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, SupportsInt, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._native import InputError
from ._tasks import GAMES, TICKS_PER_SECOND, Game, Renewal, Worlds, learners_of, starting_scene
from .scene import Scene

Observation: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]

_RENEWALS = {
    AutoresetMode.NEXT_STEP: Renewal.NEXT_STEP,
    AutoresetMode.SAME_STEP: Renewal.SAME_STEP,
    AutoresetMode.DISABLED: Renewal.NEVER,
}


def _game_named(name: str) -> Game:
    if name not in GAMES:
        raise InputError(f"unknown game {name!r}; there are {', '.join(GAMES)}")
    return GAMES[name]


def _metadata(period: int, render_mode: str | None) -> Info:
    if render_mode not in (None, "rgb_array"):
        raise InputError(f"render_mode: expected 'rgb_array' or None, not {render_mode!r}")
    return {"render_modes": ["rgb_array"], "render_fps": max(TICKS_PER_SECOND // period, 1)}


def _solo_worlds(
    game: str,
    scene: Any,
    agent: str | None,
    period: int,
    ticks: int | None,
    count: int,
    renewal: Renewal,
    options: Info,
) -> Worlds:
    rules = _game_named(game)
    start = starting_scene(rules, scene, options)
    agents = [agent or rules.agent or learners_of(start)[0]]
    return Worlds(start, agents, period, rules.ticks if ticks is None else ticks, count, renewal)


def _fresh_seed(generator: np.random.Generator) -> int:
    """Large, so that the small seeds with which a policy is tested stay unseen."""
    return int(generator.integers(2**32, 2**53))


class Env(gymnasium.Env[Observation, SupportsInt]):
    """One agent in one world. ``reset(seed=s)`` starts the scene with the seed s."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        scene: Any = None,
        *,
        agent: str | None = None,
        period: int = 1,
        ticks: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._worlds = _solo_worlds(game, scene, agent, period, ticks, 1, Renewal.NEVER, options)
        self.metadata = _metadata(period, render_mode)
        self.render_mode = render_mode
        self.observation_space = self._worlds.observation_space()
        self.action_space = self._worlds.action_space()
        self.action_names: list[str] = self._worlds.info["learner_actions"]
        self._is_seeded = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if seed is None and not self._is_seeded:
            seed = _fresh_seed(self.np_random)
        self._is_seeded = True
        return self._worlds.reset([seed], [True])[0, 0], {}

    def step(self, action: SupportsInt) -> tuple[Observation, float, bool, bool, Info]:
        observations, rewards, terminated, truncated = self._worlds.step(np.asarray(action))
        return observations[0, 0], rewards.item(), terminated.item(), truncated.item(), {}

    def render(self) -> Any:
        return self.episode().picture().pixels if self.render_mode else None

    def episode(self, *, previous: bool = False) -> Scene:
        """The episode so far, or the one before the last reset, as a scene of its own."""
        return self._worlds.episode(0, previous)


class VectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """Many worlds, stepped natively on all cores. Its results are those of a SyncVectorEnv over Env."""

    def __init__(
        self,
        game: str,
        scene: Any = None,
        *,
        num_envs: int = 1,
        agent: str | None = None,
        period: int = 1,
        ticks: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        self._renewal = _RENEWALS[mode]
        self._worlds = _solo_worlds(game, scene, agent, period, ticks, num_envs, self._renewal, options)
        self.metadata = {**_metadata(period, render_mode), "autoreset_mode": mode}
        self.render_mode = render_mode
        self.num_envs = num_envs
        self.single_observation_space = self._worlds.observation_space()
        self.single_action_space = self._worlds.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.action_names: list[str] = self._worlds.info["learner_actions"]
        self._is_seeded = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """World i gets the seed ``seed + i``. The option ``reset_mask`` resets only some."""
        seeds: list[int | None]
        if isinstance(seed, Sequence):
            seeds = list(seed)
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + world for world in range(self.num_envs)]
        if not self._is_seeded:
            seeds = [_fresh_seed(self.np_random) if one is None else one for one in seeds]
        self._is_seeded = True
        chosen = [bool(flag) for flag in (options or {}).get("reset_mask", [True] * self.num_envs)]
        return self._worlds.reset(seeds, chosen)[:, 0], {}

    def step(
        self, actions: NDArray[np.integer[Any]]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        observations, rewards, terminated, truncated = self._worlds.step(actions)
        info = self._endings((terminated | truncated)[:, 0]) if self._renewal == Renewal.SAME_STEP else {}
        return observations[:, 0], rewards[:, 0], terminated[:, 0], truncated[:, 0], info

    def _endings(self, ended: NDArray[np.bool_]) -> Info:
        if not ended.any():
            return {}
        last = np.full(self.num_envs, None, dtype=object)
        for world in np.flatnonzero(ended):
            last[world] = self._worlds.last_observations[world, 0].copy()
        return {"final_obs": last, "_final_obs": ended, "final_info": {}, "_final_info": ended}

    def render(self) -> tuple[Any, ...] | None:
        if not self.render_mode:
            return None
        return tuple(self.episode(world).picture().pixels for world in range(self.num_envs))

    def episode(self, world: int, *, previous: bool = False) -> Scene:
        """That world's episode so far, or the one before it, as a scene of its own."""
        return self._worlds.episode(world, previous)


class TeamEnv:
    """Several agents in one world; by default, all that can learn. The others keep their trees.

    It follows PettingZoo's parallel API, but has not been tested against that package.
    """

    _GAMES_BY_SCENE: ClassVar[dict[str, str]] = {game.scene: name for name, game in GAMES.items()}

    def __init__(
        self,
        scene: Any,
        *,
        agents: Sequence[str] | None = None,
        period: int = 1,
        ticks: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if isinstance(scene, str) and scene in self._GAMES_BY_SCENE:
            start = starting_scene(GAMES[self._GAMES_BY_SCENE[scene]], None, options)
        else:
            start = Scene(scene, **options)
        self.possible_agents = learners_of(start) if agents is None else list(agents)
        self.agents: list[str] = []
        self._worlds = Worlds(start, self.possible_agents, period, ticks, 1, Renewal.NEVER)
        self.metadata = {**_metadata(period, render_mode), "name": f"sandpit_{start.name}_v0"}
        self.render_mode = render_mode
        self.observation_spaces = {agent: self._worlds.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._worlds.action_space() for agent in self.possible_agents}
        self.action_names: list[str] = self._worlds.info["learner_actions"]
        self._is_seeded = False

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

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def _for_the_living(self, values: Sequence[Any]) -> dict[str, Any]:
        living = set(self.agents)
        return {
            agent: value for agent, value in zip(self.possible_agents, values, strict=True) if agent in living
        }

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], Info]:
        if seed is None and not self._is_seeded:
            seed = _fresh_seed(np.random.default_rng())
        self._is_seeded = True
        observations = self._worlds.reset([seed], [True])[0]
        self.agents = list(self.possible_agents)
        return self._for_the_living(list(observations)), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, SupportsInt]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Info]:
        """Takes an action for each of ``agents``. One that is done then leaves that list."""
        if not set(self.agents) <= actions.keys() <= set(self.possible_agents):
            raise InputError(f"expected actions for {self.agents}, but found them for {list(actions)}")
        observations, *others = self._worlds.step(
            np.array([actions.get(agent, 0) for agent in self.possible_agents])
        )
        rewards, terminated, truncated = (self._for_the_living(array[0].tolist()) for array in others)
        results = self._for_the_living(list(observations[0])), rewards, terminated, truncated
        infos: Info = {agent: {} for agent in self.agents}
        self.agents = [agent for agent in self.agents if not (terminated[agent] or truncated[agent])]
        return *results, infos

    def render(self) -> NDArray[np.uint8] | None:
        return self.episode().picture().pixels if self.render_mode else None

    def close(self) -> None:
        """It holds nothing but memory."""

    def episode(self, *, previous: bool = False) -> Scene:
        """The episode so far, or the one before the last reset, as a scene of its own."""
        return self._worlds.episode(0, previous)


def register_environments() -> None:
    for name in GAMES:
        gymnasium.register(
            f"sandpit/{name}-v0",
            entry_point="sandpit.envs:Env",
            vector_entry_point="sandpit.envs:VectorEnv",
            kwargs={"game": name},
        )
