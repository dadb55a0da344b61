"""The expected layout of the menu's cards, and functions that read them from a screenshot."""

import numpy as np
from PIL import Image
from project import ROOT

CARD_WIDTH, CARD_HEIGHT, BORDER = 208, 160, 8
COVER_WIDTH, COVER_HEIGHT = 192, 108


def load_art(path):
    """Returns the PNG as RGBA, at its displayed scale of 2."""
    return np.array(Image.open(path).convert("RGBA")).repeat(2, axis=0).repeat(2, axis=1)


def get_card_corners(game_count, selected, wide=0):
    """Maps each game number on the page of game `selected` to its card's top left corner."""
    first = (selected - 1) // 6 * 6 + 1
    page = range(first, min(first + 6, game_count + 1))
    rows = [page[:3], page[3:]]
    tops = [88, 264] if rows[1] else [168, None]
    return {
        game: (320 + 80 * wide - CARD_WIDTH * len(row) // 2 + CARD_WIDTH * column, top + 60 * wide)
        for row, top in zip(rows, tops, strict=True)
        for column, game in enumerate(row)
    }


def crop_cover(screen, corner):
    x, y = corner[0] + BORDER, corner[1] + BORDER
    return screen[y : y + COVER_HEIGHT, x : x + COVER_WIDTH]


def identify_frame_style(screen, corner):
    """Returns the index of the style in frame.png whose four corners match this card's."""
    card = screen[corner[1] :, corner[0] :][:CARD_HEIGHT, :CARD_WIDTH]
    corner_region = np.ix_(*[[*range(BORDER), *range(-BORDER, 0)]] * 2)
    styles = np.split(load_art(ROOT / "assets/arcade/frame.png"), 4, axis=1)
    style_corners = [style[corner_region] for style in styles]
    [style_index] = [
        index
        for index, expected in enumerate(style_corners)
        if (card[corner_region] == expected[..., :3])[expected[..., 3] > 0].all()
    ]
    return style_index


def read_text(screen, x, y, length):
    """Reads bright text on a dark background. O and 0 have the same strokes; both read as 0."""
    font = load_art(ROOT / "assets/common/font.png")
    strokes = (font[..., 1] > 64) & (font[..., 3] > 0)
    glyphs = [glyph for row in np.split(strokes, 4) for glyph in np.split(row, 16, axis=1)]
    character_by_glyph = {glyph.tobytes(): chr(32 + index) for index, glyph in enumerate(glyphs)}
    cells = np.split(screen[y : y + 16, x : x + 16 * length, 1] > 128, length, axis=1)
    text = "".join(character_by_glyph.get(cell.tobytes(), "~") for cell in cells)
    return text.strip().replace("O", "0")


def read_caption(screen, corner):
    """Returns a card's two lines of text."""
    return [read_text(screen, corner[0] + BORDER, corner[1] + y, 12) for y in (120, 136)]
