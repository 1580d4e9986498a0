"""Writes codes.bin and codebooks.bin, the constants that define Sorenson Video 1.

They are data that every decoder must have. They are read from the objects in Debian's
libavcodec.a, from which no code is taken. Usage: python3 extract.py path/to/libavcodec.a
"""
import pathlib, struct, subprocess, sys, tempfile

def table(member: str, name: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        def run(*command: str | pathlib.Path) -> str:
            return subprocess.check_output(command, cwd=folder, text=True)

        run("ar", "x", pathlib.Path(sys.argv[1]).resolve(), member)
        run("objcopy", "-O", "binary", "-j", ".rodata", member, "data")
        line = next(it for it in run("nm", "-S", member).splitlines() if it.endswith(" " + name))
        start, length = (int(number, 16) for number in line.split()[:2])
        return pathlib.Path(folder, "data").read_bytes()[start:start + length]

CODES = [("svq1.o", "ff_svq1_block_type_vlc", "BB"), ("h263data.o", "ff_mvtab", "BB")]
BOOKS = []
for kind in "intra", "inter":
    CODES += [("svq1.o", f"ff_svq1_{kind}_multistage_vlc", "BB"), ("svq1.o", f"ff_svq1_{kind}_mean_vlc", "<HH")]
    BOOKS += [table("svq1.o", f"svq1_{kind}_codebook_{size}") for size in ("4x2", "4x4", "8x4", "8x8")]

here = pathlib.Path(__file__).parent
pairs = [pair for member, name, layout in CODES for pair in struct.iter_unpack(layout, table(member, name))]
(here / "codes.bin").write_bytes(b"".join(struct.pack(">HB", *pair) for pair in pairs))
(here / "codebooks.bin").write_bytes(b"".join(BOOKS))
