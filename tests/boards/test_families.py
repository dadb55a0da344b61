"""A board or an FPGA family is added as one directory, with no edit to another file."""

import shutil

import pytest
from checkout import copy_build_cache, copy_project, run_in_project

FAMILY_MK = """define demo_variables
$1_SUFFIX := demo
$1_rtl     = boards/$1/top.v
$(BOARD_BUILD)/$1/%.demo: ; echo 'packed for $1'
endef
demo_board = $(eval $(call demo_variables,$1))
"""
BOARD_MK = "demo_kit_SETS := plain\n$(call demo_board,demo_kit)\n"
TOP = """module top (input wire a, output wire y);
    DEMO_BUFFER buffer (.I(a), .O(y));
endmodule
"""
CELL_MODEL = "module DEMO_BUFFER (input I, output O);\n    assign O = I;\nendmodule\n"


@pytest.fixture
def project(tmp_path):
    return copy_build_cache(copy_project(tmp_path))


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_new_family_supplies_rules_and_cell_models(project):
    write_file(project / "boards/families/demo/family.mk", FAMILY_MK)
    write_file(project / "boards/demo_kit/board.mk", BOARD_MK)
    write_file(project / "boards/demo_kit/top.v", TOP)
    assert (
        "packed for demo_kit"
        in run_in_project(project, "make", "bitstream", "BOARD=demo_kit").stdout
    )

    lint_command = ("make", "lint-board-demo_kit-plain")
    assert "DEMO_BUFFER" in run_in_project(project, *lint_command, status=2).stderr
    for directory in ("boards/families/demo/cells", "tests/boards/cells"):
        model = project / directory / "DEMO_BUFFER.sv"
        write_file(model, CELL_MODEL)
        run_in_project(project, *lint_command)
        model.unlink()


def test_two_ice40_boards_keep_their_own_options(project):
    board = shutil.copytree(project / "boards/icebreaker", project / "boards/up5k_kit")
    shutil.rmtree(board / "controller")
    rules = (board / "board.mk").read_text().split("\ninclude ")[0]
    (board / "board.mk").write_text(
        rules.replace("icebreaker", "up5k_kit").replace("sg48", "uwg30")
    )

    for name, other, package in (
        ("icebreaker", "up5k_kit", "sg48"),
        ("up5k_kit", "icebreaker", "uwg30"),
    ):
        commands = run_in_project(project, "make", "--dry-run", "bitstream", f"BOARD={name}").stdout
        assert f"--package {package} --pcf boards/{name}/pins.pcf" in commands
        assert f"boards/{name}/top.v" in commands and other not in commands
