"""textrom's parser and ROMs. test_layers.py checks the rendered text."""

import random
import re

import pytest
from project import BUILD, ROOT, run

REFERENCE_TEXT = """\
ink white FFFFFF
ink gold FFEE88 FFAA22 110000
page 0 2
4 centre gold big "HI, #1"
28 1 "BEST {7:4}"
"""


def compile_text(directory, text, *options, status=0):
    """Returns the three ROMs, or the error message of a failed run."""
    (directory / "text.txt").write_bytes(text.encode())
    roms = [directory / f"{name}.hex" for name in ("codes", "rows", "inks")]
    outputs = "-o", roms[0], "--rows-out", roms[1], "--inks-out", roms[2]
    program = BUILD / "checked" / "bin" / "textrom"
    result = run(program, "text.txt", *outputs, *options, status=status, cwd=directory)
    if result.returncode:
        assert result.returncode == 1 and result.stderr.startswith("textrom: text.txt")
        return result.stderr
    return [[int(word, 16) for word in rom.read_text().split()] for rom in roms]


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + REFERENCE_TEXT.replace("\n", "\r\n"),
        REFERENCE_TEXT.lower(),
        REFERENCE_TEXT.upper().rstrip(),
        REFERENCE_TEXT.replace("centre gold big ", "\tcenter, big, gold\t").replace("0 2", "0, 2"),
        REFERENCE_TEXT.replace("\n", '  # "a" note\n\n'),
        REFERENCE_TEXT.replace("FFFFFF", "#fff").replace("FFEE88 FFAA22", "#FE8 #FFAA22"),
    ],
)
def test_syntax_variants_give_identical_roms(tmp_path, variant):
    assert compile_text(tmp_path, variant) == compile_text(tmp_path, REFERENCE_TEXT)


@pytest.mark.parametrize(
    "page_lines",
    [
        "page title=0 game_over=2",
        "page Title = 0,\tGAME_OVER =2",
        "page title=0\npage game_over=2 title=0\npage GAME_OVER title",
        "page title=0 game_over=2\npage 0 game_over",
    ],
)
def test_page_names_add_header_constants_and_leave_the_roms_unchanged(tmp_path, page_lines):
    def compile_with_header(text):
        roms = compile_text(tmp_path, text, "--header", "text.vh")
        return roms, set((tmp_path / "text.vh").read_text().splitlines())

    numbered_roms, numbered_header = compile_with_header(REFERENCE_TEXT)
    named_roms, named_header = compile_with_header(REFERENCE_TEXT.replace("page 0 2", page_lines))
    assert named_roms == numbered_roms
    assert named_header ^ numbered_header == {
        "localparam TEXT_PAGE_TITLE = 0;",
        "localparam TEXT_PAGE_GAME_OVER = 2;",
    }


def test_a_text_that_only_numbers_its_pages_gets_the_names_of_a_separate_file(tmp_path):
    (tmp_path / "pages.txt").write_text("# names\r\npage title=0\r\n\r\nPAGE unlisted=9\r\n")
    options = "--page-names", "pages.txt", "--header", "text.vh"
    expected = compile_text(tmp_path, REFERENCE_TEXT)
    for text in (REFERENCE_TEXT.replace("page 0", "page title"), REFERENCE_TEXT):
        assert compile_text(tmp_path, text, *options) == expected
        assert "TEXT_PAGE_UNLISTED = 9;" in (tmp_path / "text.vh").read_text()


@pytest.mark.parametrize("game", ["bricks", "flappy", "jezzball", "road", "swarm", "towers"])
def test_a_shipped_game_does_not_depend_on_page_names_in_its_text(game):
    """Users' edited copies in format version 1 have none."""
    assert not re.search(r"(?im)^page[^#\n]*=", (ROOT / "assets" / game / "text.txt").read_text())


def test_inks_are_rounded_and_shaded(tmp_path):
    inks = compile_text(tmp_path, "ink a FF8009\nink b 123 456 789\npage 0")[2]
    assert inks[2:4] == [0xC61, 0xF81]
    assert inks[5:8] == [0x789, 0x456, 0x123]


def test_equal_rows_are_stored_once(tmp_path):
    once = compile_text(tmp_path, 'page 0\n3 centre big "GAME OVER"')[0]
    repeated = 'page 0 1\n3 centre big "GAME OVER"\npage 9\n11 centre big "GAME OVER"'
    assert compile_text(tmp_path, repeated)[0] == once
    assert once.count(ord("G") - 32) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('30 0 "A"', "row must be a number from 0 to 29"),
        ('1 left "A"', "column"),
        ('"A"', "row is missing"),
        ('1 38 "ABC"', "ends in column 40"),
        ('1 centre big "' + "A" * 21 + '"', "holds 20 characters"),
        ('29 centre big "A"', "two rows high"),
        ('1 1 red "A"', "'red' is neither"),
        ('1 1 "CAFÉ"', "no 'É'"),
        ("1 1 “A”", "straight quotes"),
        ('1 1 "A', "no closing"),
        ('1 1 "SAY "HI""', "follows the text"),
        ('1 1 "{8:0}"', "digit must be a number from 0 to 7"),
        ('1 1 "{0:3}"', "lowest digit"),
        ('1 1 "{3:0 wide}"', "write a number as"),
        ('1 1 "{3:0"', "missing }"),
        ('5 20 "A"', "overlaps line 4"),
        ('28 1 "A"', "overlaps line 5"),
        ('28 10 gold "A"', "needs a space"),
        ("page 16", "0 to 15"),
        ("page title=16", "0 to 15"),
        ("page title=", "0 to 15"),
        ("page title", "unknown page name 'title'"),
        ("page title=0 Title=1", "'Title' is already the name of page 0"),
        ("page title=0 menu=0", "page 0 already has the name 'title'"),
        ("page game-over=0", "page name 'game-over'"),
        ("page 0=1", "page name '0'"),
        ("page café=1", "page name 'café'"),
        ("ink gold 123", "already in use"),
        ("ink red 12345", "not a color"),
        ("ink red", "a name and a color"),
    ],
)
def test_errors_report_the_line_and_the_cause(tmp_path, line, cause):
    message = compile_text(tmp_path, REFERENCE_TEXT + line, "--digits", 8, status=1)
    assert "text.txt:6:" in message and cause in message
    assert not list(tmp_path.glob("*.hex"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "no page"),
        ('1 1 "A"', "before the first page"),
        ("".join(f"ink i{n} 123\n" for n in range(9)), "the limit is 8"),
        ('page 0\n1 centre "{3:0}"\n1 30 "A"', "would move"),
    ],
)
def test_an_invalid_file_is_rejected(tmp_path, text, cause):
    assert cause in compile_text(tmp_path, text, status=1)


def test_a_character_in_every_cell_of_every_page_fits(tmp_path):
    letters = random.Random(0).choices("ABCDEFGHIJ", k=16 * 30 * 40)
    lines = (f'page {n // 1200}\n{n // 40 % 30} {n % 40} "{c}"' for n, c in enumerate(letters))
    codes, rows, _ = compile_text(tmp_path, "\n".join(lines))
    last_row = codes[rows[15 * 32 + 29] + 1 :][:40]
    assert [chr(32 + code) for code in last_row] == letters[-40:]


def test_mutated_files_compile_or_are_rejected(tmp_path):
    rng = random.Random(1)
    outcomes = set()
    for _ in range(60):
        text = list(REFERENCE_TEXT)
        for _ in range(rng.randint(1, 2)):
            text[rng.randrange(len(text))] = rng.choice(["", *'"{}:# \n9é'])
        outcomes.add(type(compile_text(tmp_path, "".join(text), status=None)))
    assert outcomes == {str, list}
