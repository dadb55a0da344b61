"""A chain of 64x64 HUB75 panels with FM6126A drivers, which stay dark until they are configured.

It decodes a recording of the pins, {BLANK, LAT, CLK, E..A, B2 G2 R2, B1 G1 R1}, and asserts on
any timing that would cause ghosting or shift the image.
"""

from dataclasses import dataclass

import numpy as np

DATA, ADDRESS, CLK, LAT, BLANK = 0x3F, 0x1F << 6, 1 << 11, 1 << 12, 1 << 13
CONFIGURATION = {11: 0x7FFF, 12: 0x0040}  # keyed by the number of clocks with LAT high
MIN_PULSE_SECONDS = 20e-9  # of CLK and LAT


@dataclass
class Refresh:
    start_time: float
    on_time: np.ndarray  # seconds, by row, column and color
    seconds: float = 0

    def decode_rgb444(self, white_on_time):
        """Inverts a gamma of 2.2. `white_on_time` is the on-time of an LED at full intensity."""
        intensities = (np.arange(16) / 15) ** 2.2
        errors = abs(self.on_time[..., None] / white_on_time - intensities)
        r, g, b = np.moveaxis(errors.argmin(-1), -1, 0)
        return r << 8 | g << 4 | b


def decode_refreshes(times, pins, columns=64, configured=False):
    """Returns the complete refreshes. Unless `configured`, the recording must start at power-up."""
    registers, refreshes = dict(CONFIGURATION) if configured else {}, []
    shifted, latched, latch_clocks, last_row, synchronized = [], None, 0, None, not configured
    edge_time = dict.fromkeys((CLK, LAT, BLANK), -1.0)
    times, pins = list(times), [int(value) for value in pins]
    for now, before, after in zip(times[1:], pins, pins[1:], strict=False):
        changed = before ^ after
        rose, fell = changed & after, changed & before
        if changed & (ADDRESS | LAT) or after & LAT:
            assert before & after & BLANK, "the address or LAT changes while BLANK is low"
        if rose & CLK:
            assert not changed & (DATA | LAT), "the data or LAT changes as CLK rises"
            shifted.append(after & DATA)
            latch_clocks += bool(after & LAT)
        if fell & LAT:
            assert len(shifted) == columns or not synchronized, f"{len(shifted)} columns shifted"
            if latch_clocks and synchronized:
                words = np.reshape(shifted, (-1, 16))
                assert (words == words[0]).all() and set(shifted) <= {0, DATA}
                registers[latch_clocks] = int("".join(str(bit & 1) for bit in words[0]), 2)
            elif synchronized:
                latched = np.array(shifted)[:, None] >> np.arange(6) & 1
            shifted, latch_clocks, synchronized = [], 0, True
        if fell & BLANK:
            assert registers == CONFIGURATION, f"BLANK falls with FM6126A registers {registers}"
            row = (after & ADDRESS) >> 6
            if row == 0 and (last_row == 31 or last_row is None and not configured):
                if refreshes:
                    refreshes[-1].seconds = now - refreshes[-1].start_time
                refreshes.append(Refresh(now, np.zeros((64, columns, 3))))
            last_row = row
        if rose & BLANK and refreshes:
            refreshes[-1].on_time[last_row] += latched[:, :3] * (now - edge_time[BLANK])
            refreshes[-1].on_time[last_row + 32] += latched[:, 3:] * (now - edge_time[BLANK])
        for pin in edge_time:
            if changed & pin:
                assert now - edge_time[pin] >= MIN_PULSE_SECONDS
                edge_time[pin] = now
    return refreshes[:-1]
