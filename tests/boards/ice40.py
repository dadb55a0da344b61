"""For the iCEBreaker's tests: its buttons, its flash image, and harnesses for synthesis outputs."""

import random
import re

import frame_checks
import monitor
import peripherals
from board_harness import BoardHarness, locked_build_directory
from families import get_netlist_arguments
from peripherals import US
from project import run
from wiring import ICEBREAKER, SNAP_OFF_BUTTONS

MAIN, BTN1, BTN2, BTN3 = "BTN_N", *SNAP_OFF_BUTTONS.values()
HSYNC = {"dvi": "P1B4", "vga": "P1B7"}
VSYNC = {"dvi": "P1B10", "vga": "P1B8"}
READERS = {"dvi": monitor.read_parallel, "vga": monitor.read_vga}
RELEASED = {BTN1: 0, BTN2: 0, BTN3: 0}  # the snap-off section has pull-downs


def power_up(harness, flash, video="dvi", **levels):
    """Powers up, and starts recording at the first sync pulse."""
    harness.power_up(flash=flash, skew=7e-9, **levels)
    harness.wait(10 * US)
    harness.wait_for(HSYNC[video], 1 - harness[HSYNC[video]], timeout=0.3)
    harness.start_recording(video)


def check_play(harness, game, moves, video="dvi", wide=False):
    script = peripherals.play_moves(harness, random.Random(3), VSYNC[video], wide, moves)
    (segment,) = READERS[video](*harness.stop_recording(video))
    frame_checks.assert_matches_simulator(
        segment.images, game, f"1 resolution={int(wide)}{script[1:]}"
    )
    assert harness.reports == []


def capture_frame(harness):
    harness.start_recording("dvi")
    for _ in range(2):
        peripherals.wait_for_vsync(harness, VSYNC["dvi"], wide=False)
    return monitor.read_parallel(*harness.stop_recording("dvi"))[0].images[-1]


def create_netlist_harness(name, netlist):
    with locked_build_directory(f"netlist-{name}") as directory:
        verilog = directory / "top.v"
        read = f"read_json {netlist}; hierarchy -top top"
        run(
            "yosys",
            "-q",
            "-p",
            f"{read}; opt_clean -purge; splitnets; write_verilog -noattr {verilog}",
        )
    return BoardHarness(
        ICEBREAKER, directory.name, verilog, get_netlist_arguments("ice40", verilog)
    )


def get_boot_image(flash, image):
    """The bitstream that the FPGA loads on a warm boot into `image`, or at power-up for None."""
    header = flash[0 if image is None else 32 * (image + 1) :][:32]
    assert header[:4] == bytes.fromhex("7eaa997e") and header[7:9] == b"\x44\x03"
    return flash[int.from_bytes(header[9:12], "big") :]


def fix_icebox_verilog(text):
    """icebox_vlog declares ports twice, and omits the clock pin and SB_WARMBOOT's name."""
    header = re.search(r"module top \((.*?)\);", text)
    ports = ["input pin_35", *header[1].split(", ")]
    names = ", ".join(port.split()[1] for port in ports)
    text = text.replace(header[0], f"module top ({names}); {'; '.join(ports)};")
    text = re.sub(r"\.PACKAGEPIN\(\w+\)", ".PACKAGEPIN(pin_35)", text)
    return re.sub(r"SB_WARMBOOT \((.*?),\s*\);", r"SB_WARMBOOT boot (\1);", text, flags=re.S)


def create_bitstream_harness(name, bitstream):
    with locked_build_directory(f"bitstream-{name}") as directory:
        (directory / "image.bin").write_bytes(bitstream)
        run("iceunpack", directory / "image.bin", directory / "image.asc")
        text = run(
            "icebox_vlog", "-s", "-l", "-n", "top", "-d", "sg48", directory / "image.asc"
        ).stdout
        verilog = directory / "top.v"
        verilog.write_text(fix_icebox_verilog(text))
    pins = {site: f"pin_{site}" for site in ICEBREAKER.sites.values()}
    return BoardHarness(
        ICEBREAKER,
        directory.name,
        verilog,
        get_netlist_arguments("ice40", verilog),
        ports_by_site=pins,
    )
