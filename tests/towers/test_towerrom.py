"""towerrom under ASan and UBSan: CSV dialects, random maps, and error messages."""

import random
import re
import shutil

import pytest
from PIL import Image
from project import BUILD, ROMS, run
from towers_assets import ASSETS, MAP_NUMBERS

TOWERROM = BUILD / "checked" / "bin" / "towerrom"


@pytest.fixture
def assets(tmp_path):
    (tmp_path / "roms").mkdir()
    return shutil.copytree(ASSETS, tmp_path / "assets")


def get_error_message(assets):
    roms = assets.parent / "roms"
    message = run(TOWERROM, assets, roms, status=1).stderr
    assert not list(roms.iterdir())
    return message


def set_cell(path, line, column, text):
    table = [row.split(",") for row in path.read_text().splitlines()]
    table[line - 1][column] = text
    path.write_text("".join(",".join(row) + "\n" for row in table))


@pytest.mark.parametrize(
    ("name", "line", "column", "text", "expected"),
    [
        ("map1/map.csv", 4, 4, ".", ":4: column D: the path ends here"),
        ("map1/map.csv", 5, 4, "P", ":4: column E: the path forks here"),
        ("map1/map.csv", 3, 15, "P", ":3: column P: this path cell is not between"),
        ("map1/map.csv", 3, 15, "X", ":3: column P: 'X' is none of"),
        ("map1/map.csv", 9, 5, "S", ":9: column F: a second start"),
        ("map1/map.csv", 13, 17, "P", ": there is no cat"),
        ("map2/waves.csv", 3, 1, "dragon", ":3: monsters.csv has no monster 'dragon'"),
        ("map2/waves.csv", 3, 0, "5", ":3: wave 5 is out of order"),
        ("map2/waves.csv", 2, 2, "2.5", ":2: count is 2.5, but must be an integer"),
        ("map2/waves.csv", 2, 4, "500", ":2: health times strength is 10000"),
        ("map2/waves.csv", 5, 2, "999", "must be at most 9999"),
        ("towers.csv", 3, 3, "500", ":3: refund is 500, but must be at most"),
        ("towers.csv", 11, 3, "200", ":11: refund is 200, but must be at most"),
        ("towers.csv", 2, 5, "400", ":2: range is 400, but must be from 32 to 240"),
        ("towers.csv", 3, 1, "3", ":3: level is 3, but must be 2"),
        ("monsters.csv", 3, 0, "Slime", ":3: monster is 'Slime', but must be a unique name"),
        ("monsters.csv", 2, 1, "lots", ":2: health is 'lots'"),
        ("maps.csv", 2, 1, "", ":2: money is missing"),
    ],
)
def test_invalid_cell_is_reported_with_its_location(assets, name, line, column, text, expected):
    set_cell(assets / name, line, column, text)
    actual = get_error_message(assets)
    assert name in actual and expected in actual


@pytest.mark.parametrize("name", ["map3/map.csv", "towers.csv"])
def test_wrong_row_count_is_reported(assets, name):
    lines = (assets / name).read_text().splitlines(keepends=True)
    (assets / name).write_text("".join(lines[:-1]))
    assert (
        f"{name}: {len(lines) - 2} rows, but there must be {len(lines) - 1}"
        in get_error_message(assets)
    )
    (assets / name).write_text("".join(lines + lines[-1:]))
    assert f"{name}:{len(lines) + 1}: too many rows" in get_error_message(assets)


def test_invalid_image_is_reported(assets):
    with Image.open(assets / "monsters.png") as image:
        image.putpixel((127, 191), (0, 255, 255, 255))
        image.save(assets / "monsters.png")
    assert "monsters.png: pixel 127,191: a 16th color" in get_error_message(assets)
    Image.new("RGBA", (64, 64)).save(assets / "monsters.png")
    assert "monsters.png: the image is 64x64, and must be 128x192" in get_error_message(assets)


def test_spreadsheet_csv_dialect_gives_identical_roms(assets):
    for path in assets.rglob("*.csv"):
        text = re.sub(r"(\d)\.(\d)", r"\1,\2", path.read_text().replace(",", ";"))
        text = text.replace(".", "").swapcase().replace("\n", "\r\n")
        path.write_text("\ufeffMy changes\r\n\r\n" + text, newline="")
    run(TOWERROM, assets, assets.parent / "roms")
    for name in ("tables", "sprites", "tiles", "palette"):
        actual = (assets.parent / "roms" / f"{name}.hex").read_text()
        assert actual == (ROMS / "towers" / f"{name}.hex").read_text(), name


@pytest.mark.parametrize("seed", range(3))
def test_random_valid_maps_compile_to_the_same_palette(assets, seed):
    rng = random.Random(seed)
    for map_number in MAP_NUMBERS:
        letters = rng.choice([".", ".WTR", "WT", ".W"])
        grid = [[rng.choice(letters) for _ in range(20)] for _ in range(13)]
        row = 0
        for column in range(0, 18, 2):  # up or down, then two cells to the right
            next_row = rng.randrange(13) if column else 0
            for y in range(min(row, next_row), max(row, next_row) + 1):
                grid[y][column] = "P"
            row = next_row
            grid[row][column + 1] = "P"
        grid[0][0], grid[row][18] = "S", "C"
        lines = [",".join(cells) + "\n" for cells in ["ABCDEFGHIJKLMNOPQRST", *grid]]
        (assets / f"map{map_number}" / "map.csv").write_text("".join(lines))
    run(TOWERROM, assets, assets.parent / "roms")
    actual = (assets.parent / "roms" / "palette.hex").read_text()
    assert actual == (ROMS / "towers" / "palette.hex").read_text()


def test_the_roms_fit_in_80_kib():
    hex_digit_count = sum(
        len("".join(path.read_text().split())) for path in (ROMS / "towers").glob("*.hex")
    )
    assert 60 << 10 < hex_digit_count / 2 <= 80 << 10
