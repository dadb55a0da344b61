"""boards/program, `make flash` and `make load`, against a mock of openFPGALoader.

The messages and exit statuses are those of its src/ice40.cpp, lattice.cpp, spiFlash.cpp and
progressBar.cpp, with the output piped. They have two formats: 0.10 to 0.13, and 1.0 to 1.2.
"""

import os
import shlex

import pytest
from project import ROOT, run

VERSIONS = ["0.10", "1.0"]
USB_IDS = {"icebreaker": "0403:6010", "ulx3s": "0403:6015"}
PROTECTED = "Error: block protection is set\n       can't unlock without --unprotect-flash\n"


def format_progress(version, label, succeeded=True):
    line_end = "\n" if version == "0.10" else "\n\n"
    return f"\r{label}: [{'=' * 50}] 100.00%{line_end}{'Done' if succeeded else 'Fail'}\n"


def format_write(version, fault):
    if fault == "protected":
        return "unlock blocks\n" + PROTECTED
    if fault == "erase timeout":
        return format_progress(version, "Erasing", succeeded=False)
    return format_progress(version, "Erasing") + format_progress(version, "Writing")


def format_verification(version, succeeded):
    label = "Read flash " if version == "0.10" else "Reading"
    log = "Verifying write (May take time)\n" + format_progress(version, label, succeeded)
    return log if succeeded else log + "Verification failed at 0\n"


def get_ice40_result(version, fault=None, verify=True):
    """Returns the log and the exit status. No fault stops the later steps."""
    log = "write to flash\nParse file DONE\n" + format_write(version, fault)
    if verify:
        log += format_verification(version, fault in (None, "no start"))
    result = "Fail" if fault == "no start" else "Done"
    if version == "0.10":
        return log + f"Wait for CDONE {result.upper()}\n", 0
    return log + f"Reset and Wait for CDONE:\n{result}\n", 0


def get_ecp5_result(version, fault=None, verify=True):
    """Returns the log and the exit status. A failed write skips the verification."""
    log = "write to flash\nOpen file DONE\nParse file DONE\nSRAM erase: DONE\n"
    log += format_write(version, fault)
    if verify and fault not in ("protected", "erase timeout"):
        log += format_verification(version, fault != "wrong data")
    log += "Refresh: FAIL\n" if fault == "no start" else "Refresh: DONE\n"
    if fault is None or (fault == "wrong data" and not verify):
        return log, 0
    return log + "Error: Failed to program FPGA: std::exception\n", 1


RESULTS = {"icebreaker": get_ice40_result, "ulx3s": get_ecp5_result}


def install_mock(directory, result, result_without_verify=None):
    """Returns an environment whose openFPGALoader appends its arguments to `arguments`."""

    def format_commands(log, status):
        return f"printf %s {shlex.quote(log)}; exit {status}"

    mock = directory / "openFPGALoader"
    mock.write_text(
        f'#!/bin/sh\necho "$@" >>{directory}/arguments\n'
        f'case " $* " in *" --verify "*) {format_commands(*result)};; esac\n'
        f"{format_commands(*(result_without_verify or result))}\n"
    )
    mock.chmod(0o755)
    return {**os.environ, "PATH": f"{directory}:{os.environ['PATH']}"}


def run_program(environment, board, *arguments, status):
    command = (ROOT / "boards/program", board, USB_IDS[board], *arguments)
    return run(*command, env=environment, status=status, timeout=20)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("board", RESULTS)
@pytest.mark.parametrize(
    "fault, message",
    [
        (None, ""),
        ("erase timeout", "the flash does not hold game.bin"),
        ("wrong data", "the flash does not hold game.bin"),
        ("protected", "may hold a bootloader"),
        ("no start", "The FPGA did not start"),
    ],
)
def test_flash_write_succeeds_only_without_a_fault(tmp_path, version, board, fault, message):
    results = (RESULTS[board](version, fault, verify) for verify in (True, False))
    environment = install_mock(tmp_path, *results)
    result = run_program(environment, board, "--write-flash", "game.bin", status=int(bool(fault)))
    assert message in result.stderr and bool(result.stderr) == bool(fault)


@pytest.mark.parametrize("version", VERSIONS)
def test_exit_status_0_without_a_completed_step_is_a_failure(tmp_path, version):
    complete_log, _ = get_ice40_result(version)
    for log in (
        "",
        get_ice40_result(version, verify=False)[0],
        complete_log[: complete_log.rindex("100.00%")],
        complete_log[: complete_log.rindex("CDONE") + len("CDONE")],
    ):
        result = run_program(install_mock(tmp_path, (log, 0)), "icebreaker", "-f", "a", status=1)
        assert "did not report success" in result.stderr


@pytest.mark.parametrize("version", VERSIONS)
def test_load_requires_a_completed_transfer(tmp_path, version):
    start = "Open file: DONE\nParse file: DONE\nEnable configuration: DONE\nSRAM erase: DONE\n"
    complete = start + format_progress(version, "Loading") + "Disable configuration: DONE\n"
    failed = start + format_progress(version, "Loading", succeeded=False)
    for result, status in [((complete, 0), 0), ((failed, 1), 1), ((start, 0), 1)]:
        run_program(install_mock(tmp_path, result), "ulx3s", "game.bit", status=status)
    assert "--verify" not in (tmp_path / "arguments").read_text()


def test_flash_that_cannot_be_read_back_is_reported_as_unverified(tmp_path):
    """The warning is that of src/gowin.cpp, for an FPGA's internal flash."""
    log = format_progress("1.0", "Writing") + "writing verification not supported\n"
    result = run_program(install_mock(tmp_path, (log, 0)), "ulx3s", "-f", "game.fs", status=0)
    assert "not verified" in result.stderr


@pytest.mark.parametrize(
    "board, log, remedy",
    [
        ("ulx3s", "unable to open ftdi device: -3 (device not found)", "lsusb -d 0403:6015"),
        ("icebreaker", "unable to open ftdi device: -4 (usb_open() failed)", '=="6010", TAG'),
        ("ulx3s", "unable to open ftdi device: -5 (unable to claim usb device.)", "`make pad`"),
        ("ulx3s", "mismatch between target's idcode and bitstream idcode", "DEVICE="),
    ],
)
def test_connection_error_prints_its_remedy(tmp_path, board, log, remedy):
    environment = install_mock(tmp_path, (log, 1))
    assert remedy in run_program(environment, board, "-f", "game.bit", status=1).stderr


def run_make_flash(directory, board, game, result, status=0):
    """Takes the bitstream as built. Returns openFPGALoader's arguments, one line per call."""
    old_files = [f"-o{directory}/{board}/{game}.{suffix}" for suffix in ("bit", "bin", "roms.bin")]
    command = ("make", *old_files, f"BUILD={directory}", "flash", f"BOARD={board}", f"GAME={game}")
    run(*command, env=install_mock(directory, result), status=status, timeout=60)
    return (directory / "arguments").read_text().replace(f"{directory}/{board}/", "").splitlines()


def test_make_flash_verifies_the_icebreaker_image(tmp_path):
    calls = run_make_flash(tmp_path, "icebreaker", "flappy", get_ice40_result("1.0"))
    assert calls == ["--board ice40_generic --write-flash --verify flappy.bin"]


@pytest.mark.parametrize(
    "board, options", [("ulx3s", "--board ulx3s"), ("icepi_zero", "--cable ft231X --pins 7:3:5:6")]
)
def test_make_flash_verifies_the_arcade_bitstream_then_its_roms(tmp_path, board, options):
    assert run_make_flash(tmp_path, board, "arcade", get_ecp5_result("1.0")) == [
        f"{options} --write-flash --verify arcade.bit",
        f"{options} --write-flash --offset 0x280000 --verify arcade.roms.bin",
    ]


def test_make_flash_stops_at_the_first_failed_write(tmp_path):
    result = get_ecp5_result("1.0", "wrong data")
    assert len(run_make_flash(tmp_path, "ulx3s", "arcade", result, status=2)) == 1
