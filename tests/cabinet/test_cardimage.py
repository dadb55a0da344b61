"""cardimage and `make card`."""

import os
import random

import numpy as np
import pytest
from card_format import build_card_image, corrupt_block, get_level_block, get_slide_block
from PIL import Image
from project import BUILD, ROOT, make, run

SANITIZERS = {"ASAN_OPTIONS": "exitcode=99:detect_leaks=0", "UBSAN_OPTIONS": "exitcode=99"}
LEVELS = [random.Random(1).randbytes(512), b"\x01\x02"]
IMAGES = np.random.default_rng(1).integers(4096, size=(2, 4096))


@pytest.fixture
def cardimage(tmp_path):
    for name, level in zip(("a.bin", "b.BIN"), LEVELS, strict=True):
        (tmp_path / name).write_bytes(level)
    channels = np.stack([IMAGES >> 8, IMAGES >> 4 & 15, IMAGES & 15], -1) * 17
    Image.fromarray(channels.reshape(128, 64, 3).astype(np.uint8)).save(tmp_path / "two.png")

    def run_cardimage(arguments, status=0):
        program, environment = BUILD / "checked/bin/cardimage", os.environ | SANITIZERS
        return run(program, *arguments.split(), cwd=tmp_path, env=environment, status=status)

    return run_cardimage


def test_the_card_image_has_the_documented_format(cardimage, tmp_path):
    cardimage("--game bricks a.bin two.png b.BIN --high 1234 -o card.img")
    assert (tmp_path / "card.img").read_bytes() == build_card_image(
        LEVELS, IMAGES, (0x1234, 0x1234)
    )


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--game bricks long.bin", 1, "long.bin: is too long"),
        ("--game bricks empty.bin", 1, "empty.bin: is empty"),
        ("--game bricks small.png", 1, "small.png: is 32x64, not 64x64"),
        ("--game bricks pond.txt", 1, "compiled first"),
        ("--game bricks absent.png", 1, "absent.png: cannot open"),
        ("--game bricks" + " a.bin" * 256, 1, "at most 255 levels"),
        ("--game bricks" + " two.png" * 128, 1, "at most 255 images"),
        ("--game Bricks", 2, "lower case"),
        ("--game bricks --high 10000", 2, "9999"),
        ("a.bin", 2, "--game"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_leaves_the_old_image(cardimage, tmp_path, arguments, status, cause):
    (tmp_path / "long.bin").write_bytes(bytes(513))
    (tmp_path / "empty.bin").touch()
    Image.new("RGB", (32, 64)).save(tmp_path / "small.png")
    (tmp_path / "card.img").write_text("old")
    assert cause in cardimage(f"{arguments} -o card.img", status).stderr
    assert (tmp_path / "card.img").read_text() == "old"


def test_check_reads_the_score_and_finds_damage(cardimage, tmp_path):
    def check_card(image, status):
        (tmp_path / "card").write_bytes(image)
        result = cardimage("--check card", status)
        return result.stdout + result.stderr

    image = build_card_image(LEVELS, IMAGES, (0x0099, 0x0100))
    assert check_card(image, 0) == "game: bricks\nlevels: 2\npictures: 2\nhigh score: 100\n"
    assert "high score: 99\n" in check_card(corrupt_block(image, 128), 0)
    assert "header is damaged" in check_card(corrupt_block(image, 0), 1)
    assert "level 2 is damaged" in check_card(corrupt_block(image, get_level_block(1)), 1)
    assert "picture 1 is damaged" in check_card(corrupt_block(image, get_slide_block(0)), 1)
    assert "picture 2 is damaged" in check_card(image[:-1000], 1)
    assert "version 2" in check_card(build_card_image(version=2), 1)
    assert "does not begin with GATECADE" in check_card(b"", 1)


def test_make_card_takes_a_directory_of_levels_and_photos(tmp_path):
    (tmp_path / "pond.txt").write_bytes((ROOT / "assets/bricks/card/2_lily_pond.txt").read_bytes())
    Image.new("RGB", (300, 200), (255, 0, 0)).save(tmp_path / "IMG_1.JPG")
    make("card", f"CARD={tmp_path}", "HIGH=42")
    level = run(BUILD / "bin/levelrom", tmp_path / "pond.txt").stdout
    expected = build_card_image([bytes.fromhex(level)], [[0xF00] * 4096], (0x42, 0x42))
    assert (BUILD / "card.img").read_bytes() == expected
