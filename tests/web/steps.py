"""What the tests do in the editor, again and again."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from page import ROOT, Page

Browser = Callable[..., Page]


def native(*arguments: object) -> Any:
    command = [ROOT / "build/sandpit", *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def started_in(browser: Browser, card: str) -> Page:
    page = browser()
    page.open()
    page.click(f"card:{card}")
    return page


def paint(page: Page, offset: tuple[int, int] = (-50, 140)) -> None:
    """The offset is from the viewport's centre, and must be on open ground."""
    before = page.state["hash"]
    page.click("button:brush")
    page.click("pane:viewport", offset)
    assert page.state["hash"] != before


def choose(page: Page, item: str) -> None:
    page.click("menu:File")
    page.click(f"item:{item}")


def saved(page: Page, name: str) -> Path:
    choose(page, "Save as…")
    page.type(name)
    page.key("Enter")
    return page.downloaded(f"{name}.json")


def drop(page: Page, path: Path) -> None:
    before = page.state["path"]
    page.drop(path)
    page.wait_until(lambda: page.state["path"] != before and page.state["path"].endswith(path.name))
    page.settle()


def pick(page: Page, start: Callable[[], None], *paths: Path) -> None:
    """Answers the picker that `start` opens, in the place of the system's own window."""
    page.driver.execute_script(
        "HTMLInputElement.prototype.click = function () { this.hidden = true; document.body.append(this) }"
    )
    start()
    page.wait_until(lambda: page.driver.find_elements("tag name", "input"))
    picker = page.driver.find_element("tag name", "input")
    picker.send_keys("\n".join(map(str, paths)))
    page.wait_until(lambda: "button:Browse…" not in page.state["places"])
    page.driver.execute_script("arguments[0].remove()", picker)
    page.settle()


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def stored(page: Page) -> dict[str, Any]:
    """The records of the site's IndexedDB, by path, with their bytes as text."""
    return page.driver.execute_async_script(
        """const answer = arguments[0];
        const opening = indexedDB.open("sandpit");
        opening.onupgradeneeded = () => opening.transaction.abort();
        opening.onerror = () => answer({});
        opening.onsuccess = () => {
          const all = opening.result.transaction("files").objectStore("files").getAll();
          const decoder = new TextDecoder();
          const entry = ({ path, bytes, modified }) => [path, { text: decoder.decode(bytes), modified }];
          all.onsuccess = () => answer(Object.fromEntries(all.result.map(entry)));
          opening.result.close();
        };"""
    )


def autosaves(page: Page) -> dict[str, Any]:
    return {
        path: kept for path, kept in stored(page).items() if "/recovery/" in path and path.endswith(".json")
    }


def wait_until_kept(page: Page) -> None:
    """Until the storage has an autosave of the state that is shown."""
    shown = page.state["hash"]
    page.wait_until(lambda: any(shown in kept["text"] for kept in autosaves(page).values()))


def notice(page: Page) -> str:
    return page.driver.find_element("id", "notice-text").text
