"""The arcade's menu, with the project's own games and with lists of stub games."""

import random

import numpy as np
import pytest
import simulator
from checkout import copy_build_cache, copy_project, run_in_project
from menu_screen import (
    CARD_HEIGHT,
    CARD_WIDTH,
    crop_cover,
    get_card_corners,
    identify_frame_style,
    load_art,
    read_caption,
    read_text,
)
from PIL import Image
from project import ROMS, ROOT
from simulator import Player

DIRECTIONS = "up", "down", "left", "right"
ON_PAGE_BUTTON = {"mouse_x": 580, "mouse_y": 440}


@pytest.fixture(scope="module")
def names():
    return (ROMS / "arcade/list.txt").read_text().split()


@pytest.fixture
def menu():
    with Player("arcade") as player:
        player.step(2)
        yield player


def tap_button(player, button):
    player.step(**{button: 1})
    return player.step(**{button: 0})


def select_game(player, game):
    while player.frame.menu_selected != game:
        assert player.frame.frame < 10_000
        tap_button(player, "right")


def point_at_card(player, corner, offset_x=100, offset_y=60):
    return player.step(mouse_x=corner[0] + offset_x, mouse_y=corner[1] + offset_y)


def return_to_menu(player):
    player.step(65, restart=1)
    assert player.step(3, restart=0).slot == 0


def check_buttons(player, game_count):
    """Compares a seeded sequence of presses with the rules in README.md."""
    generator, card_index = random.Random(game_count), player.frame.menu_selected - 1
    for button in generator.choices(DIRECTIONS, k=300):
        if button in ("left", "right"):
            card_index = (card_index + (1 if button == "right" else -1)) % game_count
        elif button == "up" and card_index >= 3:
            card_index -= 3
        elif button == "down" and card_index // 3 < (game_count - 1) // 3:
            card_index = min(card_index + 3, game_count - 1)
        player.step(generator.choice([1, 1, 40]), difficulty=generator.randrange(8), **{button: 1})
        frame = player.step(**{button: 0})
        assert (frame.menu_selected, frame.slot, frame.phase) == (card_index + 1, 0, "ready")


def check_mouse(player, game_count, wide):
    """On the current page, the pointer selects a card only within the card's bounds."""
    player.step(2, resolution=wide)
    cards = get_card_corners(game_count, player.frame.menu_selected, wide)
    for left, top in cards.values():
        for x in (left - 1, left, left + CARD_WIDTH - 1, left + CARD_WIDTH):
            for y in (top - 1, top, top + CARD_HEIGHT - 1, top + CARD_HEIGHT):
                hovered = [
                    game
                    for game, corner in cards.items()
                    if 0 <= x - corner[0] < CARD_WIDTH and 0 <= y - corner[1] < CARD_HEIGHT
                ]
                for before in (min(cards), max(cards)):
                    point_at_card(player, cards[before])
                    assert player.step(mouse_x=x, mouse_y=y).menu_selected == [*hovered, before][0]


# ---- The project's own games ----


@pytest.mark.parametrize("wide", [0, 1])
def test_cards_show_the_covers_and_the_names(menu, names, wide):
    select_game(menu, min(2, len(names)))
    screen = menu.look(resolution=wide).picture
    covers = [ROOT / "assets" / name / "cover.png" for name in names]
    # A resized cover can have more colors than the palette holds.
    exact = all(path.exists() and Image.open(path).size == (96, 54) for path in covers)
    for game, corner in get_card_corners(len(names), 1, wide).items():
        name = names[game - 1][:12].upper().replace("_", " ").replace("O", "0")
        assert read_caption(screen, corner)[0] == name.strip()
        assert (identify_frame_style(screen, corner) != 0) == (game == menu.frame.menu_selected)
        if exact:
            assert np.array_equal(crop_cover(screen, corner), load_art(covers[game - 1])[..., :3])


def test_the_logo_is_fixed_and_the_backdrop_scrolls(menu):
    logo = load_art(ROOT / "assets/arcade/logo.png")
    tile = load_art(ROOT / "assets/arcade/backdrop.png")
    first, later = menu.look().picture, menu.steps(10, draw=1)[-1].picture
    assert (first[14:78, 64:576] == logo[..., :3])[logo[..., 3] > 0].all()
    assert np.array_equal(later[:70, 5:60], first[5:75, :55])
    scrolled = (np.roll(tile, (-n, n), axis=(0, 1))[:80, :60, :3] for n in range(128))
    assert any(np.array_equal(first[:80, :60], candidate) for candidate in scrolled)


def test_buttons_move_the_selection_from_game_1(menu, names):
    assert menu.frame.menu_selected == 1
    check_buttons(menu, len(names))


@pytest.mark.parametrize("wide", [0, 1])
def test_the_mouse_selects_the_card_under_it(menu, names, wide):
    check_mouse(menu, len(names), wide)


def test_the_cursor_is_visible_until_a_direction_is_pressed(menu):
    arrow = load_art(ROOT / "assets/arcade/cursor.png")

    def is_cursor_at(x, y):
        actual = menu.look().picture[y : y + 32, x : x + 32]
        return (actual == arrow[..., :3])[arrow[..., 3] > 0].all()

    assert not is_cursor_at(320, 240)
    menu.step(mouse_x=251, mouse_y=173)
    assert is_cursor_at(251, 173)
    tap_button(menu, "right")
    assert not is_cursor_at(251, 173) and not is_cursor_at(252, 173)


@pytest.mark.parametrize("button", ["a", "start", "mouse_left"])
@pytest.mark.parametrize("other_button", [None, "b", *DIRECTIONS])
def test_a_game_starts_when_every_control_is_released(menu, names, button, other_button):
    game, corner = max(get_card_corners(len(names), 1).items())
    point_at_card(menu, corner)
    frames = menu.steps(20, difficulty=0, **{button: 1})
    frames += menu.steps(3, mouse_x=100, mouse_y=100)
    if other_button:
        frames += menu.steps(1, **{other_button: 1}) + menu.steps(20, **{button: 0})
    assert {(f.slot, f.menu_selected, f.menu_pressed) for f in frames} == {(0, game, 1)}
    assert menu.step(**{other_button or button: 0}).slot == game


def test_b_restart_and_clicks_outside_the_cards_are_ignored(menu):
    tap_button(menu, "right")
    before = menu.step(mouse_x=3, mouse_y=3).menu_selected
    for button in ("mouse_left", "mouse_right", "b", "restart"):
        frames = menu.steps(70, **{button: 1}) + menu.steps(2, **{button: 0})
        assert {(f.slot, f.menu_selected, f.menu_pressed) for f in frames} == {(0, before, 0)}


def test_a_starts_the_selected_game_for_any_pointer_position(menu, names):
    point_at_card(menu, get_card_corners(len(names), 1)[1])
    tap_button(menu, "left")
    assert tap_button(menu, "a").slot == len(names)
    menu.step(10)
    return_to_menu(menu)
    assert menu.frame.menu_selected == len(names)


@pytest.mark.parametrize("button", ["right", "a"])
def test_selecting_and_launching_add_effects_to_the_music(button):
    tune = simulator.sound("arcade", "20")
    assert np.any(tune)
    assert not np.array_equal(simulator.sound("arcade", f"10\n10 {button}=1"), tune)
    assert np.array_equal(simulator.sound("arcade", "10\n10 b=1"), tune)


# ---- Other lists ----

STUB_GAME = """`include "game.vh"
module {name} (
`include "game_ports.vh"
);
    assign idle      = 1'b1;
    assign phase     = `PHASE_PLAY;
    assign score     = 16'h0000;
    assign high      = 16'h{high};
    assign lives     = 4'd0;
    assign level     = 8'd0;
    assign layer_rgb = 12'h000;
endmodule
"""
LONG_NAME = "a_long_name_of_thirty_two_glyphs"
TIMED, WITH_SCREENSHOT, WITHOUT_IMAGE = 3, 4, 5  # game numbers


def add_stub_game(project, name, game):
    """Returns the cover and the high score that its card should show."""
    high = f"{game * 797 + 102:04}"
    directory, assets = project / "rtl/games" / name, project / "assets" / name
    directory.mkdir()
    (directory / f"{name}.v").write_text(STUB_GAME.format(name=name, high=high))
    (directory / "options.vh").write_text(f'`define GAME {name}\n`define GAME_NAME "{name}"\n')
    (directory / "game.mk").write_text(f"{name}_HIGH_UNIT := tenths\n" * (game == TIMED))
    score_caption = f"BEST {high[:3]}.{high[3]}" if game == TIMED else f"BEST  {high}"

    generator = np.random.default_rng(game)
    palette = generator.integers(0, 16, (16, 3), np.uint8) * 17
    cover = Image.fromarray(palette[generator.integers(0, 16, (54, 96))])
    doubled = cover.resize((192, 108), Image.NEAREST)
    if game == WITHOUT_IMAGE:
        return load_art(ROOT / "assets/arcade/no_cover.png")[..., :3], score_caption
    if game == WITH_SCREENSHOT:
        doubled.save(directory / "screenshot.png")
    else:
        assets.mkdir()
        cover.save(assets / "cover.png")
        Image.new("RGB", (640, 480)).save(directory / "screenshot.png")
    return np.array(doubled), score_caption


@pytest.mark.parametrize("game_count", [1, 8, 12])
def test_menu_with_stub_games(game_count, tmp_path):
    project = copy_build_cache(copy_project(tmp_path))
    names = [LONG_NAME if game == 2 else f"Game{game}" for game in range(1, game_count + 1)]
    cards = {game: add_stub_game(project, name, game) for game, name in enumerate(names, 1)}
    run_in_project(project, "make", "build/sim/arcade", f"ARCADE={' '.join(names)}")

    with Player(project / "build/sim/arcade") as player:
        player.step(2)
        check_buttons(player, game_count)
        for game in cards:
            select_game(player, game)
            assert tap_button(player, "start").slot == game
            return_to_menu(player)

        for first, wide in zip(range(1, game_count + 1, 6), (0, 1), strict=False):
            select_game(player, first)
            screen = player.look(resolution=wide).picture
            for game, corner in get_card_corners(game_count, first, wide).items():
                name = "A L0NG NAME" if game == 2 else f"GAME{game}"
                assert read_caption(screen, corner) == [name, cards[game][1]]
                assert np.array_equal(crop_cover(screen, corner), cards[game][0])
                assert (identify_frame_style(screen, corner) != 0) == (game == first)
            check_mouse(player, game_count, wide)

        select_game(player, 1)
        player.step(2, resolution=0, **ON_PAGE_BUTTON)
        if game_count > 6:
            assert read_text(player.look(mouse_y=470).picture, 528, 432, 6) == "M0RE >"
        pages = [tap_button(player, "mouse_left").menu_selected for _ in range(2)]
        assert pages == [7 if game_count > 6 else 1, 1]
