"""The vector environment beside the bare C++ tick, and beside Gymnasium's SyncVectorEnv over the same worlds.

tools/python.sh python/bench/vector_env.py
"""

import argparse
import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import sandpit

# Worlds and steps. Each game runs for about a second, which for tag is several whole episodes.
WORKLOADS = {
    "Tag": (128, 3000),
    "Hider": (16, 1500),
    "Seeker": (16, 600),
    "SpaceMonster": (16, 600),
    "Playground": (16, 1500),
}
TICKS_AN_ACTION_IS_HELD = 10  # As a player would: a new direction in each tick goes nowhere.
TRIALS = 5


def random_actions(game: str, worlds: int, steps: int) -> NDArray[np.int64]:
    choices = len(sandpit.Env(game).action_names)
    held = np.random.default_rng(1).integers(choices, size=(steps // TICKS_AN_ACTION_IS_HELD, worlds))
    return held.repeat(TICKS_AN_ACTION_IS_HELD, axis=0).astype(np.int64)


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def step_through(env: Any, actions: NDArray[np.int64]) -> None:
    for row in actions:
        env.step(row)


def rates(game: str, worlds: int, steps: int, trials: int) -> list[float]:
    """Steps a second: bare, native and synchronous. All play the same episodes, and reset within the step."""
    actions = random_actions(game, worlds, steps)
    by_world = np.ascontiguousarray(actions.T, dtype=np.int32)
    native = sandpit.VectorEnv(game, num_envs=worlds, autoreset_mode="SameStep")
    sync = gymnasium.vector.SyncVectorEnv(
        [partial(sandpit.Env, game)] * worlds, copy=False, autoreset_mode="SameStep"
    )
    contenders: list[tuple[Any, Callable[[], object]]] = [
        (native, partial(native._worlds.native.bare_ticks, by_world)),
        (native, partial(step_through, native, actions)),
        (sync, partial(step_through, sync, actions)),
    ]
    best = [0.0] * len(contenders)
    for _ in range(trials):
        for place, (env, work) in enumerate(contenders):
            env.reset(seed=1)
            best[place] = max(best[place], actions.size / seconds_of(work))
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(WORKLOADS))
    parser.add_argument("--quick", action="store_true", help="only show that it runs")
    options = parser.parse_args()
    print("| Game | Worlds | Cores | Bare C++ | VectorEnv | Share | SyncVectorEnv | Ratio |")
    print("|---|---|---|---|---|---|---|---|")
    for game in options.games:
        worlds, steps = (2, 20) if options.quick else WORKLOADS[game]
        for cores in sorted({1, os.cpu_count() or 1}):
            sandpit.set_threads(cores)
            bare, native, sync = rates(game, worlds, steps, 1 if options.quick else TRIALS)
            cells = f"{bare:,.0f} | {native:,.0f} | {native / bare:.0%} | {sync:,.0f} | {native / sync:.1f}"
            print(f"| {game} | {worlds} | {cores} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
