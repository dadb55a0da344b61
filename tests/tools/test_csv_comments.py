"""A CSV row that starts with #: data if # begins its label, otherwise a comment."""

import shutil
from pathlib import Path

import pytest
from converters import run_expecting_error, run_tool
from project import ROMS, ROOT

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

TRACK = "name,x,y,width\nstart,0,0,12\nA,0,120,12\n{}\nend,220,150,12\n"
NUMBERED_TRACK = "name,x,y,width\n1,0,0,12\n2,0,120,12\n{}\n4,220,150,12\n"
UNLABELED_TRACK = "x,y,width\n0,0,12\n0,120,12\n{}\n220,150,12\n"


def convert_track(text):
    Path("track.csv").write_text(text)
    result = run_tool("roadrom -q track.csv")
    return result.stdout, result.stderr


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("row", ["#1 hairpin,90,200,12", "#1,90,200,", '"#hairpin",90,200,12'])
def test_a_label_may_start_with_a_hash(row, separator):
    expected = convert_track(UNLABELED_TRACK.format("90,200,12"))
    assert convert_track(TRACK.format(row).replace(",", separator)) == expected


def test_one_label_with_a_leading_digit_does_not_make_the_rows_numbered():
    text = TRACK.format("#2 hairpin,90,200,12").replace("A,", "1st bend,")
    assert convert_track(text) == convert_track(UNLABELED_TRACK.format("90,200,12"))


def test_every_label_may_start_with_a_hash():
    text = "name,x,y,width\n#a,0,0,12\n#b,0,120,12\n# note\n# c,90,200,12\n#d,220,150,12\n"
    assert convert_track(text) == convert_track(UNLABELED_TRACK.format("90,200,12"))


@pytest.mark.parametrize(
    ("template", "row"),
    [
        (TRACK, "# hairpin,90,200,12"),
        (TRACK, "#1 is too tight, by 20 m"),
        (TRACK, '# an unclosed " quote'),
        (TRACK, '"# a comment, saved by a spreadsheet",,,'),
        (TRACK, "#1,2,3,4,5,6 are bends"),
        (NUMBERED_TRACK, "# 3,90,200,12"),
        (UNLABELED_TRACK, "#90,200,12"),
        (UNLABELED_TRACK, '"#90","200","12"'),
    ],
)
def test_comments_and_commented_out_rows_are_skipped(template, row):
    assert convert_track(template.format(row)) == convert_track(UNLABELED_TRACK.format(""))


@pytest.mark.parametrize(
    ("template", "row"), [(TRACK, "#hairpin,90,200,12"), (NUMBERED_TRACK, "#3,90,200,12")]
)
def test_an_ambiguous_row_stays_a_comment_and_is_reported(template, row):
    rom, message = convert_track(template.format(row))
    assert rom == convert_track(UNLABELED_TRACK.format(""))[0]
    assert "track.csv:4: this row is skipped as a comment" in message


def test_an_invalid_cell_in_a_labeled_row_is_an_error():
    Path("track.csv").write_text(TRACK.format("#1,90,2OO,12"))
    assert "track.csv:4: y is '2OO'" in run_expecting_error("roadrom track.csv")


def test_homography_counts_a_labeled_point():
    rows = ["id,x,y,u,v", "a,0,0,0,0", "#1,1,0,2,0", "c,0,1,0,2", "d,1,1,2,2", "#2,3,2,6,4"]
    Path("points.csv").write_text("\n".join(rows))
    assert "over 5 points" in run_tool("homography points.csv").stderr


def test_a_monster_name_may_start_with_a_hash():
    assets = shutil.copytree(ROOT / "assets/towers", Path("assets"))
    for path in assets.rglob("*.csv"):
        path.write_text(path.read_text().replace("bat,", "#2 bat,"))
    run_tool("towerrom assets .")
    assert Path("tables.hex").read_text() == (ROMS / "towers/tables.hex").read_text()
