"""Debian's WebKitGTK, which Playwright cannot drive, through WebDriver on a virtual screen."""

import json
import os
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

DRIVER = "WebKitWebDriver"
PATIENCE_SECONDS = 120


class Window:
    """Elements are named by XPath, and are waited for."""

    def __init__(self, port):
        self._port, self._path = port, "/session"
        timeouts = dict.fromkeys(("implicit", "script"), PATIENCE_SECONDS * 1000)
        wanted = {"capabilities": {"alwaysMatch": {"timeouts": timeouts}}}
        self._path += "/" + self._send("POST", "", wanted)["sessionId"]
        self._send("POST", "/window/rect", {"width": 1366, "height": 850})

    def goto(self, address):
        self._send("POST", "/url", {"url": address})

    def find(self, xpath):
        (element,) = self._send("POST", "/element", {"using": "xpath", "value": xpath}).values()
        return element

    def click(self, xpath):
        self._send("POST", f"/element/{self.find(xpath)}/click", {})

    def evaluate(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self._send("POST", "/execute/sync", {"script": script, "args": arguments})

    def close(self):
        self._send("DELETE", "")

    def _send(self, method, path, body=None):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE_SECONDS)
        try:
            connection.request(
                method, self._path + path, body if body is None else json.dumps(body)
            )
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, f"{body}: {value}"
        return value


@contextmanager
def webkit():
    with ExitStack() as stack:

        def start(*command, **options):
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        screen = start(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", stdout=subprocess.PIPE
        )
        display = f":{int(screen.stdout.readline())}"
        port = _free_port()
        own = {"DISPLAY": display, "HOME": home, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        own["JSC_useOMGJIT"] = "0"  # Optimising WebAssembly would take longer than the test.
        driver = start(DRIVER, f"--port={port}", env=os.environ | own)
        while not _is_listening(port):
            assert driver.poll() is None, f"{DRIVER} did not start."
            time.sleep(0.05)
        window = Window(port)
        stack.callback(window.close)
        yield window


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
