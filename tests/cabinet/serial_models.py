"""Decoders for the cabinet's serial lines, at 9,600 baud. Both assert on a protocol error."""

import numpy as np

BIT_SECONDS = 1 / 9600
COMMANDS = {0x03: "once", 0x06: "volume", 0x08: "loop", 0x0D: "resume", 0x0E: "pause"}


def decode_uart(times, levels):
    """Returns (start time, byte) for each byte in a recording of a line."""
    times, levels = np.asarray(times), np.asarray(levels)
    edges, decoded, idle_time = times[1:][levels[1:] != levels[:-1]], [], 0
    assert levels[0] == 1, "the line is not high when idle"
    for start in edges:
        if start >= idle_time:
            bits = levels[np.searchsorted(times, start + (np.arange(10) + 0.5) * BIT_SECONDS) - 1]
            idle_time = start + 9.9 * BIT_SECONDS
            edge_offsets = (edges[(edges >= start) & (edges < idle_time)] - start) / BIT_SECONDS
            assert bits[0] == 0 and bits[9] == 1, "no start or stop bit"
            assert abs(edge_offsets - np.rint(edge_offsets)).max() < 0.1, (
                "an edge is over 0.1 bit from its nominal time"
            )
            decoded.append((start, int(bits[1:9] @ (1 << np.arange(8)))))
    return decoded


def decode_yx5300(times, levels):
    """Returns each (action, argument) of a module powered at time 0, by its data sheet."""
    received = decode_uart(times, levels)
    assert len(received) % 8 == 0, "a frame is truncated"
    busy_until, card_selected, actions = 1.5, False, []
    for first in range(0, len(received), 8):
        start_times, frame = zip(*received[first : first + 8], strict=True)
        assert frame[:3] + frame[4:6] + frame[7:] == (0x7E, 0xFF, 6, 0, 0, 0xEF), frame
        assert start_times[0] >= busy_until, f"{frame} arrives while the module is busy"
        assert start_times[7] - start_times[0] < 8 * 10 * BIT_SECONDS, "a gap within a frame"
        command, argument = frame[3], frame[6]
        busy_until = start_times[7] + 10 * BIT_SECONDS + (0.2 if command == 0x09 else 0.02)
        if command == 0x09:
            card_selected = argument == 2
            continue
        assert card_selected and (argument <= 30 if command == 0x06 else argument or command > 0x08)
        actions.append((COMMANDS[command], argument))
    return actions
