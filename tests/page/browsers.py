"""Starts Chromium or Firefox, cut off from every host but the loopback, and hides how the two differ."""

import os
import shutil
from typing import Protocol

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

CHROMIUM_FLAGS = [
    "--headless",
    # The browser ends when this pipe closes. The driver's signal would reach only Debian's wrapper script.
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


class Browser(Protocol):
    driver: WebDriver

    def resize(self, width: int, height: int) -> None: ...

    def take_errors(self) -> list[str]:
        """What the page's scripts have thrown since the last call."""
        ...


def program(*names: str) -> str:
    """Given no path, Selenium would download a browser or a driver."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH"
    return found


class Chromium:
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        # The shell is the same engine without the windows, and far lighter.
        options.binary_location = program("chromium-headless-shell", "chromium")
        for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))

    def resize(self, width: int, height: int) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def take_errors(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["source"] != "network"]


class Firefox:
    def __init__(self) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr", "firefox")
        options.add_argument("--headless")
        options.enable_bidi = True
        for name, value in FIREFOX_PREFERENCES.items():
            options.set_preference(name, value)
        self.driver = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
        self.errors: list[str] = []
        self.driver.script.add_javascript_error_handler(lambda entry: self.errors.append(entry.text))

    def resize(self, width: int, height: int) -> None:
        tab = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(tab, {"width": width, "height": height})

    def take_errors(self) -> list[str]:
        errors, self.errors = self.errors, []
        return errors


BROWSERS: dict[str, type[Browser]] = {"chromium": Chromium, "firefox": Firefox}
