"""Writes the movie that the tests play, from the SWF specification alone.

It is 100 pixels square and has four frames, at ten a second. Its picture is a grid of 20-pixel
cells: a red square that moves right, and below it a gradient, a bitmap, a morph, a masked square
and a half-transparent one; then the clip `box`, a button, and two triangles that share an edge.
"""
import pathlib, struct, zlib

def bits(*fields):
    text = "".join(format(value % (1 << size), f"0{size}b") for value, size in fields)
    text += "0" * (-len(text) % 8)
    return int(text, 2).to_bytes(len(text) // 8, "big")

def words(*numbers): return struct.pack(f"<{len(numbers)}H", *numbers)
def tag(code, body=b""): return words(code << 6 | 63) + struct.pack("<I", len(body)) + body
def rect(side): return bits((16, 5), (0, 16), (side * 20, 16), (0, 16), (side * 20, 16))
def text(string): return string.encode() + b"\0"

def matrix(x=0, y=0, scale=1):
    scale = round(scale * 65536)
    return bits((1, 1), (24, 5), (scale, 24), (scale, 24), (0, 1), (16, 5), (x * 20, 16), (y * 20, 16))

def edges(*outlines, styled=True):
    fields = [(2 * styled, 4), (0, 4)]
    for fill, corners in enumerate(outlines, 1):
        fields += [(1 | 4 * styled, 6), (16, 5)] + [(part * 20, 16) for part in corners[0]]
        fields += [(fill, 2)] * styled
        for (x, y), (to_x, to_y) in zip(corners, corners[1:] + corners[:1]):
            fields += [(3, 2), (14, 4), (1, 1), ((to_x - x) * 20, 16), ((to_y - y) * 20, 16)]
    return bits(*fields, (0, 6))

def square(side=20): return [(0, 0), (side, 0), (side, side), (0, side)]
def solid(*color): return bytes([0, *color])

def shape(number, fills, *outlines):
    styles = bytes([len(fills)]) + b"".join(fills) + b"\0"
    return tag(2, words(number) + rect(20) + styles + edges(*outlines or [square()]))

def place(depth, number, x, y, flags=0, more=b""):
    return tag(26, bytes([6 | flags]) + words(depth, number) + matrix(x, y) + more)

def move(depth, x, y): return tag(26, b"\5" + words(depth) + matrix(x, y))
def action(code, body): return bytes([code]) + words(len(body)) + body
def push(*strings): return b"".join(action(0x96, b"\0" + text(string)) for string in strings)
def add_one(name): return push(name, name) + b"\x1c" + push("1") + b"\x0a\x1d"
def get_url(address): return action(0x83, text(address) + text(""))
def script(*actions): return tag(12, b"".join(actions) + b"\0")

SHOW, STOP, RED, BLUE, GRADIENT, BITMAP, MORPH, BOX, BUTTON, HALVES, TONE = tag(1), b"\7", *range(1, 10)
start = edges(square())
morph = b"\1\0" + bytes([0, 0, 0, 255, 0, 200, 0, 255]) + b"\0" + start
states = [(1 | 8, RED), (2 | 4, BLUE)]
records = b"".join(bytes([when]) + words(number, 1) + matrix() for when, number in states)
release = action(0x8B, text("box")) + b"\4" + action(0x8B, text("")) + get_url('event: pressed 7, "up"')
tags = [
    tag(9, b"\xff\xff\0"),
    shape(RED, [solid(255, 0, 0)]),
    shape(BLUE, [solid(0, 0, 255)]),
    shape(GRADIENT, [b"\x10" + matrix(10, 10, 400 / 32768) + bytes([2, 0, 0, 0, 0, 255, 255, 255, 255])]),
    tag(20, words(20) + b"\5" + words(2, 1) + zlib.compress(bytes([0, 1, 2, 3, 0, 4, 5, 6]))),
    shape(BITMAP, [b"\x40" + words(20) + matrix(0, 0, 100)]),
    tag(46, words(MORPH) + rect(20) + rect(4) + struct.pack("<I", len(morph)) + morph + edges(square(4), styled=False)),
    tag(39, words(BOX, 2) + place(1, RED, 0, 0) + script(STOP) + SHOW + place(1, BLUE, 0, 0, 1) + SHOW + tag(0)),
    tag(7, words(BUTTON) + records + b"\0" + release + b"\0"),
    shape(HALVES, [solid(0, 0, 0)] * 2, [(0, 0), (20, 0), (0, 20)], [(20, 0), (20, 20), (0, 20)]),
    tag(14, words(TONE) + b"\x34" + struct.pack("<I", 1100) + bytes([192] * 10 + [64] * 10) * 55),
    place(1, RED, 0, 0),
    place(2, GRADIENT, 0, 20),
    place(3, BITMAP, 20, 20),
    place(4, MORPH, 40, 20, 16, words(32768)),
    place(5, RED, 70, 20, 64, words(6)),
    place(6, BLUE, 60, 20),
    place(7, BLUE, 80, 20, 8, bits((1, 2), (10, 4), *[(256, 10)] * 3, (128, 10))),
    place(8, BOX, 0, 40, 32, text("box")),
    place(9, BUTTON, 20, 40),
    place(10, HALVES, 40, 40),
    script(add_one("laps")), SHOW,
    move(1, 20, 0), tag(15, words(TONE) + b"\0"), SHOW,
    move(1, 40, 0), tag(43, text("third")), SHOW,
    move(1, 60, 0), script(get_url('lingo: put "lap"'), get_url("plain")), SHOW,
    tag(0),
]
body = rect(100) + words(10 << 8, 4) + b"".join(tags)
case = pathlib.Path(__file__).parents[4] / "tests/cases/flash/playing"
(case / "grid.swf").write_bytes(b"FWS\4" + struct.pack("<I", len(body) + 8) + body)
