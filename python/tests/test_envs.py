from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import sandpit

every_game = pytest.mark.parametrize("game", ["Tag", "Hider", "Seeker", "SpaceMonster", "Playground"])


@every_game
def test_gymnasium_accepts_it(game: str) -> None:
    check_env(gymnasium.make(f"sandpit/{game}-v0").unwrapped)


@every_game
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_native_vector_gives_what_gymnasiums_own_does(game: str, mode: AutoresetMode) -> None:
    options: dict[str, Any] = {"period": 10, "ticks": 300}
    if game == "Seeker":
        options["params"] = {"preparation_time": 1}
    native = gymnasium.make_vec(f"sandpit/{game}-v0", 3, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(f"sandpit/{game}-v0", 3, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, sandpit.VectorEnv)
    assert np.array_equal(native.reset(seed=5)[0], plain.reset(seed=5)[0])
    native.action_space.seed(1)
    endings = 0
    for _ in range(100):
        actions = native.action_space.sample()
        *ours, our_info = native.step(actions)
        *theirs, their_info = plain.step(actions)
        for one, other in zip(ours, theirs, strict=True):
            assert np.array_equal(one, other)
        assert ours[0] in native.observation_space
        for one, other in zip(our_info.get("final_obs", ()), their_info.get("final_obs", ()), strict=True):
            assert np.array_equal(one, other)
        endings += (ours[2] | ours[3]).sum()
    assert endings >= 3


@every_game
def test_an_episode_saves_as_a_scene_that_replays(
    game: str, tmp_path: Path, report: Callable[..., Any]
) -> None:
    env = sandpit.Env(game, period=4)
    env.reset(seed=9)
    env.action_space.seed(2)
    hashes = {}
    for _ in range(40):
        _, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if terminated or truncated:
            break
    episode = env.episode()
    hashes["live"] = episode.hash
    episode.save(tmp_path / "episode.json")
    hashes["replayed"] = report("run", tmp_path / "episode.json", "--replay", "--ticks", 0)["hash"]
    env.reset()
    hashes["previous"] = env.episode(previous=True).hash
    assert len(set(hashes.values())) == 1, hashes


def part(scene: sandpit.Scene, observation: Any, name: str) -> Any:
    start = 0
    for spec in scene.info["observations"]:
        if spec["name"] == name:
            return observation[start : start + spec["size"]]
        start += spec["size"]
    raise KeyError(name)


def test_tags_player_knows_nothing_of_an_enemy_behind_a_wall() -> None:
    walls = np.zeros((9, 15), dtype=bool)
    walls[:, 7] = True

    def observed(enemy: tuple[int, int]) -> Any:
        scene = sandpit.Scene("terrain", map=walls)
        scene.apply({"type": "player", "at": [5, 4]})
        scene.apply({"type": "enemy", "at": enemy})
        return part(scene, scene.observe("player"), "enemy")

    assert not observed((8, 4)).any()
    assert observed((2, 4))[:3].tolist() == [1, -1, 0]


def test_a_seeker_observes_a_hider_only_once_it_sees_one() -> None:
    sightings = 0
    for seed in range(1, 5):
        scene = sandpit.Scene("hide-and-seek", seed=seed, params={"preparation_time": 2})
        while not scene.metrics["over"]:
            scene.step()
            if part(scene, scene.observe("seeker"), "opponents").any():
                sightings += 1
                # A ray that reaches the hider's body leaves it within the seeker's range.
                x, y = (np.ptp(scene.agents[axis]) for axis in "xy")
                assert np.hypot(x, y) <= scene.params["range"] + 1
                assert scene.tick >= 120
    assert sightings > 0


def test_a_playgrounds_agent_knows_nothing_of_what_is_behind_it() -> None:
    def observed(x: int) -> Any:
        agents = [("me", 10, 0), ("other", x, 1)]
        events = [{"type": "spawn", "name": name, "at": [at, 2], "team": team} for name, at, team in agents]
        scene = sandpit.Scene(
            {"scene": "playground", "map": {"rows": ["." * 20] * 5}, "trees": {}, "events": events}
        )
        scene.step(120)
        return scene.observe("me")

    assert np.array_equal(observed(4), observed(6))
    assert not np.array_equal(observed(14), observed(16))


RACE = {
    "scene": "playground",
    "map": {"rows": ["." * 12] * 5},
    "trees": {},
    "events": [{"type": "spawn", "name": name, "at": [1, y]} for name, y in (("ann", 1), ("bob", 3))],
    "scripts": {
        "task": """sandpit.task{score = function(agent) return agent.x end,
                                done = function(agent) return agent.x > 8 end,
                                size = 1, observe = function(agent) return {agent.x / 12} end}"""
    },
}


def test_a_script_defines_the_reward_the_end_and_further_observations() -> None:
    env = sandpit.Env("Playground", RACE, agent="bob", period=6)
    env.reset(seed=1)
    total, terminated = 0.0, False
    while not terminated:
        observation, reward, terminated, truncated, _ = env.step(env.action_names.index("east"))
        total += reward
        assert not truncated
    x = env.episode().agents["x"][1]
    assert 8 < x < 8.2
    assert total == pytest.approx(x - 1)
    assert observation[-1] == pytest.approx(x / 12)


def test_a_playground_with_no_reward_says_so() -> None:
    with pytest.raises(sandpit.InputError, match=r"sandpit\.task"):
        sandpit.Env("Playground", {**RACE, "scripts": {}})


def test_a_teams_agent_leaves_when_it_is_done() -> None:
    team = sandpit.TeamEnv(RACE, period=6, ticks=600)
    observations, _ = team.reset(seed=1)
    assert list(observations) == team.agents == ["ann", "bob"]
    moves = {"ann": team.action_names.index("east"), "bob": 0}
    fates = {}
    while team.agents:
        _, _, terminated, truncated, _ = team.step({agent: moves[agent] for agent in team.agents})
        fates.update({agent: (terminated[agent], truncated[agent]) for agent in terminated})
    assert fates == {"ann": (True, False), "bob": (False, True)}


def test_misuse_is_an_exception() -> None:
    env = sandpit.Env("Tag")
    with pytest.raises(sandpit.InputError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    for action in (9, -1, 2**32, 0.5):
        with pytest.raises(sandpit.InputError, match="action"):
            env.step(action)
    with pytest.raises(sandpit.InputError, match="player"):
        sandpit.Env("Tag", agent="playr").reset()


@pytest.mark.parametrize(
    ("game", "name", "agent"),
    [
        ("Tag", "terrain", "player"),
        ("Hider", "hide-and-seek", "hider"),
        ("Seeker", "hide-and-seek", "seeker"),
        ("SpaceMonster", "space-monster", "monster"),
    ],
)
def test_a_network_in_a_scene_plays_as_it_does_in_its_environment(game: str, name: str, agent: str) -> None:
    env = sandpit.Env(game, period=5)
    observation, _ = env.reset(seed=4)
    random = np.random.default_rng(3)
    inner = random.normal(size=(16, len(observation))).astype(np.float32)
    outer = random.normal(size=(len(env.action_names), 16)).astype(np.float32)
    for _ in range(30):
        observation, _, terminated, _, _ = env.step(np.argmax(outer @ np.tanh(inner @ observation)))
        if terminated:
            break
    played = env.episode()

    layers: list[Any] = [(inner, np.zeros(16), "tanh"), (outer, np.zeros(len(outer)), "none")]
    scene = sandpit.Scene(name, seed=4, policies={agent: sandpit.make_network(layers, scene=name, period=5)})
    scene.step(played.tick)
    for axis in "xy":
        assert np.array_equal(scene.agents[axis], played.agents[axis])
