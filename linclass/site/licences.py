"""The page of notices for all that the site ships. It cannot be made while any file lacks one."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from email import message_from_bytes
from fnmatch import fnmatchcase
from html import escape
from pathlib import Path
from string import Template

from linclass.core.messages import InputError, Message, series
from linclass.site.archives import Files, unpacked, unzip
from linclass.site.toolchain import WEB, toolchain

NOTICES = Path(__file__).with_name("notices")
_PARTS = NOTICES / "parts.toml"
_LICENCE_FILE = re.compile(r"(.*/)?(LICEN[CS]E|COPYING|NOTICE)[^/]*|.*\.dist-info/licenses/.*")
# A package's own licence seldom speaks for the libraries, fonts and data inside it.
_OF_OTHER_AUTHORS = (".so", ".wasm", ".js", ".ttf", ".otf", ".afm", ".csv", ".gz")
_APACHE_WILL_DO = re.compile(r"(\S+ +OR +)*Apache-2\.0( +OR +\S+)*")


@dataclass
class Component:
    title: str = ""
    about: str = ""
    texts: dict[str, str] = field(default_factory=dict)
    covers: list[str] = field(default_factory=list)


def licences_page(shipped: Files, wheels: Iterable[Path], npm_packages: Iterable[str]) -> bytes:
    """`shipped` has the assets by their plain names."""
    gathered = dict([*map(_wheel_part, wheels), *map(_npm_part, npm_packages)])
    parts = _with_kept_notices(gathered)
    patterns = [pattern for part in parts for pattern in part.covers]
    lacking = [part.title for part in parts if not part.texts]
    lacking += (
        name for name in _to_cover(shipped) if not any(fnmatchcase(name, it) for it in patterns)
    )
    if lacking:
        raise _no_notice(lacking)
    template = Template((WEB / "licences.html").read_text("utf-8"))
    return template.substitute(parts="".join(line for it in parts for line in _html(it))).encode()


def _no_notice(names: list[str]) -> InputError:
    return InputError(
        Message(
            "The site was not built, because it has no licence notice for {names}. See {file}.",
            names=series(names),
            file=_PARTS,
        )
    )


def _to_cover(shipped: Files) -> Iterator[str]:
    for name, content in shipped.items():
        plain = name.removesuffix(".bin")
        yield plain
        if plain.endswith((".zip", ".whl")):
            yield from (
                f"{plain}/{it}" for it in unpacked(content) if it.endswith(_OF_OTHER_AUTHORS)
            )


def _with_kept_notices(gathered: dict[str, Component]) -> list[Component]:
    parts = []
    for name, kept in tomllib.loads(_PARTS.read_text("utf-8")).items():
        if name not in gathered and "title" not in kept:
            continue  # This build lacks the package.
        part = gathered.get(name) or Component(kept["title"])
        part.about = kept.get("about", "")
        part.covers += kept.get("covers", [])
        for heading, file in kept.get("texts", {}).items():
            part.texts[heading] = (NOTICES / file).read_text("utf-8")
        parts.append(part)
    return [*parts, *(part for part in gathered.values() if part not in parts)]


def _wheel_part(wheel: Path) -> tuple[str, Component]:
    files = unzip(wheel)
    metadata = message_from_bytes(next(files[name] for name in files if name.endswith("/METADATA")))
    texts = _licence_texts(files)
    for name in files:
        if texts and name.endswith(".cyclonedx.json"):
            texts |= _crate_texts(files[name])
    title = f"{metadata['Name']} {metadata['Version']}"
    return wheel.name.split("-")[0], Component(title, texts=texts, covers=[wheel.name])


def _crate_texts(bill_of_materials: bytes) -> dict[str, str]:
    lines, texts = [], {}
    for crate in json.loads(bill_of_materials)["components"]:
        if crate.get("scope") == "excluded":
            continue  # It only serves the build.
        name, licence = crate["name"], crate["licenses"][0]["expression"]
        lines.append(f"{name} {crate['version']}: {licence}. {crate.get('author', '')}".strip())
        if not _APACHE_WILL_DO.fullmatch(licence):
            path = NOTICES / "crates" / f"{name}.txt"
            if not path.exists():
                raise _no_notice([f"crates/{name}"])
            texts[f"The crate {name}"] = path.read_text("utf-8")
    return {"Its Rust crates and their authors": "\n".join(lines), **texts}


def _npm_part(name: str) -> tuple[str, Component]:
    folder = toolchain() / "node_modules" / name
    package = json.loads((folder / "package.json").read_bytes())
    paths = (path for path in folder.iterdir() if _LICENCE_FILE.fullmatch(path.name))
    texts = _licence_texts({path.name: path.read_bytes() for path in paths})
    return name, Component(f"{name} {package['version']}", texts=texts)


def _licence_texts(files: Files) -> dict[str, str]:
    names = filter(_LICENCE_FILE.fullmatch, sorted(files))
    return {name: files[name].decode("utf-8", "replace") for name in names}


def _html(part: Component) -> Iterator[str]:
    yield f"<h2>{escape(part.title)}</h2>\n"
    if part.about:
        yield f"<p>{escape(part.about)}</p>\n"
    for heading, text in part.texts.items():
        yield f"<details><summary>{escape(heading)}</summary><pre>{escape(text)}</pre></details>\n"
