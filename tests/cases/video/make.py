"""Makes colors.mov: half a second each of red, green, blue and yellow, each a chapter, and a tone."""
import pathlib, subprocess, tempfile

COLORS = {"red": b"\xFF\0\0", "green": b"\0\xFF\0", "blue": b"\0\0\xFF", "yellow": b"\xFF\xFF\0"}
chapter = "[CHAPTER]\nTIMEBASE=1/2\nSTART={}\nEND={}\ntitle={}\n"
with tempfile.NamedTemporaryFile("w") as chapters:
    print(";FFMETADATA1\n" + "".join(chapter.format(at, at + 1, name) for at, name in enumerate(COLORS)),
          file=chapters, flush=True)
    subprocess.run(
        "ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s 8x8 -r 2 -i - -f lavfi -i sine=200:r=1000:d=2 "
        f"-f ffmetadata -i {chapters.name} -c:v qtrle -c:a pcm_u8 -bitexact playing/colors.mov".split(),
        input=b"".join(color * 64 for color in COLORS.values()), check=True)
clip = pathlib.Path("playing/colors.mov").read_bytes()
for case in "waits", "pictures", "version-4", "controller", "in-a-film-loop", "../sound/video", "../lingo/spellings":
    pathlib.Path(case, "colors.mov").write_bytes(clip)
pathlib.Path("bad-files/indeo.mov").write_bytes(clip.replace(b"rle ", b"IV32"))
pathlib.Path("bad-files/cut.mov").write_bytes(clip[:100])
