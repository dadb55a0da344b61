"""No output destroys an input or another output, and none is truncated under exit status 0."""

import fcntl
import itertools
import os
import resource
import shutil
import signal
import struct
import subprocess
import termios

import pytest
import simulator
from project import BUILD, run
from virtual_display import start_process, wait_until

GAME = "simulator_test_game"
SIMULATOR = simulator.program(GAME)
OPTIONS = ["--record", "--trace", "--shot", "--video", "--wav", "--wave"]
SCRIPT = "1 a=1\n1 a=0 left=1\n"


def run_shell(arguments, directory, status=0, **settings):
    """Runs the test game with a shell's redirections."""
    command = "bash", "-o", "pipefail", "-c", f'"$0" --no-picture {arguments}', SIMULATOR
    return run(*command, cwd=directory, status=status, timeout=60, errors="replace", **settings)


def write_script(directory, option):
    """Only --video needs a rendered frame, which is slow with --wave."""
    (directory / "script").write_text(SCRIPT + ("1 draw=1\n" if option == "--video" else ""))


def read_output(path, option):
    contents = path.read_bytes()
    return contents[:202] + contents[321:] if option == "--wave" else contents  # without FST's date


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.is_file()}


def read_fst_end_time(path):
    """In seconds. The writer fills this field of the header in when it closes the file."""
    end_time, exponent = struct.unpack_from(">17xQ48xb", path.read_bytes())
    return end_time * 10.0**exponent


@pytest.mark.parametrize("option", OPTIONS)
def test_no_output_overwrites_the_script(option, tmp_path):
    (tmp_path / "script").write_text(SCRIPT)
    (tmp_path / "symbolic").symlink_to("script")
    (tmp_path / "hard").hardlink_to(tmp_path / "script")
    os.mkfifo(tmp_path / "fifo")
    expected = read_files(tmp_path)
    for arguments in [
        f"--input - {option} script <script",
        f"--input /dev/stdin {option} symbolic <script",
        f"--input symbolic {option} hard",
        f"--input script {option} - >>script",
        f"--input script {option} /dev/fd/7 7<>hard",
        f"--input - {option} fifo <>fifo",
    ]:
        assert "would destroy the script" in run_shell(arguments, tmp_path, 2).stderr, arguments
    arguments = f"--frames 1 {option} /dev/fd/0 <script"
    assert "descriptor 0 is not open for writing" in run_shell(arguments, tmp_path, 2).stderr
    assert read_files(tmp_path) == expected


ALIASES = [
    ("new", "./new"),
    ("new", "dangling"),
    ("loop/new", "new"),
    ("old", "hard"),
    ("-", "/dev/fd/1"),
    ("/dev/fd/7", "- 7>&1"),
    ("-", "old >>old"),
    ("fifo", "./fifo"),
]


def test_no_two_outputs_share_a_file(tmp_path):
    (tmp_path / "old").write_text("previous")
    (tmp_path / "hard").hardlink_to(tmp_path / "old")
    (tmp_path / "dangling").symlink_to("new")
    (tmp_path / "loop").symlink_to(".")
    os.mkfifo(tmp_path / "fifo")
    expected = read_files(tmp_path)
    for options, paths in zip(itertools.permutations(OPTIONS, 2), itertools.cycle(ALIASES)):
        arguments = f"--frames 1 {options[0]} {paths[0]} {options[1]} {paths[1]}"
        assert "cannot share a file" in run_shell(arguments, tmp_path, 2).stderr, arguments
        assert read_files(tmp_path) == expected, arguments
    run_shell("--frames 1 --trace new 2>new", tmp_path, 2)
    run_shell("--frames 1 --trace /dev/null --record /dev/null", tmp_path)


def test_no_output_overwrites_a_rom_or_the_simulator(tmp_path):
    (tmp_path / "sim").mkdir()
    program = shutil.copy(simulator.program("flappy"), tmp_path / "sim")
    roms = shutil.copytree(BUILD / "roms" / "flappy", tmp_path / "roms" / "flappy")
    (tmp_path / "hard").hardlink_to(roms / "bird.hex")
    expected = read_files(roms)
    for option, path, cause in [
        ("--trace", roms / "bird.hex", "ROM directory"),
        ("--trace", tmp_path / "hard", "ROM directory"),
        ("--shot", program, "would destroy the simulator"),
    ]:
        assert cause in run(program, "--no-picture", "--frames=1", option, path, status=2).stderr
    assert read_files(roms) == expected


@pytest.mark.parametrize("option", OPTIONS)
def test_every_kind_of_destination_gets_the_same_bytes(option, tmp_path):
    write_script(tmp_path, option)
    (tmp_path / "replaced").write_bytes(bytes(2_000_000))
    (tmp_path / "replaced.hier").write_text("unrelated")  # the FST writer's own temporary name
    (tmp_path / "link").symlink_to("linked")
    (tmp_path / "stdout").symlink_to("/dev/stdout")  # a faulty writer unlinks only this name
    (tmp_path / "appended").write_text("log\n")
    (tmp_path / "temporary").mkdir()
    os.mkfifo(tmp_path / "fifo")
    for destination in [
        "new",
        "replaced",
        "link",
        "- | cat >piped",
        "stdout >>appended",
        "/dev/fd/7 7>inherited",
        "fifo & timeout 60 cat fifo >received; wait $!",
    ]:
        environment = {**os.environ, "TMPDIR": str(tmp_path / "temporary")}
        run_shell(f"--input script {option} {destination}", tmp_path, env=environment)

    assert (tmp_path / "appended").read_bytes()[:4] == b"log\n"
    (tmp_path / "appended").write_bytes((tmp_path / "appended").read_bytes()[4:])
    expected = read_output(tmp_path / "new", option)
    assert len(expected) > 40
    for name in "replaced", "linked", "piped", "appended", "inherited", "received":
        assert read_output(tmp_path / name, option) == expected, name
    assert (tmp_path / "link").is_symlink() and (tmp_path / "fifo").is_fifo()
    assert (tmp_path / "replaced.hier").read_text() == "unrelated"
    assert not [*tmp_path.glob("*partial*"), *tmp_path.glob("temporary/*")]


@pytest.mark.parametrize("option", OPTIONS)
def test_a_write_that_fails_is_an_error(option, tmp_path):
    write_script(tmp_path, option)
    run_shell(f"--input script {option} complete", tmp_path)
    size = (tmp_path / "complete").stat().st_size
    for limit in 1, size // 2, size - 2:
        (tmp_path / "old").write_text("previous")
        error = run_shell(
            f"--input script {option} old",
            tmp_path,
            status=1,
            preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)),
        ).stderr
        assert "old: " in error and "too large" in error
        assert option == "--trace" or (tmp_path / "old").read_text() == "previous"

    assert "No space" in run_shell(f"--input script {option} - >/dev/full", tmp_path, 1).stderr
    read_end, write_end = os.pipe()
    os.close(read_end)
    arguments = f"--input script {option} /dev/fd/{write_end}"
    assert "Broken pipe" in run_shell(arguments, tmp_path, 1, pass_fds=[write_end]).stderr
    os.close(write_end)


def test_a_recording_that_fills_the_disk_ends_with_a_whole_line(tmp_path):
    header = f"# gatecade-recording version=1 game={GAME}\n"
    limit = len(header + "1 a=1\n1 gas=2")
    run_shell(
        "--input - --record new",
        tmp_path,
        status=1,
        input="1 a=1\n1 gas=255\n",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (tmp_path / "new").read_text() == header + "1 a=1\n"


@pytest.mark.parametrize("exists", [False, True])
def test_a_run_that_fails_before_its_first_frame_changes_no_file(exists, tmp_path):
    for option in OPTIONS if exists else []:
        (tmp_path / option[2:]).write_text("previous")
    expected = read_files(tmp_path)
    arguments = "--input - " + " ".join(f"{option} {option[2:]}" for option in OPTIONS)
    assert "unknown control" in run_shell(arguments, tmp_path, 1, input="1 jump=1\n").stderr
    assert read_files(tmp_path) == expected


def test_a_fault_keeps_the_sound_and_the_waveforms_up_to_it(tmp_path):
    (tmp_path / "old.wav").write_text("previous")
    arguments = "--input - --wav old.wav --wave new.fst --shot new.png"
    error = run_shell(arguments, tmp_path, 1, input="2\n1 b=1 developer=1\n").stderr
    assert "old.partial-1.wav" in error
    assert sorted(os.listdir(tmp_path)) == ["new.fst", "old.partial-1.wav", "old.wav"]
    assert (tmp_path / "old.wav").read_text() == "previous"
    frame_seconds = 800 * 525 / 25.175e6
    sample_count = len(simulator.read_wav(tmp_path / "old.partial-1.wav"))
    assert sample_count == pytest.approx(2 * frame_seconds * 24000, abs=1)
    expected_time = 2 * frame_seconds + 8000 / 12e6
    assert read_fst_end_time(tmp_path / "new.fst") == pytest.approx(expected_time, abs=2e-6)


def test_display_shares_standard_output_only_with_the_trace(tmp_path):
    result = run_shell("--input - --record -", tmp_path, input="1 view=1\n")
    assert (result.stdout.splitlines()[1:], result.stderr) == (["1 view=1"], "step 1\n")
    result = run_shell("--input - --trace -", tmp_path, input="1 view=1\n")
    assert result.stdout.startswith('step 1\n{"frame": 1,')


def test_ctrl_c_during_a_blocked_write_completes_the_frame():
    def get_queued_byte_count():
        return struct.unpack("i", fcntl.ioctl(process.stdout, termios.FIONREAD, bytes(4)))[0]

    def has_stopped_writing():
        byte_counts.append(get_queued_byte_count())
        return byte_counts[-1] > 50_000 and len(set(byte_counts[-5:])) == 1

    byte_counts = [0]
    command = SIMULATOR, "--no-picture", "--trace=-"
    with start_process(command, stdout=subprocess.PIPE) as process:
        wait_until(has_stopped_writing)
        process.send_signal(signal.SIGINT)
        byte_counts = [0]
        wait_until(has_stopped_writing)
        trace = process.communicate(timeout=60)[0]
    assert process.returncode == 0 and trace.endswith(b"}\n")
