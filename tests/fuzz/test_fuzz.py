"""Each parser that we wrote, under libFuzzer, ASan and UBSan, seeded with the project's assets.

A failing input stays in the test's directory. To reproduce it, from the project's root:

    FUZZED=assets/road/track1.csv build/tests/fuzz/track DIRECTORY/crash-...
"""

import io
import os
import re

import numpy as np
import pytest
from PIL import Image
from project import BUILD, ROOT, run

# The fuzzer, the files under assets/ that seed it, and its duration in seconds.
RUNS = [
    ("script", "*/demo.txt", 120),
    ("track", "road/track?.csv", 120),
    ("points", "road/camera.csv", 120),
    ("towers", "towers/map?/map.csv", 120),
    ("towers", "towers/map?/waves.csv", 60),
    ("towers", "towers/towers.csv", 30),
    ("towers", "towers/monsters.csv", 30),
    ("palette", "*/*_colours.png", 120),
    ("tunes", "*/sounds.txt", 120),
    ("text", "*/text.txt", 120),
    ("level", "bricks/levels/*.txt", 120),
    ("gif", "flappy/*.png", 120),
    ("png", "flappy/*.png", 120),
]
MAX_BYTES = 4096


def generate_palettes(path):
    colors = [tuple(color) for color in np.array(Image.open(path).convert("RGB"))[0]]
    for first_line, line_format in [
        ("// hex", "#{:02x}{:02x}{:02x}, # note"),
        ("; paint.net Palette File", "FF{:02X}{:02X}{:02X}"),
        ("GIMP Palette\nName: seed\nChannels: RGBA", "{} {} {} 255 name"),
    ]:
        yield "\n".join([first_line, *(line_format.format(*color) for color in colors)]).encode()


def generate_animations(path, image_format):
    frames = [Image.open(path).convert("RGBA").resize((12, 9)).rotate(a) for a in (0, 9, 90)]
    for disposal in (1, 2, 3) if image_format == "gif" else (0, 1, 2):
        file = io.BytesIO()
        frames[0].save(
            file, image_format, save_all=True, append_images=frames[1:], disposal=disposal
        )
        yield file.getvalue()


def generate_seeds(fuzzer, path):
    if path.suffix == ".png":
        return generate_palettes(path) if fuzzer == "palette" else generate_animations(path, fuzzer)
    text = path.read_bytes()
    if path.suffix == ".csv":  # and as a spreadsheet in Europe saves it
        return text, b"\xef\xbb\xbf" + text.translate(bytes.maketrans(b",.\n", b";,\r"))
    return text, text[:300].replace(b"sine", b"sample=boom.wav")


@pytest.mark.soak
@pytest.mark.parametrize(("fuzzer", "pattern", "seconds"), RUNS)
def test_no_file_crashes_hangs_or_gives_an_invalid_message(
    fuzzer, pattern, seconds, soak, tmp_path
):
    if not soak:
        pytest.skip("`make soak` builds the fuzzers")
    files = sorted((ROOT / "assets").glob(pattern))
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    for index, seed in enumerate(seed for path in files for seed in generate_seeds(fuzzer, path)):
        (corpus / str(index)).write_bytes(seed)

    limits = f"-max_total_time={seconds}", f"-max_len={MAX_BYTES}", "-timeout=10"
    log = run(
        *(BUILD / "tests/fuzz" / fuzzer, corpus, f"-artifact_prefix={tmp_path}/"),
        *(*limits, "-malloc_limit_mb=300"),
        # A rejected input leaks the libraries' memory, as the program would exit there.
        env=os.environ
        | {"FUZZED": str(files[0].relative_to(ROOT)), "ASAN_OPTIONS": "detect_leaks=0"},
        errors="replace",
    ).stderr
    initial_coverage, final_coverage = map(int, re.findall(r"(?:INITED|DONE) +cov: (\d+)", log))
    assert final_coverage > initial_coverage, "the fuzzer's bytes never reached the parser"
