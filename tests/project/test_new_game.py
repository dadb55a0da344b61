"""`make new`: name validation, and that no other file changes. test_tutorial.py plays the game."""

import pytest
from checkout import ENVIRONMENT, copy_build_cache, copy_project, read_tree, run_in_project


@pytest.fixture(scope="module")
def project_snapshot(tmp_path_factory):
    project = copy_project(tmp_path_factory.mktemp("project"))
    (project / "assets/drawn_first").mkdir()
    (project / "rtl/common/odd.v").write_text("module trial_sky;\nendmodule\n")
    return project, read_tree(project)


@pytest.mark.parametrize(
    "name, expected_message",
    [
        ("", "make new NAME=snake"),
        ("flappy", "rtl/games/flappy exists"),
        ("Flappy", "rtl/games/flappy exists"),
        ("drawn_first", "assets/drawn_first exists"),
        ("audio", "tests/audio exists"),
        ("headless", "test_headless.py exists"),
        ("lfsr", "lfsr.v has a module lfsr"),
        ("top", "has a module top"),
        ("arcade", "rtl/games/arcade exists"),
        ("game_mux", "has a module game_mux"),
        ("game_adapter", "has a module game_adapter"),
        ("game_adapter_flappy", "the arcade generates modules"),
        ("basys3", "has a module basys3"),
        ("trial", "odd.v has a module trial_sky"),
        ("SHARED", "uses that name"),
        ("wire", "reserved word"),
        ("logic", "reserved word"),
        ("x" * 33, "at most 32"),
        *(
            (text, f'"{text}": it names a Verilog module')
            for text in [
                "2048", "pac-man", "my game", "../up", "café", "-n", "it's", 'a"b', "a\nb",
                "a$b", "$(shell touch made)", "`touch made`", "a;touch made",
            ]
        ),
    ],
)  # fmt: skip
def test_an_invalid_name_is_rejected_and_no_file_changes(project_snapshot, name, expected_message):
    project, before = project_snapshot
    assert (
        expected_message in run_in_project(project, "make", "new", f"NAME={name}", status=2).stderr
    )
    assert read_tree(project) == before


def test_name_in_the_environment_is_ignored(project_snapshot):
    result = run_in_project(
        project_snapshot[0], "make", "new", env=ENVIRONMENT | {"NAME": "laptop"}, status=2
    )
    assert "make new NAME=snake" in result.stderr


def test_new_game_adds_three_directories_and_never_overwrites_them(tmp_path):
    before = read_tree(copy_project(tmp_path))
    run_in_project(tmp_path, "make", "new", "NAME=trial_game")
    (tmp_path / "rtl/games/trial_game/trial_game.v").write_text("user edits")
    after = read_tree(tmp_path)

    directories = [tmp_path / part / "trial_game" for part in ("rtl/games", "assets", "tests")]
    assert before == {p: c for p, c in after.items() if not any(map(p.is_relative_to, directories))}
    assert not [p for p in after.keys() - before if b"starter" in (after[p] or b"").lower()]

    run_in_project(tmp_path, "make", "new", "NAME=trial_game", status=2)
    assert read_tree(tmp_path) == after


@pytest.mark.soak
def test_unusual_names_give_games_that_pass_lint(tmp_path, soak):
    """The longest name, then names that the template, the console or make also use."""
    copy_build_cache(copy_project(tmp_path))
    names = ["Attack_of_the_32_giant_hamsters_", "starter", "_", "score", "game", "sky", "all"]
    names = names if soak else names[:1]
    for name in names:
        run_in_project(tmp_path, "make", "new", f"NAME={name}")
        run_in_project(tmp_path, "make", f"lint-verilog-{name}", "roms", f"GAME={name}")
    run_in_project(
        tmp_path, "make", "lint-verilog-arcade", "roms", "GAME=arcade", f"ARCADE={','.join(names)}"
    )
    title = '"ATTACK OF THE 32 GIANT HAMSTERS "'
    assert title in (tmp_path / "assets" / names[0] / "text.txt").read_text()
