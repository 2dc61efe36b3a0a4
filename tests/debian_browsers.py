"""As root on Debian, installs the browsers that are missing.

It needs nothing but Python, so it can run while the packages are being installed.
"""

import os
import platform
import shutil
import subprocess

PACKAGE_OF_PROGRAM = {
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox-esr": "firefox-esr",
    # Elsewhere the test in WebKit is skipped, unless these are there.
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def is_root_on_debian():
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    return platform.freedesktop_os_release()["ID"] == "debian"


def main():
    missing = [name for program, name in PACKAGE_OF_PROGRAM.items() if not shutil.which(program)]
    if not missing or not is_root_on_debian():
        return
    print(f"Installing {', '.join(missing)}", flush=True)
    quiet = {
        "env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
        "stdout": subprocess.DEVNULL,
    }
    apt = ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    subprocess.run([*apt, "update"], check=False, **quiet)  # One dead source need not matter.
    subprocess.run([*apt, "install", "--no-install-recommends", *missing], check=True, **quiet)


if __name__ == "__main__":
    main()
