"""The games that are offered as environments, and the native worlds that play them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError
from .scene import Scene

TICKS_PER_SECOND = _native.TICKS_PER_SECOND


@dataclass(frozen=True)
class Game:
    scene: str
    agent: str | None = None
    """None is the scene's first learner."""
    ticks: int | None = None
    """None is as long as the scene suggests."""
    scripts: dict[str, Path] = field(default_factory=dict)
    """For the scene as it comes, which has no reward."""


GAMES = {
    "Tag": Game("terrain", "player", 60 * TICKS_PER_SECOND),
    "Hider": Game("hide-and-seek", "hider"),
    "Seeker": Game("hide-and-seek", "seeker"),
    "SpaceMonster": Game("space-monster", "monster"),
    "Playground": Game("playground", scripts={"task": Path(__file__).with_name("stealth_task.lua")}),
}


class Renewal(IntEnum):
    """When a world whose episode has ended starts the next."""

    NEVER = 0
    NEXT_STEP = 1
    SAME_STEP = 2


def starting_scene(game: Game, source: Any, options: dict[str, Any]) -> Scene:
    if "seed" in options:
        raise InputError("give the seed to reset")
    is_as_it_comes = (
        source is None and "scripts" not in options and options.get("preset") in (None, "stealth")
    )
    if is_as_it_comes and game.scripts:
        options = {**options, "scripts": game.scripts}
    scene = Scene(game.scene if source is None else source, **options)
    if scene.name != game.scene:
        raise InputError(f"this environment is for the scene {game.scene}, not for {scene.name}")
    return scene


def learners_of(scene: Scene) -> list[str]:
    """Those that scripts place in the first tick included."""
    trial = scene.fork()
    trial.seek(0)
    if not trial.learners:
        trial.step()
    if not trial.learners:
        raise InputError(f"this {scene.name} scene has no agent that can learn")
    return trial.learners


class Worlds:
    """Episodes of one task. Every array is indexed by world and then by agent."""

    def __init__(
        self,
        scene: Scene,
        agents: Sequence[str],
        period: int,
        ticks: int | None,
        count: int,
        renewal: Renewal,
    ) -> None:
        longest = scene.info["usual_ticks"] if ticks is None else ticks
        self.native = _native.Worlds(scene._run.snapshot(), list(agents), period, longest, count, renewal)
        self.info: dict[str, Any] = json.loads(self.native.describe())
        self.observation_size = sum(part["size"] for part in self.info["observations"])
        self._shape = (count, len(agents))
        self.last_observations = self._new_observations()
        """Under SAME_STEP: what each world's latest episode ended with."""

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-1, 1, (self.observation_size,), np.float32)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.info["learner_actions"]))

    def _new_observations(self) -> NDArray[np.float32]:
        return np.empty((*self._shape, self.observation_size), np.float32)

    def reset(self, seeds: Sequence[int | None], chosen: Sequence[bool]) -> NDArray[np.float32]:
        observations = self._new_observations()
        self.native.reset(seeds, chosen, observations)
        return observations

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """The observations, the rewards, and who has terminated and been truncated."""
        given = np.asarray(actions)
        if given.dtype.kind not in "iu" or given.size != self._shape[0] * self._shape[1]:
            wanted = self._shape[0] * self._shape[1]
            raise InputError(
                f"expected {wanted} whole numbers as actions, but found {given.size} of {given.dtype}"
            )
        results = (
            self._new_observations(),
            np.empty(self._shape, np.float64),
            np.empty(self._shape, np.bool_),
            np.empty(self._shape, np.bool_),
        )
        self.native.step(
            given.astype(np.int64, order="C", copy=False).reshape(self._shape),
            *results,
            self.last_observations,
        )
        return results

    def episode(self, world: int, previous: bool) -> Scene:
        return Scene._of(self.native.episode(world, previous))
