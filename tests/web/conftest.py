"""Serves the built site from a plain server on loopback, and drives it in headless Chromium."""

import functools
import http.server
import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 60
CODES = {" ": "Space", "Control": "ControlLeft"}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


class Page:
    """Finds widgets through the editor's probe. Each action returns once the editor has finished reacting."""

    def __init__(self, site: str, downloads: Path, *flags: str) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        quiet = ["quic", "background-networking", "component-update", "sync", "gpu"]
        for flag in [
            "--headless",
            "--enable-unsafe-swiftshader",
            *(f"--disable-{name}" for name in quiet),
            *flags,
        ]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.site = site
        self.downloads = downloads
        self.state: dict[str, Any] = {}
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        self.resize(1280, 720)

    def send(self, command: str, **arguments: Any) -> Any:
        return self.driver.execute_cdp_cmd(command, arguments)

    def resize(self, width: int, height: int, ratio: float = 1) -> None:
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=ratio,
            mobile=False,
        )

    def open(self, fragment: str = "") -> None:
        self.driver.get("about:blank")
        self.driver.get(f"{self.site}?probe{fragment}")
        self.wait_until(lambda: "tick" in self.state)

    def open_tab(self, first_script: str = "") -> str:
        """Opens the site in a new tab, which the other methods then drive. Returns its handle."""
        self.driver.switch_to.new_window("tab")
        self.send("Page.addScriptToEvaluateOnNewDocument", source=first_script)
        self.resize(1280, 720)
        self.open()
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
        self.wait_until(lambda: self.state["idle"] or self.state["playing"])

    def click(self, name: str, offset: tuple[float, float] = (0, 0)) -> None:
        self.wait_until(lambda: name in self.state["places"])
        left, top, right, bottom = self.state["places"][name]
        at = {"x": (left + right) / 2 + offset[0], "y": (top + bottom) / 2 + offset[1]}
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **at)
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)
        self.settle()

    def tap(self, key: str, control: bool = False, **more: Any) -> None:
        code = CODES.get(key, f"Key{key.upper()}" if len(key) == 1 and key.isalpha() else key)
        code = f"Digit{key}" if key.isdigit() else code
        self.send("Input.dispatchKeyEvent", type="keyDown", key=key, code=code, modifiers=2 * control, **more)
        self.send("Input.dispatchKeyEvent", type="keyUp", key=key, code=code)

    def key(self, key: str, control: bool = False, **more: Any) -> None:
        self.tap(key, control, **more)
        self.settle()

    def type(self, text: str) -> None:
        for letter in text:
            self.tap(letter)
        self.settle()

    def clipboard(self) -> str:
        return self.driver.execute_async_script("navigator.clipboard.readText().then(arguments[0])")

    def downloaded(self, name: str) -> Path:
        self.wait_until((self.downloads / name).exists)
        return self.downloads / name


@pytest.fixture(scope="session")
def site() -> Iterator[str]:
    handler = functools.partial(QuietHandler, directory=str(ROOT / "build-web/site"))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def browser(site: str, tmp_path: Path) -> Iterator[Callable[..., Page]]:
    """Starts one with a new profile, and any further flags."""
    pages: list[Page] = []

    def start(*flags: str) -> Page:
        pages.append(Page(site, tmp_path, *flags))
        return pages[-1]

    yield start
    for page in pages:
        page.driver.quit()
