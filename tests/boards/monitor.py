"""A monitor model, from the VESA timings and the DVI 1.0 specification.

It shares no code with the RTL. Each reader takes a recording of pins and returns its segments of
stable signal. Within one, every pixel clock must match the standard, or an assertion fails.
"""

from dataclasses import dataclass

import numpy as np

# VESA allows 0.5%. No PLL setting on these boards is that close; monitors accept far more.
CLOCK_TOLERANCE = 0.0075
MARGIN_CLOCKS = (
    16  # pixel clocks at each end of a segment, where the signal is starting or stopping
)


@dataclass(frozen=True)
class Mode:
    pixel_hz: float
    horizontal: tuple  # front porch, sync, back porch, active
    vertical: tuple
    sync_level: int

    @property
    def line_clocks(self):
        return sum(self.horizontal)

    @property
    def frame_clocks(self):
        return self.line_clocks * sum(self.vertical)

    def generate_raster(self):
        """Enable, hsync and vsync for each clock from the end of a frame's last active pixel."""
        x_sync, x_back, x_active, _ = np.cumsum(self.horizontal)
        y_sync, y_back, y_active, _ = np.cumsum(self.vertical)
        clock = np.arange(self.frame_clocks)
        y, x = np.divmod(clock, self.line_clocks)
        hsync = (x >= x_sync) & (x < x_back)
        vsync = (clock - x_sync >= y_sync * self.line_clocks) & (
            clock - x_sync < y_back * self.line_clocks
        )
        return (x >= x_active) & (y >= y_active), hsync == self.sync_level, vsync == self.sync_level


MODES = [
    Mode(25.175e6, (16, 96, 48, 640), (10, 2, 33, 480), sync_level=0),
    Mode(40e6, (40, 128, 88, 800), (1, 4, 23, 600), sync_level=1),
]


@dataclass
class Segment:
    width: int
    started_frame_count: int
    images: list  # the frames that were completed: RGB bytes, indexed [y, x]


def find_mode(rate_hz, clocks=lambda mode: 1):
    for mode in MODES:
        if abs(rate_hz * clocks(mode) / mode.pixel_hz - 1) <= CLOCK_TOLERANCE:
            return mode
    raise AssertionError(f"no video mode runs at {rate_hz:.0f} Hz")


def find_periodic_runs(times, min_length):
    """The slices of `times` that are evenly spaced."""
    periods = np.diff(times)
    breaks = np.flatnonzero(abs(periods[1:] / periods[:-1] - 1) > 1e-4) + 1
    bounds = zip([0, *breaks], [*breaks, len(periods)], strict=True)
    return [slice(start, end) for start, end in bounds if end - start >= min_length]


def decode_frames(mode, enable, hsync, vsync, rgb):
    """Checks a segment of pixel clocks against the raster. `enable` is None for VGA."""
    raster = mode.generate_raster()
    inner = slice(MARGIN_CLOCKS, len(vsync) - MARGIN_CLOCKS)

    def find_first_pulse(sync):
        starts = np.flatnonzero((sync[1:] == mode.sync_level) & (sync[:-1] != mode.sync_level))
        assert len(starts), "there is no vertical sync"
        return starts[0]

    origin = MARGIN_CLOCKS + find_first_pulse(vsync[inner]) - find_first_pulse(raster[2])
    expected = [np.resize(np.roll(signal, origin), len(vsync)) for signal in raster]
    names = ("data enable", "hsync", "vsync")
    for name, actual, expected_values in zip(names, (enable, hsync, vsync), expected, strict=True):
        if actual is not None and len(
            mismatches := np.flatnonzero(actual[inner] != expected_values[inner])
        ):
            y, x = divmod(
                (mismatches[0] + MARGIN_CLOCKS - origin) % mode.frame_clocks, mode.line_clocks
            )
            raise AssertionError(f"{name} is wrong at clock {x} of line {y}")
    assert not rgb[inner][~expected[0][inner]].any(), "blanking is not black"

    starts = range(origin, len(vsync), mode.frame_clocks)
    shape = (sum(mode.vertical), mode.line_clocks, 3)
    width, height = mode.horizontal[3], mode.vertical[3]
    images = []
    for start in starts:
        if start + mode.frame_clocks <= inner.stop:
            clocks = np.arange(start, start + mode.frame_clocks).clip(
                0
            )  # blanking may precede the recording
            images.append(rgb[clocks].reshape(shape)[-height:, -width:].copy())
    return Segment(width, len(starts), images)


def split_pins(pins):
    """Pins are four each of blue, green and red, then hsync and vsync."""
    rgb = np.stack([(pins >> shift & 15).astype(np.uint8) * 17 for shift in (8, 4, 0)], axis=-1)
    return pins >> 12 & 1, pins >> 13 & 1, rgb


def read_vga(times, pins):
    falling_edges = times[1:][np.diff(pins >> 12 & 1) < 0]
    segments = []
    for lines in find_periodic_runs(falling_edges, min_length=8):
        start, end = falling_edges[lines.start], falling_edges[lines.stop]
        count = lines.stop - lines.start
        mode = find_mode(count / (end - start), lambda mode: mode.line_clocks)
        period = (end - start) / (count * mode.line_clocks)
        changes = (times[(times > start) & (times < end)] - start) / period
        assert abs(changes - changes.round()).max() < 0.01, "a pin changes within a pixel"
        sample_times = start + (np.arange(count * mode.line_clocks) + 0.5) * period
        segments.append(
            decode_frames(mode, None, *split_pins(pins[np.searchsorted(times, sample_times) - 1]))
        )
    return segments


def read_parallel(times, pins):
    """A DVI transmitter's inputs: VGA's pins, then data enable, then the clock."""
    rising_edges = np.flatnonzero(np.diff(pins >> 15) > 0) + 1
    assert not ((pins[rising_edges] ^ pins[rising_edges - 1]) & 0x7FFF).any(), (
        "data changes as the clock rises"
    )
    (clocks,) = find_periodic_runs(times[rising_edges], min_length=1)
    mode = find_mode(1 / np.diff(times[rising_edges][clocks]).mean())
    pins = pins[rising_edges]
    return [decode_frames(mode, pins >> 14 & 1, *split_pins(pins))]


# ---- TMDS ----

CONTROL_SYMBOLS = [0b1101010100, 0b0010101011, 0b0101010100, 0b1010101011]


def count_ones(word):
    return bin(word).count("1")


def encode_tmds(byte, disparity):
    """The specification's flow chart."""
    use_xnor = count_ones(byte) > 4 or (count_ones(byte) == 4 and not byte & 1)
    chained = byte & 1
    for bit in range(1, 8):
        chained |= ((chained >> bit - 1 ^ byte >> bit ^ use_xnor) & 1) << bit
    if disparity == 0 or count_ones(chained) == 4:
        invert = use_xnor
    else:
        invert = (disparity > 0) == (count_ones(chained) > 4)
    return invert << 9 | (not use_xnor) << 8 | chained ^ 0xFF * invert


def decode_tmds(symbol):
    bits = (symbol ^ 0xFF * (symbol >> 9)) & 0xFF
    return (bits ^ bits << 1 ^ 0xFE * (not symbol >> 8 & 1)) & 0xFF


ENCODED = np.array([[encode_tmds(byte, sign) for byte in range(256)] for sign in (-1, 0, 1)])
DECODED = np.array([decode_tmds(symbol) for symbol in range(1024)], np.uint8)
DISPARITY = np.array([2 * count_ones(symbol) - 10 for symbol in range(1024)])
CONTROL = np.full(1024, -1, np.int8)
CONTROL[CONTROL_SYMBOLS] = range(4)


def read_lane(words):
    """Finds the symbols' boundary by the control symbols. Returns control bits or -1, and bytes."""
    pairs = words[:-1] | words[1:] << 10
    offset = max(range(10), key=lambda n: (CONTROL[pairs[:2000] >> n & 1023] >= 0).sum())
    symbols = pairs >> offset & 1023
    control = CONTROL[symbols]
    is_data = control < 0
    data = DECODED[symbols] * is_data

    running = np.cumsum(DISPARITY[symbols] * is_data)
    last_blank = np.maximum.accumulate(np.where(is_data, 0, np.arange(len(symbols))))
    after = running - running[last_blank]
    before = after - DISPARITY[symbols]
    checked = is_data & (last_blank > 0)
    checked[:MARGIN_CLOCKS] = checked[-MARGIN_CLOCKS:] = False
    assert abs(after[checked]).max(initial=0) <= 8, "the DC balance drifts"
    expected_values = ENCODED[np.sign(before) + 1, data]
    assert (symbols == expected_values)[checked].all(), (
        "a symbol is not the one that the specification requires"
    )
    return control, data


def read_tmds(times, words):
    """Each word is ten bits each of the blue, green, red and clock lanes, over a clock period."""
    segments = []
    for clocks in find_periodic_runs(times, min_length=2000):
        mode = find_mode(1 / np.diff(times[clocks]).mean())
        assert (words[clocks] >> 30 == 0b0000011111).all(), "the clock is not square"
        blue, green, red = (read_lane(words[clocks] >> 10 * lane & 1023) for lane in range(3))
        enable = blue[0] < 0
        for control, _ in (green, red):
            assert (control == -1 * enable)[MARGIN_CLOCKS:-MARGIN_CLOCKS].all(), (
                "the lanes disagree on blanking"
            )
        # Data symbols carry no syncs, which keep their levels.
        syncs = blue[0][np.maximum.accumulate(np.where(enable, 0, np.arange(len(enable))))]
        rgb = np.stack([red[1], green[1], blue[1]], axis=-1)
        known = slice(np.argmin(enable), None)  # from the first control symbol
        segments.append(
            decode_frames(mode, *(s[known] for s in (enable, syncs & 1, syncs >> 1, rgb)))
        )
    return segments
