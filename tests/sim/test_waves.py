"""--wave holds every word of every memory."""

import re
import struct

import pytest
import simulator
from project import ROMS, make, run

GAME = "simulator_test_game"


def read_last_words(wave_path, scope, memory_name):
    """The last value of each word of a memory, as GTKWave's fst2vcd reads the file."""
    header, changes = run("fst2vcd", wave_path).stdout.split("$enddefinitions")
    values = {code: bits for bits, code in re.findall(r"^b([01]+) (\S+)$", changes, re.M)}
    words, scopes = {}, []
    for fields in map(str.split, header.splitlines()):
        if fields[:1] == ["$scope"]:
            scopes.append(fields[2])
        elif fields[:1] == ["$upscope"]:
            scopes.pop()
        elif fields[:1] == ["$var"]:
            path = ".".join([*scopes, fields[4]])
            if match := re.search(rf"\.{re.escape(scope)}\.{memory_name}\.?\[(\d+)\]$", path):
                words[int(match[1])] = int(values[fields[3]], 2)
    return [words[index] for index in range(len(words))]


def test_wave_declares_a_signal_for_each_word(tmp_path):
    simulator.run(GAME, "1", "--wave", tmp_path / "run.fst")
    (signal_count,) = struct.unpack_from(">Q", (tmp_path / "run.fst").read_bytes(), 57)
    assert signal_count > 2048


@pytest.mark.soak
def test_wave_holds_the_words_of_a_ram_and_of_a_rom(soak, tmp_path):
    if not soak:
        pytest.skip("needs fst2vcd and Road's waveform build; `make soak` runs it")
    wave_path = tmp_path / "run.fst"
    simulator.run(GAME, "5", "--wave", wave_path)
    assert read_last_words(wave_path, "game", "unused_log") == [0] * 2043 + [5, 4, 3, 2, 1]

    make("sim", "GAME=road")
    simulator.run("road", "1", "--wave", wave_path)
    expected_words = [int(word, 16) for word in (ROMS / "road/landscape.hex").read_text().split()]
    assert len(expected_words) == 32768
    assert read_last_words(wave_path, "landscape.landscape_rom", "words") == expected_words
