import io
import pickle
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import pandas
import pytest

import sandpit


def experiment() -> sandpit.Experiment:
    return sandpit.Experiment("terrain", {"bot_style": ["flee", "hide"]}, seeds=8, ticks=700)


def test_rows_are_the_programs_with_nan_for_never(tmp_path: Path, program: Callable[..., str]) -> None:
    experiment().save(tmp_path / "tag.json")
    printed = pandas.read_csv(io.StringIO(program("sweep", tmp_path / "tag.json")))
    rows = pandas.DataFrame(experiment().run())
    for column in ("run", "seed", "bot_style", "tick", "hash", "caught"):
        assert rows[column].tolist() == printed[column].tolist()
    assert 0 < rows["caught_tick"].isna().sum() < len(rows)
    assert rows["caught_tick"].equals(printed["caught_tick"])


def test_a_scene_that_was_edited_in_play_gives_the_programs_rows(
    tmp_path: Path, program: Callable[..., str]
) -> None:
    scene = sandpit.Scene(Path(__file__).parents[2] / "tests/fixtures/scene-v2-edited-in-play.json")
    scene.apply({"type": "set", "name": "memory_span", "value": 7})
    scene.apply({"type": "set", "name": "footstep_range", "value": 9})
    scene.save(tmp_path / "saved.json")
    options = ("--vary", "memory_span=1,2", "--seeds", 2, "--ticks", 60, "--save", tmp_path / "programs.json")
    printed = pandas.read_csv(io.StringIO(program("sweep", tmp_path / "saved.json", *options)))
    own = sandpit.Experiment(scene, {"memory_span": [1, 2]}, seeds=2, ticks=60)
    own.save(tmp_path / "own.json")
    assert (tmp_path / "own.json").read_text() == (tmp_path / "programs.json").read_text()
    with pytest.warns(UserWarning, match="cut off"):
        assert own.run()["hash"].tolist() == printed["hash"].tolist()
    run = own.scene(1)
    run.step(60)
    assert (run.params["memory_span"], run.params["footstep_range"]) == (1, 9)
    assert np.isnan(run.metrics["lead"])


def test_a_tree_that_nothing_uses_is_refused() -> None:
    with pytest.raises(sandpit.InputError, match='did you mean "Guard"'):
        sandpit.Experiment(sandpit.Scene("playground", preset="stealth"), {"tree:guard": ["Guard"]}, ticks=5)


def test_a_summary_has_pandas_means() -> None:
    means = pandas.DataFrame(experiment().run()).groupby("bot_style")["caught_tick"].mean()
    assert experiment().summary()["caught_tick_mean"] == pytest.approx(means.to_numpy())


def test_pickled_shards_add_up_to_the_whole() -> None:
    sent = pickle.loads(pickle.dumps(experiment()))
    parts = pandas.concat(pandas.DataFrame(sent.run((part, 3))) for part in (1, 2, 3))
    assert parts.sort_values("run", ignore_index=True).equals(pandas.DataFrame(experiment().run()))


def test_a_row_opens_as_its_run() -> None:
    rows = experiment().run()
    scene = experiment().scene(11)
    scene.step(rows["tick"][10])
    assert scene.hash == rows["hash"][10]


def test_presets_vary_like_parameters() -> None:
    rows = sandpit.sweep("terrain", {"preset": ["tag", "streets"]}, ticks=30)
    for preset, printed in zip(rows["preset"], rows["hash"], strict=True):
        scene = sandpit.Scene("terrain", preset=str(preset))
        scene.step(30)
        assert scene.hash == printed
    assert len(np.unique(rows["hash"])) == 2


@pytest.mark.parametrize(
    "kind", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=get_context("spawn"))]
)
def test_an_executor_gives_the_same_rows(kind: Callable[..., Executor]) -> None:
    options: dict[str, Any] = {"vary": {"map": ["village", "streets"]}, "seeds": 3, "ticks": 60}
    with kind(2) as executor:
        rows = sandpit.sweep("terrain", executor=executor, **options)
    np.testing.assert_equal(rows, sandpit.sweep("terrain", **options))
