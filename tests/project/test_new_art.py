"""`make play` after a PNG has been edited."""

import numpy as np
from checkout import copy_build_cache, copy_project, run_in_project
from PIL import Image

PLAY = "make", "play", "OPTIONS=--no-picture --frames 1 --shot title.png"


def test_an_edited_png_is_shown_without_recompiling(tmp_path):
    project = copy_build_cache(copy_project(tmp_path))
    bird = project / "assets/flappy/bird.png"
    run_in_project(project, *PLAY)
    build_time_ns = (project / "build/sim/flappy").stat().st_mtime_ns

    Image.new("RGB", (48, 64), "#00ff00").save(bird)
    run_in_project(project, *PLAY)
    green = (np.array(Image.open(project / "title.png").convert("RGB")) == (0, 255, 0)).all(axis=2)
    assert green[200:232, 160:192].all() and green.sum() == 32 * 32
    assert (project / "build/sim/flappy").stat().st_mtime_ns == build_time_ns

    Image.new("RGB", (16, 16)).save(bird)
    error_message = run_in_project(project, *PLAY, status=2).stderr
    assert "bird.png" in error_message and "16x16" in error_message and "48x64" in error_message
