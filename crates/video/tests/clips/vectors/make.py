"""Makes the clips with ffmpeg, and beside each what ffmpeg decodes it to, compressed with zlib."""
import pathlib, random, struct, subprocess, zlib

def ffmpeg(arguments, **options):
    command = ["ffmpeg", "-v", "error", "-y", *arguments.split()]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout

def expect(name, suffix, arguments):
    pathlib.Path(f"{name}.{suffix}").write_bytes(zlib.compress(ffmpeg(f"-i {name} {arguments} -"), 9))

def expect_frames(name, suffix="rgb", pixels="rgb24"):
    expect(name, suffix, f"-vsync 0 -sws_flags bilinear+accurate_rnd+full_chroma_int -pix_fmt {pixels} -f rawvideo")

SOURCE = "-f lavfi -i testsrc2=s=192x128:r=10:d=0.5,scale=48:32"
TONE = "-f lavfi -i sine=440:r=11025:d=0.5"
SMALL = "-s 12x8"
CLIPS = {
    "cinepak.mov": "-c:v cinepak -g 3 -min_strips 2", "cinepak.avi": "-c:v cinepak -pix_fmt gray",
    "sorenson.mov": "-c:v svq1 -q:v 3 -g 4", "graphics.mov": "-c:v smc", "video.mov": "-s 32x16 -c:v rpza",
    "animation16.mov": f"{SMALL} -c:v qtrle -pix_fmt rgb555be", "animation24.mov": "-c:v qtrle -pix_fmt rgb24",
    "animation32.mov": f"{SMALL} -c:v qtrle -pix_fmt argb", "animation8.mov": f"{SMALL} -c:v qtrle -pix_fmt gray",
    "microsoft16.avi": "-c:v msvideo1", "raw.mov": f"{SMALL} -c:v rawvideo -pix_fmt rgb24",
    "raw.avi": f"{SMALL} -c:v rawvideo -pix_fmt bgr24", "raw8.mov": f"{SMALL} -c:v rawvideo -pix_fmt pal8",
    "jpeg.mov": "-c:v mjpeg -pix_fmt yuvj444p", "jpeg.avi": "-c:v mjpeg -pix_fmt yuvj444p",
}
for name, arguments in CLIPS.items():
    ffmpeg(f"{SOURCE} {arguments} -bitexact {name}")
    expect_frames(name)
expect_frames("sorenson.mov", "yuv", "yuv410p")
# Going straight to RGB, ffmpeg interpolates chroma between lines only roughly.
expect_frames("sorenson.mov", pixels="rgb24 -vf scale=flags=bilinear+accurate_rnd,format=yuv444p")

SOUNDS = {"twos.mov": "pcm_s16be", "ima4.mov": "adpcm_ima_qt", "u8.mov": "pcm_u8", "adpcm.avi": "adpcm_ms"}
for name, codec in SOUNDS.items():
    ffmpeg(f"{SOURCE} {TONE} {SMALL} -c:v cinepak -c:a {codec} -bitexact {name}")
    expect(name, "pcm", "-f s16le")

chapters = ";FFMETADATA1\n" + "".join(
    f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={title}\n"
    for start, end, title in [(0, 200, "one"), (200, 500, "two")])
ffmpeg(f"{SOURCE} -f ffmetadata -i - {SMALL} -c:v cinepak -bitexact chapters.mov", input=chapters.encode())
ffmpeg("-ss 0.2 -i cinepak.mov -c copy -bitexact edited.mov")

# ffmpeg has no encoder for what follows, so these frames are random commands.
random.seed(1)
noise = random.randbytes

def write_avi(name, tag, depth, frame):
    chunk = lambda tag, body: tag + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)
    stream = b"vids" + tag + struct.pack("<12I", 0, 0, 0, 1, 10, 0, 5, 0, 0, 0, 0, 0)
    palette = b"".join(noise(3) + b"\0" for _ in range(1 << depth))
    bitmap = struct.pack("<3I2H4s5I", 40, 16, 8, 1, depth, tag, 0, 0, 0, 1 << depth, 0) + palette
    header = chunk(b"avih", struct.pack("<14I", 100000, 0, 0, 0, 5, 0, 1, 0, 16, 8, 0, 0, 0, 0))
    header += chunk(b"LIST", b"strl" + chunk(b"strh", stream) + chunk(b"strf", bitmap))
    frames = b"".join(chunk(b"00dc", frame(index)) for index in range(5))
    lists = chunk(b"LIST", b"hdrl" + header) + chunk(b"LIST", b"movi" + frames)
    pathlib.Path(name).write_bytes(chunk(b"RIFF", b"AVI " + lists))
    expect_frames(name)

def runs(depth):
    line = lambda: b"\x05" + noise(1) + b"\0\x08" + noise(depth) + b"\x03" + noise(1) + b"\0\0"
    return lambda index: (b"\0\2\0" + bytes([index]) if index else b"") + b"".join(line() for _ in range(8 - index)) + b"\0\1"

def blocks(index):
    kinds = [lambda: noise(1) + b"\x80", lambda: noise(1) + b"\x35" + noise(2), lambda: noise(1) + b"\xA6" + noise(8)]
    return (bytes([index, 0x84]) if index else b"") + b"".join(random.choice(kinds)() for _ in range(8 - index)) + b"\0\0"

write_avi("rle8.avi", b"\1\0\0\0", 8, runs(8))
write_avi("rle4.avi", b"\2\0\0\0", 4, runs(4))
write_avi("microsoft8.avi", b"CRAM", 8, blocks)
