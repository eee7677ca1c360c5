"""Several tabs of the site share one storage."""

from pathlib import Path

from page import Page
from steps import Browser, autosaves, drop, paint, saved, started_in, stored, wait_until_kept, write


def reload_and_settle(page: Page) -> None:
    page.reload()
    page.settle()


def test_each_tab_keeps_its_own_work_and_a_closed_tabs_is_offered(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    first = page.driver.current_window_handle
    untouched = page.state["hash"]
    paint(page)
    wait_until_kept(page)

    second = page.open_tab()
    assert (page.state["hash"], page.state["dialog"]) == (untouched, "")
    paint(page, (56, 140))
    wait_until_kept(page)
    in_second = page.state["hash"]

    page.switch_to(first)
    paint(page, (-250, 0))
    in_first = page.state["hash"]
    reload_and_settle(page)
    assert (page.state["hash"], page.state["dialog"]) == (in_first, "")
    wait_until_kept(page)
    locks = page.driver.execute_async_script("navigator.locks.query().then(arguments[0])")["held"]
    for path in autosaves(page):
        assert any(path.startswith(lock["name"]) for lock in locks)

    # The closed tab's work is the newer, and still does not take the place of the other's own.
    page.driver.close()
    page.switch_to(second)
    reload_and_settle(page)
    assert (page.state["hash"], page.state["dialog"]) == (in_second, "Recover unsaved work?")
    left = next(path for path, kept in autosaves(page).items() if in_first in kept["text"])
    page.click("button:Discard")
    page.wait_until(lambda: not any(path.startswith(left) for path in stored(page)))
    assert [in_second in kept["text"] for kept in autosaves(page).values()] == [True]


def test_a_closed_tabs_older_work_does_not_replace_a_newer_save(browser: Browser) -> None:
    page = started_in(browser, "Pathfinding")
    first = page.driver.current_window_handle
    untouched = page.state["hash"]
    paint(page)
    wait_until_kept(page)
    # As over plain HTTP, where the tabs have to ask each other.
    second = page.open_tab("delete Navigator.prototype.locks")
    assert (page.state["hash"], page.state["dialog"]) == (untouched, "")
    paint(page, (56, 140))
    newer = page.state["hash"]
    saved(page, "newer")
    page.switch_to(first)
    page.driver.close()
    page.switch_to(second)
    reload_and_settle(page)
    assert (page.state["hash"], page.state["dialog"]) == (newer, "Recover unsaved work?")


def test_tabs_share_their_recent_files_and_each_reloads_its_own(browser: Browser, tmp_path: Path) -> None:
    page = started_in(browser, "Pathfinding")
    first = page.driver.current_window_handle
    second = page.open_tab()
    drop(page, write(tmp_path / "one.txt", "..#\n...\n"))
    page.switch_to(first)
    drop(page, write(tmp_path / "two.txt", "#..\n...\n"))
    page.click("menu:File")
    page.click("item:Open recent")
    assert {"row:one.txt", "row:two.txt"} <= page.state["places"].keys()

    page.switch_to(second)
    reload_and_settle(page)
    assert page.state["path"].endswith("/one.txt")
    page.click("menu:File")
    page.click("item:Open recent")
    page.click("row:two.txt")
    assert page.state["path"].endswith("/two.txt")
