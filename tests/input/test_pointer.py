"""The pointer's position and clicks at each sample strobe."""

import random
from pathlib import Path

from icarus import simulate

FLAGS = ["middle", "right_click", "left_click", "b", "a", "right", "left", "down", "up", "wide"]
FLAGS += ["sample", "reset"]
FRAME = [{"sample": 1}]


def simulate_pointer(directory, changes, idle_clocks=0):
    """Applies each change for one clock. Returns (x, y, clicks) after each sample strobe."""
    inputs, vectors = {"x": 0, "y": 0}, []
    for change in [{"reset": 1}, *changes]:
        inputs |= change
        for _ in range(1 + idle_clocks):
            flags = sum(inputs.get(name, 0) << bit for bit, name in enumerate(FLAGS))
            vectors.append(flags << 20 | inputs["x"] << 10 | inputs["y"])
            inputs |= {"sample": 0, "reset": 0}
    (directory / "vectors.hex").write_text("".join(f"{vector:08x}\n" for vector in vectors))
    output = simulate(
        Path(__file__).with_name("pointer_tb.v"), directory, VECTOR_COUNT=len(vectors)
    )
    lines, samples = output.splitlines(), []
    for n in range(1, len(vectors)):
        if vectors[n] >> 20 + FLAGS.index("sample"):
            x, y, clicks = lines[n].split()
            samples.append((int(x), int(y), clicks))
        else:
            assert lines[n] == lines[n - 1], f"the outputs changed without a strobe, at clock {n}"
    return samples


def test_pointer_is_centered_until_the_mouse_moves(tmp_path):
    changes = [*FRAME, {"wide": 1}, *FRAME, {"x": 7, "y": 590}, *FRAME, {"wide": 0}, *FRAME]
    samples = [(x, y) for x, y, _ in simulate_pointer(tmp_path, changes)]
    assert samples == [(320, 240), (400, 300), (7, 590), (7, 479)]


def test_buttons_accelerate_the_pointer_and_edges_clamp_it(tmp_path):
    changes = [
        {"right": 1, "up": 1},
        *FRAME * 70,
        {"left": 1, "up": 0},
        *FRAME,
        {"right": 0},
        *FRAME,
    ]
    samples = [(x, y) for x, y, _ in simulate_pointer(tmp_path, changes)]
    assert samples[:6] == [(321, 239), (322, 238), (323, 237), (324, 236), (326, 234), (328, 232)]
    assert samples[40][0] - samples[39][0] == 8
    assert samples[-3:] == [(639, 0), (639, 0), (638, 0)]


def test_short_press_clicks_once_and_only_mouse_clicks_restore_the_mouse_position(tmp_path):
    changes = [{"x": 50, "y": 60}, *FRAME, {"down": 1}, *FRAME, {"down": 0}]
    changes += [{"b": 1}, {"b": 0}, {"a": 1}, *FRAME, *FRAME]
    changes += [{"left_click": 1}, {"left_click": 0}, *FRAME, {"middle": 1, "sample": 1}, *FRAME]
    assert simulate_pointer(tmp_path, changes)[2:] == [
        (50, 61, "110"),
        (50, 61, "000"),
        (50, 60, "100"),
        (50, 60, "001"),
        (50, 60, "000"),
    ]


def test_random_input_stays_on_screen_and_ignores_idle_clocks(tmp_path):
    rng = random.Random(2)
    changes, wide, screen_sizes = [], 0, []
    for _ in range(3000):
        change = {name: rng.randrange(2) for name in FLAGS[:-2] if rng.random() < 0.04}
        change |= {axis: rng.randrange(1024) for axis in "xy" if rng.random() < 0.02}
        changes.append(change | {"sample": rng.randrange(2)})
        wide = change.get("wide", wide)
        screen_sizes += [(800, 600) if wide else (640, 480)] * changes[-1]["sample"]
    samples = simulate_pointer(tmp_path, changes)
    assert all(x < w and y < h for (x, y, _), (w, h) in zip(samples, screen_sizes, strict=True))
    assert simulate_pointer(tmp_path, changes, idle_clocks=2) == samples
