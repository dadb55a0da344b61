"""Both renderers of Bricks, compared pixel by pixel with frames composed from the PNG assets."""

import random
from typing import NamedTuple

import numpy as np
import pytest
from bricks_model import CELL_SYMBOLS, read_level
from bricks_testbench import run_testbench
from PIL import Image
from project import ROOT
from simulator import Player, rgb444

TRANSPARENT = -1
TILE_LEFT_WALL, TILE_RIGHT_WALL, TILE_TOP_WALL = 12, 13, 14


def load_asset(name, scale=1):
    """A PNG as an array of RGB444 words."""
    pixels = np.array(Image.open(ROOT / f"assets/bricks/{name}.png").convert("RGBA"))
    words = np.where(pixels[..., 3] < 128, TRANSPARENT, rgb444(pixels).astype(int))
    return words.repeat(scale, 0).repeat(scale, 1)


def paste_image(canvas, image, left, top):
    for (y, x), word in np.ndenumerate(image):
        if word != TRANSPARENT and 0 <= top + y < len(canvas) and 0 <= left + x < canvas.shape[1]:
            canvas[top + y, left + x] = word


def compose_monitor_frame(frame):
    """The expected pixels of a frame without gnomes or gifts. The status line is TRANSPARENT."""
    left, top = (144, 92) if frame.width == 800 else (64, 32)
    masonry, sprites, garden = (load_asset(name, 2) for name in ("masonry", "sprites", "garden"))
    tiles = {cell: CELL_SYMBOLS.index(symbol) for cell, symbol in read_level(frame.level).items()}
    tiles |= {(-1, column): TILE_TOP_WALL for column in range(16)}
    tiles |= {(row, -1): TILE_LEFT_WALL for row in range(-1, 28)}
    tiles |= {(row, 16): TILE_RIGHT_WALL for row in range(-1, 28)}

    shadow_mask = np.zeros(garden.shape, int)
    for row, column in tiles:
        paste_image(shadow_mask, np.ones((16, 32)), 32 * column + 8, 16 * row + 8)
    palettes = np.vstack([load_asset("garden_colours"), load_asset("garden_light")])
    color_indices = (garden[..., None] == palettes[0]).argmax(-1)
    palette_indices = (frame.level - 1) % 4 * 2 + shadow_mask

    y, x = np.indices((frame.height, frame.width))
    canvas = masonry[(y - top) % 128, (x - left) % 128]
    canvas[top : top + 448, left : left + 512] = palettes[palette_indices, color_indices]
    for (row, column), tile in tiles.items():
        image = masonry[128 + tile // 4 * 16 :, tile % 4 * 32 :][:16, :32]
        paste_image(canvas, image, left + 32 * column, top + 16 * row)
    paste_image(canvas, sprites[:48, :32], frame.ball_x - 16, frame.ball_y - 40)
    paste_image(canvas, sprites[192:224, :128], frame.paddle_x - 64, frame.paddle_y - 10)
    canvas[top - 32 : top - 16] = TRANSPARENT
    return canvas


@pytest.mark.parametrize("resolution, level", [(0, 1), (1, 2), (0, 4), (1, 11)])
def test_monitor_shows_garden_bricks_shadows_ball_and_paddle(resolution, level):
    with Player("bricks") as player:
        player.step(resolution=resolution, developer=1, start=1)
        for _ in range(level - 1):
            player.step(b=1, start=0)
            player.step(128, b=0)
        player.step(9, a=1, mouse_x=301)
        frame = player.look()
    assert frame.level == level
    expected = compose_monitor_frame(frame)
    mismatches = np.argwhere((rgb444(frame.picture) != expected) & (expected != TRANSPARENT))
    assert len(mismatches) == 0, f"first mismatch at (y, x) = {mismatches[0]}"


# ---- The LED panel ----

PAGE_COUNT, PAGE_WON = 9, 8
BANNER_OF_PAGE = {0: 0, 1: 3, 4: 1, 5: 2, 6: 3, 7: 4, 8: 5}  # an index into panel_signs.png


class PanelScene(NamedTuple):
    page: int
    digits: list  # four of the score, one of the lives, two of the level
    paddle_x: int
    paddle_image: int  # 2 * stunned + widened
    bricks_visible: int
    bricks: list
    draw_commands: list  # (image, x, y)


def generate_scene(generator, page):
    digits = [generator.randrange(10) for _ in range(7)]
    paddle_image = generator.randrange(4)
    min_x = 56 if paddle_image % 2 else 40
    paddle_x = generator.choice([min_x, 512 - min_x, generator.randint(min_x, 512 - min_x)])
    bricks = [generator.choice([0, generator.randrange(12)]) for _ in range(256)]
    draw_commands = [(0, 6, 13), (1, 505, 300)] + [
        (generator.randrange(16), generator.randint(14, 497), generator.randint(8, 479))
        for _ in range(13 - page)
    ]
    bricks_visible = int(page != PAGE_WON)
    return PanelScene(page, digits, paddle_x, paddle_image, bricks_visible, bricks, draw_commands)


def format_scene(scene):
    """The scene as bricks_panel_tb.v reads it."""
    words = [scene.page, "".join(map(str, scene.digits)), scene.paddle_x, scene.paddle_image]
    words += [scene.bricks_visible, len(scene.draw_commands), *scene.bricks]
    words += [field for command in scene.draw_commands for field in command]
    return "".join(f"{word}\n" for word in words)


def compose_panel_frame(scene):
    canvas, parts, sprites = map(load_asset, ("panel_garden", "panel_parts", "panel_figures"))
    for digit, column in zip(scene.digits, (0, 1, 2, 3, 8, 14, 15), strict=True):
        paste_image(canvas, parts[:8, 4 * digit :][:, :4], 4 * column, 0)
    for cell, brick in enumerate(scene.bricks):
        if brick and scene.bricks_visible:
            paste_image(canvas, parts[8:10, 4 * brick :][:, :4], cell % 16 * 4, 8 + cell // 16 * 2)
    paddle = parts[10:12, 16 * scene.paddle_image :][:, :16]
    paste_image(canvas, paddle, (scene.paddle_x + 4) // 8 - 8, 59)
    for image, x, y in scene.draw_commands:
        paste_image(canvas, sprites[:, 4 * image :][:, :4], (x + 4) // 8 - 2, y // 8)
    if scene.page in BANNER_OF_PAGE:
        banner = load_asset("panel_signs")[16 * BANNER_OF_PAGE[scene.page] :][:16]
        paste_image(canvas, banner, 0, 32)
    return canvas


@pytest.mark.parametrize("random_stalls", [0, 1])
def test_panel_renders_random_scenes(random_stalls, tmp_path):
    generator = random.Random(random_stalls)
    scenes = [generate_scene(generator, page) for page in range(random_stalls, PAGE_COUNT, 2)]
    (tmp_path / "scenes.txt").write_text("".join(map(format_scene, scenes)))

    run_testbench("bricks_panel_tb", tmp_path, SCENE_COUNT=len(scenes), RANDOM_STALLS=random_stalls)
    pixels = [int(word, 16) for word in (tmp_path / "pixels.txt").read_text().split()]
    for scene, actual in zip(scenes, np.reshape(pixels, (-1, 64, 64)), strict=True):
        mismatches = np.argwhere(actual != compose_panel_frame(scene))
        assert len(mismatches) == 0, f"page {scene.page}: mismatch at (y, x) = {mismatches[0]}"
