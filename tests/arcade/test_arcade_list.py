"""The make variable ARCADE, and the page size of the shared ROMs."""

import pytest
from project import make, run


def make_list(rom_directory, value, status=0):
    target = rom_directory / "arcade/list.txt"
    result = make(f"ROMS={rom_directory}", f"ARCADE={value}", target, status=status)
    return result.stderr if status else target.read_text().split()


@pytest.mark.parametrize("value", ["road flappy", "road,flappy", " road,  flappy "])
def test_the_list_keeps_its_order(value, tmp_path):
    assert make_list(tmp_path, value) == ["road", "flappy"]


@pytest.mark.parametrize(
    "value, message",
    [
        ("road pong", 'there is no game "pong"'),
        ("arcade", 'there is no game "arcade"'),
        ("road flappy road", "names a game twice"),
        ("", "holds 1 to 12 games"),
    ],
)
def test_an_invalid_list_is_rejected(value, message, tmp_path):
    assert message in make_list(tmp_path, value, status=2)


def test_a_rom_that_exceeds_its_page_is_reported(tmp_path):
    (tmp_path / "long.hex").write_text("1\n" * 5)
    pages = "/dev/null", tmp_path / "long.hex"
    result = run("scripts/concatenate-roms", tmp_path / "rom.depths", 4, 2, 0, *pages, status=1)
    assert "long.hex: 5 words exceed the arcade page size of 4" in result.stderr
