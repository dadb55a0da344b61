"""The SD card's levels, slides and high score."""

import random

import pytest
from card_format import (
    SCORE_BLOCKS,
    build_card_image,
    corrupt_block,
    get_level_block,
    get_slide_block,
)
from driver_harness import MS, CardHarness
from sd_model import PowerLost, SdCard

RNG = random.Random(1)
LEVELS = [RNG.randbytes(512) for _ in range(3)]
SLIDES = [[RNG.getrandbits(12) for _ in range(4096)] for _ in range(3)]
IMAGE = build_card_image(LEVELS, SLIDES, scores=(0x0120, 0x0345))
POLL_INTERVAL = 0.65  # seconds: enough for the next poll to complete


def mount_card(card, mhz=1, level_count=3, timeout=0.4):
    harness = CardHarness(card, mhz, seed=RNG.randrange(1, 1 << 30))
    assert harness.run_for(timeout, until=lambda: harness["level_count"] == level_count)
    return harness


def fetch_level(harness, level):
    """Returns the level's bytes, or None if the request fails."""

    def count_responses():
        return harness["done_count"] + harness["failed_count"]

    response_count, failed_count = count_responses(), harness["failed_count"]
    harness.set_inputs(level=level)
    harness.pulse_input("fetch")
    assert harness.run_for(1, until=lambda: count_responses() > response_count)
    if harness["failed_count"] != failed_count:
        return None
    return bytes(harness.signals["level_bytes"])


def finish_game(harness, high_score):
    harness.set_inputs(playing=1, high_score=high_score)
    harness.run_for(MS)
    harness.set_inputs(playing=0)
    harness.run_for(0.2)


@pytest.mark.parametrize(
    ("kind", "mhz", "timing"),
    [
        ("sdhc", 25, {"startup_time": 0.002}),
        ("sdsc", 1, {"response_delay": 8, "read_time": 0.01}),
        ("v1", 1, {"startup_time": 1.0}),
    ],
)
def test_each_card_type_reads_levels_and_saves_a_score(kind, mhz, timing):
    card = SdCard(IMAGE, kind, **timing)
    harness = mount_card(card, mhz, timeout=1.5)
    assert (harness["saved_score"], harness["image_count"]) == (0x0345, 3)
    assert [fetch_level(harness, level) for level in (2, 0, 3)] == [LEVELS[2], LEVELS[0], None]
    harness.set_inputs(playing=1, high_score=0x0999)
    harness.run_for(MS)
    harness.set_inputs(playing=0)
    assert harness.run_for(0.3, until=lambda: card.image != IMAGE)
    assert card.image == build_card_image(LEVELS, SLIDES, scores=(0x0999, 0x0345))


def test_only_a_higher_score_is_saved_and_the_copies_alternate():
    card = SdCard(build_card_image(LEVELS[:1]), busy_time=0.05)
    harness = mount_card(card, level_count=1)
    harness.set_inputs(playing=1, high_score=0x0007)
    harness.run_for(POLL_INTERVAL)
    assert card.written_blocks == []
    for high_score in (0x0010, 0x0010, 0x0200, 0x0150, 0x9999):
        finish_game(harness, high_score)
    assert card.written_blocks == [128, 64, 128]
    assert card.image == build_card_image(LEVELS[:1], scores=(0x0200, 0x9999))


@pytest.mark.parametrize("scores", [(0x0120, 0x0345), (0x0345, 0x0120), (0x0345, 0x0345)])
def test_power_lost_in_any_save_leaves_the_old_score_or_the_new(scores):
    card, old = SdCard(build_card_image(LEVELS[:1], scores=scores)), 0x0345
    harness = mount_card(card, level_count=1)
    for new, programmed_bytes in enumerate([0, 1, 511, 512, 2, 508], start=0x0401):
        card.power_fails_after = programmed_bytes
        with pytest.raises(PowerLost):
            finish_game(harness, new)
        card.power_up()
        harness = mount_card(card, level_count=1)
        old = new if programmed_bytes == 512 else old
        assert harness["saved_score"] == old


INVALID_IMAGES = {
    "blank": bytes(512),
    "erased": b"\xff" * 70_000,
    "partitioned": RNG.randbytes(510) + b"\x55\xaa",
    "signature": build_card_image(LEVELS, signature=b"GATECADF"),
    "version": build_card_image(LEVELS, version=2),
    "game": build_card_image(LEVELS, game=b"bricks2"),
    "checksum": corrupt_block(IMAGE, 0),
}


@pytest.mark.parametrize("name", INVALID_IMAGES)
def test_card_with_an_invalid_header_is_neither_used_nor_written(name):
    card = SdCard(INVALID_IMAGES[name])
    harness = CardHarness(card)
    harness.run_for(0.15)
    finish_game(harness, 0x0500)
    assert harness["level_count"] == harness["image_count"] == harness["saved_score"] == 0
    assert card.written_blocks == []
    assert fetch_level(harness, 0) is None


def test_a_card_that_is_swapped_during_a_game_is_not_written():
    harness = mount_card(SdCard(IMAGE))
    harness.run_for(MS)
    harness.card = other_card = SdCard(INVALID_IMAGES["partitioned"])
    finish_game(harness, 0x0500)
    assert (harness["level_count"], other_card.written_blocks) == (0, [])

    harness.card = valid_card = SdCard(IMAGE)
    harness.run_for(2 * POLL_INTERVAL)
    assert (harness["level_count"], valid_card.written_blocks) == (3, [SCORE_BLOCKS[0]])


def test_level_requests_fail_until_a_card_is_inserted():
    harness = CardHarness(None)
    harness.run_for(0.1)
    assert fetch_level(harness, 0) is None
    harness.card = SdCard(IMAGE)
    assert harness.run_for(0.4, until=lambda: harness["level_count"] == 3)


def test_level_count_stops_at_the_first_corrupt_level():
    card = SdCard(corrupt_block(IMAGE, get_level_block(1), 511))
    harness = mount_card(card, level_count=1)
    harness.run_for(POLL_INTERVAL)
    assert harness["level_count"] == 1
    assert [fetch_level(harness, level) for level in (0, 1)] == [LEVELS[0], None]
    card.image = corrupt_block(IMAGE, get_level_block(0))
    assert fetch_level(harness, 0) is None


def test_two_corrupt_scores_read_as_zero_and_are_rewritten():
    card = SdCard(corrupt_block(corrupt_block(IMAGE, 64), 128))
    harness = mount_card(card)
    assert harness["saved_score"] == 0
    finish_game(harness, 0x0001)
    harness.run_for(POLL_INTERVAL)
    assert harness["saved_score"] == 0x0001


@pytest.mark.parametrize("fault", ["no_token", "error_token", "rejects_writes", "always_busy"])
def test_driver_recovers_from_card_faults(fault):
    card = SdCard(IMAGE)
    harness = mount_card(card)
    harness.run_for(MS)
    card.fault = fault
    if "token" in fault:
        assert fetch_level(harness, 1) is None
    else:
        harness.set_inputs(high_score=0x0400)
        assert harness.run_for(1.5, until=lambda: harness["level_count"] == 0)
    harness.run_for(25 * MS)
    card.fault = None
    harness.set_inputs(high_score=0x0400)
    assert harness.run_for(1.5, until=lambda: harness["saved_score"] == 0x0400)
    assert fetch_level(harness, 1) == LEVELS[1]


def test_initialization_is_retried_after_its_timeout():
    card = SdCard(IMAGE)
    card.fault = "never_ready"
    harness = CardHarness(card)
    harness.run_for(0.1)
    assert fetch_level(harness, 0) is None
    harness.run_for(2.1)
    assert card.reset_count == 2
    card.fault = None
    assert harness.run_for(0.4, until=lambda: harness["level_count"] == 3)


def test_slides_alternate_with_the_title_and_skip_a_corrupt_one():
    harness = mount_card(SdCard(corrupt_block(IMAGE, get_slide_block(1), 8000)))
    harness.set_inputs(at_title=1)
    sequence = [None]
    while len(sequence) < 6 and harness.now < 4:
        harness.pulse_input("frame_stb")
        harness.run_for(10 * MS)
        slide = SLIDES.index(list(harness.signals["slide"])) if harness["slide_shown"] else None
        sequence += [slide] * (slide != sequence[-1])
    assert sequence == [None, 0, None, 2, None, 0]
    harness.set_inputs(at_title=0)
    harness.run_for(MS)
    assert not harness["slide_shown"]
