"""Flappy's video output against the reference renderer, and the timing of its audio."""

import numpy as np
import pytest
from flappy_model import play_to_score, render_frame, should_flap
from simulator import Player, picture, run, sound

SCORE_REGION, HIGH_SCORE_REGION = np.s_[16:48, 256:384], np.s_[448:464, 240:400]


@pytest.fixture(scope="module")
def script():
    """A game up to its fifth point, as script lines."""
    with Player("flappy") as player:
        frames = [player.step(a=1)] + play_to_score(player, 5)
    return ["1 a=1"] + [f"1 a={int(should_flap(frame))}" for frame in frames]


def get_text_mask(frame):
    """Returns the pixels that hold text, for a frame that shows no tube."""
    return (frame.picture != render_frame(frame, [])).any(axis=2)


def test_frames_match_the_reference_renderer(script):
    drawn_indices = range(0, 380, 19)
    lines = [f"{line} draw={int(index in drawn_indices)}" for index, line in enumerate(script)]
    frames = run("flappy", "\n".join(lines))
    course = {(f.gap_x + f.distance, f.gap_top, f.gap_bottom) for f in frames if f.distance < 2000}
    for frame in (frames[index] for index in drawn_indices):
        tubes = [(x - frame.distance, top, bottom) for x, top, bottom in course]
        mismatches = (frame.picture != render_frame(frame, tubes)).any(axis=2)
        for region in (SCORE_REGION, HIGH_SCORE_REGION):
            assert mismatches[region].any()
            mismatches[region] = False
        assert not mismatches.any(), (frame, np.argwhere(mismatches)[:5])


def test_collision_frame_is_rendered():
    hit = next(frame for frame in run("flappy", "300 a=1") if frame.phase == "lost")
    actual = picture("flappy", f"{hit.frame} a=1")
    expected = render_frame(hit, [(hit.gap_x, hit.gap_top, hit.gap_bottom)])
    assert (actual[:40, :250] == expected[:40, :250]).all()


def test_title_shows_the_logo_and_text():
    frame = run("flappy", "9\n1 draw=1")[-1]
    assert get_text_mask(frame)[160:432].any() and not get_text_mask(frame)[:160].any()


@pytest.mark.parametrize("prefix", ["5", "5 a=1"])
def test_difficulty_0_has_its_own_text_page(prefix):
    zero_frame = run("flappy", f"{prefix}\n1 difficulty=0 draw=1")[-1]
    nonzero_frame = run("flappy", f"{prefix}\n1 start={int('a' in prefix)} draw=1")[-1]
    assert zero_frame.phase == nonzero_frame.phase
    assert (get_text_mask(zero_frame) != get_text_mask(nonzero_frame)).any()


@pytest.mark.parametrize("frame_count", [1, 250, 333])
def test_800x600_frame_is_the_640x480_frame_scaled(script, frame_count):
    prefix = "\n".join(script[:frame_count])
    small, large = (picture("flappy", f"{prefix}\n1 resolution={mode}") for mode in (0, 1))
    assert (large == small[np.arange(600) * 4 // 5][:, np.arange(800) * 4 // 5]).all()


def measure_amplitudes(script):
    """Returns the peak-to-peak amplitude in each frame."""
    samples = sound("flappy", script).astype(int)
    return [np.ptp(part) for part in np.array_split(samples, len(run("flappy", script)))]


@pytest.mark.parametrize(
    "developer, is_event",
    [(1, lambda frame: frame.score == 1), (0, lambda frame: frame.phase == "lost")],
)
def test_flap_point_and_collision_start_sounds(developer, is_event):
    script = f"260 a=1 developer={developer}"
    event_index = next(
        index for index, frame in enumerate(run("flappy", script)) if is_event(frame)
    )
    amplitudes = measure_amplitudes(script)
    assert max(amplitudes[:3]) > 1000, "the flap must be audible"
    assert max(amplitudes[60 : event_index - 1]) == 0
    assert max(amplitudes[event_index : event_index + 3]) > 1000
