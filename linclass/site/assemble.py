"""Puts the site together in memory: index.html, a service worker, and assets with hashed names."""

import base64
import hashlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from string import Template

from linclass.bridge.catalogue import PageCatalogue, as_json, catalogue
from linclass.core.messages import Message
from linclass.site import packages, wheels
from linclass.site.archives import Files
from linclass.site.assets import Assets
from linclass.site.cache import sha256
from linclass.site.downloads import DownloadError, fetch_wheels
from linclass.site.first_files import REST_OF_STANDARD_LIBRARY, parted_standard_library
from linclass.site.languages import language_files
from linclass.site.licences import licences_page
from linclass.site.manual import manual_page
from linclass.site.packages import READERS, REST_OF_NUMPY, STANDARD_LIBRARY
from linclass.site.toolchain import WEB, run_tool, toolchain

# Keyed by the module that the bridge says it needs.
ON_DEMAND = {
    "matplotlib": wheels.MATPLOTLIB,
    "python_calamine": wheels.CALAMINE,
    "chardet": wheels.CHARDET,
    "cramjam": wheels.CRAMJAM,
    "pandas": wheels.PANDAS,
}


def assemble_site() -> Files:
    """Every file of the site by its path, in an order that is safe to publish them in."""
    available = _available_on_demand()
    needed = {"numpy": wheels.NUMPY, **available}
    wheel_paths = fetch_wheels([wheel for group in needed.values() for wheel in group])
    toolchain()  # Or both threads would install it.
    with ThreadPoolExecutor(2) as pool:
        own_wheel = pool.submit(packages.own_wheel)
        standard_library = pool.submit(packages.standard_library)
        archives = pool.map(packages.third_party, needed, needed.values())
        compiled = dict(zip(needed, archives, strict=True))
    bundled = json.loads(run_tool("bundle.js", WEB))
    bundles: dict[str, str] = bundled["bundles"]
    app = bundles["app.js"].encode()
    examples = sorted(packages.PACKAGE.glob("examples/tables/*.gz"))

    first_screen = catalogue()

    assets = Assets()
    rest_of_numpy = assets.add_gzipped(REST_OF_NUMPY, compiled["numpy"].pop(REST_OF_NUMPY))
    first_wheels = compiled["numpy"] | own_wheel.result()
    readers = first_wheels.pop(READERS)
    library = parted_standard_library(standard_library.result(), first_wheels, readers)
    rest_of_library = assets.add_gzipped(
        REST_OF_STANDARD_LIBRARY, library[REST_OF_STANDARD_LIBRARY]
    )
    on_demand = {module: assets.add_all(compiled[module]) for module in available}
    on_demand["numpy"] = [rest_of_numpy]
    on_demand["standard_library"] = [assets.add_gzipped(READERS, readers)]
    # An import that fails half-way cannot always be repeated, so each comes with all it may need.
    for group in on_demand.values():
        group.append(rest_of_library)
    if "matplotlib" in on_demand:
        by_wheel = dict(zip(compiled["matplotlib"], on_demand["matplotlib"], strict=False))
        on_demand["pandas"] += [*(by_wheel[it.file_name] for it in wheels.DATEUTIL), rest_of_numpy]
        on_demand["matplotlib"].append(rest_of_numpy)
        font = assets.add_gzipped("chinese_font.zip", packages.chinese_font(), optional=True)
        on_demand["chinese_font"] = [font]
    manifest: dict[str, object] = {
        "app": {**assets.add("app.js", app), "integrity": _integrity(app)},
        "worker": assets.add("worker.js", bundles["worker.js"].encode()),
        "wasm": assets.add_gzipped(*packages.interpreter()),
        "standardLibrary": assets.add_gzipped(STANDARD_LIBRARY, library[STANDARD_LIBRARY]),
        "wheels": assets.add_all(first_wheels),
        "onDemand": on_demand,
        "examples": {
            path.name: assets.add_gzipped(path.name, path.read_bytes()) for path in examples
        },
        "help": assets.add("help.html", manual_page({})),
        "languages": _languages(assets, first_screen),
    }
    # Last, since it answers for every asset before it.
    licences = licences_page(assets.by_name, wheel_paths, bundled["packages"])
    manifest["licences"] = assets.add("licences.html", licences)
    return assets.files | _entry_points(manifest, assets, bundles, as_json(first_screen))


def _languages(assets: Assets, first_screen: PageCatalogue) -> dict[str, object]:
    listed: dict[str, object] = {}
    for code, name, script, manual in language_files(first_screen):
        words = assets.add(f"language-{code}.js", script, optional=True)
        listed[code] = {
            "name": name,
            "script": words | {"integrity": _integrity(script)},
            "help": assets.add(f"help-{code}.html", manual, optional=True),
        }
    return listed


def _available_on_demand() -> dict[str, tuple[wheels.Wheel, ...]]:
    try:
        fetch_wheels(wheels.MATPLOTLIB + wheels.PANDAS)
    except DownloadError as error:
        rule = "!" * 78
        warning = Message(
            "WARNING: BUILDING WITHOUT MATPLOTLIB AND PANDAS. The site will train and plot, but "
            "its Figure tab will not draw, and it will not open Stata files."
        )
        advice = Message(
            "Set LINCLASS_WHEELS to cdn, pip or a folder of these wheels, and build again."
        )
        print(rule, warning, error, advice, rule, sep="\n", file=sys.stderr)
        return {it: ON_DEMAND[it] for it in ON_DEMAND if it not in ("matplotlib", "pandas")}
    return dict(ON_DEMAND)


def _entry_points(
    manifest: dict[str, object], assets: Assets, bundles: dict[str, str], screen: str
) -> Files:
    """The two files whose names never change. Both carry the version of the whole."""
    template = (WEB / "index.html").read_text("utf-8")
    version = sha256(json.dumps([template, screen, manifest, bundles]).encode())[:16]
    guard, styles = bundles["guard.js"], bundles["styles.css"]
    page = Template(template).substitute(
        guard=guard,
        guard_sum=_integrity(guard.encode()),
        styles=styles,
        styles_sum=_integrity(styles.encode()),
        manifest=_inside_script(json.dumps({**manifest, "version": version})),
        first_screen=_inside_script(screen),
    )
    offline = json.dumps({"version": version, "assets": assets.entries})
    return {
        "index.html": page.encode(),
        "service-worker.js": f"const SITE = {offline};\n{bundles['offline.js']}".encode(),
        ".nojekyll": b"",
    }


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _inside_script(json_text: str) -> str:
    return json_text.replace("<", "\\u003c")
