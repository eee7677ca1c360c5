"""Tunes how tag's enemy searches, with Optuna, and tests the result on seeds that it has not seen.

tools/python.sh --extras examples/python/tune_with_optuna.py
"""

from typing import Any

import optuna

import sandpit

TUNING_SEEDS = {"first_seed": 1, "seeds": 60}
TEST_SEEDS = {"first_seed": 1001, "seeds": 200}


def seconds_to_catch(params: dict[str, Any], seeds: dict[str, Any]) -> Any:
    """For each seed. A player who is still free after a minute counts as a minute."""
    scene = sandpit.Scene("terrain", map="streets", params=params)
    return sandpit.sweep(scene, ticks=3600, stop_when="caught", **seeds)["tick"] / 60


def objective(trial: optuna.Trial) -> float:
    trial.suggest_float("heading_bias", 0, 1)
    trial.suggest_float("belief_time", 1, 60, log=True)
    return float(seconds_to_catch(trial.params, TUNING_SEEDS).mean())


def main() -> None:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="minimize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=40)
    print(f"Best: {study.best_params}, with {study.best_value:.1f} s on the seeds that it was tuned on.")
    tuned = seconds_to_catch(study.best_params, TEST_SEEDS)
    usual = seconds_to_catch({}, TEST_SEEDS)
    print(f"On unseen seeds: {tuned.mean():.1f} s, and {usual.mean():.1f} s with the defaults.")
    gain = usual - tuned
    margin = 1.96 * gain.std(ddof=1) / len(gain) ** 0.5
    print(f"Seed by seed, it is {gain.mean():.1f} s sooner, give or take {margin:.1f} s (95%).")


if __name__ == "__main__":
    main()
