"""Whole boards with models of the cabinet's devices on their pins, wired as in docs/cabinet.md.

As a program, it prints the measurements for bench/bench_cabinet.py. Times are in seconds.
"""

import json
import re
from dataclasses import replace

import numpy as np
from board_harness import BoardHarness, locked_build_directory
from hub75_model import decode_refreshes
from mma845x_model import Mma845x
from project import BUILD, ROOT, RTL_DIRECTORIES, make
from wiring import ICEBREAKER, ULX3S, list_labels

FRAME = 1 / 60
TWO_REFRESHES = 0.009  # so that a recording of the panel holds a complete one
PADDLE_ROWS = slice(59, 61)

# R1 G1 B1 R2 G2 B2, A B C D E, CLK LAT BLANK
ULX3S_PANEL = list_labels("GP", (10, 9, 8)) + list_labels("GN", (10, 9, 8))
ULX3S_PANEL += list_labels("GP", (3, 2, 1, 0)) + list_labels("GN", (0, 1, 2, 3))
ICEBREAKER_PANEL = list_labels("P1A", (1, 2, 3, 7, 8, 9)) + list_labels(
    "P1B", (1, 2, 3, 4, 10, 9, 8, 7)
)


class CabinetHarness:
    """A board with an accelerometer on `i2c_pins` (SCL, SDA), and optionally an SD card."""

    def __init__(self, board, i2c_pins, card=None, **power_up_options):
        self.board, self.sensor, self.card = board, Mma845x(), card
        self._scl, self._sda = i2c_pins
        self._sda_is_pulled = False
        self._sd_clock = self._sd_rise_time = self._bit_index = self._mosi_byte = 0
        self._miso_byte = 0xFF
        board.power_up(**power_up_options)
        board.wait(1e-6)

    def _update_sensor(self):
        board = self.board
        for _ in range(4):  # the sensor also sees its own changes of SDA
            pulls_sda = self.sensor.update_pins(board.now, board[self._scl], board[self._sda])
            if pulls_sda == self._sda_is_pulled:
                return
            self._sda_is_pulled = pulls_sda
            board.set_pins(**{self._sda: 0 if pulls_sda else None})
        raise AssertionError("SDA oscillates")

    def _update_card(self):
        board = self.board
        if board["SD_CLK"] == self._sd_clock:
            return
        self._sd_clock ^= 1
        if self._sd_clock:
            self._sd_rise_time = board.now
            self._mosi_byte = self._mosi_byte << 1 & 0xFF | board["SD_CMD"]
            return
        self._bit_index = (self._bit_index + 1) % 8
        if self._bit_index == 0:
            sclk_hz = 0.5 / (board.now - self._sd_rise_time)
            selected = not board["SD_D3"]
            self._miso_byte = self.card.transfer_byte(board.now, selected, self._mosi_byte, sclk_hz)
        board.set_pins(SD_D0=self._miso_byte >> 7 - self._bit_index & 1)

    def run_for(self, seconds):
        board, end = self.board, self.board.now + seconds
        pins = f"{self._scl} {self._sda}" * bool(self.sensor) + " SD_CLK" * bool(self.card)
        while end - board.now > 1e-9:
            board.wait(end - board.now, or_change_of=pins)
            if self.sensor:
                self._update_sensor()
            if self.card:
                self._update_card()

    def emulate_adc(self, *voltages):
        """Acts as the ULX3S's ADC for 12 SPI frames. AIN0 to AIN2 are fractions of 3.3 V."""
        board, channel = self.board, 0
        for _ in range(12):
            board.wait_for("ADC_CSN", 1, timeout=1e-4)
            board.wait_for("ADC_CSN", 0, timeout=1e-4)
            response, command = channel << 12 | round(voltages[channel] * 4095), 0
            for bit in range(15, -1, -1):
                board.wait_for("ADC_SCLK", 0, timeout=1e-5)
                board.set_pins(ADC_MISO=response >> bit & 1)
                board.wait_for("ADC_SCLK", 1, timeout=1e-5)
                command = command << 1 | board["ADC_MOSI"]
            channel = command >> 7 & 7
        board.wait_for("ADC_CSN", 1, timeout=1e-4)
        board.set_pins(ADC_MISO=None)

    def press_buttons(self, *buttons):
        """Presses the ULX3S's `buttons` in order, then releases them. BTN0 is active low."""
        for pressed in (True, False):
            for button in buttons:
                self.board.set_pins(**{button: pressed != (button == "BTN0")})
                self.run_for(0.01)
            self.run_for(FRAME)

    def set_gravity(self, x, y=0):
        self.sensor.gravity = lambda sample: (x, y, 0.5)

    def record_panel(self, seconds, configured=True):
        """Returns the panel's refreshes, and the RGB444 image of each."""
        self.board.start_recording("panel")
        self.run_for(seconds)
        refreshes = decode_refreshes(*self.board.stop_recording("panel"), configured=configured)
        white_on_time = max(refresh.on_time.max() for refresh in refreshes)  # the score is white
        return refreshes, [refresh.decode_rgb444(white_on_time) for refresh in refreshes]

    def capture_panel(self):
        return self.record_panel(TWO_REFRESHES)[1][-1]

    def measure_tilt_latency(self, x, frame_count):
        """Returns the time from a tilt of `x` until the paddle has moved, and the last image."""
        initial_image = self.capture_panel()
        tilt_time = self.board.now
        self.set_gravity(x)
        refreshes, images = self.record_panel(frame_count * FRAME)
        first_change = next(
            refresh
            for refresh, image in zip(refreshes, images, strict=True)
            if not np.array_equal(image[PADDLE_ROWS], initial_image[PADDLE_ROWS])
        )
        return first_change.start_time + first_change.seconds - tilt_time, images[-1]


def create_ulx3s(game, attach, card=None, options=(), **levels):
    groups = {
        "devices": ["GP18", "GN18", "SD_CLK", "SD_CMD", "SD_D3"],
        "panel": ULX3S_PANEL,
        "mp3": ["GP4"],
        "digits": ULX3S.groups["digits"],
        "vga": ULX3S.groups["vga"],
        "adc": ["ADC_CSN", "ADC_SCLK", "ADC_MOSI"],
    }
    board = BoardHarness.from_rtl(
        replace(ULX3S, groups=groups), game, ATTACH=attach, **dict(options)
    )
    return CabinetHarness(board, ("GP18", "GN18"), card, SW2=1, **levels)


def create_icebreaker():
    options = {"ATTACH": "cabinet", "BOARD_BUILD": str(BUILD / "cabinet")}
    directory = BUILD / "cabinet/icebreaker/bricks"
    with locked_build_directory("make"):
        make(*(f"{name}={value}" for name, value in options.items()), directory / "spram_plan.vh")
    groups = {"devices": ["P2_1", "P2_2"], "panel": ICEBREAKER_PANEL, "mp3": ["P2_7"]}
    wiring = replace(ICEBREAKER, groups=groups, idle_high=(*ICEBREAKER.idle_high, "P2_3"))
    flash = bytes(256 * 1024) + (directory / "spram.bin").read_bytes()
    return CabinetHarness(
        BoardHarness.from_rtl(wiring, "bricks", **options), ("P2_1", "P2_2"), flash=flash
    )


def create_controller():
    directory = ROOT / "boards/icebreaker/controller"
    assignments = re.findall(r"set_io (\S+) (\d+)", (directory / "pins.pcf").read_text())
    groups = {"devices": ["P1A1", "P1A2"], "radio": ["P1A7"]}
    wiring = replace(ICEBREAKER, groups=groups, devices="")
    search_paths = (*RTL_DIRECTORIES, "boards/shared", "boards/icebreaker")
    top = directory / "top.v"
    arguments = [top, *(word for path in search_paths for word in ("-y", ROOT / path))]
    ports = {pin: port for port, pin in assignments}
    board = BoardHarness(wiring, "controller", top, arguments, ports_by_site=ports)
    return CabinetHarness(board, ("P1A1", "P1A2"))


def measure_cabinet(cabinet, startup_time):
    cabinet.run_for(startup_time)
    refresh = cabinet.record_panel(TWO_REFRESHES)[0][-1]
    # Each trial starts a quarter of a frame later in its frame than the previous one.
    frame_count = 6.25 - TWO_REFRESHES / FRAME
    return {
        "refresh_hz": 1 / refresh.seconds,
        "duty_cycle": 32 * refresh.on_time.max() / refresh.seconds,
        "latencies": [cabinet.measure_tilt_latency(x, frame_count)[0] for x in (-0.2, 0, 0.2, 0)],
    }


if __name__ == "__main__":
    results = {"ULX3S": measure_cabinet(create_ulx3s("bricks", "cabinet"), 0.05)}
    print(json.dumps(results | {"iCEBreaker": measure_cabinet(create_icebreaker(), 0.2)}))
