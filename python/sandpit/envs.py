"""Gymnasium environments, in which one agent learns.

Each takes these:

- ``scene``: a scene file, its content or a Scene, in place of the scene as it comes;
- ``period``: the ticks that an action lasts, 1 by default;
- ``ticks``: the tick at which an episode is truncated;
- ``continuous``: an action is a velocity and a number for each button, and not one of a list;
- ``grid``: the cells to each side of a playground's agent that it also observes;
- ``generate``: a kind of map such as ``"rooms:40x24"``, of which each episode gets a new one;
- and what Scene takes, such as ``preset``, ``params``, ``map`` and ``scripts``.
"""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._native import InputError
from ._tasks import GAMES, TICKS_PER_SECOND, learners_of, starting_scene
from ._worlds import RENEWALS, Info, Observation, OwnsWorlds, Renewal, Worlds, metadata_of
from .scene import Scene


def _solo_worlds(game: str, scene: Any, agent: str | None, options: Info, **settings: Any) -> Worlds:
    if game not in GAMES:
        raise InputError(f"unknown game {game!r}; there are {', '.join(GAMES)}")
    rules = GAMES[game]
    start = starting_scene(rules, scene, options)
    if settings["ticks"] is None:
        settings["ticks"] = rules.ticks
    return Worlds(start, [agent or rules.agent or learners_of(start)[0]], **settings)


class Env(OwnsWorlds, gymnasium.Env[Observation, Any]):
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
        continuous: bool = False,
        grid: int = 0,
        generate: str | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._worlds = _solo_worlds(
            game,
            scene,
            agent,
            options,
            period=period,
            ticks=ticks,
            continuous=continuous,
            grid=grid,
            generate=generate,
        )
        self.metadata = metadata_of(period, render_mode)
        self.render_mode = render_mode
        self.observation_space = self._worlds.observation_space()
        self.action_space = self._worlds.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """The options vary the scene as those of Scene do, until the next reset."""
        super().reset(seed=None if seed is None else int(seed))
        return self._worlds.reset(seed, options)[0, 0], {}

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        observations, rewards, terminated, truncated = self._worlds.step(action)
        return observations[0, 0], rewards.item(), terminated.item(), truncated.item(), {}

    def render(self) -> Any:
        return self.episode().picture().pixels if self.render_mode else None

    def episode(self, *, previous: bool = False) -> Scene:
        """The episode so far, or the one before the last reset, as a scene of its own."""
        return self._worlds.episode(0, previous)


class ManyWorlds(OwnsWorlds, gymnasium.vector.VectorEnv[Observation, NDArray[Any], NDArray[Any]]):
    """What the two vector environments share."""

    def __init__(self, worlds: Worlds, mode: AutoresetMode, period: int, render_mode: str | None) -> None:
        self._worlds = worlds
        self._renews_at_once = RENEWALS[mode] == Renewal.SAME_STEP
        self.metadata = {**metadata_of(period, render_mode), "autoreset_mode": mode}
        self.render_mode = render_mode
        self.num_envs = len(worlds.playing)

    def _reset(self, seed: int | Sequence[int | None] | None, options: Info | None) -> Observation:
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        return self._worlds.reset(seed, options)

    def render(self) -> tuple[Any, ...] | None:
        if not self.render_mode:
            return None
        return tuple(self.episode(world).picture().pixels for world in range(self.num_envs))

    def episode(self, world: int, *, previous: bool = False) -> Scene:
        """That world's episode so far, or the one before it, as a scene of its own."""
        return self._worlds.episode(world, previous)


class VectorEnv(ManyWorlds):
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
        continuous: bool = False,
        grid: int = 0,
        generate: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        worlds = _solo_worlds(
            game,
            scene,
            agent,
            options,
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
        self.single_observation_space = worlds.observation_space()
        self.single_action_space = worlds.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """World i gets the seed ``seed + i``. The option ``reset_mask`` resets only some."""
        return self._reset(seed, options)[:, 0], {}

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        observations, rewards, terminated, truncated = self._worlds.step(actions)
        info = self._worlds.endings(0) if self._renews_at_once else {}
        return observations[:, 0], rewards[:, 0], terminated[:, 0], truncated[:, 0], info


def register_environments() -> None:
    for name in GAMES:
        gymnasium.register(
            f"sandpit/{name}-v0",
            entry_point="sandpit.envs:Env",
            vector_entry_point="sandpit.envs:VectorEnv",
            kwargs={"game": name},
        )
