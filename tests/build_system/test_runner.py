"""mk/runner, compiled with sanitizers, on rules of a few lines."""

import os
import shutil
import signal
import subprocess
import time

import pytest
from checkout import ENVIRONMENT
from project import ROOT, run

PREAMBLE = """BUILD := build
OPTION_LETTERS := $(firstword -$(MAKEFLAGS))
LDFLAGS := -g -fsanitize=address,undefined -fno-sanitize-recover=all
include mk/functions.mk mk/setup.mk mk/runner.mk
"""
TIMEOUT_SECONDS = 60
# A recipe line that creates the file `started`, and waits until the test creates `resume`.
PAUSE = "@sh pause"
PAUSE_SCRIPT = "touch started; for i in $(seq 6000); do test -e resume && break; sleep .01; done"


class Project:
    def __init__(self, directory):
        self.directory = directory
        for name in ("mk", "scripts"):
            (directory / name).symlink_to(ROOT / name)

    def write_file(self, name, text, mtime=1):
        """Every file gets the same old mtime, so that only its contents can reveal the edit."""
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        os.utime(path, (mtime, mtime))

    def read_file(self, name):
        return (self.directory / name).read_text()

    def has_file(self, name):
        return (self.directory / name).exists()

    def set_rule(self, header, *lines):
        self.write_file(
            "Makefile", PREAMBLE + "\n\t".join([header, "@echo running", *lines]) + "\n"
        )

    def run_make(self, *arguments, target="build/out", env=ENVIRONMENT, **options):
        return run("make", target, *arguments, cwd=self.directory, env=env, **options)

    def is_rebuilt(self, *arguments, **options):
        return "running" in self.run_make(*arguments, **options).stdout.splitlines()

    def start_make(self):
        """Returns when the recipe has created the file `started`."""
        process = subprocess.Popen(
            ["make", "build/out"], cwd=self.directory, env=ENVIRONMENT, start_new_session=True
        )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not self.has_file("started"):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return process


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("runner"))
    project.set_rule("all:")
    project.run_make(target="all")
    return project.directory / "build/runner"


@pytest.fixture
def project(runner, tmp_path):
    (tmp_path / "build").mkdir()
    shutil.copy(runner, tmp_path / "build")
    project = Project(tmp_path)
    project.write_file("pause", PAUSE_SCRIPT)
    project.write_file("assets/in", "one")
    project.set_rule("build/out: assets/in", "@cat $< >$@")
    return project


def test_contents_decide_and_timestamps_do_not(project):
    assert project.is_rebuilt()
    project.write_file("assets/in", "one", mtime=time.time() + 1000)
    assert not project.is_rebuilt()
    project.write_file("assets/in", "two")
    assert project.is_rebuilt() and project.read_file("build/out") == "two"
    assert project.is_rebuilt("-B") and not project.is_rebuilt()


def test_an_edit_of_a_settled_file_that_keeps_its_size_and_mtime(project):
    time.sleep(3.1)  # the runner then trusts the file's stat fields
    project.run_make()
    project.write_file("assets/in", "two")
    assert project.is_rebuilt()


def test_a_changed_command(project):
    project.set_rule("build/out:", "@echo $(OPTION) >>$@")
    project.run_make("OPTION=a")
    project.run_make("OPTION=b")
    assert project.read_file("build/out") == "b\n"


def test_an_unchanged_product_rebuilds_nothing_downstream(project):
    project.set_rule(
        "build/half: assets/in ; @head -c 1 $< >$@\nbuild/out: build/half", "@cp $< $@"
    )
    project.run_make()
    project.write_file("assets/in", "only the first byte counts")
    assert not project.is_rebuilt()


@pytest.mark.parametrize("name", ["assets/in", "inputs/in"])
def test_a_deleted_input_of_a_pattern_rule_is_an_error(project, name):
    project.write_file(name, "one")
    project.set_rule(f"build/ou%: {name}", "@cat $< >$@")
    project.run_make()
    (project.directory / name).unlink()
    expected = "assets/in is missing" if name == "assets/in" else "no rule makes build/out"
    assert expected in project.run_make(status=2).stderr


def test_a_directory_stands_for_the_names_and_contents_in_it(project):
    project.set_rule("build/out: assets", "@touch $@")
    name = "assets/a b/`c` $(d)\n'e':.txt"
    project.run_make()
    for text in ("new", "edited"):
        project.write_file(name, text)
        assert project.is_rebuilt() and not project.is_rebuilt()
    (project.directory / name).rename(project.directory / "assets/renamed")
    assert project.is_rebuilt()


def test_a_file_that_only_the_command_names(project):
    project.set_rule("build/out:", "@cat assets/in assets/optional >$@ 2>/dev/null; true")
    project.run_make()
    for name, expected in (("assets/in", "2"), ("assets/optional", "22")):
        project.write_file(name, "2")
        project.run_make()
        assert project.read_file("build/out") == expected


def test_a_depfile_selects_among_order_only_prerequisites(project):
    for name in ("assets/unread", "assets/with space"):
        project.write_file(name, "one")
    depfile = r"printf '%s\n' 'a.o: assets/i'n' \' 'assets/with\ space' >$(DEPFILE)"
    project.set_rule("build/out: | assets/in assets/unread", "@touch $@", depfile)
    project.run_make()
    for name, expected in (("unread", False), ("in", True), ("with space", True)):
        project.write_file(f"assets/{name}", "two")
        assert project.is_rebuilt() == expected, name


def test_a_new_version_of_a_program(project):
    project.set_rule("NEEDS_tool := run:tool=none\nbuild/out: | $(call need,tool)", "@touch $@")
    environment = ENVIRONMENT | {"PATH": f"{project.directory}/bin:{ENVIRONMENT['PATH']}"}
    for version in ("1.0", "1.0.1"):
        project.write_file("bin/tool", version)
        (project.directory / "bin/tool").chmod(0o755)
        assert project.is_rebuilt(env=environment) and not project.is_rebuilt(env=environment)


@pytest.mark.parametrize("name", ["build/out", "build/header", "build/runner"])
def test_a_truncated_product_is_built_again(project, name):
    project.set_rule("build/out:", "@echo whole | tee build/header >$@")
    project.run_make()
    project.write_file(name, "")
    project.run_make()
    assert (project.directory / name).stat().st_size > 0


@pytest.mark.parametrize("command", ["true", "touch $@"])
def test_a_secondary_output_survives_its_own_recipe(project, command):
    header = f"build/header: build/out ; @{command}\nbuild/out: assets/in"
    project.set_rule(header, "@tee build/header <$< >$@")
    for text in ("one", "two"):
        project.write_file("assets/in", text)
        project.run_make(target="build/header")
        assert project.read_file("build/header") == text


def test_an_output_that_the_recipe_no_longer_writes_is_removed(project):
    project.set_rule("build/out:", "@touch $@ $(HEADER)")
    project.run_make("HEADER=build/header")
    project.run_make()
    assert not project.has_file("build/header")


@pytest.mark.parametrize(
    "header, line",
    [
        ("build/out: assets/in", "@true"),
        ("build/out: | assets/in", "@echo : assets/i'n' >$(DEPFILE)"),
        ("build/out:", "@echo : assets/i'n' >$(DEPFILE)"),
    ],
    ids=["prerequisite", "order_only", "depfile_alone"],
)
@pytest.mark.parametrize("is_reverted", [False, True])
def test_an_input_edited_while_the_recipe_runs(project, header, line, is_reverted):
    project.set_rule(header, line, PAUSE, "@cat assets/i'n' >$@", "@$(REVERT)")
    if is_reverted:
        project.write_file(
            "Makefile", "REVERT = printf one >assets/i'n'\n" + project.read_file("Makefile")
        )
    process = project.start_make()
    time.sleep(0.02)  # past the tick of the file system's clock in which the run began
    project.write_file("assets/in", "two")
    project.write_file("resume", "")
    assert process.wait(TIMEOUT_SECONDS) == 0
    assert project.is_rebuilt()
    assert is_reverted or not project.is_rebuilt()


def test_a_killed_recipe_leaves_no_target(project):
    project.set_rule("build/out:", "@echo first >>$(PARTIAL)", PAUSE, "@echo second >>$(PARTIAL)")
    process = project.start_make()
    os.killpg(process.pid, signal.SIGKILL)
    process.wait(TIMEOUT_SECONDS)
    assert not project.has_file("build/out")
    project.write_file("resume", "")
    project.run_make()
    assert project.read_file("build/out") == "first\nsecond\n"


def test_two_makes_build_a_target_once(project):
    project.set_rule("build/out:", PAUSE, "@echo run >>runs; touch $@")
    first = project.start_make()
    (project.directory / "started").unlink()
    with subprocess.Popen(["make", "build/out"], cwd=project.directory, env=ENVIRONMENT) as second:
        time.sleep(0.3)
        has_second_started = project.has_file("started")
        project.write_file("resume", "")
        assert (first.wait(TIMEOUT_SECONDS), second.wait(TIMEOUT_SECONDS)) == (0, 0)
    assert not has_second_started


def test_each_line_has_its_own_shell_and_a_failure_removes_the_target(project):
    project.set_rule("build/out:", "cd assets", "-false", "echo a \\\n\tb >$@", "$(LAST)", "true")
    project.run_make()
    assert project.read_file("build/out") == "a b\n"
    project.run_make("LAST=false", status=2)
    assert not project.has_file("build/out")


def test_a_full_disk_fails_a_tool_that_exits_with_0(project):
    if run("unshare", "-rm", "mount", "-t", "tmpfs", "none", "/mnt", status=None).returncode:
        pytest.skip("cannot mount a small file system")
    (project.directory / "build/small").mkdir()
    project.set_rule("build/small/out:", "@head -c 30M /dev/zero >$(PARTIAL); true")
    script = "mount -t tmpfs -o size=20M none build/small; make build/small/out; ls build/small"
    result = run("unshare", "-rm", "sh", "-c", script, cwd=project.directory, env=ENVIRONMENT)
    assert "the disk is full" in result.stderr and result.stdout == "running\n"


def test_a_file_without_its_expected_ending_is_refused(project):
    project.set_rule("build/out:", "@printf $(TEXT) >$@", "@$(call require_ending,$@,62 63)")
    project.run_make("TEXT=abc")
    assert "is truncated" in project.run_make("TEXT=ab", status=2).stderr


def test_a_target_among_the_sources_follows_timestamps_and_is_never_deleted(project):
    project.write_file("assets/generated", "edited by hand", mtime=2)
    project.set_rule("assets/generated: assets/in", "@false")
    assert not project.is_rebuilt(target="assets/generated")
    project.write_file("assets/in", "two", mtime=3)
    project.run_make(target="assets/generated", status=2)
    assert project.read_file("assets/generated") == "edited by hand"


def test_a_dry_run_executes_nothing(project):
    project.set_rule("build/out:", "@touch $@; $(MAKE) --version")
    assert "touch build/out" in project.run_make("-n").stdout and not project.has_file("build/out")


def test_source_files_with_metacharacters_in_their_names_are_not_listed(project):
    for name in ("a.v", "b-2.v", "a - Copy.v", "a (1).v", "`touch x`.v", "c:d.v", "$(error).v"):
        project.write_file(f"rtl/{name}", "")
    project.set_rule("list:", "@echo $(call list_files,rtl/*.v)")
    assert project.run_make(target="list").stdout == "running\nrtl/a.v rtl/b-2.v\n"
