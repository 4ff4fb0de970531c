"""Debian's own WebKit and Firefox, each behind three calls: `go`, `run` and `press`."""

import itertools
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.webkitgtk.service import Service
from websocket import create_connection

from tests.services import wait_until

KEYS = {"U": Keys.UP, "D": Keys.DOWN, "L": Keys.LEFT, "R": Keys.RIGHT}


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait(30)


def home_in(folder):
    return {**os.environ, "HOME": str(folder)}


class WebKit:
    def __init__(self, driver):
        self.driver, self.go = driver, driver.get

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def press(self, moves):
        ActionChains(self.driver).send_keys(*(KEYS[move] for move in moves)).perform()


@contextmanager
def webkit(folder):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser")))
    options.add_argument("--automation")
    with running("Xvfb", "-displayfd", "1", "-screen", "0", "1024x900x24", stdout=subprocess.PIPE) as screen:
        variables = home_in(folder) | {"DISPLAY": f":{int(screen.stdout.readline())}"}
        variables["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no graphics card to draw with.
        with webdriver.WebKitGTK(options, Service(shutil.which("WebKitWebDriver"), env=variables)) as driver:
            yield WebKit(driver)


class Firefox:
    """Debian has no geckodriver, so this speaks WebDriver BiDi to the browser itself."""

    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count(1)
        self.call("session.new", capabilities={})
        self.tab = {"context": self.call("browsingContext.getTree")["contexts"][0]["context"]}

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def run(self, expression):
        text = f"JSON.stringify(({expression}) ?? null)"
        answer = self.call("script.evaluate", expression=text, target=self.tab, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def press(self, moves):
        keys = [{"type": kind, "value": KEYS[move]} for move in moves for kind in ("keyDown", "keyUp")]
        self.call("input.performActions", actions=[{"type": "key", "id": "keys", "actions": keys}], **self.tab)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    with running(program, "--headless", "--profile", folder, "--remote-debugging-port", "0", env=home_in(folder)):
        note = folder / "WebDriverBiDiServer.json"
        address = json.loads(wait_until(lambda: note.exists() and note.read_text(), 120, "Firefox to start"))
        socket = create_connection("ws://{ws_host}:{ws_port}/session".format(**address), 120, suppress_origin=True)
        yield Firefox(socket)
        socket.close()
