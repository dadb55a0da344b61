"""A recording's header, and what happens to a recording when a run fails or repeats."""

import signal
import subprocess

import pytest
import simulator
from project import ROOT, run
from virtual_display import start_process

GAME = "simulator_test_game"
SIMULATOR = simulator.program(GAME)
ARCADE = simulator.program("arcade")
SLOTS = [game for game in simulator.GAMES if game not in ("arcade", "swarm", "testcard")][:12]
HEADER = f"# gatecade-recording version=1 game={GAME}\n"
RELEASE_HEADER = "# A game of flappy. Play it again with --input.\n"  # as 0.2.0 wrote it
FAULTY_SCRIPT = "3 a=1\n2 b=1\n1 developer=1\n"  # the test game overruns its step in frame 6


def play_script(program, script, *options, **settings):
    return run(program, "--no-picture", "--input=-", *options, input=script, timeout=60, **settings)


def read_files(directory):
    return {path.name: path.read_text() for path in directory.iterdir()}


def format_arcade_header(slots):
    return f"# gatecade-recording version=1 game=arcade slots={','.join(slots)}\n"


def test_the_header_names_version_game_and_slots():
    assert play_script(SIMULATOR, "2", "--record=-").stdout == HEADER + "2\n"
    recording = play_script(ARCADE, "2", "--record=-").stdout
    assert recording == format_arcade_header(SLOTS) + "2\n"
    play_script(ARCADE, recording)


@pytest.mark.parametrize(
    "header",
    [
        "# gatecade-recording version=1 game=road\n",
        "\ufeff# gatecade-recording version=1 game=road\r\n",
        "# my best lap\r\n\r\n0 draw=0\r\n  #gatecade-recording\tversion = 1\tgame = road \r\n",
        "# GATECADE-RECORDING;VERSION=1;GAME=road;;\r",
        "# gatecade-recording version=1 game=road  # Tuesday\n",
        "5\n# gatecade-recording version=1 game=road\n",
    ],
    ids=["plain", "windows", "edited", "spreadsheet", "annotated", "embedded"],
)
def test_a_recording_of_another_game_is_refused(header):
    script = header + "2 a=1\n"
    error = play_script(SIMULATOR, script, status=1).stderr
    assert f'is of game "road", and this simulator runs "{GAME}"' in error
    assert "--any-game" in error
    expected = simulator.run(GAME, script.replace("road", GAME.upper()))
    assert expected[-1].presses == 1
    assert simulator.run(GAME, script, "--any-game") == expected


@pytest.mark.parametrize("slots", [SLOTS[::-1], SLOTS[:-1], [*SLOTS, "other"]], ids=",".join)
def test_a_recording_of_another_slot_list_is_refused(slots):
    script = format_arcade_header(slots) + "1\n"
    error = play_script(ARCADE, script, status=1).stderr
    assert f"recording: {','.join(slots)}\n" in error
    assert f"simulator: {','.join(SLOTS)}\n" in error
    play_script(ARCADE, script, "--any-game")


def test_a_games_recording_plays_in_the_arcade_only_after_frames_that_can_select_it():
    recording = HEADER.replace(GAME, SLOTS[0]) + "1\n"
    assert '"arcade"' in play_script(ARCADE, "0 draw=0\n" + recording, status=1).stderr
    assert simulator.run("arcade", "1\n1 a=1\n1 a=0\n" + recording)[-1].slot == 1
    assert f'"{GAME}"' in play_script(ARCADE, "1\n" + HEADER, status=1).stderr


@pytest.mark.parametrize(
    "fields, cause",
    [
        ("version=2 title=road", "format version 2, and this simulator reads versions up to 1"),
        ("version=one game=road", 'must be a positive integer, not "one"'),
    ],
)
@pytest.mark.parametrize("options", [[], ["--any-game"]])
def test_an_unknown_version_is_refused(fields, cause, options):
    script = f"# gatecade-recording {fields}\n1 new_control=1\n"
    assert cause in play_script(SIMULATOR, script, *options, status=1).stderr


@pytest.mark.parametrize("comment", [RELEASE_HEADER, "# gatecade-recording of road, version=9\n"])
def test_a_script_without_a_header_plays_to_any_game(comment):
    assert simulator.run(GAME, comment + "2 a=1\n") == simulator.run(GAME, "2 a=1\n")


def test_a_demo_belongs_to_its_directory(tmp_path, monkeypatch):
    (tmp_path / "assets" / GAME).mkdir(parents=True)
    (tmp_path / "assets" / GAME / "demo.txt").write_text(HEADER.replace(GAME, "old") + "2\n")
    monkeypatch.setattr(simulator, "ROOT", tmp_path)
    assert len(simulator.run(GAME, simulator.demo(GAME))) == 2


def test_film_demo_drops_the_header_and_keeps_every_third_frame(tmp_path):
    (tmp_path / "demo.txt").write_text(HEADER + "6\n")
    (tmp_path / "ffmpeg").write_text("#!/bin/sh\nwc -c\n")
    (tmp_path / "ffmpeg").chmod(0o755)
    command = ROOT / "scripts" / "record-demo-video", SIMULATOR, tmp_path / "demo.txt", "unused.mkv"
    byte_count = run(*command, env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, timeout=60).stdout
    assert int(byte_count) == 2 * (len("P6\n640 480\n255\n") + 640 * 480 * 3)


def test_each_replaced_recording_gets_a_numbered_backup(tmp_path):
    (tmp_path / "game.txt").write_text("1 # typed\n")
    messages = [
        play_script(SIMULATOR, script, "--record=game.txt", cwd=tmp_path).stderr for script in "233"
    ]
    assert messages == [
        f"{GAME}: the previous game.txt is now game.backup-1.txt\n",
        f"{GAME}: the previous game.txt is now game.backup-2.txt\n",
        "",  # the same bytes again
    ]
    assert read_files(tmp_path) == {
        "game.backup-1.txt": "1 # typed\n",
        "game.backup-2.txt": HEADER + "2\n",
        "game.txt": HEADER + "3\n",
    }


@pytest.mark.parametrize("header", [HEADER, RELEASE_HEADER])
@pytest.mark.parametrize("option", ["--record", "--trace", "--shot", "--wav", "--wave"])
def test_a_recording_that_was_piped_in_survives_any_output(option, header, tmp_path):
    (tmp_path / "game.txt").write_text(header + "1\n1\n")
    play_script(SIMULATOR, header + "1\n1\n", option, "game.txt", cwd=tmp_path)
    assert (tmp_path / "game.backup-1.txt").read_text() == header + "1\n1\n"


def test_recording_through_links_keeps_the_links(tmp_path):
    (tmp_path / "game.txt").write_text("1\n")
    (tmp_path / "game.txt").chmod(0o640)
    (tmp_path / "symbolic.txt").symlink_to("game.txt")
    (tmp_path / "hard.txt").hardlink_to(tmp_path / "game.txt")
    play_script(SIMULATOR, "2", "--record", tmp_path / "symbolic.txt")
    assert (tmp_path / "symbolic.txt").is_symlink()
    assert (tmp_path / "game.txt").stat().st_mode & 0o777 == 0o640
    assert read_files(tmp_path) == {
        **dict.fromkeys(["game.txt", "symbolic.txt"], HEADER + "2\n"),
        **dict.fromkeys(["hard.txt", "game.backup-1.txt"], "1\n"),
    }


def test_the_longest_file_name_gets_a_backup(tmp_path):
    path = tmp_path / ("x" + "я" * 125 + ".txt")
    path.write_text("1\n")
    play_script(SIMULATOR, "2", "--record", path)
    assert read_files(tmp_path) == {
        path.name: HEADER + "2\n",
        "x" + "я" * 99 + ".backup-1.txt": "1\n",
    }


@pytest.mark.parametrize("thread_count", [1, 2])
def test_a_fault_keeps_the_previous_recording_and_the_frames_that_cause_it(thread_count, tmp_path):
    def record_to(path):
        options = "--record", path, "--threads", thread_count
        return play_script(SIMULATOR, FAULTY_SCRIPT, *options, cwd=tmp_path, status=1)

    (tmp_path / "old.txt").write_text("1\n")
    assert "old.partial-1.txt" in record_to("old.txt").stderr
    record_to("new.txt")
    expected = HEADER + FAULTY_SCRIPT
    assert record_to("-").stdout == expected
    assert read_files(tmp_path) == {
        "old.txt": "1\n",
        "old.partial-1.txt": expected,
        "new.txt": expected,
    }


def start_recording(directory):
    command = SIMULATOR, "--no-picture", "--input=-", "--trace=-", "--record=game.txt"
    pipe = subprocess.PIPE
    return start_process(command, cwd=directory, stdin=pipe, stdout=pipe, text=True)


def play_frames(process, frame_count, settings=""):
    print(frame_count, settings, file=process.stdin, flush=True)
    assert all(process.stdout.readline() for _ in range(frame_count))


@pytest.mark.parametrize("exists", [False, True])
def test_sigkill_loses_no_frame(exists, tmp_path):
    if exists:
        (tmp_path / "game.txt").write_text("1\n")
    with start_recording(tmp_path) as process:
        play_frames(process, 2)
        play_frames(process, 11, "a=1")
        process.send_signal(signal.SIGKILL)
    expected = HEADER + "2\n11 a=1\n"
    assert read_files(tmp_path) == (
        {"game.txt": "1\n", "game.partial-1.txt": expected} if exists else {"game.txt": expected}
    )


def test_two_concurrent_runs_keep_both_recordings(tmp_path):
    with start_recording(tmp_path) as process:
        play_frames(process, 2)
        play_script(SIMULATOR, "7", "--record=game.txt", cwd=tmp_path)
        play_frames(process, 1)
        process.communicate(timeout=60)
    assert read_files(tmp_path) == {"game.txt": HEADER + "7\n", "game.backup-1.txt": HEADER + "3\n"}
