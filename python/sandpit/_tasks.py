"""The games that are offered as environments, and who can learn in them."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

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


def learners_of(scene: Scene, team: int | None = None) -> list[str]:
    """Those that scripts place in the first tick included."""
    trial = scene.fork()
    trial.seek(0)
    if not trial.learners or team is not None:
        trial.step()
    learners = _of_team(trial, team)
    if not learners:
        whose = "" if team is None else f" of team {team}"
        raise InputError(f"this {scene.name} scene has no agent{whose} that can learn")
    return learners


def later_learners_of(scene: Scene, team: int | None, ticks: int) -> list[str]:
    """Those that appear as a playground plays by itself."""
    ticks_a_look = 5
    trial = scene.fork()
    trial.seek(0)
    found: dict[str, None] = {}
    while trial.tick < ticks:
        trial.step(ticks_a_look)
        agents = trial.agents
        names = agents["name"] if team is None else agents["name"][agents["team"] == team]
        found |= dict.fromkeys(names.tolist())
    return list(found)


def may_add_agents(scene: Scene) -> bool:
    file = json.loads(scene.__getstate__())
    is_placed_later = any(
        event["type"] in ("spawn", "group", "copy") and event.get("tick", 0) > 0 for event in file["events"]
    )
    return scene.name == "playground" and (is_placed_later or "spawn" in json.dumps(file.get("scripts", {})))


def _of_team(scene: Scene, team: int | None) -> list[str]:
    if team is None:
        return scene.learners
    agents = scene.agents
    members = set(agents["name"][agents["team"] == team])
    return [name for name in scene.learners if name in members]
