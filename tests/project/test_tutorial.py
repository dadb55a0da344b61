"""Follows docs/tutorial.md in a copy of the project: runs its commands and makes its edits."""

import json
import re
import shutil

import numpy as np
import pytest
import simulator
from checkout import copy_build_cache, copy_project, run_in_project
from PIL import Image
from project import ROOT

TUTORIAL = (ROOT / "docs/tutorial.md").read_text()
BLOCKS = re.findall(r"^```(.+?)\n(.*?)^```", TUTORIAL, re.M | re.S)


def apply_diff(project, listing):
    heading, hunks = listing.split("\n", 1)
    path = project / heading.removeprefix("--- ")
    text = path.read_text()
    for hunk in hunks.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        assert text.count(old) == 1, f"{path.name} should have this once:\n{old}"
        text = text.replace(old, new)
    path.write_text(text)


def check_first_game(project):
    """The unedited game plays its demo, matches its screenshot, and passes its own tests."""
    actual = np.array(Image.open(project / "build/stars.png").convert("RGB"))
    expected = np.array(Image.open(ROOT / "templates/game/rtl/screenshot.png").convert("RGB"))
    assert np.array_equal(actual, expected), "the template's screenshot.png is out of date"
    assert "4 passed, 0 failed" in run_in_project(project, "make", "test-stars").stdout


def get_scope_lines(header, path):
    """Returns the lines of a VCD header for the scope whose hierarchy ends with `path`."""
    scopes, lines = [], []
    for line in header.splitlines():
        if "$scope" in line:
            scopes.append(line.split()[2])
        elif "$upscope" in line:
            scopes.pop()
        elif scopes[-len(path) :] == path:
            lines.append(line)
    assert lines, f"the waveforms have no {path}"
    return "\n".join(lines)


def check_arcade(project, soak):
    """The game is in the default list, has a card in the menu, and plays as it does alone."""
    list_file = project / "build/roms/arcade/list.txt"
    run_in_project(project, "make", list_file.relative_to(project))
    assert "stars" in list_file.read_text().split()
    if not soak:
        run_in_project(project, "make", "build/sim/arcade", "ARCADE=flappy stars")
    menu_index = list_file.read_text().split().index("stars")
    arcade, select_script = project / "build/sim/arcade", "1 right=1\n1 right=0\n" * menu_index

    menu = simulator.picture(arcade, select_script + "1")
    cover = np.array(Image.open(project / "assets/stars/cover.png").convert("RGB"))
    assert simulator.rgb444(cover)[30].repeat(2).tobytes() in simulator.rgb444(menu).tobytes()

    script = "1 a=1\n60 a=0 right=1\n1 draw=1"
    alone = simulator.run(project / "build/sim/stars", script)
    inside = simulator.run(arcade, select_script + "1 a=1\n1 a=0\n" + script)[-len(alone) :]
    assert alone[-1].phase == "play"
    for expected, actual in zip(alone, inside, strict=True):
        assert actual == {**expected, "frame": actual.frame, "slot": menu_index + 1}


def check_waveforms(project, diagram):
    """The signals match the timing diagram on the clocks around the first lost life."""
    text = run_in_project(project, "fst2vcd", "build/rock.fst").stdout
    header, changes = text.split("$enddefinitions")
    path = re.findall(r"`(\w+)`", re.search(r"^Under (.*) add these", TUTORIAL, re.M)[1])
    game = get_scope_lines(header, path)
    rows = dict(line.split() for line in diagram.splitlines())
    codes = {name: re.search(rf"\$var \w+ \d+ (\S+) {name} ", game)[1] for name in rows}

    values, clocks = {}, []
    for time_step in changes.split("\n#")[1:]:
        changed = {
            code: int(bits, 2)
            for bits, code in re.findall(r"^b?((?<=b)[01]+|[01]) ?(\S+)$", time_step, re.M)
        }
        values |= changed
        if changed.get(codes["clk_sys"]):
            clocks.append({name: values[code] for name, code in codes.items()})
    first = next(n for n, clock in enumerate(clocks) if clock["life_count"] == 2) - 2

    for name, row in rows.items():
        levels = re.sub(r"(\d)=+", lambda run: run[1] * len(run[0]), row)
        expected = [
            int(levels[column].replace("_", "0").replace("‾", "1")) for column in range(4, 21, 4)
        ]
        if name != "clk_sys":
            assert [clock[name] for clock in clocks[first : first + 5]] == expected, name


@pytest.mark.soak
def test_tutorial_commands_and_edits_work(tmp_path, soak):
    copy_build_cache(copy_project(tmp_path))
    output = ""
    for kind, text in BLOCKS:
        if kind == "diff":
            apply_diff(tmp_path, text)
        elif kind == "wave":
            assert (tmp_path / "build/rock.fst").stat().st_size > 1000
            if shutil.which("fst2vcd"):  # `make soak` installs it
                check_waveforms(tmp_path, text)
        elif kind != "sh slow" or soak:
            status = 2 if kind == "sh fails" else 0
            output += run_in_project(
                tmp_path, "bash", "-ec", text, status=status, timeout=3000
            ).stdout
        if "make new" in text:
            check_first_game(tmp_path)

    assert "assert 0 == 2" in output and "5 passed, 0 failed" in output
    trace_lines = re.findall(r'^\{"frame.*', output, re.M)
    assert [json.loads(line)["lives"] for line in trace_lines] == [3, 0]

    game = tmp_path / "build/sim/stars"
    frames = simulator.run(game, "1 a=1\n1 right=1\n1 a=0")
    assert [frame.cat_x - 320 for frame in frames] == [0, 12, 18]

    # The rock is drawn: the opaque pixels of its first animation frame, at scale 2.
    script = "1 a=1\n36 a=0"
    y = simulator.run(game, script)[-1].rock_y
    rock = np.array(Image.open(tmp_path / "assets/stars/sprites.png").convert("RGBA"))[32:48, 64:80]
    actual = simulator.picture(game, script)[y - 16 : y + 16 : 2, 304:336:2]
    opaque = rock[..., 3] > 0
    assert y == 128 and np.array_equal(actual[opaque], rock[opaque][:, :3])

    check_arcade(tmp_path, soak)

    assert (tmp_path / "build/export/stars/stars/sprites.coe").is_file()
    if soak:
        assert len(list(tmp_path.glob("build/*/stars.bi[nt]"))) == 3
        # The checks that `make test` applies to every game.
        gates = [
            f"build/{path.parent.name}/stars/gates.json" for path in ROOT.glob("boards/*/board.mk")
        ]
        run_in_project(tmp_path, "make", *gates)
        files = ["tests/sim/test_every_game.py", "tests/boards/test_netlists.py"]
        run_in_project(tmp_path, "build/venv/test/bin/pytest", *files, "-k", "stars")
