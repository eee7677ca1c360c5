"""Files that are picked or dropped. tests/app/group_opener_test.cpp has more kinds that go together."""

import json
from pathlib import Path

from page import Page
from steps import Browser, choose, drop, pick, saved, started_in, stored, write

LEVEL = """<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../tilesets/a.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer></map>"""
TILESET = """<tileset name="a" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<tile id="{wall}"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"""


def recording(last_x: int) -> str:
    frames = [{"agents": [{"id": 1, "at": [x, 0]}]} for x in (0, 1, last_x)]
    return "".join(
        json.dumps(line) + "\n" for line in [{"format": "sandpit.recording", "version": 1}, *frames]
    )


def exported_rows(page: Page, name: str) -> list[str]:
    choose(page, "Export map…")
    page.type(name)
    page.key("Enter")
    return json.loads(page.downloaded(f"{name}.json").read_text())["rows"]


def test_two_recordings_of_one_name_stay_two(browser: Browser, tmp_path: Path) -> None:
    page = started_in(browser, "Pathfinding")
    drop(page, write(tmp_path / "monday/game.jsonl", recording(2)))
    other = write(tmp_path / "tuesday/game.jsonl", recording(5))
    page.click("tab:what-if")
    pick(page, lambda: page.click("button:Compare with…"), other)
    page.click("button:First difference")
    page.wait_until(lambda: "tick 2" in page.state["message"])
    assert "differ" in page.state["message"]

    # The marks name their recording as it lies on the user's disk.
    assert json.loads(saved(page, "marks").read_text())["recording"] == "game.jsonl"


def test_a_tileset_is_found_by_name_or_by_its_folder(browser: Browser, tmp_path: Path) -> None:
    level = write(tmp_path / "game/levels/town.tmx", LEVEL)
    tileset = write(tmp_path / "game/tilesets/a.tsx", TILESET.format(wall=1))
    page = started_in(browser, "Pathfinding")
    pick(page, lambda: choose(page, "Open…"), tileset, level)
    assert exported_rows(page, "picked") == [".#.", "..."]
    picked = page.state["path"]

    # A later pick of the same name changes nothing, and is dropped from the storage once nothing leads to it.
    page.drop(write(tmp_path / "game/attic/a.tsx", TILESET.format(wall=0)))
    page.wait_until(lambda: sum(path.endswith("/a.tsx") for path in stored(page)) == 2)
    page.reload()
    page.wait_until(lambda: page.state["path"] == picked and page.state["idle"])
    assert exported_rows(page, "reloaded") == [".#.", "..."]
    assert sum(path.endswith("/a.tsx") for path in stored(page)) == 1


def test_a_dropped_folder_opens_its_level(browser: Browser, tmp_path: Path) -> None:
    write(tmp_path / "game/levels/town.tmx", LEVEL)
    write(tmp_path / "game/tilesets/a.tsx", TILESET.format(wall=1))
    write(tmp_path / "game/attic/a.tsx", TILESET.format(wall=0))
    page = started_in(browser, "Pathfinding")
    page.drop(tmp_path / "game")
    page.wait_until(lambda: page.state["path"].endswith("/game/levels/town.tmx") and page.state["idle"])
    assert exported_rows(page, "folder") == [".#.", "..."]


def test_files_that_come_together_all_count(browser: Browser, tmp_path: Path) -> None:
    room = write(tmp_path / "maps/room.map", "type octile\nheight 1\nwidth 4\nmap\n....\n")
    scenario = write(tmp_path / "runs/first.scen", "version 1\n0 room.map 4 1 0 0 3 0 3.00\n")
    page = started_in(browser, "Pathfinding")
    page.drop(scenario, room)
    page.wait_until(lambda: page.state["metric:cost"] == 3 and page.state["idle"])

    tree = '<root BTCPP_format="4" main_tree_to_execute="Main"><include path="../parts/door.xml"/>{}</root>'
    main = '<BehaviorTree ID="Main"><Sequence><Look/><SubTree ID="Door"/></Sequence></BehaviorTree>'
    door = '<root BTCPP_format="4"><BehaviorTree ID="Door"><Knock/></BehaviorTree></root>'
    models = '<root BTCPP_format="4"><TreeNodesModel><Action ID="Whistle"/></TreeNodesModel></root>'
    files = [
        write(tmp_path / "models/all.xml", models),
        write(tmp_path / "parts/door.xml", door),
        write(tmp_path / "trees/main.xml", tree.format(main)),
    ]
    pick(page, lambda: choose(page, "Open…"), *files)
    assert (page.state["scene"], page.state["unsaved"]) == ("tree-lab", False)
    text = saved(page, "whole").read_text()
    assert "Knock" in text
    assert "Whistle" in text
