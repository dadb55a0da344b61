"""flash_loader waits for the programmer, checks the data's CRC, and retries."""

import binascii
import random
import re

import pytest
from board_harness import HERE
from flash_data import CRC_SEED, append_crc
from icarus import simulate

ICEPROG_TICKS = 94  # it holds the clock low for 250 ms, and a tick is 2.67 ms


def run_loader(directory, data, corrupt_data=None, **parameters):
    """Returns the testbench's counts by name."""
    (directory / "valid.bin").write_bytes(append_crc(data))
    (directory / "corrupt.bin").write_bytes(corrupt_data or append_crc(data))
    output = simulate(HERE / "flash_loader_tb.v", directory, WORDS=len(data) // 2, **parameters)
    return {name: int(value) for name, value in re.findall(r"(\w+)=(-?\d+)", output)}


@pytest.mark.parametrize("data", [b"\x12\x34", bytes(8), b"\xff" * 8])
def test_valid_data_is_read_once(tmp_path, data):
    counts = run_loader(tmp_path, data)
    assert counts == {"done": 1, "read_count": 1, "first_drive_tick": 2, "blink_count": 0}


def test_read_is_repeated_after_any_flipped_bit(tmp_path):
    generator = random.Random(1)
    for bit_index in (0, 15, 16, 79, *generator.sample(range(80), 6)):
        data, corrupt_reads = generator.randbytes(8), generator.randint(1, 3)
        corrupt_data = (int.from_bytes(append_crc(data), "big") ^ 1 << bit_index).to_bytes(
            10, "big"
        )
        counts = run_loader(tmp_path, data, corrupt_data, CORRUPT_READS=corrupt_reads)
        assert (counts["done"], counts["read_count"]) == (1, corrupt_reads + 1), bit_index


@pytest.mark.parametrize("byte", [b"\x00", b"\xff"])
def test_constant_input_never_loads_and_blinks_the_error_led(tmp_path, byte):
    counts = run_loader(tmp_path, bytes(8), byte * 10, CORRUPT_READS=1000, TIMEOUT_TICKS=200)
    assert not counts["done"] and counts["read_count"] > 5 and counts["blink_count"] == 4


@pytest.mark.parametrize("word", [b"\x00\x00", b"\xff\xff"])
def test_constant_input_fails_the_crc_at_every_length(word):
    crc = CRC_SEED
    for word_count in range(65536 + 1):
        crc = binascii.crc_hqx(word, crc)
        assert crc != 0, word_count


def test_bus_is_not_driven_until_the_programmer_releases_it(tmp_path):
    counts = run_loader(tmp_path, b"data", PROGRAMMER_TICKS=ICEPROG_TICKS, TIMEOUT_TICKS=120)
    assert counts["done"] and ICEPROG_TICKS < counts["first_drive_tick"] <= ICEPROG_TICKS + 2


def test_clock_line_stuck_low_delays_the_load_by_256_ticks(tmp_path):
    counts = run_loader(tmp_path, b"data", PROGRAMMER_TICKS=1000, TIMEOUT_TICKS=300)
    assert counts["done"] and counts["first_drive_tick"] == 256
