"""Firefox, driven through geckodriver. It needs an X display, because it has no WebGL without one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from page import PATIENCE_SECONDS, Page
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service
from selenium.webdriver.support.wait import WebDriverWait

KEYS = {
    "ArrowLeft": Keys.LEFT,
    "ArrowRight": Keys.RIGHT,
    "Enter": Keys.RETURN,
    "Escape": Keys.ESCAPE,
    "Home": Keys.HOME,
}
STORAGE_KILOBYTES = 16 * 1024

# With these, Firefox talks only to the test's server. It looks up no name, and it has no reason to.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
}


class Firefox(Page):
    def __init__(self, site: str, downloads: Path, has_webgl: bool) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        preferences = {
            **OFFLINE,
            "browser.download.alwaysOpenPanel": False,
            "browser.download.dir": str(downloads),
            "browser.download.folderList": 2,
            "dom.events.testing.asyncClipboard": True,
            "dom.quotaManager.temporaryStorage.fixedLimit": STORAGE_KILOBYTES,
            "webgl.disabled": not has_webgl,
        }
        for name, value in preferences.items():
            options.set_preference(name, value)
        service = Service(
            shutil.which("geckodriver"),
            # What WebDriver has no command for is done by scripts in the browser's own window.
            service_args=["--allow-system-access"],
            log_path=os.devnull,
            env={**os.environ, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
        )
        super().__init__(webdriver.Firefox(service=service, options=options), site, downloads)

    def in_browser_window(self, script: str, *arguments: Any) -> Any:
        with self.driver.context(self.driver.CONTEXT_CHROME):
            return self.driver.execute_script(script, *arguments)

    def resize(self, width: int, height: int, ratio: float = 1) -> None:
        self.in_browser_window(
            """const [width, height, ratio] = arguments;
            const browser = gBrowser.selectedBrowser;
            window.resizeTo(1500, 950);
            browser.style.minWidth = browser.style.maxWidth = `${width}px`;
            browser.style.minHeight = browser.style.maxHeight = `${height}px`;
            browser.browsingContext.overrideDPPX = ratio;""",
            width,
            height,
            ratio,
        )
        WebDriverWait(self.driver, PATIENCE_SECONDS, poll_frequency=0.02).until(
            lambda driver: driver.execute_script("return [innerWidth, innerHeight]") == [width, height]
        )

    def click_at(self, x: float, y: float) -> None:
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def tap(self, key: str, control: bool = False) -> None:
        actions = ActionChains(self.driver, duration=0)
        held = [Keys.CONTROL] * control + [KEYS.get(key, key)]
        for name in held:
            actions.key_down(name)
        for name in reversed(held):
            actions.key_up(name)
        actions.perform()

    def drop(self, *paths: Path) -> None:
        """WebDriver cannot drag from the desktop, so the page gets a made-up event that holds real files."""
        if any(path.is_dir() for path in paths):
            pytest.skip("geckodriver cannot drop a folder, and a script cannot put one into an event")
        picker = self.driver.execute_script(
            """const picker = Object.assign(document.createElement("input"), {type: "file", multiple: true});
            return document.body.appendChild(picker);"""
        )
        picker.send_keys("\n".join(map(str, paths)))
        self.driver.execute_script(
            """const [picker] = arguments;
            const dataTransfer = new DataTransfer();
            for (const file of picker.files) dataTransfer.items.add(file);
            picker.remove();
            canvas.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));""",
            picker,
        )

    @contextmanager
    def full_storage(self) -> Iterator[None]:
        """The quota cannot change while a page is open, so a file takes up all of it."""
        self.driver.get(self.site + "icon.svg")
        self.driver.execute_script(
            """return (async () => {
              const folder = await navigator.storage.getDirectory();
              const file = await (await folder.getFileHandle("filler", {create: true})).createWritable();
              const {quota, usage} = await navigator.storage.estimate();
              await file.write(new Uint8Array(quota - usage));
              await file.close();
            })()"""
        )
        yield
        self.driver.execute_script(
            "return navigator.storage.getDirectory().then(f => f.removeEntry('filler'))"
        )

    def clear_storage(self) -> None:
        self.in_browser_window(
            """const {contentPrincipal} = gBrowser.selectedBrowser;
            const flags = Ci.nsIClearDataService.CLEAR_DOM_QUOTA;
            return new Promise((done) => {
              Services.clearData.deleteDataFromPrincipal(contentPrincipal, true, flags, done);
            });"""
        )
