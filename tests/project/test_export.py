"""`make export`: the exported directory is self-contained and relocatable."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import simulator
from project import BUILD, ROOT, make, run
from simulator import GAMES

PIN_FILES = {"ego1": "ego1.xdc", "basys3": "basys3.xdc", "de10_lite": "de10_lite.qsf"}


def export_game(game, tmp_path):
    make("export", f"GAME={game}")
    return shutil.copytree(BUILD / "export" / game, tmp_path / "my course")


def check_roms(directory):
    roms = list(directory.glob("*/*.hex"))
    assert roms
    for rom in roms:
        coe = rom.with_suffix(".coe").read_text()
        radix, words = re.search(r"radix\s*=\s*(\d+);.*vector\s*=(.*);", coe, re.S).groups()
        assert [int(word, int(radix)) for word in words.split(",")] == [
            int(word, 16) for word in rom.read_text().split()
        ], rom.name


def check_pins(directory, board):
    """Each bit of each port is assigned a distinct pin."""
    header = (directory / f"{board}.v").read_text().split(");")[0]
    ports = [
        f"{name}[{bit}]" if msb else name
        for msb, names in re.findall(r"put +wire +(?:\[(\d+):0\])?(.*)", header)
        for name in re.findall(r"\w+", names)
        for bit in range(int(msb or 0) + 1)
    ]
    text = (directory / PIN_FILES[board]).read_text()
    pins = re.findall(r"PIN[ _](\w+) .*(?:get_ports \{|-to )([^}\n]+)", text)
    assert sorted(port for _, port in pins) == sorted(ports)
    assert len(dict(pins)) == len(ports) > 30
    assert "UNTRIED" in text


def check_video(directory, game, board, line_count):
    testbench = Path(__file__).with_name("export_tb.v")
    parameters = [f'-Pexport_tb.BOARD="{board}"', f"-Pexport_tb.LINE_COUNT={line_count}"]
    options = ["-g2005", "-s", "export_tb", *parameters]
    run("iverilog", *options, "-c", "files.txt", testbench, cwd=directory)
    output = run("vvp", "-n", "a.out", cwd=directory).stdout
    assert "PASS" in output and "FAIL" not in output, output[:1000]
    actual = [line.split()[1:] for line in output.splitlines() if line.startswith("LINE")]
    expected = simulator.rgb444(simulator.picture(game, "1"))[:line_count]
    assert np.array_equal(actual, np.char.mod("%03x", expected))


def test_arcade_export_fails_with_the_reason():
    assert "do not fit the block RAM" in make("export", "GAME=arcade", status=2).stderr
    assert not (BUILD / "export/arcade").exists()


@pytest.mark.soak
@pytest.mark.parametrize("game", [game for game in GAMES if game != "arcade"])
def test_export_is_self_contained(game, soak, tmp_path):
    directory = export_game(game, tmp_path)
    files = (directory / "files.txt").read_text().split()
    assert files == sorted(path.name for path in directory.glob("*.v"))
    assert re.findall(r"VERILOG_FILE (.*)", (directory / "de10_lite.qsf").read_text()) == files
    check_roms(directory)

    # Icarus exits with 0, and only prints a message, if a ROM is missing or has the wrong size.
    run("iverilog", "-g2005", "-c", "files.txt", cwd=directory)
    assert run("vvp", "-n", "a.out", cwd=directory).stdout == ""
    for board in PIN_FILES:
        check_pins(directory, board)

    if game == "testcard":
        verilator = ROOT / "scripts/strict-verilator"
        for board in PIN_FILES:
            run(verilator, "--lint-only", "--top-module", board, *files, cwd=directory)
            if soak or board == "basys3":
                check_video(directory, game, board, line_count=20 if soak else 3)

    # Without soak, synthesis stops after elaboration.
    if soak or game == "flappy":
        steps = "; check -assert" if soak else " -run :prepare"
        script = f"read_verilog {' '.join(files)}; synth_xilinx -top ego1{steps}"
        run("yosys", "-q", "-p", script, cwd=directory, timeout=3000)
