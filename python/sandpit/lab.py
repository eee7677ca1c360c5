"""Sweeps, as columns that ``pandas.DataFrame`` takes."""

import csv
import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._json import File, to_json
from .scene import Columns, Scene

_MOST_JOBS = 256
"""That an executor is given. Each job reads the experiment anew."""


def _run_job(experiment: str, shard: int, shards: int) -> str:
    return _native.run_experiment(experiment, "job", shard, shards)


def _column_of(cells: tuple[str, ...]) -> NDArray[Any]:
    try:
        return np.array([float(cell) if cell else np.nan for cell in cells])
    except ValueError:
        return np.array(cells)


def _columns_of(text: str) -> Columns:
    return {
        name: _column_of(tuple(cells)) for name, *cells in zip(*csv.reader(io.StringIO(text)), strict=True)
    }


class Experiment:
    """Every combination of some values, with every seed. It holds all that it needs, so it can be pickled."""

    def __init__(
        self,
        scene: File | Scene,
        vary: Mapping[str, str | Iterable[Any]] | None = None,
        *,
        seeds: int = 1,
        first_seed: int = 1,
        ticks: int | None = None,
        stop_when: str = "",
        generate: str | None = None,
        expect: Iterable[str | Mapping[str, Any]] = (),
    ) -> None:
        """
        :param scene: each run starts at its tick 0, and plays its events.
        :param vary: values for parameters, or names and files for ``preset``, ``map``, ``tree:NAME``,
            ``script:NAME`` and ``network:NAME``.
        :param ticks: the longest that a run may be. Without it, as the scene suggests.
        """
        start = scene if isinstance(scene, Scene) else Scene(scene)
        recipe = {
            "format": "sandpit.experiment",
            "version": 2,
            "scene": json.loads(start.__getstate__()),
            "vary": {
                name: each if isinstance(each, str) else list(each) for name, each in (vary or {}).items()
            },
            "seeds": seeds,
            "first_seed": first_seed,
            "ticks": ticks,
            "stop_when": stop_when,
            "generate": generate,
            "expect": [expect] if isinstance(expect, str) else list(expect),
        }
        self._text = _native.checked_experiment(
            to_json({key: it for key, it in recipe.items() if it is not None})
        )

    @classmethod
    def load(cls, file_or_name: File) -> "Experiment":
        experiment = cls.__new__(cls)
        experiment._text = _native.loaded_experiment(os.fspath(file_or_name))
        return experiment

    def save(self, path: File) -> None:
        """For ``sandpit sweep``, ``sandpit check`` and the editor."""
        _native.write_file(os.fspath(path), self._text)

    def run(self, shard: tuple[int, int] = (1, 1), *, executor: Executor | None = None) -> Columns:
        """A row for each run, on all cores. A metric with no value is NaN, so that means leave it out.

        :param shard: ``(i, n)`` does every n-th run, from the i-th, as ``--shard`` does.
        :param executor: does the runs in place of this machine's cores, and gives the same rows.
        """
        texts = (
            [_native.run_experiment(self._text, "rows", *shard)]
            if executor is None
            else self._spread(shard, executor)
        )
        answers = [json.loads(text) for text in texts]
        cells = {
            name: [cell for one in answers for cell in one["columns"][name]] for name in answers[0]["columns"]
        }
        order = np.argsort(cells["run"])
        return {
            name: np.array(each, dtype=float if name in answers[0]["metrics"] else None)[order]
            for name, each in cells.items()
        }

    def _spread(self, shard: tuple[int, int], executor: Executor) -> list[str]:
        place, shards = shard
        if not 1 <= place <= shards:
            raise _native.InputError("shard: expected (i, n), with i from 1 to n")
        jobs = min(-(-_native.run_count(self._text) // shards), _MOST_JOBS)
        futures = [
            executor.submit(_run_job, self._text, place + job * shards, jobs * shards) for job in range(jobs)
        ]
        try:
            results = [future.result() for future in futures]
        finally:
            for future in futures:
                future.cancel()
        rows = [json.loads(text)["columns"]["error"] for text in results]
        errors = [error for part in rows for error in part if error]
        if errors:
            warnings.warn(
                f"{len(errors)} runs failed; the column error says why. One: {errors[0]}", stacklevel=3
            )
        return results

    def summary(self) -> Columns:
        """Runs it, and gives each setting's means, 95% intervals and n."""
        return _columns_of(_native.run_experiment(self._text, "summary", 1, 1))

    def compare(self) -> Columns:
        """Runs it, and gives each setting's difference from the first, seed by seed, with 95% intervals."""
        return _columns_of(_native.run_experiment(self._text, "comparison", 1, 1))

    def scene(self, run: int) -> Scene:
        """The run of that number, at tick 0."""
        return Scene._of(_native.draft_of_run(self._text, run))


def sweep(
    scene: File | Scene,
    vary: Mapping[str, str | Iterable[Any]] | None = None,
    *,
    executor: Executor | None = None,
    **options: Any,
) -> Columns:
    """``Experiment(scene, vary, **options).run(executor=executor)``."""
    return Experiment(scene, vary, **options).run(executor=executor)
