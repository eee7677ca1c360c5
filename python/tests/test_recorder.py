import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import sandpit


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_what_is_recorded_opens_as_a_scene_before_it_is_closed(tmp_path: Path, name: str) -> None:
    path = tmp_path / name
    with sandpit.Recorder(path, ["....", ".#.."], cell_size=32, y="up") as recorder:
        recorder.tree("Guard", {"type": "Sequence", "children": [{"type": "Look"}]})
        for frame in range(5):
            place = np.array([frame, 2.5], np.float32)
            recorder.agent(np.int64(7), place, name='the "guard"', tree="Guard", status={"Look": "running"})
            place[0] = -1
            recorder.shape("line", at=(0, 0), to=(1, 1))
            recorder.metric("alive", np.float64(frame * 2))
            recorder.cell(0, 0, "#")
            recorder.log("é")
            recorder.frame(frame / 10)
        scene = sandpit.Scene(path)
        scene.step(3)
        assert (scene.agents["id"][0], scene.agents["x"][0], scene.agents["y"][0]) == (7, 3, 2.5)
        assert scene.agents["name"][0] == 'the "guard"'
        assert scene.metrics["alive"] == 6
        with pytest.raises(sandpit.InputError, match="ends at frame 4"):
            scene.step(2)


def test_threads_lose_nothing_and_every_line_is_json(tmp_path: Path) -> None:
    path = tmp_path / "game.jsonl"
    with sandpit.Recorder(path) as recorder:

        def record(number: int) -> None:
            recorder.agent(number, (float("nan"), 0), keys={"folder": tmp_path})
            if number % 7 == 0:
                recorder.frame(number)

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(record, range(500)))
        recorder.frame(500)
    frames = [json.loads(line, parse_constant=pytest.fail) for line in path.read_text().splitlines()[1:]]
    assert sorted(agent["id"] for frame in frames for agent in frame.get("agents", [])) == list(range(500))


def test_a_bad_line_is_a_warning(tmp_path: Path, caplog: pytest.LogCaptureFixture) -> None:
    path = tmp_path / "game.jsonl"
    path.write_text('{"format": "sandpit.recording", "version": 1}\n{}\noops\n{}\n')
    sandpit.Scene(path).step()
    assert "line 3" in caplog.text
