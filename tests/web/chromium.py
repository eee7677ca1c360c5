"""Headless Chromium, driven through its DevTools protocol."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from page import Page
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

CODES = {" ": "Space", "Control": "ControlLeft"}


class Chromium(Page):
    def __init__(self, site: str, downloads: Path, has_webgl: bool) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        disabled = ["quic", "background-networking", "component-update", "sync", "gpu"]
        if not has_webgl:
            disabled.append("3d-apis")
        for flag in [
            "--headless",
            "--enable-unsafe-swiftshader",
            *(f"--disable-{name}" for name in disabled),
        ]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        super().__init__(driver, site, downloads)
        self.origin = site.rstrip("/")
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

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

    def click_at(self, x: float, y: float) -> None:
        self.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, x=x, y=y)

    def tap(self, key: str, control: bool = False) -> None:
        code = CODES.get(key, f"Key{key.upper()}" if len(key) == 1 and key.isalpha() else key)
        names = {"key": key, "code": f"Digit{key}" if key.isdigit() else code}
        # A key that is sent this way does not run the browser's own command by itself.
        commands = ["paste"] if control and key == "v" else []
        self.send("Input.dispatchKeyEvent", type="keyDown", modifiers=2 * control, commands=commands, **names)
        self.send("Input.dispatchKeyEvent", type="keyUp", **names)

    def drop(self, *paths: Path) -> None:
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.send("Input.dispatchDragEvent", type=kind, x=600, y=300, data=data)

    @contextmanager
    def full_storage(self) -> Iterator[None]:
        self.send("Storage.overrideQuotaForOrigin", origin=self.origin, quotaSize=1)
        yield
        self.send("Storage.overrideQuotaForOrigin", origin=self.origin)

    def clear_storage(self) -> None:
        self.send("Storage.clearDataForOrigin", origin=self.origin, storageTypes="all")
