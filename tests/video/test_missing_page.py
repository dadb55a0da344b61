"""A page that text.txt lacks is blank, although its address wraps around in text_rows.hex."""

from pathlib import Path

from icarus import simulate
from project import BUILD, run


def test_pages_after_the_last_are_blank(tmp_path):
    (tmp_path / "text.txt").write_text('page 0\n0 1 "A"\npage 1\n0 1 "AB"\n')
    (tmp_path / "text_font.hex").write_text("3\n" * 64 * 8 * 8)  # every glyph is a solid square
    rom_options = (
        "-o",
        "text_codes.hex",
        "--rows-out",
        "text_rows.hex",
        "--inks-out",
        "text_inks.hex",
    )
    run(BUILD / "bin/textrom", "text.txt", *rom_options, cwd=tmp_path)
    output = simulate(Path(__file__).with_name("missing_page_tb.v"), tmp_path)
    assert output.split()[:-1] == ["16", "32"] + ["0"] * 14
