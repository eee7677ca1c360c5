"""The editor in a browser, as the tests see it."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pytest
from selenium.webdriver.remote.webdriver import WebDriver

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 60
SIZE = (1280, 742)  # That leaves 720 for the editor, above the page's links.


class Page(ABC):
    """Finds widgets through the editor's probe. Each action returns once the editor has finished reacting."""

    def __init__(self, driver: WebDriver, site: str, downloads: Path) -> None:
        self.driver = driver
        self.site = site
        self.downloads = downloads
        self.state: dict[str, Any] = {}
        self.resize(*SIZE)

    @abstractmethod
    def resize(self, width: int, height: int, ratio: float = 1) -> None: ...

    @abstractmethod
    def click_at(self, x: float, y: float) -> None: ...

    @abstractmethod
    def tap(self, key: str, control: bool = False) -> None:
        """`key` is as a KeyboardEvent names it."""

    @abstractmethod
    def drop(self, *paths: Path) -> None: ...

    @abstractmethod
    def full_storage(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def clear_storage(self) -> None: ...

    def open(self, fragment: str = "", first_script: str = "") -> None:
        """The test's server puts `first_script` into the page, ahead of the site's own scripts."""
        self.driver.get("about:blank")
        query = f"&first={quote(first_script)}" if first_script else ""
        self.driver.get(f"{self.site}?probe{query}{fragment}")
        self.wait_until(lambda: "tick" in self.state)

    def open_tab(self, first_script: str = "") -> str:
        """Opens the site in a new tab, which the other methods then drive. Returns its handle."""
        self.driver.switch_to.new_window("tab")
        self.resize(*SIZE)
        self.open(first_script=first_script)
        self.settle()
        return self.driver.current_window_handle

    def switch_to(self, tab: str) -> None:
        self.driver.switch_to.window(tab)
        self.settle()

    def reload(self) -> None:
        self.driver.refresh()
        self.wait_until(lambda: "tick" in self.state)

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self.state = self.driver.execute_script("try { return readProbe() } catch { return {} }")
            if self.state and condition():
                return
            time.sleep(0.02)
        pytest.fail(f"the editor did not get there: {self.state}")

    def settle(self) -> None:
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        # A scene that has not yet made its first frame does not say whether it plays.
        self.wait_until(lambda: self.state["idle"] or self.state.get("playing", False))

    def click(self, name: str, offset: tuple[float, float] = (0, 0)) -> None:
        self.wait_until(lambda: name in self.state["places"])
        left, top, right, bottom = self.state["places"][name]
        self.click_at((left + right) / 2 + offset[0], (top + bottom) / 2 + offset[1])
        self.settle()

    def key(self, key: str, control: bool = False) -> None:
        self.tap(key, control)
        self.settle()

    def type(self, text: str) -> None:
        for letter in text:
            self.tap(letter)
        self.settle()

    def clipboard(self) -> str:
        return self.driver.execute_async_script("navigator.clipboard.readText().then(arguments[0])")

    def downloaded(self, name: str) -> Path:
        # Firefox makes an empty file first, and later moves the download over it.
        path = self.downloads / name
        self.wait_until(lambda: path.exists() and path.stat().st_size > 0)
        return path
