"""The ROM formats, checked by their readers, and atomic output on failure."""

import json
import os
import re
import resource
import signal
import stat
import subprocess
from pathlib import Path

import numpy as np
import pytest
from converters import (
    generate_noise,
    get_tool_path,
    read_header,
    read_hex,
    run_expecting_error,
    run_tool,
    save_image,
)
from project import run

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

DEPTH = 9
SAMPLE_WIDTHS = [1, 3, 4, 7, 12, 31, 32, 33, 64, 65, 127, 128]
TABLE = "trigrom sin --entries 8 --bits 8"


def write_rom(path, width, options="", checked=False):
    """Writes DEPTH random words, the last all ones, through a packed mask. Returns them."""
    bits = generate_noise(DEPTH, width, seed=width, below=2)
    bits[-1] = 1
    save_image(np.dstack([bits, bits * 255]))
    run_tool(f"img2rom in.png --mask --pack {width} -o {path} {options}", checked=checked)
    return [sum(int(bit) << i for i, bit in enumerate(row)) for row in bits]


def parse_coe(text):
    """By the grammar in AMD's UG896: `keyword = value;`, the vector last and split by commas."""
    grammar = (
        r"memory_initialization_radix\s*=\s*(2|10|16)\s*;\n"
        r"memory_initialization_vector\s*=\s*([0-9a-f]+(?:\s*,\s*[0-9a-f]+)*)\s*;\n"
    )
    radix, vector = re.fullmatch(grammar, text).groups()
    return int(radix), [int(value, int(radix)) for value in vector.split(",")]


def parse_mif(text):
    header, body = re.fullmatch(r"(.*)CONTENT\s+BEGIN\n(.*)END;\n", text, re.DOTALL).groups()
    settings = dict(re.findall(r"(\w+) = (\w+);", header))
    radices = {"BIN": 2, "UNS": 10, "HEX": 16}
    radix = radices[settings["DATA_RADIX"]]
    lines = [re.fullmatch(r"(\w+) : (\w+);", line).groups() for line in body.splitlines()]
    addresses = [int(address, radices[settings["ADDRESS_RADIX"]]) for address, _ in lines]
    assert addresses == list(range(int(settings["DEPTH"])))
    return int(settings["WIDTH"]), radix, [int(value, radix) for _, value in lines]


def test_hex_memb_and_bin_at_every_width():
    for width in range(1, 129):
        for name in ("rom.hex", "rom.memb", "rom.bin"):
            expected = write_rom(name, width)
        digits, size = (width + 3) // 4, (width + 7) // 8
        assert Path("rom.hex").read_text() == "".join(f"{w:0{digits}x}\n" for w in expected)
        assert Path("rom.memb").read_text() == "".join(f"{w:0{width}b}\n" for w in expected)
        assert Path("rom.bin").read_bytes() == b"".join(
            w.to_bytes(size, "little") for w in expected
        )


@pytest.mark.parametrize("radix", [2, 10, 16])
def test_coe_and_mif_follow_their_grammars(radix):
    for width in SAMPLE_WIDTHS:
        options = f"--radix {radix} --depth {DEPTH + 8}"
        expected = write_rom("rom.coe", width, options, checked=width == 128) + [0] * 8
        write_rom("rom.mif", width, options, checked=width == 128)
        assert parse_coe(Path("rom.coe").read_text()) == (radix, expected)
        assert parse_mif(Path("rom.mif").read_text()) == (width, radix, expected)


@pytest.mark.parametrize(
    ("width", "radix"), [(8, 2), (8, 10), (8, 16), (12, 16), (16, 10), (32, 16)]
)
def test_srec_cat_reads_mif(width, radix):
    expected, size = write_rom("rom.mif", width, f"--radix {radix} --depth 20"), (width + 7) // 8
    run("srec_cat", "rom.mif", "-mif", "-o", "rom.bin", "-binary", cwd=Path.cwd())
    actual = Path("rom.bin").read_bytes()
    assert actual == b"".join(word.to_bytes(size, "little") for word in expected + [0] * 11)


def parse_intel_hex(text):
    """Returns {word address: word}, checking each record against the Intel HEX specification."""
    *lines, last_line = text.splitlines()
    assert last_line == ":00000001FF"
    memory, base_address = {}, 0
    for line in lines:
        assert re.fullmatch(":[0-9A-F]+", line)
        record = bytes.fromhex(line[1:])
        assert sum(record) % 256 == 0 and record[0] == len(record) - 5 and record[3] in (0, 4)
        value = int.from_bytes(record[4:-1], "big")
        if record[3] == 4:
            base_address = value << 16
        else:
            memory[base_address + int.from_bytes(record[1:3], "big")] = value
    return memory


@pytest.mark.parametrize("width", SAMPLE_WIDTHS)
def test_mi_and_intel_hex_follow_their_grammars(width):
    expected = write_rom("rom.ihex", width, "--depth 11", checked=True) + [0, 0]
    assert parse_intel_hex(Path("rom.ihex").read_text()) == dict(enumerate(expected))
    assert Path("rom.ihex").read_text().startswith(f":{(width + 7) // 8:02X}")
    for radix, name, word_format in [
        (16, "Hex", f"0{(width + 3) // 4}x"),
        (2, "Bin", f"0{width}b"),
    ]:
        write_rom("rom.mi", width, f"--depth 11 --radix {radix}")
        header = [f"#File_format={name}", "#Address_depth=11", f"#Data_width={width}"]
        lines = header + [format(word, word_format) for word in expected]
        assert Path("rom.mi").read_text() == "\n".join(lines) + "\n"


def test_srec_cat_reads_intel_hex_past_65536_words():
    samples = generate_noise(300, 500)
    save_image(samples)
    run_tool("img2rom in.png --color gray8 -o rom.ihex")
    run("srec_cat", "rom.ihex", "-intel", "-o", "rom.bin", "-binary", cwd=Path.cwd())
    assert Path("rom.bin").read_bytes() == samples.astype(np.uint8).tobytes()


@pytest.mark.parametrize(
    ("extension", "name"), [("MI", "mi"), ("IHex", "ihex"), ("ihx", "ihex"), ("TXT", "hex")]
)
def test_the_extension_selects_the_format_of_each_output(extension, name):
    save_image(generate_noise(2, 2, 3))
    run_tool(f"img2rom in.png --bpp 2 -o a.{extension} --palette-out a_colors.mem")
    run_tool(f"img2rom in.png --bpp 2 -o b.hex --palette-out b_colors.{extension}")
    run_tool(f"img2rom in.png --bpp 2 --format {name} -o c --palette-out c_colors")
    assert Path(f"a.{extension}").read_text() == Path("c").read_text()
    assert Path(f"b_colors.{extension}").read_text() == Path("c_colors").read_text()
    assert len(read_hex("a_colors.mem")) == 4


@pytest.mark.parametrize("extension", ["mcs", "SREC", "vhd", "v", "C", "bmp", "wav", "gpl"])
def test_the_extension_of_an_unsupported_format_is_rejected(extension):
    save_image(generate_noise(2, 2, 3))
    for command in (
        f"{TABLE} -o",
        "img2rom in.png --bpp 2 --palette-out",
        "img2rom in.png --tiles 1x1 --map-out",
    ):
        message = run_expecting_error(command, f"rom.{extension}", status=2)
        assert f"rom.{extension}: " in message and "hex, memb, coe, mif, mi, ihex or bin" in message
    run_tool(f"{TABLE} --format bin -o rom.{extension}")
    assert Path(f"rom.{extension}").stat().st_size == 8


def write_loader_design():
    """Writes ROMs and a module that loads them. Returns each memory's name and words."""
    memories, body = {}, ""
    for width in SAMPLE_WIDTHS:
        for extension, task in (("hex", "$readmemh"), ("memb", "$readmemb")):
            name = f"{extension}{width}"
            memories[name] = write_rom(f"{name}.{extension}", width, f"--header {name}.vh")
            body += f"""
                `include "{name}.vh"
                reg [{name.upper()}_WIDTH-1:0] {name} [0:{name.upper()}_DEPTH-1];
                initial {task}("{name}.{extension}", {name});
                assign odd[{len(memories)}] = ^{name}[address];
            """
    display_statements = "".join(
        f'$display("{m} %h", {m}[{i}]);\n' for m in memories for i in range(DEPTH)
    )
    Path("loader.v").write_text(f"""
        module loader (input wire [3:0] address, output wire [{len(memories)}:1] odd);
            {body}
        `ifndef SYNTHESIS
            initial begin {display_statements} $finish; end
        `endif
        endmodule\n""")
    return memories


def parse_printed_words(printed):
    memories = {}
    for name, word in re.findall(r"^((?:hex|memb)\d+) (\w+)$", printed, re.MULTILINE):
        memories.setdefault(name, []).append(int(word, 16))
    return memories


def test_icarus_loads_hex_and_memb(tmp_path):
    expected = write_loader_design()
    run("iverilog", "-g2005", "-o", "loader", "loader.v", cwd=tmp_path)
    printed = run("vvp", "-n", "loader", cwd=tmp_path).stdout
    assert "WARNING" not in printed
    assert parse_printed_words(printed) == expected


def test_verilator_loads_hex_and_memb_and_finds_no_lint_in_headers(tmp_path):
    expected = write_loader_design()
    make_flags = "-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0"
    run(
        "verilator",
        "--cc",
        "--main",
        "--exe",
        "--build",
        "-Wall",
        *make_flags,
        "loader.v",
        cwd=tmp_path,
    )
    assert parse_printed_words(run("obj_dir/Vloader", cwd=tmp_path).stdout) == expected


def test_yosys_loads_hex_and_memb(tmp_path):
    expected = write_loader_design()
    script = "read_verilog -nomem2reg loader.v; proc; memory_collect; write_json loader.json"
    run("yosys", "-q", "-p", script, cwd=tmp_path)
    loaded = {}
    for name, cell in json.loads(Path("loader.json").read_text())["modules"]["loader"][
        "cells"
    ].items():
        if cell["type"] != "$mem_v2":
            continue
        bits, width = cell["parameters"]["INIT"], int(cell["parameters"]["WIDTH"], 2)
        loaded[name] = [int(bits[i : i + width], 2) for i in range(0, len(bits), width)][::-1]
    assert loaded == expected


@pytest.mark.parametrize("width", [1, 12, 16, 17, 24, 25, 32, 33])
def test_a_long_hex_file_is_formatted_and_padded_like_a_short_one(width):
    bits = generate_noise(256, 257, width, below=2)
    save_image(np.dstack([bits.reshape(256, -1) * 255] * 2), compress_level=1)
    run_tool(f"img2rom in.png --mask --pack {width} --depth 65799 -o rom.hex")
    expected = (bits @ (1 << np.arange(width))).ravel().tolist() + [0] * 7
    assert Path("rom.hex").read_text().split("\n") == [
        f"{w:0{(width + 3) // 4}x}" for w in expected
    ] + [""]


def test_the_format_is_the_option_else_the_extension_else_hex():
    for options in ("-o a.COE", "-o b.hex --format coe", "-o c.mem"):
        run_tool(f"{TABLE} {options}")
    assert parse_coe(Path("a.COE").read_text()) == parse_coe(Path("b.hex").read_text())
    assert Path("c.mem").read_text() == run_tool(TABLE).stdout == "00\n5a\n7f\n5a\n00\na6\n81\na6\n"


def test_the_header_keeps_its_mtime_until_its_text_changes():
    run_tool(f"{TABLE} --depth 17 --header sine.vh")
    sizes = {"SINE_WIDTH": 8, "SINE_DEPTH": 17, "SINE_ADDR_BITS": 5, "SINE_ENTRIES": 8}
    assert read_header("sine.vh") == sizes
    os.utime("sine.vh", (1, 1))
    run_tool(f"{TABLE} --depth 17 --header sine.vh")
    assert Path("sine.vh").stat().st_mtime == 1
    run_tool(f"{TABLE} --depth 18 --header sine.vh")
    assert read_header("sine.vh")["SINE_DEPTH"] == 18
    assert os.listdir() == ["sine.vh"]


def test_any_file_name_makes_a_valid_header(tmp_path):
    name = '8 é*"\n`x'
    run_tool(f"{TABLE} --header", f"{name}.vh")
    Path("top.v").write_text(f"module top;\n{Path(f'{name}.vh').read_text()}endmodule\n")
    run("iverilog", "-g2005", "-t", "null", "top.v", cwd=tmp_path)


def test_a_failed_run_changes_and_creates_no_file():
    save_image(generate_noise(4, 4, 3))
    Path("old.hex").write_text("precious\n")
    other_outputs = "--bpp 8 --palette-out colors.hex --preview preview.png --header sizes.vh"
    assert "16 words do not fit in --depth 15" in run_expecting_error(
        f"img2rom in.png {other_outputs} -o old.hex --depth 15"
    )
    assert "no/rom.hex: cannot write" in run_expecting_error(
        f"img2rom in.png {other_outputs} -o no/rom.hex"
    )
    assert "No space left" in run_expecting_error(f"img2rom in.png {other_outputs} -o /dev/full")
    assert "is an input" in run_expecting_error("img2rom in.png --preview ./in.png", status=2)
    assert "two outputs" in run_expecting_error(
        "img2rom in.png -o old.hex --header ./old.hex", status=2
    )
    assert Path("old.hex").read_text() == "precious\n"


def test_a_full_disk_is_an_error():
    Path("old.hex").write_text("precious\n")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    result = run_tool(f"{TABLE} --depth 100000 -o old.hex", status=1, preexec_fn=limit_file_size)
    assert "old.hex: cannot write" in result.stderr
    assert os.listdir() == ["old.hex"] and Path("old.hex").read_text() == "precious\n"


@pytest.mark.parametrize("depth", [8, 1000000])
def test_a_closed_pipe_is_an_error(depth):
    read_end, write_end = os.pipe()
    os.close(read_end)
    command = [get_tool_path("trigrom"), *TABLE.split()[1:], f"--depth={depth}"]
    result = subprocess.run(
        command, stdout=write_end, stderr=subprocess.PIPE, text=True, timeout=60
    )
    os.close(write_end)
    assert result.returncode == 1 and "standard output: cannot write" in result.stderr


def test_an_interrupted_run_leaves_no_file():
    command = [get_tool_path("trigrom"), *TABLE.split()[1:], "--depth=1000000", "--header=sine.vh"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.read(1)  # the header's temporary file exists, and the pipe blocks
        assert len(os.listdir()) == 1
        process.terminate()
        assert process.wait(timeout=60) == -signal.SIGTERM
    assert os.listdir() == []


def test_a_link_and_a_files_mode_survive():
    Path("real.hex").touch(0o640)
    Path("link.hex").symlink_to("real.hex")
    run_tool(f"{TABLE} -o link.hex")
    assert Path("link.hex").is_symlink() and len(read_hex("real.hex")) == 8
    assert stat.S_IMODE(Path("real.hex").stat().st_mode) == 0o640
