"""What the browser keeps, and what the page says when it cannot."""

import json
from pathlib import Path

from page import Page
from steps import Browser, autosaves, native, notice, paint, saved, started_in, stored, wait_until_kept

RELEASE_2 = Path(__file__).with_name("release2-storage.json")


def downloaded_hash(page: Page, button: str) -> str:
    page.driver.find_element("id", button).click()
    path = page.downloaded("astar.json")
    state_hash = native("run", path, "--ticks", 0)["hash"]
    path.unlink()
    return state_hash


def save_again(page: Page, name: str) -> None:
    (page.downloads / name).unlink(missing_ok=True)
    page.key("s", control=True)
    assert page.state["dialog"] == ""
    assert native("run", page.downloaded(name), "--ticks", 0)["hash"] == page.state["hash"]


def test_a_reload_keeps_the_files_times_so_a_save_asks_nothing(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    paint(page)
    saved(page, "mine")
    paint(page, (56, 140))
    unsaved = page.state["hash"]
    page.reload()
    page.wait_until(lambda: page.state["hash"] == unsaved and page.state["idle"])
    save_again(page, "mine.json")


def test_full_storage_is_told_of_and_the_work_can_be_downloaded(browser: Browser) -> None:
    page = browser()
    with page.full_storage():
        page.open()
        page.click("card:Pathfinding")
        paint(page)
        page.wait_until(lambda: "storage is full, so your latest work is not kept" in notice(page))
        paint(page, (56, 140))
        assert downloaded_hash(page, "download") == page.state["hash"]

    # Once there is room, the work is kept after all.
    wait_until_kept(page)
    page.wait_until(lambda: notice(page) == "")


def test_a_page_that_stops_does_not_claim_to_have_kept_the_work(browser: Browser) -> None:
    page = browser()
    page.open(first_script="indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    page.click("card:Pathfinding")
    assert "storage cannot be used (SecurityError)" in notice(page)
    paint(page)
    assert downloaded_hash(page, "download") == page.state["hash"]
    page.driver.execute_script("canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    page.wait_until(lambda: "has not kept your work" in page.driver.find_element("id", "message").text)
    assert downloaded_hash(page, "rescue") == page.state["hash"]


def test_cleared_storage_is_told_of_and_filled_again(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    first = page.driver.current_window_handle
    untouched = page.state["hash"]
    paint(page)
    wait_until_kept(page)
    page.clear_storage()
    page.wait_until(lambda: "storage was cleared" in notice(page))
    paint(page, (56, 140))
    work = page.state["hash"]
    assert downloaded_hash(page, "download") == work
    wait_until_kept(page)

    page.open_tab()
    assert (page.state["hash"], page.state["dialog"]) == (untouched, "")
    page.switch_to(first)
    page.reload()
    page.wait_until(lambda: page.state["hash"] == work)


def test_what_release_2_kept_opens_whole(browser: Browser, tmp_path: Path) -> None:
    """The records are those that release 2's site left after a pick, a save, and edits to two scenes."""
    kept = json.loads(RELEASE_2.read_text())
    page = browser()
    page.driver.get(page.site + "icon.svg")
    page.driver.execute_async_script(
        """const [files, done] = arguments;
        const opening = indexedDB.open("sandpit", 1);
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore("files", { keyPath: "path" });
          const encoder = new TextEncoder();
          for (const [path, text] of Object.entries(files)) store.put({ path, bytes: encoder.encode(text) });
        };
        opening.onsuccess = () => done(opening.result.close());""",
        kept["files"],
    )
    page.open()
    page.wait_until(lambda: page.state["hash"] == kept["astar"] and page.state["idle"])
    assert (page.state["path"], page.state["unsaved"]) == ("/home/user/files/mine.json", True)
    save_again(page, "mine.json")
    page.click("menu:File")
    page.click("item:Open recent")
    page.click("row:room.txt")
    assert page.state["path"] == "/home/user/files/room.txt"
    page.click("combo:scene")
    page.click("row:Terrain")
    # This scene's state is migrated, which gives it another hash than release 2 noted.
    terrain = tmp_path / "terrain.json"
    terrain.write_text(next(text for text in kept["files"].values() if kept["terrain"] in text))
    assert page.state["hash"] == native("run", terrain, "--ticks", 0)["hash"]
    page.wait_until(lambda: not autosaves(page).keys() & kept["files"].keys())
    assert all(record["modified"] for record in stored(page).values())
