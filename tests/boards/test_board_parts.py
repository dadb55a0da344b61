"""Small modules of the board layer, and the monitor model itself."""

import monitor
import numpy as np
import peripherals
import pytest
from board_harness import HERE, read_pin_file
from families import FAMILIES
from icarus import simulate
from project import ROOT
from wiring import ULX3S


def test_serializer_samples_stable_words_in_any_clock_phase(tmp_path):
    simulate(HERE / "tmds_serializer_tb.v", tmp_path)


@pytest.mark.parametrize("number", ["01234567", "98765432"])
def test_display_shows_every_digit(tmp_path, number):
    output = simulate(HERE / "seven_segment_tb.v", tmp_path, DIGITS=int(number, 16))
    rows = [line.split() for line in output.splitlines() if line != "PASS"]
    times, segments, selects = np.array(rows, int).T
    assert peripherals.read_digits(times * 1e-6, segments, selects, 8) == number


def test_monitor_encodes_a_known_tmds_sequence():
    disparity, symbols = 0, []
    for byte in bytes.fromhex("00 00 00 FF FF 10 55 AA 0F 1E 80"):
        symbols.append(monitor.encode_tmds(byte, disparity))
        assert monitor.decode_tmds(symbols[-1]) == byte
        disparity += monitor.DISPARITY[symbols[-1]]
    assert symbols == [0x100, 0x3FF, 0x100, 0xFF, 0x200, 0x1F0, 0x133, 0x233, 0x3FA, 0x25F, 0x180]


def generate_signals(mode):
    """Slightly more than one white frame, as the arguments of monitor.decode_frames()."""
    enable, hsync, vsync = (
        np.resize(part, mode.frame_clocks + 5000) for part in mode.generate_raster()
    )
    return [enable, hsync, vsync, np.repeat(enable[:, None] * np.uint8(255), 3, axis=1)]


@pytest.mark.parametrize(
    "mode, line, lines", [(monitor.MODES[0], 800, 525), (monitor.MODES[1], 1056, 628)]
)
def test_monitor_decodes_a_valid_signal(mode, line, lines):
    assert (mode.line_clocks, mode.frame_clocks) == (line, line * lines)
    (image,) = monitor.decode_frames(mode, *generate_signals(mode)).images
    assert image.all()


@pytest.mark.parametrize(
    "signal_index, corrupt, message",
    [
        (0, lambda enable: np.roll(enable, 1), "data enable is wrong"),
        (1, lambda hsync: hsync & np.roll(hsync, 1), "hsync is wrong"),
        (1, np.invert, "hsync is wrong"),
        (2, lambda vsync: vsync & np.roll(vsync, 800), "vsync is wrong"),
        (2, np.invert, "is wrong"),
        (3, lambda rgb: np.roll(rgb, 1, axis=0), "not black"),
    ],
)
def test_monitor_rejects_an_invalid_signal(signal_index, corrupt, message):
    signals = generate_signals(monitor.MODES[0])
    signals[signal_index] = corrupt(signals[signal_index])
    with pytest.raises(AssertionError, match=message):
        monitor.decode_frames(monitor.MODES[0], *signals)


def test_monitor_rejects_a_lane_without_dc_balance():
    blanking = [monitor.CONTROL_SYMBOLS[0]] * 50
    with pytest.raises(AssertionError, match="DC balance"):
        monitor.read_lane(np.array(blanking + [monitor.encode_tmds(0, 0)] * 3 + blanking))


def test_ulx3s_pull_modes_leave_the_esp32_bootable():
    """The expected modes are those of the maker's ulx3s_v20.lpf and ulx3s_v316.lpf."""
    constraints = (ROOT / "boards/ulx3s/pins.lpf").read_text()
    ports, _ = read_pin_file(ULX3S)
    for site, expected in {"K1": "NONE", "J3": "UP", "J1": "UP", "F1": "UP"}.items():
        assert f'IOBUF PORT "{ports[site]}" IO_TYPE=LVCMOS33 PULLMODE={expected}' in constraints
    assert "N4" not in ports


@pytest.mark.parametrize(
    "sample, expected_edges", [(-32768, 0), (-12345, 1024), (1, 1024), (32767, 1)]
)
def test_rgb_audio_has_an_exact_mean_and_one_pulse_per_period(tmp_path, sample, expected_edges):
    """A constant edge count makes the LED driver's unequal delays an offset, not a distortion."""
    sources = (ROOT / "boards/icebreaker/rgb_audio.v", FAMILIES / "ice40/cells/SB_RGBA_DRV.sv")
    output = simulate(HERE / "rgb_audio_tb.v", tmp_path, *sources, SAMPLE=sample)
    assert output.split()[:2] == [str(sample + 32768), str(expected_edges)]
