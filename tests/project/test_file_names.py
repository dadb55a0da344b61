"""File names and path variables are data to make, the shell and the tools."""

import os
import random
import shutil
import wave
from pathlib import Path

import pytest
from checkout import ENVIRONMENT, copy_build_cache, copy_project
from PIL import Image
from project import BUILD, ROMS, ROOT, run

UNUSUAL_STEMS = [
    "13 pond",
    "it's",
    'say "hi"',
    "a (1)",
    "b:c",
    "$d $(shell touch executed)",
    "`touch executed`",
    "e;f&g|h",
    "-i",
    "#j, k=l",
    "%m*",
    "n\\",
    "Z",
    "пруд",
]
IGNORED_NAMES = [
    "._x.{}",
    ".hidden.{}",
    "x.{}~",
    "#x.{}#",
    "x.{}.bak",
    "x.{}:Zone.Identifier",
    "x.{}\uf03aZone.Identifier",
    ".DS_Store",
    "Thumbs.db",
    "Desktop.ini",
]
SANITIZERS = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}


def run_tool(name, *arguments, **options):
    command = BUILD / "checked/bin" / name, *arguments
    return run(*command, env=os.environ | SANITIZERS, timeout=60, **options)


def write_ignored_files(directory, extension):
    for name in IGNORED_NAMES:
        (directory / name.format(extension)).write_bytes(b"\0invalid")
    (directory / f"subdirectory.{extension}").mkdir()


def write_level(path, brick_count):
    """Returns the level's 256 bytes."""
    path.write_text("r" * brick_count + "." * (16 - brick_count))
    return (b"\1" * brick_count).ljust(256, b"\0")


def write_levels(directory):
    """Returns the bytes of each level, in byte order of the file names."""
    levels = {}
    for index, stem in enumerate(UNUSUAL_STEMS):
        name = f"{stem}.{'TXT' if index % 2 else 'txt'}"
        levels[name.encode()] = write_level(directory / name, index + 1)
    write_ignored_files(directory, "txt")
    return [levels[name] for name in sorted(levels)]


def write_silence(path, sample_count):
    with wave.open(str(path), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(2 * sample_count))


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return copy_build_cache(copy_project(tmp_path_factory.mktemp("names") / "parent/checkout"))


def run_make(checkout, *arguments, home=None, status=0):
    environment = ENVIRONMENT | ({"HOME": str(home)} if home else {})
    result = run("make", *arguments, cwd=checkout, env=environment, status=status)
    assert not (checkout / "executed").exists()
    return result


def read_rom(path):
    return bytes.fromhex(path.read_text())


def test_levels_of_any_name_reach_the_rom_in_byte_order(checkout):
    directory = checkout / "assets/bricks/levels"
    shutil.rmtree(directory)
    directory.mkdir()
    expected = b"".join(write_levels(directory))
    run_make(checkout, "help", "build/roms/bricks/levels.hex")
    assert read_rom(checkout / "build/roms/bricks/levels.hex") == expected


def test_levelrom_sorts_random_names_by_their_bytes(tmp_path):
    generator = random.Random(1)
    alphabet = [bytes([byte]) for byte in b"aAbZ019 _-\n\xe9\xff"]
    names = sorted({b"".join(generator.choices(alphabet, k=3)) + b".txt" for _ in range(100)})
    levels = [
        write_level(tmp_path / os.fsdecode(name), index % 16 + 1)
        for index, name in enumerate(names)
    ]
    assert bytes.fromhex(run_tool("levelrom", tmp_path).stdout) == b"".join(levels)


def test_a_directory_without_levels_is_an_error(tmp_path):
    write_ignored_files(tmp_path, "txt")
    assert "has no .txt file" in run_tool("levelrom", tmp_path, status=1).stderr


def test_one_level_of_any_name_becomes_a_card_block(checkout):
    (checkout / "my levels").mkdir()
    stem = "my levels/it's `touch executed` $x (1)"
    expected = write_level(checkout / f"{stem}.TXT", 3)
    run_make(checkout, f"build/levels/{stem}.bin")
    assert (checkout / f"build/levels/{stem}.bin").read_bytes() == expected + bytes(256)


@pytest.mark.parametrize("quote", ["", '"'])
def test_sounds_txt_refers_to_samples_of_any_name(checkout, tmp_path, quote):
    """The expected ROM comes from the same sounds under plain names."""
    assets = checkout / "assets/swarm"
    names = sorted([f"{stem}.WAV" for stem in UNUSUAL_STEMS] + ["boom - Copy.wav", "boom.wav"])
    scores = {assets: "", tmp_path: ""}
    for index, name in enumerate(names):
        for directory, file_name in (assets, name), (tmp_path, f"{index:02}.wav"):
            write_silence(directory / file_name, 200 + 100 * index)
            scores[directory] += (
                f"instrument i{index} sample={quote}{file_name}{quote} volume=50 # not a/boom.wav\n"
                f"effect e{index}\npart i{index}\n"
            )
    for directory, score in scores.items():
        (directory / "sounds.txt").write_text(score)
    if not (assets / "Thumbs.db").exists():
        write_ignored_files(assets, "wav")

    run_make(checkout, "build/roms/swarm/sound_tunes.hex")
    run_tool("wav2rom", ".", "--header", "samples.vh", cwd=tmp_path)
    expected = run_tool("tunerom", "sounds.txt", "--samples", "samples.vh", cwd=tmp_path).stdout
    assert (checkout / "build/roms/swarm/sound_tunes.hex").read_text() == expected


def test_samples_with_one_identifier_are_both_named(tmp_path):
    for name in "big boom.wav", "big-boom.WAV":
        write_silence(tmp_path / name, 100)
    message = run_tool("wav2rom", ".", "--header", "samples.vh", cwd=tmp_path, status=1).stderr
    assert '"./big boom.wav" and "./big-boom.WAV" would both be BIG_BOOM_OFFSET' in message


@pytest.mark.parametrize("game", ["towers", "road", "bricks", "flappy", "jezzball"])
def test_fixed_asset_names_match_in_upper_case(checkout, game):
    assets = checkout / "assets" / game
    shutil.rmtree(assets)
    shutil.copytree(ROOT / "assets" / game, assets)
    for path in [path for path in assets.rglob("*") if path.is_file()]:
        path.rename(path.with_name(path.name.upper()))
    for name in "cat - Copy.png", "terrain.png:Zone.Identifier", "`touch executed`.csv":
        (assets / name).write_text("invalid")
    shutil.rmtree(checkout / "build/roms" / game, ignore_errors=True)
    run_make(checkout, "roms", f"GAME={game}")
    roms = sorted((checkout / "build/roms" / game).glob("*.hex"))
    assert len(roms) > 3
    for rom in roms:
        assert rom.read_text() == (ROMS / game / rom.name).read_text(), rom.name


@pytest.mark.parametrize(
    ("source", "asset", "rom"),
    [
        ("swarm/banks.png", "swarm/banks.png", "swarm/palette.hex"),
        ("swarm/sprites_colours.png", "swarm/sprites_colours.png", "swarm/sprites.hex"),
        ("common/font.png", "swarm/font.png", "swarm/text_font.hex"),
        ("flappy/cover.png", "flappy/cover.png", "arcade/covers.hex"),
    ],
)
def test_an_optional_asset_is_used_in_any_letter_case(checkout, source, asset, rom):
    def build_rom():
        (checkout / "build/roms" / rom).unlink(missing_ok=True)
        result = run_make(checkout, f"build/roms/{rom}", "ARCADE=flappy")
        return (checkout / "build/roms" / rom).read_text(), result.stderr

    path = checkout / "assets" / asset
    for existing_path in path.parent.iterdir():
        if existing_path.name.lower() == path.name:
            existing_path.unlink()
    default_rom, _ = build_rom()
    image = Image.open(ROOT / "assets" / source).convert("RGBA")
    image.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(path)
    expected_rom, _ = build_rom()
    assert expected_rom != default_rom

    path.rename(path.with_suffix(".PNG"))
    assert build_rom()[0] == expected_rom
    shutil.copy(path.with_suffix(".PNG"), path)
    assert f"{path.stem}.PNG is ignored" in build_rom()[1]
    path.with_suffix(".PNG").unlink()


def test_towerrom_reports_a_second_spelling_of_a_name(tmp_path):
    assets = shutil.copytree(ROOT / "assets/towers", tmp_path / "assets")
    (assets / "cat.PNG").write_text("invalid")
    assert "cat.PNG: ignored" in run_tool("towerrom", assets, tmp_path).stderr


def list_files_outside_build(checkout):
    paths = checkout.parent.parent.rglob("*")
    return {path for path in paths if checkout / "build" not in path.parents}


def test_make_card_takes_any_names_and_writes_only_under_build(checkout):
    relative_path = "../../it's $x `touch executed` (a, b): #1"
    directory = checkout / relative_path
    directory.mkdir()
    levels = write_levels(directory)
    Image.new("RGB", (300, 200), (255, 0, 0)).save(directory / "`touch executed` 1.PNG")
    (directory / "README.md").write_text("My garden")
    paths_before = list_files_outside_build(checkout)

    message = run_make(checkout, "card", f"CARD={relative_path}", "HIGH=7").stderr
    assert message.count("ignored") == 1 and "README.md: ignored" in message
    assert list_files_outside_build(checkout) == paths_before
    image = (checkout / "build/card.img").read_bytes()
    assert (image[9], image[10]) == (len(levels), 1)
    assert [image[512 * (512 + 2 * index) :][:256] for index in range(len(levels))] == levels
    assert image[512 * 1024 :][:8192] == b"\x0f\x00" * 4096

    (directory / "photo.HEIC").write_text("an unsupported format")
    assert (
        "photo.HEIC: not a" in run_make(checkout, "card", f"CARD={relative_path}", status=2).stderr
    )


@pytest.mark.parametrize("value", ["1 -q", "`touch executed`", "$(shell touch executed)", "1'"])
def test_high_is_one_argument(checkout, value):
    assert f"not '{value}'" in run_make(checkout, "card", f"HIGH={value}", status=2).stderr


@pytest.mark.parametrize(
    ("variables", "expected_path"),
    [
        (["PREFIX=~/.local"], ".local"),
        (["PREFIX=~"], "."),
        (["PREFIX=$HOME/a"], "a"),
        (["PREFIX=$(HOME)/a"], "a"),
        (["DESTDIR=~/stage", "PREFIX=/a/~"], "stage/a/~"),
        (["PREFIX=~/'a'  \"b\" $c `touch executed`, (d)"], "'a'  \"b\" $c `touch executed`, (d)"),
    ],
)
def test_install_expands_only_the_home_directory(checkout, tmp_path, variables, expected_path):
    home = tmp_path / "my home"
    home.mkdir()
    paths_before = set(checkout.iterdir())
    # install-games with no simulator to compile
    options = "INSTALLED_SIMS=", "INSTALLED_ROMS=roms/road/sine.hex"
    run_make(checkout, "install", *options, *variables, home=home)
    for name in "bin/img2rom", "bin/gatecade", "lib/gatecade/roms/road/sine.hex":
        assert Path(home, expected_path, name).is_file()
    assert set(checkout.iterdir()) == paths_before
