"""Starts the stock Firefox and WebKit, which only WebDriver can drive."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.browser.phone import PATIENCE_MS
from tests.support.processes import ROOT

# The aim is kept in the document, since Firefox gives each script globals of its own.
_AIM = """
    const aimedAt = () => document.querySelector("[data-aimed-at]");
    aimedAt()?.removeAttribute("data-aimed-at");
    arguments[0].setAttribute("data-aimed-at", "");
    window.addEventListener("click", (event) => {
        const button = aimedAt();
        if (!button || button.contains(event.target))
            return button?.removeAttribute("data-aimed-at");
        event.preventDefault();
        event.stopImmediatePropagation();
    }, { capture: true });
"""
_DESCRIBE = "return [location.pathname, window.errors, document.body.innerText]"


def _program(*names):
    for name in names:
        if found := shutil.which(name) or shutil.which(ROOT / ".tools" / name / "bin" / name):
            return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{names[0]} is not installed. On Debian, scripts/install --dev gets it.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # One process for all pages, and none kept spare, take much less work.
    options.set_preference("fission.autostart", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("layout.frame_rate", 10)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    program = _program("WebKitWebDriver")
    xvfb = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "500x800x24", "-nolisten", "tcp"]
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    with ExitStack() as stack:
        display = stack.enter_context(subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True))
        stack.callback(display.terminate)
        environment = os.environ | {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            **{f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")},
        }
        service = WebKitService(program, env=environment)
        service.start()
        stack.callback(service.stop)
        # webdriver.WebKitGTK would connect in a way that Selenium itself has deprecated.
        connection = RemoteConnection(client_config=ClientConfig(service.service_url))
        yield stack.enter_context(webdriver.Remote(connection, options=WebKitOptions()))


class Window:
    """The little of `Phone` that the main flows need."""

    def __init__(self, driver, server):
        self.driver = driver
        self._url = server.url
        driver.set_script_timeout(240)
        driver.set_window_size(500, 800)

    def open(self, path):
        self.driver.get(self._url + path)

    def until(self, holds, what="a change"):
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.1, [WebDriverException])
        try:
            return wait.until(lambda _: holds())
        except TimeoutException as timeout:
            page = self.driver.execute_script(_DESCRIBE)
            raise AssertionError(f"Waited in vain for {what}. The page is {page}") from timeout

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, name):
        """WebDriver clicks where a button was, though the page may have moved it since.

        So a click that misses is kept from whatever it hit, and is tried again.
        """
        path = f"//button[normalize-space() = '{name}' or starts-with(@aria-label, '{name}')]"

        def hits():
            button = self.driver.find_element(By.XPATH, path)
            self.driver.execute_script(_AIM, button)
            button.click()
            return not self.driver.find_elements(By.CSS_SELECTOR, "[data-aimed-at]")

        self.until(hits, name)

    def type(self, selector, *runs):
        """Firefox gives the page no turn within a run of keys, so Enter needs a run of its own."""
        for keys in runs:
            self.until(lambda: self.find(selector), selector).send_keys(keys)

    def shows(self, selector, words):
        self.until(lambda: words in self.find(selector).text, f"{words} in {selector}")
