"""Edits that a user makes to a checkout. Each picks its details with a seeded random.Random."""

import os
import re

from PIL import Image
from recordings import write_wav

GAME = "trial"  # from `make new`, with a rule as docs/games.md shows it
LOGO_RULE = """
trial_ROMS    += logo
trial_HEADERS += logo
$(ROMS)/trial/logo.%: assets/trial/logo.png $(BUILD)/bin/img2rom
\t@mkdir -p $(@D)
\t@$(BUILD)/bin/img2rom -q $< --color rgb332 -o $@ --header $(@D)/logo.vh
$(ROMS)/trial/logo.vh: $(ROMS)/trial/logo.hex ;
"""


def add_logo(project):
    Image.linear_gradient("L").resize((16, 16)).save(project / "assets/trial/logo.png")
    rules = project / "rtl/games/trial/game.mk"
    rules.write_text("trial_SAMPLE_HZ := 8000\n" + rules.read_text() + LOGO_RULE)


def choose_file(project, generator, *patterns):
    return generator.choice(sorted(path for glob in patterns for path in project.glob(glob)))


def backdate_file(path):
    """As after `mv` or `cp -p` of an old file."""
    os.utime(path, (1, 1))


def substitute_text(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), count=1)
    assert count == 1, f"{pattern} is not in {path}"
    path.write_text(text)
    backdate_file(path)


def toggle_file(path, create):
    if path.exists():
        path.unlink()
    else:
        create(path)
        backdate_file(path)


def flip_image(project, generator, game):
    path = choose_file(project, generator, f"assets/{game}/*.png")
    with Image.open(path) as image:
        image.transpose(Image.Transpose(generator.randrange(2))).save(path)
    backdate_file(path)


def edit_ink(project, generator, game):
    color = f"{generator.getrandbits(24):06X}"
    substitute_text(project / f"assets/{game}/text.txt", r"(?m)^(ink +\w+ +)\w+", rf"\g<1>{color}")


def swap_inputs(project, generator, _):
    paths = sorted(project.glob(generator.choice(["assets/road/track*", "assets/bricks/levels/*"])))
    first, second = generator.sample(paths, 2)
    spare = first.rename(project / "spare")
    second.rename(first)
    spare.rename(second)


def toggle_optional_input(project, generator, _):
    font = Image.open(project / "assets/common/font.png").transpose(Image.Transpose.ROTATE_180)
    level = choose_file(project, generator, "assets/bricks/levels/0*").read_bytes()
    creators = {
        "trial/font.png": font.save,
        "trial/banks.png": Image.new("RGB", (16, 2), "#33cc99").save,
        "trial/boom - Copy.wav": lambda path: write_wav(path, [40] * 400),
        "bricks/levels/13 pond.txt": lambda path: path.write_bytes(level),
    }
    name = generator.choice(sorted(creators))
    toggle_file(project / "assets" / name, creators[name])


def edit_rule(project, generator, _):
    pattern, replacements = generator.choice(
        [
            (r"--color \w+", ["--color rgb332", "--color rgb444", "--color gray4"]),
            (r"SAMPLE_HZ := \d+", ["SAMPLE_HZ := 8000", "SAMPLE_HZ := 4000"]),
            (r"#?trial_ROMS .*\n#?trial_HEADERS .*", ["#trial_ROMS += logo\n#trial_HEADERS += logo",
                                                      "trial_ROMS += logo\ntrial_HEADERS += logo"]),
        ]
    )  # fmt: skip
    substitute_text(project / "rtl/games/trial/game.mk", pattern, generator.choice(replacements))


def edit_verilog(project, generator, _):
    color = f"12'h{generator.getrandbits(12):03x}"
    substitute_text(project / "rtl/games/trial/trial_sky.v", r"12'h[0-9A-Fa-f]{3}", color)


def truncate_product(project, generator, _):
    """As a power failure can. Logs and reports are not worth a build."""
    suffixes = ("hex", "vh", "png", "h", "cpp", "json", "layout", "config", "bin", "bit")
    patterns = [f"build/**/*.{suffix}" for suffix in suffixes] + ["build/sim/*", "build/bin/*rom"]
    path = choose_file(project, generator, *patterns)
    os.truncate(path, generator.choice([0, path.stat().st_size // 2]))


def hide_input(project, generator, game):
    """Deletes or renames a file that the build may need. Returns the function that restores it."""
    path = choose_file(
        project, generator, f"assets/{game}/*.[pc][ns][gv]", f"rtl/games/{game}/*_*.v"
    )
    hidden = path.rename(generator.choice([project / "trash", path.with_suffix(".old")]))
    return lambda: hidden.rename(path)


MUTATIONS = [
    flip_image,
    edit_ink,
    swap_inputs,
    toggle_optional_input,
    edit_rule,
    edit_verilog,
    truncate_product,
]
