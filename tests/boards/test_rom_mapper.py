"""The ROM mapper reads each form of Yosys's JSON, and reports the files that it uses."""

import pytest
from project import BUILD, ROOT, run

MAPPER = BUILD / "checked/ice40/rom_mapper"


def write_rom_list(directory, file_expression, file_name):
    """Writes the hex file of one `rom`, of the default WIDTH and DEPTH, and has Yosys list it."""
    for name in ("roms", "out"):
        (directory / name).mkdir()
    (directory / "roms" / file_name).write_text("00\n" * 256)
    (directory / "top.v").write_text(
        f"module top; rom #(.FILE({file_expression})) table_rom (); endmodule\n"
    )
    script = f"read_verilog -lib {ROOT}/rtl/memory/rom.v; read_verilog top.v; json -o list t:rom"
    run("yosys", "-q", "-p", script, cwd=directory)


@pytest.mark.parametrize(
    "file_expression, file_name",
    [('"a b.hex"', "a b.hex"), ('"01"', "01"), ('1 ? "a.hex" : "longer.hex"', "a.hex")],
    ids=["text", "text_of_bit_characters", "padded_bit_vector"],
)
def test_depfile_lists_the_files_of_each_form_of_file_name(tmp_path, file_expression, file_name):
    write_rom_list(tmp_path, file_expression, file_name)
    options = ("--roms", "roms", "--output", "out", "--depfile", "depfile")
    run(MAPPER, *options, "placeholders", "list", cwd=tmp_path)
    assert len((tmp_path / "out/placeholders" / file_name).read_text().split()) == 256
    escaped = file_name.replace(" ", "\\ ")
    expected = f"out/placeholders.vh out/placeholders/{escaped} : roms/{escaped}"
    assert (tmp_path / "depfile").read_text().strip() == expected


@pytest.mark.parametrize("text", ["", '{"modules": {', "[]"])
def test_invalid_json_is_rejected(tmp_path, text):
    (tmp_path / "list").write_text(text)
    errors = run(MAPPER, "place", "list", cwd=tmp_path, status=1).stderr
    assert "not a Yosys JSON netlist" in errors
    assert [path.name for path in tmp_path.iterdir()] == ["list"]
