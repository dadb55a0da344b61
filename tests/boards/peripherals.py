"""Models of a board's buttons and peripherals. Each uses only the harness's pins."""

import numpy as np

MS, US = 1e-3, 1e-6
FRAME = 1 / 60


def set_with_bounce(harness, generator, levels):
    """Sets the pins in `levels`, with up to 3 ms of contact bounce."""
    for _ in range(generator.randint(2, 7) if levels else 0):
        harness.set_pins(**{label: generator.getrandbits(1) for label in levels})
        harness.wait(generator.uniform(1 * US, 0.4 * MS))
    harness.set_pins(**levels)


def wait_for_vsync(harness, pin, wide):
    """Returns as the next pulse begins: the rules have just sampled the controls."""
    harness.wait_for(pin, int(not wide), timeout=FRAME)
    harness.wait_for(pin, int(wide), timeout=2 * FRAME)


def play_moves(harness, generator, vsync, wide, moves):
    """From the end of reset, applies one move per frame, and waits until the last is displayed.

    A move is the pins' new levels, and the equivalent controls in a simulator script.
    Returns the simulator's script for all the frames that were completed.
    """
    for levels, _ in [*moves, ({}, "")]:
        wait_for_vsync(harness, vsync, wide)
        harness.wait(generator.uniform(0, 5 * MS))
        set_with_bounce(harness, generator, levels)
    wait_for_vsync(harness, vsync, wide)
    return "1\n" + "".join(f"1 {controls}\n" for _, controls in moves)


# ---- Seven-segment digits ----

DIGIT_SEGMENTS = [
    "abcdef",
    "bc",
    "abdeg",
    "abcdg",
    "bcfg",
    "acdfg",
    "acdefg",
    "abc",
    "abcdefg",
    "abcdfg",
]
DIGIT_BY_SEGMENTS = {
    sum(1 << ord(c) - ord("a") for c in pattern): str(n) for n, pattern in enumerate(DIGIT_SEGMENTS)
}
DRIVER_DELAY = 20 * US  # a transistor that is slow to turn off


def read_digits(times, segments, selects, count):
    """The displayed digits, leftmost first. Takes changes of the pins; 1 is lit or selected."""
    lit = np.flatnonzero(segments[:-1] != 0)
    moves = np.flatnonzero(np.diff(selects)) + 1
    gaps = np.maximum(times[lit, None] - times[moves], times[moves] - times[lit + 1, None])
    assert gaps.min() >= DRIVER_DELAY, "segments are lit as the digit changes: ghosting"

    text = ""
    for digit in reversed(range(count)):
        lit_indices = lit[selects[lit] == 1 << digit]
        assert len(lit_indices) > 1 and np.diff(times[lit_indices]).max() < 10 * MS, (
            f"digit {digit} flickers"
        )
        (pattern,) = set(segments[lit_indices])
        text += DIGIT_BY_SEGMENTS[pattern]
    assert np.isin(selects[lit], 1 << np.arange(count)).all(), "two digits are on at once"
    return text


# ---- Sound ----


def filter_low_pass(times, levels, rate=12_000):
    """The pins' mean level in each period of `rate`: a low-pass filter."""
    area = np.concatenate([[0], np.cumsum(levels[:-1] * np.diff(times))])
    return np.diff(np.interp(np.arange(times[0], times[-1], 1 / rate), times, area)) * rate


def measure_frequency(samples, rate=12_000):
    """The frequency of a pure tone."""
    power = abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), 1 << 16)) ** 2
    hz = np.fft.rfftfreq(1 << 16, 1 / rate)
    peak = hz[power.argmax()]
    assert power[abs(hz - peak) < 2 * rate / len(samples)].sum() > 0.95 * power.sum(), (
        "the tone is not pure"
    )
    return peak


def read_i2s(times, pins):
    """The left channel and its rate. The pins are BCK, LRCK and data."""
    rising_edges = np.flatnonzero(np.diff(pins & 1) > 0) + 1
    starts = np.flatnonzero(np.diff(pins[rising_edges] >> 1 & 1) < 0)[:-1] + 2
    bits = (pins[rising_edges] >> 2 & 1)[starts[:, None] + np.arange(16)]
    words = (bits << np.arange(15, -1, -1)).sum(axis=1).astype(np.uint16).view(np.int16)
    return words, 1 / np.diff(times[rising_edges][starts]).mean()


# ---- Input devices ----

PAD_SWITCHES, PAD_MOUSE_X, PAD_MOUSE_Y, PAD_BUTTONS = range(4)


def send_pad(harness, pin, address, value):
    """One message of docs/pad.md, at 115,200 baud."""
    middle, last = address << 3 | value >> 7, value & 0x7F
    check = ~(last ^ (middle << 1 | middle >> 6)) & 0x7F
    for byte in (0x80 | check, middle, last):
        for bit in range(10):
            harness.set_pins(**{pin: (0x200 | byte << 1) >> bit & 1})
            harness.wait(1 / 115_200)


SNES_ORDER = ["B", "Y", "Select", "Start", "Up", "Down", "Left", "Right", "A", "X", "L", "R"]


def emulate_snes_pad(harness, clock, latch, data, *held):
    """Responds to the board's next poll."""
    harness.wait_for(latch, 1, timeout=FRAME)
    for button in [*SNES_ORDER, *[None] * 4]:
        harness.set_pins(**{data: button not in held})
        harness.wait_for(clock, 0, timeout=30 * US)
        harness.wait_for(clock, 1, timeout=30 * US)
    harness.set_pins(**{data: None})


class Ps2Device:
    def __init__(self, harness, clock, data):
        self.harness, self.clock, self.data = harness, clock, data

    def _pulse_clock(self):
        self.harness.wait(20 * US)
        self.harness.set_pins(**{self.clock: 0})
        self.harness.wait(40 * US)
        self.harness.set_pins(**{self.clock: None})
        self.harness.wait(20 * US)

    def send_bytes(self, *message):
        for byte in message:
            bits = [byte >> n & 1 for n in range(8)]
            for bit in (0, *bits, 1 - sum(bits) % 2, 1):
                self.harness.set_pins(**{self.data: None if bit else 0})
                self._pulse_clock()
            self.harness.wait(100 * US)

    def receive_byte(self):
        self.harness.wait_for(self.data, 0, timeout=FRAME)
        self.harness.wait_for(self.clock, 1, timeout=1 * MS)
        byte = 0
        for n in range(10):
            self._pulse_clock()
            byte |= self.harness[self.data] << n
        self.harness.set_pins(**{self.data: 0})
        self._pulse_clock()
        self.harness.set_pins(**{self.data: None})
        self.harness.wait(100 * US)
        return byte & 0xFF

    def start_as_mouse(self):
        assert self.receive_byte() == 0xFF
        self.send_bytes(0xFA, 0xAA, 0x00)
        assert self.receive_byte() == 0xF4
        self.send_bytes(0xFA)
