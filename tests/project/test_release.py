"""`make install` and `make dist`."""

import json
import re
import shutil
import tarfile

import pytest
import simulator
from checkout import run_in_project
from project import ROOT, make, run
from simulator import GAMES


@pytest.mark.soak
def test_installed_games_play_without_the_checkout(tmp_path, soak):
    staging = tmp_path / "staging area"
    make("install", f"DESTDIR={staging}", "PREFIX=/opt/my games", *([] if soak else ["WAVES=no"]))
    prefix = (staging / "opt/my games").rename(tmp_path / "moved")
    (tmp_path / "link").symlink_to(prefix / "bin/gatecade")

    def gatecade(*arguments, **options):
        return run_in_project(tmp_path, tmp_path / "link", *arguments, **options)

    assert (prefix / "bin/img2rom").is_file()
    assert gatecade("--list").stdout.split() == GAMES
    assert "--headless" in gatecade("--help").stdout
    assert "choose from: " in gatecade("../sim/flappy", status=2).stderr

    one_frame = ["--headless", "--frames", "1", "--trace", "-"]
    for game in GAMES:
        (expected,) = simulator.run(game, "1", draw=True)
        assert json.loads(gatecade(game, *one_frame).stdout) == expected
    assert gatecade(*one_frame).stdout == gatecade("flappy", *one_frame).stdout

    script = "2\n1 a=1\n60 a=0\n1 draw=1\n"
    played = gatecade("arcade", "--no-picture", "--input", "-", "--trace", "-", input=script).stdout
    last = json.loads(played.splitlines()[-1])
    assert last == simulator.run("arcade", script)[-1] and last["slot"] == 1

    gatecade(*one_frame, "--shot", "my shot.png")
    assert (tmp_path / "my shot.png").is_file()
    if soak:
        gatecade("road", "--no-picture", "--frames", "1", "--wave", "road.fst")
        assert (tmp_path / "road.fst").is_file()

    # It is the installed ROMs that they read.
    shutil.rmtree(prefix / "lib/gatecade/roms/flappy")
    assert ".hex" in gatecade(*one_frame, status=1).stderr


def test_the_archives(tmp_path):
    """Each bitstream is stood in for by its own name: `make bitstreams` checks the real ones."""
    names = [f"icebreaker/{game}.bin" for game in [*GAMES, "controller"]]
    names += [f"ulx3s/{game}.bit" for game in GAMES] + ["ulx3s/arcade.roms.bin"]
    names += ["icepi_zero/flappy.bit", "icepi_zero/testcard.bit"]
    names += ["cabinet/icebreaker/bricks.bin", "cabinet/ulx3s/bricks.bit"]
    build = tmp_path / "build"
    for name in names:
        (build / name).parent.mkdir(parents=True, exist_ok=True)
        (build / name).write_text(name)
    boards = "BOARDS=icebreaker icepi_zero ulx3s"
    make("dist", f"BUILD={build}", f"DIST={tmp_path}", boards, "--old-file=bitstreams")
    assert run("sha256sum", "--check", "SHA256SUMS", cwd=tmp_path).stdout.count(": OK") == 2
    for archive in tmp_path.glob("*.tar.gz"):
        run("tar", "xf", archive, cwd=tmp_path)

    (bitstreams,) = tmp_path.glob("gatecade-*-bitstreams")
    checked = run("sha256sum", "--check", "SHA256SUMS", cwd=bitstreams).stdout
    assert sorted(checked.splitlines()) == sorted(f"{name}: OK" for name in names)
    assert all((bitstreams / name).read_text() == name for name in names)

    readme = (bitstreams / "README.md").read_text()
    commands = re.findall(r"^    openFPGALoader (.*) (\S+)$", readme, re.M)
    assert sorted(name for _, name in commands) == sorted(names)
    for options, name in commands:
        assert ("--board ice40_generic" in options) == ("icebreaker/" in name)
        assert ("--board ulx3s" in options) == ("ulx3s/" in name)
        assert "--verify" in options
        assert ("--offset" in options) == (name == "ulx3s/arcade.roms.bin")
    data = commands.index(
        ("--board ulx3s --write-flash --verify --offset 0x280000", "ulx3s/arcade.roms.bin")
    )
    assert commands[data - 1] == ("--board ulx3s --write-flash --verify", "ulx3s/arcade.bit")

    source = tmp_path / bitstreams.name.removesuffix("-bitstreams")
    with tarfile.open(f"{source}.tar.gz") as archive:
        packed = {name.split("/", 1)[1] for name in archive.getnames()}
    assert not [name for name in packed if name.split("/")[0] in ("build", ".git")]
    if (ROOT / ".git").exists():
        tracked = run("git", "ls-files").stdout.splitlines()
        assert {name for name in tracked if (ROOT / name).exists()} <= packed
    run_in_project(source, "make", "new", "NAME=trial_game")
    plan = run_in_project(source, "make", "--dry-run", "play", "GAME=trial_game").stdout
    assert "build/sim/trial_game" in plan
