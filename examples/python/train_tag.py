"""Trains the player of tag with Stable-Baselines3's PPO, exports it, and compares it with the scripted bot.

tools/python.sh --extras examples/python/train_tag.py player.json
sandpit run terrain --policy player=player.json --ticks 3600
"""

import argparse
import csv
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import sandpit

PERIOD = 10  # Ticks for each decision.
WORLDS = 256
STEPS_AN_UPDATE = 64  # In each world.
UPDATES_A_POINT = 25  # Of the learning curve.
CURVE_SEEDS = range(500_001, 500_101)
TEST_SEEDS = range(1, 201)  # Training draws its seeds from above 2**32.
MINUTE = 3600


class NativeWorlds(VecEnv):  # type: ignore[misc]
    """sandpit's vector environment, in the shape that Stable-Baselines3 wants."""

    def __init__(self, seed: int) -> None:
        self.worlds = sandpit.VectorEnv("Tag", num_envs=WORLDS, period=PERIOD, autoreset_mode="SameStep")
        self.first_seed = 2**32 + seed * WORLDS
        super().__init__(WORLDS, self.worlds.single_observation_space, self.worlds.single_action_space)

    def reset(self) -> NDArray[np.float32]:
        return self.worlds.reset(seed=self.first_seed)[0]

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[Any, ...]:
        observations, rewards, terminated, truncated, info = self.worlds.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in range(WORLDS)]
        for world in np.flatnonzero(terminated | truncated):
            infos[world] = {
                "terminal_observation": info["final_obs"][world],
                "TimeLimit.truncated": truncated[world],
            }
        return observations, rewards, terminated | truncated, infos

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.worlds, attr_name)] * WORLDS

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.worlds, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return [getattr(self.worlds, method_name)(*args, **kwargs)] * WORLDS

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * WORLDS

    def close(self) -> None:
        self.worlds.close()


def exported(model: PPO) -> dict[str, Any]:
    modules = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    return sandpit.network_from_torch(modules, scene="terrain", period=PERIOD)


def seconds_free(scene: sandpit.Scene, seeds: Sequence[int]) -> NDArray[np.float64]:
    """Of a minute, for each seed."""
    rows = sandpit.sweep(scene, seeds=len(seeds), first_seed=seeds[0], ticks=MINUTE, stop_when="caught")
    return rows["tick"] / 60


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", help="the network's file")
    parser.add_argument("--points", type=int, default=30, help="of the learning curve; each is 409,600 steps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--curve", default="curve.csv", help="the learning curve's file")
    options = parser.parse_args()

    torch.set_num_threads(1)  # The network is too small to share out.
    model = PPO(
        "MlpPolicy",
        NativeWorlds(options.seed),
        n_steps=STEPS_AN_UPDATE,
        batch_size=2048,
        n_epochs=4,
        learning_rate=1e-3,
        ent_coef=0.01,
        seed=options.seed,
    )
    started = time.monotonic()
    with open(options.curve, "w", newline="") as file:
        curve = csv.writer(file)
        curve.writerow(["steps", "training_seconds", "seconds_free"])
        for _ in range(options.points):
            model.learn(UPDATES_A_POINT * STEPS_AN_UPDATE * WORLDS, reset_num_timesteps=False)
            free = seconds_free(
                sandpit.Scene("terrain", policies={"player": exported(model)}), CURVE_SEEDS
            ).mean()
            curve.writerow([model.num_timesteps, round(time.monotonic() - started), round(free, 1)])
            print(f"{model.num_timesteps:>10,} steps: free for {free:.1f} s", flush=True)
    sandpit.save_network(exported(model), options.out)

    learned = seconds_free(sandpit.Scene("terrain", policies={"player": options.out}), TEST_SEEDS)
    scripted = seconds_free(sandpit.Scene("terrain"), TEST_SEEDS)
    gains = learned - scripted
    margin = 1.97 * gains.std(ddof=1) / np.sqrt(len(gains))  # Student's t, for 200 pairs.
    print(f"On unseen seeds it is free for {learned.mean():.1f} s, and the bot for {scripted.mean():.1f} s.")
    print(f"The difference is {gains.mean():.1f} s, with a 95% interval of ±{margin:.1f} s.")


if __name__ == "__main__":
    main()
