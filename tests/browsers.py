"""Finds and starts the browsers, and serves folders to them, for tests and benchmarks.

`python -m tests.browsers` installs those that are missing.
"""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager

from linclass.site.server import SiteHandler, address_of, site_server
from tests import debian_browsers

HEADLESS_SHELL = "chromium-headless-shell"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", HEADLESS_SHELL)
# The first two cost a second of CPU in every window. This list replaces Playwright's own, so the
# rest repeats what matters of that.
FEATURES_OFF = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AvoidUnnecessaryBeforeUnloadCheckSync BoundaryEventDispatchTracksNodeRemoval
    DestroyProfileOnBrowserClose DialMediaRouteProvider GlobalMediaControls HttpsUpgrades
    LensOverlay MediaRouter OptimizationHints PaintHolding ThirdPartyStoragePartitioning Translate
"""
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join(FEATURES_OFF.split())}",
]
# Left alone, V8 spends more time optimising than a short test spends running. Commas part its
# flags: with spaces, one that it does not know would cancel all that follow.
FRUGAL_FLAGS = [
    "--js-flags=--wasm-tiering-budget=2000000000,--no-turbofan,"
    "--min-semi-space-size=16,--no-memory-reducer",
    "--disable-gpu",
    "--in-process-gpu",
]


def installed_chromium(names=CHROMIUM_NAMES):
    """The system's Chromium, or None, which leaves Playwright to use its own."""
    found = (shutil.which(name) for name in names)
    return os.environ.get("LINCLASS_CHROMIUM") or next(filter(None, found), None)


def launch_chromium(playwright, *flags, names=CHROMIUM_NAMES):
    arguments = [*CHROMIUM_FLAGS, *flags]
    return playwright.chromium.launch(executable_path=installed_chromium(names), args=arguments)


def launch_frugal_chromium(playwright):
    """For tests and not for benchmarks. The shell has no windows to build for each page."""
    return launch_chromium(playwright, *FRUGAL_FLAGS, names=(HEADLESS_SHELL, *CHROMIUM_NAMES))


def launch_firefox(playwright):
    """Debian's Firefox if it is there, otherwise Playwright's own."""
    if path := shutil.which("firefox-esr"):
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    return playwright.firefox.launch()


def install_missing_browsers():
    debian_browsers.main()
    found = {HEADLESS_SHELL: installed_chromium(), "firefox": shutil.which("firefox-esr")}
    if missing := [name for name, path in found.items() if not path]:
        subprocess.run([sys.executable, "-m", "playwright", "install", *missing], check=True)


@contextmanager
def serving(folder, handler=SiteHandler):
    """Serves a folder on a free loopback port, and gives its address."""
    with site_server(folder, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield address_of(server)
        finally:
            server.shutdown()


if __name__ == "__main__":
    install_missing_browsers()
