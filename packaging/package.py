#!/usr/bin/env python3
"""Makes a package of a binary that has been built, and prints its path.

The binary is run, for its version, completions and manual, so it must be one for this computer.
"""

import argparse
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

from notices import BROWSER, ROOT, host, notices, output_of

COPIED = ["README.md", "ARCHITECTURE.md", "LICENSE-APACHE", "LICENSE-MIT", "docs", "samples"]
UNIX_COMPLETIONS = {
    "bash": "share/bash-completion/completions/footlight",
    "fish": "share/fish/vendor_completions.d/footlight.fish",
    "zsh": "share/zsh/site-functions/_footlight",
}
WINDOWS_COMPLETIONS = {"powershell": "share/powershell/footlight.ps1"}
DESKTOP_FILES = {
    "footlight.desktop": "share/applications",
    "footlight.svg": "share/icons/hicolor/scalable/apps",
    "footlight.xml": "share/mime/packages",
}


def with_parent(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def lay_out(top: Path, binary: Path, target: str) -> None:
    """`bin` and `share` are as in `/usr/local`, so that copying them installs everything."""
    for_windows = "windows" in target
    shutil.copy(binary, with_parent(top / "bin" / f"footlight{'.exe' * for_windows}"))
    for name in COPIED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, top / name)
        else:
            shutil.copy(ROOT / name, top / name)
    # The binary carries the browser player, and so that one's crates too.
    text = notices(("footlight", target), BROWSER)
    (top / "THIRD-PARTY-NOTICES.txt").write_bytes(text.encode())
    for shell, path in (WINDOWS_COMPLETIONS if for_windows else UNIX_COMPLETIONS).items():
        with_parent(top / path).write_bytes(output_of(binary, "completions", shell).encode())
    if not for_windows:
        output_of(binary, "manual", "-o", top / "share/man/man1")
    if "linux" in target:
        for name, folder in DESKTOP_FILES.items():
            shutil.copy(ROOT / "packaging/linux" / name, with_parent(top / folder / name))


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def write_tar(top: Path, level: int) -> Path:
    path = top.with_name(f"{top.name}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=level) as archive:
        archive.add(top, top.name, filter=without_owner)
    return path


def write_zip(top: Path, level: int) -> Path:
    path = top.with_name(f"{top.name}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=level) as archive:
        for file in sorted(top.rglob("*")):
            archive.write(file, file.relative_to(top.parent))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="such as target/release/footlight")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "target/dist", metavar="DIR")
    parser.add_argument("--target", help="Rust's name for its platform (default: this one)")
    parser.add_argument("--compression", type=int, choices=range(10), default=9, metavar="0-9")
    options = parser.parse_args()
    binary, target = options.binary.resolve(), options.target or host()
    if not binary.is_file():
        parser.error(f"there is no {options.binary}: build it with `cargo build --release`")
    version = output_of(binary, "--version").split()[-1]

    output = options.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output) as scratch:
        top = Path(scratch, f"footlight-{version}-{target}")
        lay_out(top, binary, target)
        archive = (write_zip if "windows" in target else write_tar)(top, options.compression)
        print(archive.replace(output / archive.name))


if __name__ == "__main__":
    main()
