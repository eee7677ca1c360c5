import copy
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest

import sandpit

LATE = {
    "scene": "playground",
    "map": {"rows": ["." * 12] * 5},
    "trees": {},
    "events": [{"type": "spawn", "name": "ann", "at": [1, 1]}],
    "scripts": {
        "task": """
        sandpit.on_start(function(world) world.memory.bonus = 0.5 end)
        sandpit.on_tick(function(world)
          if world.tick == 30 then world.spawn{name = "bob", at = {1, 3}} end
          if world.agent("ann").x > 3 and not world.has("cat") then
            world.spawn{name = "cat", at = {9, 3}}
          end
        end)
        local function jump(agent) agent:put(agent.x + 2, agent.y) end
        sandpit.task{score = function(agent) return agent.x end, size = 1,
                     observe = function(_, world) return {world.memory.bonus} end,
                     actions = {{name = "jump", run = jump}}}"""
    },
}


def random_network(env: Any, seed: int, **options: Any) -> dict[str, Any]:
    size = env.observation_space(env.possible_agents[0]).shape[0]
    weights = np.random.default_rng(seed).normal(size=(len(env.action_names), size))
    return sandpit.make_network(
        [(weights, np.zeros(len(weights)), "none")], scene="playground", period=6, **options
    )


every_team = pytest.mark.parametrize(
    ("scene", "options"),
    [
        ("hide-and-seek", {"preset": "teams"}),
        ("playground", {"preset": "squad", "continuous": True}),
        (LATE, {}),
    ],
)


@every_team
def test_a_team_keeps_the_rules_of_the_parallel_api(scene: Any, options: dict[str, Any]) -> None:
    env = sandpit.TeamEnv(scene, period=10, ticks=300, **options)
    observations, infos = env.reset(seed=1)
    assert list(observations) == list(infos) == env.agents
    finished: set[str] = set()
    while env.agents:
        assert env.state() in env.state_space
        assert env.state().any()
        before = set(env.agents)
        observations, *others = env.step({agent: env.action_space(agent).sample() for agent in before})
        assert all(one.keys() == observations.keys() for one in others)
        assert all(one in env.observation_space(agent) for agent, one in observations.items())
        assert before <= observations.keys() <= set(env.possible_agents) - finished
        finished |= {agent for agent in observations if others[1][agent] or others[2][agent]}
        assert set(env.agents) == observations.keys() - finished


def test_a_team_is_a_parallel_env_where_there_is_such_a_class(tmp_path: Path) -> None:
    (tmp_path / "pettingzoo.py").write_text("class ParallelEnv: ...")
    check = "import pettingzoo, sandpit; assert issubclass(sandpit.TeamEnv, pettingzoo.ParallelEnv)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=tmp_path)


def test_agents_that_are_spawned_later_join() -> None:
    env = sandpit.TeamEnv("playground", scene=LATE, period=6, ticks=240)
    observations, _ = env.reset(seed=1)
    assert observations["ann"][-1] == 0.5
    assert (env.agents, env.possible_agents) == (["ann"], ["ann", "bob"])
    totals: dict[str, float] = {}
    while env.agents:
        _, rewards, *_ = env.step(dict.fromkeys(env.agents, env.action_names.index("east")))
        totals = {agent: totals.get(agent, 0) + reward for agent, reward in rewards.items()}
    episode = env.episode()
    assert totals == pytest.approx(
        dict(zip(["ann", "bob", "cat"], episode.agents["x"] - [1, 1, 9], strict=True))
    )
    assert min(totals.values()) > 1
    env.reset()
    assert env.episode(previous=True).hash == episode.hash


def test_a_vector_of_teams_gives_what_single_teams_do() -> None:
    options: dict[str, Any] = {"preset": "squad", "team": 0, "period": 20, "ticks": 1200}
    vector = sandpit.TeamVectorEnv("playground", num_envs=2, **options)
    single = sandpit.TeamEnv("playground", **options)
    vector.reset(seed=4)
    single.reset(seed=5)
    vector.action_space.seed(1)
    while single.agents:
        actions = vector.action_space.sample()
        *arrays, info = vector.step(actions)
        *theirs, _ = single.step({agent: actions[1, vector.agents.index(agent)] for agent in single.agents})
        for array, by_agent in zip(arrays, theirs, strict=True):
            for agent, value in by_agent.items():
                assert np.array_equal(array[1, vector.agents.index(agent)], value)
        assert info["ended"][1] == (not single.agents)
        assert arrays[0] in vector.observation_space


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("kind", ["Env", "VectorEnv", "TeamEnv", "TeamVectorEnv"])
def test_a_copy_goes_on_alike_and_apart(kind: str, duplicate: Any) -> None:
    options: dict[str, Any] = {
        "period": 6,
        "ticks": 90,
        "generate": "scatter:12x6",
        "continuous": "Team" in kind,
    }
    if "Vector" in kind:
        options["num_envs"] = 2
    snapped = {**LATE, "events": [{"type": "spawn", "name": "ann", "at": [1, 1], "snap": True}]}
    env = getattr(sandpit, kind)("playground" if "Team" in kind else "Playground", snapped, **options)
    duplicate(env)
    env.reset(seed=3)

    def play(one: Any, steps: int) -> list[Any]:
        space = one.action_space("ann") if kind == "TeamEnv" else one.action_space
        space.seed(steps)
        return [
            one.step(
                {agent: space.sample() for agent in one.agents} if kind == "TeamEnv" else space.sample()
            )[:4]
            for _ in range(steps)
        ]

    play(env, 20 if "Vector" in kind else 7)
    other = duplicate(env)
    np.testing.assert_equal(play(other, 6), play(env, 6))
    np.testing.assert_equal(other.reset()[0], env.reset()[0])


def test_continuous_steering_and_a_tasks_own_action_replay(tmp_path: Path, report: Any) -> None:
    env = sandpit.Env("Playground", LATE, continuous=True, period=30)
    env.reset(seed=1)
    assert env.action_names == ["x", "y", "sneak", "use", "attack", "jump"]
    env.step([0.5, 0.25, 0, 0, 0, 1])
    agents = env.episode().agents
    assert (agents["vx"][0], agents["vy"][0]) == pytest.approx((1.5, 0.75), abs=1e-5)
    assert agents["x"][0] > 3.5
    env.episode().save(tmp_path / "episode.json")
    assert report("run", tmp_path / "episode.json", "--replay", "--ticks", 0)["hash"] == env.episode().hash


def test_the_grid_shows_walls_and_mates() -> None:
    events = [{"type": "spawn", "name": name, "at": at} for name, at in (("ann", [0, 1]), ("dan", [1, 2]))]
    observation, _ = sandpit.Env("Playground", {**LATE, "events": events}, grid=1).reset(seed=1)
    walls, mates, enemies, items = observation[-36:].reshape(4, 3, 3)
    assert walls.tolist() == [[1, 0, 0]] * 3
    assert np.argwhere(mates).tolist() == [[2, 2]]
    assert not enemies.any()
    assert not items.any()


def test_each_episode_gets_a_map_of_its_own() -> None:
    env = sandpit.Env("Tag", generate="rooms:32x24")
    maps = []
    for seed in (1, 2, 1):
        env.reset(seed=seed)
        maps.append(env.episode().map.walls)
    assert maps[0].shape == (24, 32)
    assert np.array_equal(maps[0], maps[2])
    assert not np.array_equal(maps[0], maps[1])


def test_frozen_opponents_are_drawn_for_each_episode() -> None:
    env = sandpit.TeamEnv("playground", preset="squad", team=0, period=60)
    pool = [{"captain": random_network(env, seed)} for seed in (1, 2)]

    def hash_against(opponents: Any, seed: int) -> str:
        env.set_opponents(opponents)
        env.reset(seed=seed)
        env.step(dict.fromkeys(env.agents, 0))
        return env.episode().hash

    drawn = [[hash_against(one, seed) for one in pool].index(hash_against(pool, seed)) for seed in range(8)]
    assert set(drawn) == {0, 1}
    for name in ("alpha", "captian"):
        with pytest.raises(sandpit.InputError, match=name):
            env.set_opponents({name: pool[0]["captain"]})


def test_a_learner_in_capture_the_flag_can_tag() -> None:
    raider = {"type": "move", "name": "Orange 1", "at": [9, 3]}
    env = sandpit.Env(
        "Playground",
        preset="capture-the-flag",
        agent="Blue 4",
        events=[raider],
        trees={"Raider": {"root": {"type": "Idle"}}},
        period=10,
    )
    env.reset(seed=1)
    for _ in range(5):
        env.step(env.action_names.index("tag"))
    assert env.episode().metrics["tags"] == 1


def test_step_limits_reset_options_and_large_seeds() -> None:
    vector = gymnasium.make_vec("sandpit/Tag-v0", 2, max_episode_steps=3)
    vector.reset(seed=2**64 - 1)
    assert [vector.step(np.zeros(2, int))[3].all() for _ in range(4)] == [False, False, True, False]
    env = sandpit.Env("Tag")
    env.reset(seed=2**63, options={"params": {"player_speed": 2}})
    assert env.episode().params["player_speed"] == 2
    assert env.episode().hash == sandpit.Scene("terrain", seed=2**63, params={"player_speed": 2}).hash
    env.reset()
    assert env.episode().params == sandpit.Scene("terrain").params
    with pytest.warns(UserWarning, match="parms"):
        env.reset(options={"parms": {}})


def test_an_exported_network_keeps_its_normalisation() -> None:
    env = gymnasium.wrappers.NormalizeObservation(sandpit.Env("Tag", period=5))
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(20):
        env.step(env.action_space.sample())
    env.update_running_mean = False
    observation, _ = env.reset(seed=4)
    weights = np.random.default_rng(3).normal(size=(9, len(observation))).astype(np.float32)
    for _ in range(20):
        observation, *_ = env.step(np.argmax(weights @ observation))
    played = env.unwrapped.episode()
    places = []
    for normalisation in (env, None):
        network = sandpit.make_network(
            [(weights, np.zeros(9), "none")], scene="terrain", period=5, normalisation=normalisation
        )
        scene = sandpit.Scene("terrain", seed=4, policies={"player": network})
        scene.step(played.tick)
        places.append(scene.agents["x"].tolist())
    assert places[0] == played.agents["x"].tolist() != places[1]
