"""The options in a game's options.vh and game.mk: how make reads them, and which it rejects."""

import random

import pytest
from checkout import copy_build_cache, copy_project, run_in_project
from project import ROOT, run

NAMES = '`define GAME trial\n`define GAME_NAME "trial"\n'
SOUND_RULES = "trial_HEADERS += sounds\n"


def define_map(tile_px=8, columns=20, rows=15, bits=8):
    values = {"TILES": tile_px, "MAP_COLUMNS": columns, "MAP_ROWS": rows, "MAP_BITS": bits}
    return "".join(f"`define GAME_{name} {value}\n" for name, value in values.items())


def read_options(directory, options, rules=SOUND_RULES, verilog="", names=NAMES):
    """Returns the options as make reads them, and the error messages."""
    game = directory / "rtl/games/trial"
    game.mkdir(parents=True, exist_ok=True)
    (game / "options.vh").write_text(names + options)
    (game / "game.mk").write_text(rules)
    (game / "trial.v").write_text(verilog)
    (directory / "Makefile").write_text(
        f"GAMES := trial\ninclude {game}/game.mk {ROOT}/mk/options.mk\n"
        "all: ; @echo $(OPTION_VALUES); $(call read_options,trial,-v report=rtl/games/trial) >&2\n"
    )
    result = run_in_project(directory, "make", "all", status=None)
    values = dict(word.split(":")[1].split("=") for word in result.stdout.split())
    assert ("INVALID" in values) == (result.returncode != 0)
    return values, result.stderr.replace("rtl/games/trial/", "")


@pytest.mark.parametrize(
    ("template", "line", "low", "high"),
    [
        ("`define GAME_TEXT_DIGITS {}\n", 3, 1, 32),
        ("`define GAME_VOICES {}\n", 3, 2, 32),
        (define_map(8, columns="{}"), 4, 1, 2048 // 16),
        (define_map(16, columns="{}"), 4, 1, 2048 // 32),
        (define_map(8, rows="{}"), 5, 1, 2048 // 16),
        (define_map(16, rows="{}"), 5, 1, 2048 // 32),
        (define_map(bits="{}"), 6, 1, 16),
    ],
)
def test_a_range_includes_its_limits_and_no_more(tmp_path, template, line, low, high):
    name = template.splitlines()[line - 3].split()[1]
    for value in low, high:
        values, errors = read_options(tmp_path, template.format(value))
        assert (values[name.removeprefix("GAME_")], errors) == (str(value), "")
    for value in low - 1, high + 1:
        _, errors = read_options(tmp_path, template.format(value))
        assert f"options.vh:{line}: error: {name} is {value}; " in errors
        assert f"from {low} to {high}" in errors


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (define_map(12), "3: error: GAME_TILES is 12; expected the decimal number 8 or 16"),
        ("`define GAME_TEXT_DIGITS 8'd12\n", "3: error: GAME_TEXT_DIGITS is 8'd12;"),
        ("`define GAME_TEXT_DIGITS 0x10\n", "3: error: GAME_TEXT_DIGITS is 0x10;"),
        ("`define GAME_TEXT_DIGITS 8/2\n", "3: error: GAME_TEXT_DIGITS is 8/2;"),
        ("`define GAME_TEXT_DIGITS 4 + 4\n", "3: error: GAME_TEXT_DIGITS is 4 + 4;"),
        ("`define GAME_TEXT_DIGITS\n", "3: error: GAME_TEXT_DIGITS has no value;"),
        ("`define GAME_STRETCH 0\n", "3: error: GAME_STRETCH is 0; expected no value"),
        ("`ifdef X\n`define GAME_SPRITES\n`endif\n", "4: error: GAME_SPRITES is inside `ifdef"),
        ("`ifndef X\n`define X\n`else\n`define GAME_CARD\n`endif\n", "6: error: GAME_CARD is ins"),
        ("/* art */ `define GAME_SPRITES\n", "3: error: `define GAME_SPRITES must start its line"),
        ("`define GAME_SPRITES\n`undef GAME_SPRITES\n", "4: error: `undef GAME_SPRITES"),
        ("`define GAME_VOICES 4\n`define GAME_VOICES 6\n", "4: error: GAME_VOICES is 6, but 4"),
        ("`define GAME_TILES 8\n", "3: error: GAME_TILES requires GAME_MAP_ROWS"),
        ("`define GAME_MAP_PICTURE\n", "3: error: GAME_MAP_PICTURE requires GAME_TILES"),
        ("`define GAME_SOUND_PITCH\n", "3: error: GAME_SOUND_PITCH requires GAME_VOICES"),
        ("`define GAME_MENU 2\n", "3: error: GAME_MENU is reserved"),
        ("`define GAME_STRECH\n", "did you mean GAME_STRETCH?"),
        ("`define game_sprite\n", "did you mean GAME_SPRITES?"),
        ("`define GAME_VOCIES 4\n", "did you mean GAME_VOICES?"),
    ],
)
def test_an_invalid_option_is_reported(tmp_path, options, expected):
    assert expected in read_options(tmp_path, options)[1]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"names": NAMES.replace('"trial"', '"pong"')}, 'vh:2: error: GAME_NAME is "pong"'),
        ({"names": "`define GAME trial\n"}, "GAME_NAME is not defined"),
        ({"verilog": "\n`define GAME_STRETCH\n"}, "trial.v:2: error: GAME_STRETCH must be defined"),
        ({"rules": ""}, "vh:3: error: GAME_VOICES requires $(call sound_roms,trial)"),
        ({"rules": "\ntrial_SAMPLE_HZ := 24001"}, "game.mk:2: error: trial_SAMPLE_HZ is 24001;"),
        ({"rules": "trial_SAMPLE_HZ := 999"}, "from 1000 to 24000"),
        ({"rules": "trial_SAMPLE_HZ := 8'000"}, "trial_SAMPLE_HZ is 8'000;"),
        ({"rules": "trial_ICE40_WIDE := 0"}, "trial_ICE40_WIDE is 0; expected yes or no"),
        ({"rules": "trial_HIGH_UNIT := tenth"}, "trial_HIGH_UNIT is tenth; expected points or"),
    ],
)
def test_an_invalid_name_or_setting_is_reported(tmp_path, files, expected):
    assert expected in read_options(tmp_path, "`define GAME_VOICES 4\n", **files)[1]


def test_own_macros_an_include_guard_and_valid_settings_are_accepted(tmp_path):
    macros = ["OVER 3'd4", "LIVES 3", "HARD", "CARDS 52", 'TITLE "/*"', "SPRITE", "STRETCH 1"]
    values, errors = read_options(
        tmp_path,
        "".join(f"`define GAME_{macro}\n" for macro in macros) + "`endif\n",
        names="`ifndef OPTIONS_VH\n`define OPTIONS_VH\n" + NAMES,
        rules="trial_SAMPLE_HZ := 24000 # Hz\ntrial_ICE40_WIDE = no \ntrial_HIGH_UNIT := tenths",
        verilog="`ifdef GAME_SPRITE\n`endif\n",
    )
    assert (values, errors) == ({"NAME": "yes", "STRETCH": "yes"}, "")


def test_make_reads_the_values_that_a_verilog_preprocessor_reads(tmp_path):
    generator = random.Random(1)
    forms = ["{}", "\t {} // /* 9", "{}/* 9 */", "// {}", "/*\n{}\n*/", "/* // */\n{}", "/**/\n{}"]
    for _ in range(20):
        options = "".join(
            generator.choice(forms).format(f"`define GAME_{name}\t{generator.randint(2, 32):02}")
            + generator.choice(["\n", "\r\n"])
            for name in ("VOICES", "TEXT_DIGITS")
        )
        uses = "".join(
            f"`ifdef GAME_{name}\n{name}=`GAME_{name}\n`endif\n"
            for name in ("VOICES", "TEXT_DIGITS")
        )
        (tmp_path / "uses.v").write_text(options + uses)
        lines = run("iverilog", "-E", "-o", "/dev/stdout", tmp_path / "uses.v").stdout.splitlines()
        pairs = (line.split("=") for line in lines if "=" in line)
        expected = {"NAME": "yes"} | {name: str(int(value)) for name, value in pairs}
        assert read_options(tmp_path, options) == (expected, ""), options


def test_a_sample_rate_set_after_the_sound_rules_applies(tmp_path):
    project = copy_project(tmp_path)
    (project / "assets/testcard/click.wav").touch()
    with open(project / "rtl/games/testcard/game.mk", "a") as rules:
        rules.write("testcard_SAMPLE_HZ := 11025\n")
    assert "--rate 11025" in run_in_project(project, "make", "-n", "roms", "GAME=testcard").stdout


def test_an_invalid_option_stops_only_the_builds_of_its_game(tmp_path):
    project = copy_project(tmp_path)
    options = project / "rtl/games/jezzball/options.vh"
    options.write_text(options.read_text().replace("COLUMNS 50", "COLUMNS 212"))
    rejection = "-v report='rtl/games/jezzball'"
    for goal in "help", "sim GAME=flappy", "sim GAME=arcade ARCADE=road":
        assert rejection not in run_in_project(project, "make", "-n", *goal.split()).stdout
    for goal in "roms FORMAT=coe", "sim", "export", "bitstream BOARD=ulx3s", "sim GAME=arcade":
        assert (
            rejection
            in run_in_project(project, "make", "-n", "GAME=jezzball", *goal.split()).stdout
        )
    errors = run_in_project(
        copy_build_cache(project), "make", "roms", "GAME=jezzball", status=2
    ).stderr
    assert not list(project.glob("build/roms/jezzball/*.hex"))
    assert "rtl/games/jezzball/options.vh:10: error: GAME_MAP_COLUMNS is 212;" in errors
