"""The console's layers against the reference model, pixel for pixel."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from project import ROOT, run
from video_harness import VideoHarness
from video_model import MAX_LINE_PIXELS, render_frame


def assert_pixels_equal(actual, expected):
    mismatches = np.argwhere(actual != expected)
    assert len(mismatches) == 0, (
        f"{len(mismatches)} pixels differ, the first at [y, x] = {mismatches[0]}"
    )


def check_scenes(harness, scenes, wide=False):
    """Compares the frames with the model's, and returns their overflow flags."""
    results = harness.render_scenes(scenes, wide)
    for scene, (frame, overflow) in zip(scenes, results, strict=True):
        expected, expected_overflow = render_frame(
            harness.art, scene, wide, stretch=harness.variant == "stretched"
        )
        assert_pixels_equal(frame, expected)
        assert overflow == expected_overflow
    return [overflow for _, overflow in results]


@pytest.mark.soak
@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("variant", ["unstretched", "stretched"])
def test_random_scenes_match_the_model(tmp_path, variant, wide, soak):
    for seed in range(25 if soak else 1):
        (tmp_path / str(seed)).mkdir()
        harness = VideoHarness(tmp_path / str(seed), variant, [seed, wide])
        counts = 40, 256, 0, 1, 400
        scenes = [
            harness.make_random_scene([harness.make_random_sprite() for _ in range(n)])
            for n in counts
        ]
        check_scenes(harness, scenes, wide)


@pytest.mark.parametrize("width", [1, 2, 8])
def test_line_overflow_drops_the_rearmost_sprites(tmp_path, width):
    """Each scene has 256 sprites, the worst case for the clock budget of a line."""
    harness = VideoHarness(tmp_path, "unstretched", width)
    line_limit = MAX_LINE_PIXELS // (16 * width)
    assert 16 * width * line_limit >= 3200

    def make_full_scene(count, y):
        sprites = [harness.make_random_sprite(y=y, width=width, height=1) for _ in range(count)]
        sprites += [
            harness.make_random_sprite(y=200, width=1, height=1) for _ in range(256 - count)
        ]
        spread = [
            s._replace(y=s.y + n % 2 * 16) if s.y == 200 else s for n, s in enumerate(sprites)
        ]
        return harness.make_random_scene([spread[n] for n in harness.rng.permutation(256)])

    scenes = [
        make_full_scene(line_limit + 1, -15),
        make_full_scene(line_limit, 0),
        make_full_scene(256, 479),
        make_full_scene(256, 480),
    ]
    assert check_scenes(harness, scenes) == [True, False, True, False]


def test_list_ignores_excess_and_zero_size_sprites(tmp_path):
    harness = VideoHarness(tmp_path, "unstretched", 0)
    sprites = [harness.make_random_sprite(width=1, height=1, y=n) for n in range(257)]
    empty = [sprites[0]._replace(width=0, y=300), sprites[0]._replace(height=0, y=300)]
    scenes = [harness.make_random_scene(sprites), harness.make_random_scene(empty + sprites[:256])]
    assert check_scenes(harness, scenes) == [True, False]


@pytest.mark.parametrize("wide", [False, True])
def test_sprites_are_clipped_at_every_edge(tmp_path, wide):
    harness = VideoHarness(tmp_path, "unstretched", 0)
    right, bottom = (800, 600) if wide else (640, 480)
    sprites = []
    for clipped in range(17):
        offset = 20 + 24 * clipped
        positions = (
            (-clipped, offset),
            (right - clipped, offset),
            (offset, -clipped),
            (offset, bottom - clipped),
        )
        sprites += [harness.make_random_sprite(x=x, y=y, width=1, height=1) for x, y in positions]
    sprites += [harness.make_random_sprite(x=x, y=100, width=8) for x in (-1024, -127, 1000, 1023)]
    check_scenes(harness, [harness.make_random_scene(sprites)], wide)


@pytest.mark.parametrize("variant", ["unstretched", "no_tiles"])
def test_first_frame_has_no_unknown_pixel(tmp_path, variant):
    harness = VideoHarness(tmp_path, variant, 3)
    scene = harness.make_random_scene([harness.make_random_sprite(y=-n) for n in range(12)])
    scene.page = 0
    assert any(text.page == 0 and text.row == 0 for text in harness.art.texts)
    assert_pixels_equal(
        harness.render_in_icarus(scene, line_count=4), render_frame(harness.art, scene)[0][:4]
    )


def test_line_buffer_synthesizes_to_ice40_block_ram(tmp_path):
    """Its eight blocking writes must be inferred as one write port with a byte mask."""
    source, netlist = ROOT / "rtl/video/line_buffer.v", tmp_path / "netlist.v"
    script = f"synth_ice40; select -assert-count 4 t:SB_RAM40_4K; write_verilog {netlist}"
    run("yosys", "-q", "-p", script, source)
    cells = Path(shutil.which("yosys")).resolve().parent.parent / "share/yosys/ice40/cells_sim.v"

    harness = VideoHarness(tmp_path, "unstretched", 4)
    scene = harness.make_random_scene([harness.make_random_sprite(y=-n) for n in range(12)])
    actual = harness.render_in_icarus(scene, 2, "-DNO_ICE40_DEFAULT_ASSIGNMENTS", netlist, cells)
    assert_pixels_equal(actual, render_frame(harness.art, scene)[0][:2])
