import copy
import csv
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import sandpit

Report = Callable[..., Any]
every_scene = pytest.mark.parametrize("name", sandpit.scene_names())


@every_scene
def test_a_scene_has_the_programs_hash_and_metrics(name: str, report: Report) -> None:
    scene = sandpit.Scene(name, seed=3)
    scene.step(90)
    printed = report("run", name, "--seed", 3, "--ticks", 90)
    metrics = {metric: None if np.isnan(value) else value for metric, value in scene.metrics.items()}
    assert (scene.tick, scene.hash, metrics) == (90, printed["hash"], printed["metrics"])


def test_arguments_and_events_act_as_the_programs_options(report: Report) -> None:
    scene = sandpit.Scene("swarm", seed=3, preset="flock", params={"agents": 500})
    scene.step(60)
    scene.seek(30)
    scene.apply({"type": "set", "name": "alignment", "value": 0})
    scene.step(15)
    event = '{"tick": 30, "type": "set", "name": "alignment", "value": 0}'
    options = "--seed", 3, "--preset", "flock", "--set", "agents=500", "--event", event
    assert scene.hash == report("run", "swarm", *options, "--ticks", 45)["hash"]
    assert scene.params["alignment"] == 0


@every_scene
def test_forks_pickles_and_saves_go_on_alike(name: str, tmp_path: Path, report: Report) -> None:
    scene = sandpit.Scene(name)
    scene.step(20)
    earlier = scene.hash
    scene.step(20)
    scene.save(tmp_path / "é.json")
    twins = [scene.fork(), copy.deepcopy(scene), pickle.loads(pickle.dumps(scene))]
    twins.append(sandpit.Scene(tmp_path / "é.json"))
    scene.step(30)
    assert report("run", tmp_path / "é.json", "--ticks", 30)["hash"] == scene.hash
    for twin in twins:
        assert twin.tick == 40
        twin.step(30)
        assert twin.hash == scene.hash
        twin.seek(20)
        assert twin.hash == earlier


def test_agents_are_the_traces_rows(tmp_path: Path, report: Report) -> None:
    scene = sandpit.Scene("playground")
    scene.step(50)
    report("run", "playground", "--ticks", 50, "--trace", tmp_path / "trace.csv")
    with open(tmp_path / "trace.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["tick"] == "50"]
    agents = scene.agents
    assert len(rows) > 2
    for column in ("name", "state"):
        assert agents[column].tolist() == [row[column] for row in rows]
    for column in ("id", "team", "x", "y", "vx", "vy"):
        assert agents[column] == pytest.approx([float(row[column]) for row in rows], abs=1e-3)


def test_a_layer_is_the_algorithms_own() -> None:
    walls = np.random.default_rng(1).random((12, 20)) < 0.2
    scene = sandpit.Scene("terrain", map=walls, params={"tag": False})
    assert np.array_equal(scene.map.walls, walls)
    assert np.array_equal(scene.layer("openness")[~walls], sandpit.Terrain(walls).openness()[~walls])


def test_a_picture_shows_the_walls_where_they_are() -> None:
    walls = np.zeros((10, 20), dtype=bool)
    walls[:5, :10] = True
    picture = sandpit.Scene("astar", map=walls).picture((200, 100), layers=[])
    pixels = np.asarray(picture)
    assert pixels.shape == (100, 200, 3)
    assert picture._repr_png_().startswith(b"\x89PNG")
    wall, *ground = (tuple(pixels[y, x]) for y in (27, 73) for x in (55, 145))
    assert len(set(ground)) == 1
    assert wall not in ground


@every_scene
def test_looking_changes_nothing(name: str) -> None:
    scene = sandpit.Scene(name)
    unwatched = scene.fork()
    scene.picture((64, 48), layers=scene.info["layers"])
    scene.step(10)
    unwatched.step(10)
    assert scene.hash == unwatched.hash


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: sandpit.Scene("swarn"), "swarm"),
        (lambda: sandpit.Scene("swarm", params={"alignmnt": 1}), "alignment"),
        (lambda: sandpit.Scene("swarm", params={"agents": -1}), "agents"),
        (lambda: sandpit.Scene("swarm").seek(-1), "-1"),
        (lambda: sandpit.Scene("swarm").apply({"type": "sett"}), "set"),
        (lambda: sandpit.Scene("terrain").layer("opennes"), "openness"),
        (lambda: sandpit.Scene("astar", map=np.full((3, 3), 255)), "walls"),
        (lambda: sandpit.Scene("missing.json"), "missing.json"),
    ],
)
def test_bad_input_is_an_exception_that_says_why(action: Callable[[], object], words: str) -> None:
    with pytest.raises(sandpit.InputError, match=words):
        action()


def test_a_scripts_error_names_its_line_and_the_scene_survives() -> None:
    script = "sandpit.on_tick(function(world)\n if world.tick == 5 then error('boom') end\nend)"
    scene = sandpit.Scene("playground", preset="empty", scripts={"mine": script})
    with pytest.raises(sandpit.ScriptError, match=r"mine.*2.*boom"):
        scene.step(10)
    scene.seek(4)
    assert scene.metrics["agents"] == 0


def test_other_threads_run_while_it_steps_and_ctrl_c_stops_it() -> None:
    scene = sandpit.Scene("swarm", params={"agents": 300})
    # The timer's thread can raise the signal only if step has let go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            scene.step(5_000_000)
    finally:
        sys.setswitchinterval(interval)
        signal.signal(signal.SIGINT, handler)
    assert 0 < scene.tick < 5_000_000
    again = sandpit.Scene("swarm", params={"agents": 300})
    again.step(scene.tick + 1)
    scene.step()
    assert scene.hash == again.hash
