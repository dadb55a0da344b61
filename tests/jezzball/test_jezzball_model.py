"""Seeded play of the Verilog, compared frame by frame with the reference model in model.h."""

import pytest
import simulator
from project import BUILD, run

MODEL_COMPARISON = BUILD / "tests/jezzball/Vjezzball"


@pytest.mark.soak
def test_random_play_agrees_with_the_model(soak):
    tokens = run(MODEL_COMPARISON, 1, 1_200_000 if soak else 80_000).stdout.split()[1:]
    coverage = dict(zip(tokens[::2], map(int, tokens[1::2]), strict=True))
    assert all(coverage.values()), coverage
    assert coverage["max_ball_count"] == 16


def test_bot_clears_five_levels():
    frames = simulator.run("jezzball", run(MODEL_COMPARISON, 1, 9000, "bot").stdout)
    won = {frame.level: frame for frame in frames if frame.phase == "won"}
    for level in range(1, 6):
        assert won[level].balls == level + 1
        assert won[level].captured >= 69 + level
        assert won[level].lives == 4 + level
