"""Trains a team for the playground's squad by self-play, and sets it against the scripted teams.

tools/python.sh --extras examples/python/train_squad.py squad.json

One policy drives every agent. It plays both sides against frozen copies of its earlier selves, and never
meets a scripted team until it is tested.
"""

import argparse
import csv
import math
import time
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import sandpit

SQUAD, CHARGERS = 0, 5  # The teams.
PERIOD = 8  # Ticks for each decision.
TICKS = 1500  # Of an episode in training.
WORLDS_A_SIDE = 12
STEPS_AN_UPDATE = 64  # For each agent.
UPDATES_A_ROUND = 16
POOL = 6  # The latest copies, of which each episode draws one.
CURVE_SEEDS = range(500_001, 500_041)
TEST_SEEDS = range(1, 201)  # Training draws its seeds from above 2**32.

# From their camps, two teams that walk at random hardly ever meet, so half of the games begin close together.
# And where a wound costs as much as a hit earns, both learn to hide.
PRACTICE = """
sandpit.on_start(function(world)
  if math.random() < 0.5 then return end
  local middle = world.random_floor()
  for _, agent in ipairs(world.agents()) do
    local side = agent.facing.x > 0 and -1 or 1
    agent:put(middle.x + side * math.random(4, 9), middle.y + math.random(-4, 4))
  end
end)

local function earn(agent, points) agent.memory.score = (agent.memory.score or 0) + points end

sandpit.on_event(function(world, event)
  if event.type ~= "attack" then return end
  earn(event.by, 0.1)
  earn(event.to, -0.07)
  for _, mate in ipairs(event.to.health == 0 and world.agents(event.by.team) or {}) do earn(mate, 0.5) end
end)

-- It also gains by coming within range of an enemy, and loses by straying from its mates.
sandpit.on_tick(function(world)
  if world.tick % 8 ~= 1 then return end
  for _, agent in ipairs(world.agents()) do
    local enemy, mate
    for _, other in ipairs(agent:neighbours(64)) do
      if other.team == agent.team then mate = mate or other else enemy = enemy or other end
    end
    if enemy then agent.memory.gap = math.max(agent:distance(enemy) - 10, 0) end
    if mate then earn(agent, -0.002 * math.max(agent:distance(mate) - 2, 0)) end
  end
end)

sandpit.task{score = function(agent) return (agent.memory.score or 0) - 0.03 * (agent.memory.gap or 0) end}
"""


def members_of(team: int) -> list[str]:
    agents = sandpit.Scene("playground", preset="squad").agents
    return [str(name) for name in agents["name"][agents["team"] == team]]


class BothSides(VecEnv):  # type: ignore[misc]
    """Each agent of two team environments as one environment of Stable-Baselines3's.

    An agent that has died observes nothing and gets no reward, until its world begins anew.
    """

    def __init__(self, seed: int) -> None:
        self.sides = {
            team: sandpit.TeamVectorEnv(
                "playground",
                preset="squad",
                scripts={"practice": PRACTICE},
                team=team,
                num_envs=WORLDS_A_SIDE,
                period=PERIOD,
                ticks=TICKS,
                autoreset_mode="SameStep",
            )
            for team in (SQUAD, CHARGERS)
        }
        self.first_seed = 2**32 + seed * WORLDS_A_SIDE
        one = self.sides[SQUAD]
        super().__init__(
            2 * WORLDS_A_SIDE * len(one.agents), one.agent_observation_space, one.agent_action_space
        )

    def set_opponents(self, networks: Sequence[dict[str, Any]]) -> None:
        for team, other in ((SQUAD, CHARGERS), (CHARGERS, SQUAD)):
            self.sides[team].set_opponents([dict.fromkeys(self.sides[other].agents, one) for one in networks])

    def reset(self) -> NDArray[np.float32]:
        observations = [side.reset(seed=self.first_seed)[0] for side in self.sides.values()]
        return np.concatenate(observations).reshape(self.num_envs, -1)

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions.reshape(2, WORLDS_A_SIDE, -1)

    def step_wait(self) -> tuple[Any, ...]:
        steps = [side.step(actions) for side, actions in zip(self.sides.values(), self.actions, strict=True)]
        observations = np.concatenate([step[0] for step in steps])
        rewards = np.concatenate([step[1] for step in steps])
        ended = np.concatenate([step[4]["ended"] for step in steps]).repeat(rewards.shape[1])
        return observations.reshape(self.num_envs, -1), rewards.ravel(), ended, [{} for _ in ended]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.sides[SQUAD], attr_name)] * int(self.num_envs)

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        for side in self.sides.values():
            setattr(side, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return [getattr(side, method_name)(*args, **kwargs) for side in self.sides.values()]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * int(self.num_envs)

    def close(self) -> None:
        self.env_method("close")


def exported(model: PPO) -> dict[str, Any]:
    modules = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    return sandpit.network_from_torch(modules, scene="playground", period=PERIOD, samples=True)


def wins_of(network: dict[str, Any], team: int, seeds: Sequence[int]) -> int:
    """Against the other team's tree. A game that runs out of time is not won."""
    scene = sandpit.Scene("playground", preset="squad", policies=dict.fromkeys(members_of(team), network))
    rows = sandpit.sweep(scene, seeds=len(seeds), first_seed=seeds[0], ticks=5400)
    own, other = (
        (rows["soldiers"], rows["chargers"]) if team == SQUAD else (rows["chargers"], rows["soldiers"])
    )
    return int(np.sum((own > 0) & (other == 0)))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    z = 1.96
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return centre - half, centre + half


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", help="the network's file")
    parser.add_argument(
        "--rounds", type=int, default=60, help="each is 98,304 steps, and then a new frozen copy"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--curve", default="curve.csv", help="the learning curve's file")
    options = parser.parse_args()

    warnings.filterwarnings("ignore", message=".*cut off.*")  # Some games of the curve run out of time.
    torch.set_num_threads(1)  # The network is too small to share out.
    worlds = BothSides(options.seed)
    model = PPO(
        "MlpPolicy",
        worlds,
        n_steps=STEPS_AN_UPDATE,
        batch_size=1024,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=0.98,
        ent_coef=0.003,
        seed=options.seed,
    )
    pool: list[dict[str, Any]] = []
    started = time.monotonic()
    with open(options.curve, "w", newline="") as file:
        curve = csv.writer(file)
        curve.writerow(["steps", "seconds", "against_chargers", "against_soldiers"])
        for done in range(1, options.rounds + 1):
            pool = [*pool, exported(model)][-POOL:]
            worlds.set_opponents(pool)
            model.learn(UPDATES_A_ROUND * STEPS_AN_UPDATE * worlds.num_envs, reset_num_timesteps=False)
            if done % 5 == 0:
                shares = [
                    wins_of(exported(model), team, CURVE_SEEDS) / len(CURVE_SEEDS)
                    for team in (SQUAD, CHARGERS)
                ]
                curve.writerow([model.num_timesteps, round(time.monotonic() - started), *shares])
                print(
                    f"{model.num_timesteps:>10,} steps: it wins {shares[0]:.0%} and {shares[1]:.0%}",
                    flush=True,
                )
    sandpit.save_network(exported(model), options.out)

    for team, opponent in ((SQUAD, "chargers"), (CHARGERS, "soldiers")):
        wins = wins_of(exported(model), team, TEST_SEEDS)
        low, high = wilson_interval(wins, len(TEST_SEEDS))
        print(f"It beats the {opponent} in {wins} of {len(TEST_SEEDS)} games ({low:.0%} to {high:.0%}).")


if __name__ == "__main__":
    main()
