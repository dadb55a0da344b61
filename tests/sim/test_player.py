"""tests/simulator.py fails a test whose simulator hangs or exits, on a mock of the simulator."""

import pytest
import simulator
from simulator import Player


def create_mock(directory, command):
    path = directory / "mock"
    path.write_text(f"#!/bin/sh\nread -r line\n{command}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    "output", ["", '{"frame"', '{"crc": 0, "width": 2, "height": 2}\n'], ids=["none", "part", "ppm"]
)
def test_player_times_out_while_it_waits_for_output(output, tmp_path):
    mock = create_mock(tmp_path, f"printf '{output}'\nexec sleep 30")
    with pytest.raises(TimeoutError, match="0.2 s"), Player(mock, timeout=0.2) as player:
        player.step()


def test_run_times_out(tmp_path):
    with pytest.raises(TimeoutError):
        simulator.run(create_mock(tmp_path, "exec sleep 30"), "1\n", timeout=0.2)


def test_player_reports_the_error_of_a_simulator_that_exits(tmp_path):
    mock = create_mock(tmp_path, "echo 'mock fault' >&2; exit 1")
    with pytest.raises(AssertionError, match="mock fault"), Player(mock) as player:
        player.step()
