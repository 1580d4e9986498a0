#!/usr/bin/env python3
"""Prints the notices of all that a build of Footlight holds and others made, or checks licences."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from licences import is_allowed

# An entry of `cargo metadata`.
Crate = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
BROWSER = ("footlight-web", "wasm32-unknown-unknown")
NOTICE_NAME = re.compile(r"(un)?licen[cs]e|copying|copyright|notice|ofl\b|ufl\b", re.IGNORECASE)
NOT_SHIPPED = {"benches", "examples", "target", "tests"}
HEADING = """\
Third-party notices for Footlight

Footlight itself, like Rust's standard library, is under the MIT licence or the Apache License 2.0,
at your choice. Each text below follows the names of the parts that it is for.
"""


def output_of(*command: str | Path) -> str:
    ended = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    if ended.returncode:
        sys.exit(f"error: {command[0]} failed")
    return ended.stdout


def host() -> str:
    return output_of("rustc", "--print", "host-tuple").strip()


def metadata(*options: str) -> Any:
    return json.loads(output_of("cargo", "metadata", "--locked", "--format-version=1", *options))


def crates_in(name: str, target: str) -> dict[str, Crate]:
    """A crate and all that it depends on, but for what only tests and build scripts use."""
    graph = metadata("--filter-platform", target)
    crates = {crate["id"]: crate for crate in graph["packages"]}
    uses = {node["id"]: node["deps"] for node in graph["resolve"]["nodes"]}
    waiting = [key for key in graph["workspace_members"] if crates[key]["name"] == name]
    found = {}
    while waiting:
        key = waiting.pop()
        if key not in found:
            found[key] = crates[key]
            for use in uses[key]:
                if any(way["kind"] is None for way in use["dep_kinds"]):
                    waiting.append(use["pkg"])
    return found


def folder_of(crate: Crate) -> Path:
    return Path(crate["manifest_path"]).parent


def is_ours(crate: Crate) -> bool:
    return crate["source"] is None


def shipped_files(crate: Crate) -> list[Path]:
    folder = folder_of(crate)
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if path.relative_to(folder).parts[0] not in NOT_SHIPPED)


def is_notice(path: Path) -> bool:
    is_named = NOTICE_NAME.match(path.name) or path.parent.name == "LICENSES"
    return bool(is_named) and path.suffix not in (".rs", ".py")


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip("\n")


def standard_text(crate: Crate) -> str | None:
    """For a crate that names its licence, and is published without the text."""
    choices = re.split(r" OR |/", crate["license"] or "")
    if "Apache-2.0" in choices:
        return read(ROOT / "LICENSE-APACHE")
    if "MIT" in choices:
        owners = ", ".join(crate["authors"]) or f"The contributors to {crate['repository']}"
        return read(ROOT / "LICENSE-MIT").replace("The Footlight contributors", owners)
    return None


def notices_of(crate: Crate) -> list[tuple[str, str]]:
    """Pairs of a part's name and a text. Our own crates have them for their fonts and data."""
    files = list(filter(is_notice, shipped_files(crate)))
    if is_ours(crate):
        return [(path.resolve().parent.relative_to(ROOT).as_posix(), read(path)) for path in files]
    name = f"{crate['name']} {crate['version']} ({crate['license']}) {crate['repository'] or ''}"
    texts = [read(path) for path in files] if files else [standard_text(crate) or ""]
    return [(name.strip(), text) for text in texts if text]


def notices(*builds: tuple[str, str]) -> str:
    """The whole document, for pairs of a crate's name and a target. Each text is given once."""
    crates = {key: crate for build in builds for key, crate in crates_in(*build).items()}
    sections: dict[str, tuple[set[str], str]] = {}
    for name, text in sorted(pair for crate in crates.values() for pair in notices_of(crate)):
        names, _ = sections.setdefault("".join(text.split()), (set(), text))
        names.add(name)
    lines = [HEADING]
    for names, text in sections.values():
        lines += ["=" * 100, *sorted(names), "-" * 100, text, ""]
    return "\n".join(lines)


def faults_of(crate: Crate) -> Iterator[str]:
    name = f"{crate['name']} {crate['version']}"
    if not is_allowed(crate["license"] or ""):
        yield f"{name}: packaging/licences.py does not allow its licence, {crate['license']}"
    elif is_ours(crate):
        files = shipped_files(crate)
        explained = {path.parent for path in files if is_notice(path)}
        for path in files:
            if path.suffix in (".bin", ".otf", ".ttf") and path.parent not in explained:
                yield f"{path}: a font or a table needs a NOTICE or a licence beside it"
    elif not standard_text(crate) and not notices_of(crate):
        yield f"{name}: it comes without the text of its licence"


def check() -> None:
    crates = metadata("--all-features")["packages"]
    faults = [f"error: {fault}" for crate in crates for fault in faults_of(crate)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"The licences of all {len(crates)} crates are allowed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--target", help="Rust's name for the platform (default: this one)")
    what.add_argument("--browser", action="store_true", help="for the browser player")
    what.add_argument("--check", action="store_true", help="check every crate, of every platform")
    options = parser.parse_args()
    if options.check:
        check()
    else:
        build = BROWSER if options.browser else ("footlight", options.target or host())
        sys.stdout.buffer.write(notices(build).encode())


if __name__ == "__main__":
    main()
