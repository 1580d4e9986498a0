#!/usr/bin/env python3
"""Makes each test sound, and beside it the 16-bit samples that ffmpeg or SoX decodes it to."""

import math
import os
import random
import struct
import subprocess

os.chdir(os.path.dirname(os.path.abspath(__file__)))
FFMPEG = "ffmpeg -v error -y"


def run(command, data=None):
    subprocess.run(command.split(), input=data, check=True)


def sweep(frames, channels):
    """A rising, swelling tone that differs between channels, as 16-bit samples."""
    return b"".join(
        struct.pack("<h", int(32000 * n / frames * math.sin(n * (channel + 1) * (0.05 + n / frames / 9))))
        for n in range(frames)
        for channel in range(channels)
    )


def expect(name):
    run(f"{FFMPEG} -i {name} -f s16le {name}.pcm")


def encode(name, options, frames=48, channels=2, rate=22050):
    source = f"-f s16le -ar {rate} -ac {channels} -i -"
    run(f"{FFMPEG} {source} -bitexact -c:a {options} {name}", sweep(frames, channels))
    expect(name)


def adpcm(name, encoding, channels):
    """ffmpeg rounds these two codecs in its own way, and SoX as Windows does."""
    run(f"sox -D -t s16 -r 8000 -c {channels} - -e {encoding} {name}", sweep(700, channels))
    run(f"sox -D {name} -t s16 {name}.pcm")
    os.truncate(f"{name}.pcm", 700 * channels * 2)


def noise(name, tag, channels, packets, data):
    """Any bytes are valid MACE or G.711."""
    common = struct.pack(">HIHHQ4sH", channels, packets, 8, 0x400D, 0xADDD1746 << 32, tag, 0)
    chunks = [(b"FVER", struct.pack(">I", 0xA2805140)), (b"COMM", common), (b"SSND", bytes(8) + data)]
    body = b"AIFC" + b"".join(tag + struct.pack(">I", len(data)) + data for tag, data in chunks)
    with open(name, "wb") as file:
        file.write(b"FORM" + struct.pack(">I", len(body)) + body)
    expect(name)


for codec in "u8 s16le s24le s32le f32le f64le alaw mulaw".split():
    encode(f"{codec}.wav", f"pcm_{codec}")
for codec in "s8 u8 s16be s16le s24be f32be".split():
    encode(f"{codec}.aiff", f"pcm_{codec}")
for codec in "s8 s16be mulaw".split():
    encode(f"{codec}.au", f"pcm_{codec}")
encode("ima4.aiff", "adpcm_ima_qt", frames=448)
for channels in 1, 2:
    adpcm(f"ima{channels}.wav", "ima-adpcm", channels)
    adpcm(f"microsoft{channels}.wav", "ms-adpcm", channels)
random.seed(1)
quiet_then_loud = bytes(random.choices(b"\x00\xff\x21\xde\x08", k=200)) + random.randbytes(200)
noise("mace3.aiff", b"MAC3", 2, 100, quiet_then_loud)
noise("mace6.aiff", b"MAC6", 2, 200, quiet_then_loud)
noise("alaw.aiff", b"alaw", 1, 256, bytes(range(256)))
noise("ulaw.aiff", b"ulaw", 1, 256, bytes(range(256)))
encode("lame.mp3", "libmp3lame -b:a 64k", frames=2500, rate=44100)
encode("bare.mp3", "libmp3lame -b:a 32k -write_xing 0 -id3v2_version 0", frames=2500, channels=1)
encode("layer2.mp2", "mp2 -b:a 64k", frames=2500, channels=1, rate=32000)
