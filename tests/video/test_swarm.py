"""Swarm's rules, and that the tile, sprite and text layers reproduce their PNG files."""

import numpy as np
from PIL import Image
from project import ROOT
from simulator import demo, picture, rgb444, run


def load_art(name, box):
    """Returns the RGB444 colors and the opacity mask of a PNG's region `box`, at scale 2."""
    art = np.array(Image.open(ROOT / "assets" / name).convert("RGBA").crop(box))
    art = art.repeat(2, 0).repeat(2, 1)
    return rgb444(art[..., :3]), art[..., 3] > 0


def test_layers_match_their_pngs():
    screen = rgb444(picture("swarm", "1\n1 start=1\n1 start=0"))  # two steps after the first

    sand, opaque = load_art("swarm/map.png", (1, 228, 321, 240))
    assert opaque.all() and (screen[456:] == sand).all()

    jelly, opaque = load_art("swarm/sprites.png", (0, 24, 24, 48))
    assert (screen[208:256, 296:344] == jelly)[opaque].all()

    letter_n, opaque = load_art("common/font.png", (112, 16, 120, 24))
    foam = np.select([letter_n == 0xFFF, letter_n == 0xAAA], [0xFFF, 0xAEF], 0x125)
    assert (screen[16:32, 16:32] == foam)[opaque].all()


def test_calling_gathers_the_fish_without_sprite_overflow():
    frames = run("swarm", "1\n1 start=1\n100 start=0\n300 a=1\n2 draw=1")
    assert frames[100].score < 60 < 120 < frames[-1].score <= frames[-1].high <= 255
    assert frames[-1].overflow == 0


def test_pause_freezes_the_frame():
    *_, before, after = run("swarm", demo("swarm") + "1 start=1\n1 start=0\n2 draw=1")
    assert before.phase == "paused" and before.crc == after.crc
