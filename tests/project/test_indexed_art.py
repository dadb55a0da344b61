"""A game's ROMs do not depend on whether its art is saved with a palette, unless it asks."""

import numpy as np
from checkout import copy_build_cache, copy_project, run_in_project
from PIL import Image

RULES = """
stars_ROMS += logo own
$(ROMS)/stars/logo.%: assets/stars/sprites.png $(BUILD)/bin/img2rom
\t@mkdir -p $(@D)
\t@$(BUILD)/bin/img2rom -q $< --bpp 4 -o $@
$(ROMS)/stars/own.%: assets/stars/sprites.png $(BUILD)/bin/img2rom
\t@mkdir -p $(@D)
\t@$(BUILD)/bin/img2rom -q $< --bpp 4 --keep-indices -o $@
"""


def test_game_rules_number_indexed_art_in_order_of_appearance(tmp_path):
    project = copy_build_cache(copy_project(tmp_path))
    run_in_project(project, "make", "new", "NAME=stars")
    rules = project / "rtl/games/stars/game.mk"
    rules.write_text(rules.read_text() + RULES)
    sprites = Image.fromarray(np.tile(np.array([3, 0, 1, 2], np.uint8), (8, 32)))
    sprites.putpalette([0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255])
    sprites.save(project / "assets/stars/sprites.png", transparency=0)

    def build_rom(name):
        path = project / f"build/roms/stars/{name}.hex"
        path.unlink(missing_ok=True)
        run_in_project(project, "make", path.relative_to(project))
        return path.read_text().split()

    assert build_rom("sprites")[0] == "3201"
    assert build_rom("logo")[:4] == list("1023")
    assert build_rom("own")[:4] == list("3012")
    rules.write_text(rules.read_text() + "stars_KEEP_INDICES := yes\n")
    assert build_rom("sprites")[0] == "2103"
