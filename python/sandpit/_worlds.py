"""The native worlds that every environment steps."""

import copy
import json
import warnings
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._json import File, to_json
from ._native import InputError
from ._tasks import TICKS_PER_SECOND, learners_of, may_add_agents
from .scene import SEED_LIMIT, Json, Scene, scene_seed

Observation: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Opponent: TypeAlias = Mapping[str, File | Json]
"""For each agent's name, the network that drives it."""

_MOVES = 9
_SCENE_OPTIONS = {"preset", "params", "map", "trees", "scripts", "players", "networks", "policies", "events"}


class Renewal(IntEnum):
    """When a world whose episode has ended starts the next."""

    NEVER = 0
    NEXT_STEP = 1
    SAME_STEP = 2


RENEWALS = {
    AutoresetMode.NEXT_STEP: Renewal.NEXT_STEP,
    AutoresetMode.SAME_STEP: Renewal.SAME_STEP,
    AutoresetMode.DISABLED: Renewal.NEVER,
}


class Step(NamedTuple):
    observations: Observation
    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags


def metadata_of(period: int, render_mode: str | None) -> Info:
    if render_mode not in (None, "rgb_array"):
        raise InputError(f"render_mode: expected 'rgb_array' or None, not {render_mode!r}")
    return {"render_modes": ["rgb_array"], "render_fps": max(TICKS_PER_SECOND // period, 1)}


class Worlds:
    """Episodes of one task. Every array is indexed by world and then by agent."""

    def __init__(
        self,
        scene: Scene,
        agents: Sequence[str],
        *,
        period: int,
        ticks: int | None,
        continuous: bool,
        grid: int,
        generate: str | None,
        num_envs: int = 1,
        renewal: Renewal = Renewal.NEVER,
        max_episode_steps: int | None = None,
        open_places: int = 0,
        team: int | None = None,
    ) -> None:
        if grid and scene.name != "playground":
            raise InputError("grid: only an agent of the playground can observe one")
        self._scene = Scene(scene, scripts={"grid": f"sandpit.task{{grid = {grid:d}}}"}) if grid else scene
        self._settings = to_json(
            {
                "agents": list(agents),
                "period": period,
                "ticks": scene.info["usual_ticks"] if ticks is None else ticks,
                "generate": generate,
                "num_envs": num_envs,
                "renewal": int(renewal),
                "max_episode_steps": max_episode_steps,
                "open_places": open_places,
                "team": team,
            }
        )
        self._agents = set(agents)
        self._continuous = continuous
        self._variation: Info = {}
        self._opponents: list[Opponent] = [{}]
        self._is_seeded = False
        self.native = _native.Worlds(self._scene._run.snapshot(), self._settings)
        info = json.loads(self.native.describe())
        self.action_names: list[str] = info["learner_actions"]
        if continuous:
            self.action_names = ["x", "y", *self.action_names[_MOVES:]]
        self.observation_size = sum(part["size"] for part in info["observations"])
        self._shape = (num_envs, len(agents) + open_places)
        self.playing = np.zeros(self._shape, np.bool_)
        """Who is there, and not done."""
        self.ended = np.zeros(num_envs, np.bool_)
        """By world: whether its episode ended in the latest step."""
        self.last_observations = self._new_observations()
        """Under SAME_STEP: what each world's latest episode ended with."""

    def __getstate__(self) -> Info:
        return {**self.__dict__, "native": self.native.save()}

    def __setstate__(self, state: Info) -> None:
        self.__dict__.update(state)
        self.native = _native.Worlds(self._scene._run.snapshot(), self._settings)
        self.native.load(state["native"])

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-1, 1, (self.observation_size,), np.float32)

    def action_space(self) -> spaces.Space[Any]:
        if self._continuous:
            return spaces.Box(-1, 1, (len(self.action_names),), np.float32)
        return spaces.Discrete(len(self.action_names))

    def idle_actions(self) -> NDArray[Any]:
        """For one world: everyone stands."""
        if self._continuous:
            return np.zeros((self._shape[1], len(self.action_names)), np.float32)
        return np.zeros(self._shape[1], np.int64)

    def _new_observations(self) -> Observation:
        return np.empty((*self._shape, self.observation_size), np.float32)

    def _use_scenes(self, variation: Info, opponents: list[Opponent]) -> None:
        varied = Scene(self._scene, **variation)
        self.native.set_scenes([Scene(varied, policies=one)._run.snapshot() for one in opponents])
        self._variation, self._opponents = variation, opponents

    def set_opponents(self, opponents: Opponent | Sequence[Opponent]) -> None:
        pool = [opponents] if isinstance(opponents, Mapping) else list(opponents)
        others = [name for name in learners_of(self._scene) if name not in self._agents]
        for name in {name for one in pool for name in one}.difference(others):
            if name in self._agents or not may_add_agents(self._scene):
                raise InputError(f"opponents: {name!r} is none of the agents that do not learn: {others}")
        self._use_scenes(self._variation, pool)

    def reset(
        self, seed: SupportsIndex | Sequence[SupportsIndex | None] | None, options: Info | None
    ) -> Observation:
        """World i gets the seed ``seed + i``."""
        count = self._shape[0]
        given = dict(options or {})
        chosen = [bool(flag) for flag in given.pop("reset_mask", [True] * count)]
        for name in sorted(given.keys() - _SCENE_OPTIONS):
            warnings.warn(f"reset has no option {name!r}; it has {sorted(_SCENE_OPTIONS)}", stacklevel=3)
            del given[name]
        if given or (self._variation and all(chosen)):
            self._use_scenes(given, self._opponents)
        observations = self._new_observations()
        self.native.reset(self._seeds_from(seed), chosen, observations, self.playing)
        self._is_seeded = True
        return observations

    def _seeds_from(self, seed: Any) -> list[int | None]:
        count = self._shape[0]
        is_one = seed is not None and np.ndim(seed) == 0
        seeds = [int(seed) + world for world in range(count)] if is_one else seed
        # A fresh one is large, so that the small ones with which a policy is tested stay unseen.
        fresh = (
            [None] * count
            if self._is_seeded
            else np.random.default_rng().integers(2**32, SEED_LIMIT, count).tolist()
        )
        if seeds is None:
            return list(fresh)
        if len(seeds) != count:
            raise InputError("give one seed for each world")
        return [other if one is None else scene_seed(one) for one, other in zip(seeds, fresh, strict=True)]

    def step(self, actions: ArrayLike) -> Step:
        shape = self._shape
        step = Step(
            self._new_observations(),
            np.empty(shape, np.float64),
            np.empty(shape, np.bool_),
            np.empty(shape, np.bool_),
        )
        results = _native.Results(*step, self.playing, self.ended, self.last_observations)
        given = np.asarray(actions)
        if self._continuous:
            size = len(self.action_names)
            if given.dtype.kind not in "fiu" or given.size != shape[0] * shape[1] * size:
                raise InputError(f"an action is {size} numbers, but the actions have the shape {given.shape}")
            self.native.steer(np.ascontiguousarray(given, np.float32).reshape(*shape, size), results)
            return step
        if given.dtype.kind not in "iu" or given.size != shape[0] * shape[1]:
            raise InputError(
                f"expected {shape[0] * shape[1]} whole numbers as actions, "
                f"but found {given.size} of {given.dtype}"
            )
        self.native.step(given.astype(np.int64, order="C", copy=False).reshape(shape), results)
        return step

    def endings(self, index: Any) -> Info:
        """Gymnasium's info for the worlds that have ended. ``index`` picks among each one's observations."""
        if not self.ended.any():
            return {}
        ended = self.ended.copy()
        last = np.full(len(ended), None, dtype=object)
        for world in np.flatnonzero(ended):
            last[world] = self.last_observations[world, index].copy()
        return {"final_obs": last, "_final_obs": ended, "final_info": {}, "_final_info": ended}

    def episode(self, world: int, previous: bool) -> Scene:
        return Scene._of(self.native.episode(world, previous))


class OwnsWorlds:
    """What the environments share. A copy of one has worlds of its own."""

    _worlds: Worlds

    @property
    def action_names(self) -> list[str]:
        return self._worlds.action_names

    def set_opponents(self, opponents: Opponent | Sequence[Opponent]) -> None:
        """Lets networks drive other agents, from each world's next episode on.

        Of a list, each episode draws one. For self-play, give it earlier copies of the policy.
        """
        self._worlds.set_opponents(opponents)

    def __copy__(self) -> Any:
        return copy.deepcopy(self)
