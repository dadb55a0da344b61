"""A reference renderer in numpy, written from docs/video.md."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

MAX_SPRITES = 256
MAX_LINE_PIXELS = 3584


class Sprite(NamedTuple):
    x: int
    y: int
    image: int = 0
    width: int = 1
    height: int = 1
    flip_x: int = 0
    flip_y: int = 0
    bank: int = 0


class Text(NamedTuple):
    """A string, then optionally a number: the range (high, low) of the scene's digits."""

    page: int
    row: int
    column: int | None  # None is centered
    string: str
    ink: int = 0
    big: bool = False
    number: tuple[int, int] | None = None
    zeros: bool = False


@dataclass
class Art:
    palette: np.ndarray  # [256] of RGB444
    sheet: np.ndarray  # [y, 128] of indices
    tiles: np.ndarray | None  # [tile, y, x] of indices
    font: np.ndarray  # [glyph, y, x] of shades
    inks: np.ndarray  # [ink, shade] of RGB444
    texts: list[Text]


@dataclass
class Scene:
    sprites: list[Sprite] = field(default_factory=list)
    cells: np.ndarray | None = None  # [row, column]
    scroll: tuple[int, int] = (0, 0)
    tile_bank: int = 0
    page: int = 15
    digits: tuple[int, ...] = (0,) * 20


def scale_pixels(pixels, factor=2):
    return pixels.repeat(factor, 0).repeat(factor, 1)


def flip_pixels(pixels, flip_x, flip_y):
    return pixels[:: -1 if flip_y else 1, :: -1 if flip_x else 1]


def blit_pixels(frame, left, top, colors, opaque):
    ys, xs = np.nonzero(opaque)
    inside = (
        (ys + top >= 0) & (ys + top < len(frame)) & (xs + left >= 0) & (xs + left < frame.shape[1])
    )
    ys, xs = ys[inside], xs[inside]
    frame[ys + top, xs + left] = colors[ys, xs]


def draw_tiles(frame, art, scene):
    def get_tile_pixels(cell):
        attributes, tile_index = divmod(int(cell), len(art.tiles))
        bank = attributes >> 2 | scene.tile_bank
        return 16 * bank + flip_pixels(art.tiles[tile_index], attributes & 1, attributes & 2)

    map_pixels = scale_pixels(
        np.block([[get_tile_pixels(cell) for cell in row] for row in scene.cells])
    )
    ys, xs = np.indices(frame.shape)
    indices = map_pixels[
        (ys + scene.scroll[1]) % len(map_pixels), (xs + scene.scroll[0]) % map_pixels.shape[1]
    ]
    blit_pixels(frame, 0, 0, art.palette[indices], indices % 16 != 0)


def draw_sprites(frame, art, sprites):
    """Returns whether any sprite was dropped."""
    sprites = [s for s in sprites if -256 <= s.y < 768 and s.width and s.height]
    list_overflow = len(sprites) > MAX_SPRITES
    sprites = sprites[:MAX_SPRITES]

    lines = np.arange(len(frame))
    line_widths = np.array(
        [16 * s.width * ((s.y <= lines) & (lines < s.y + 16 * s.height)) for s in sprites]
    )
    cumulative_widths = line_widths[::-1].cumsum(0)[::-1]
    for sprite, cumulative_width in zip(sprites, cumulative_widths, strict=True):
        top, left = 8 * (sprite.image // 16), 8 * (sprite.image % 16)
        art_pixels = art.sheet[top : top + 8 * sprite.height, left : left + 8 * sprite.width]
        pixels = scale_pixels(flip_pixels(art_pixels, sprite.flip_x, sprite.flip_y))
        fits = (
            cumulative_width[np.clip(sprite.y + np.arange(len(pixels)), 0, len(frame) - 1)]
            <= MAX_LINE_PIXELS
        )
        blit_pixels(
            frame,
            sprite.x,
            sprite.y,
            art.palette[16 * sprite.bank + pixels],
            (pixels != 0) & fits[:, None],
        )
    return list_overflow or bool((cumulative_widths > MAX_LINE_PIXELS).any())


def draw_text(frame, art, scene, text):
    string = text.string
    if text.number:
        high, low = text.number
        digits = "".join(str(scene.digits[n]) for n in range(high, low - 1, -1))
        padding = 0 if text.column is None and not string else len(digits)
        string += digits if text.zeros else str(int(digits)).rjust(padding)
    glyphs = np.hstack([art.font[ord(character) - 32] for character in string.upper()])
    shades = scale_pixels(glyphs, 4 if text.big else 2)
    left = (640 - shades.shape[1]) // 2 if text.column is None else 16 * text.column
    left += (frame.shape[1] - 640) // 2
    top = 16 * text.row + (len(frame) - 480) // 2
    blit_pixels(frame, left, top, art.inks[text.ink][shades], shades != 0)


def render_frame(art, scene, wide=False, stretch=False):
    """Returns the frame as [y, x] of RGB444, and whether a sprite was dropped."""
    ys, xs = np.indices((600, 800) if wide and not stretch else (480, 640))
    frame = ys % 64 * 64 + xs % 64  # stub_game's own layer
    if art.tiles is not None:
        draw_tiles(frame, art, scene)
    list_overflow = draw_sprites(frame, art, scene.sprites)
    for text in art.texts:
        if text.page == scene.page:
            draw_text(frame, art, scene, text)
    if wide and stretch:
        frame = frame[np.ix_(np.arange(600) * 4 // 5, np.arange(800) * 4 // 5)]
    return frame, list_overflow
