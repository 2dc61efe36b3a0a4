"""Finds and starts the browsers, and serves folders to them, for tests and benchmarks."""

import os
import shutil
import threading
from contextlib import contextmanager

from linclass.site.server import SiteHandler, address_of, site_server

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
NO_PHONING_HOME = ["--disable-background-networking", "--disable-component-update"]


def installed_chromium():
    """The system's Chromium, or None, which leaves Playwright to use its own."""
    found = (shutil.which(name) for name in CHROMIUM_NAMES)
    return os.environ.get("LINCLASS_CHROMIUM") or next(filter(None, found), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=installed_chromium(), args=NO_PHONING_HOME)


@contextmanager
def serving(folder, handler=SiteHandler):
    """Serves a folder on a free loopback port, and gives its address."""
    with site_server(folder, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield address_of(server)
        finally:
            server.shutdown()
