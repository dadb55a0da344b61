"""Renders scenes with random art in the console, with stub_game as its game."""

from pathlib import Path

import numpy as np
from icarus import simulate
from project import BUILD, run
from video_model import Art, Scene, Sprite, Text

TESTBENCH = Path(__file__).with_name("video_tb.v")
STUB_GAME = Path(__file__).with_name("stub_game")
SPRITE, TILE, SCROLL, PAGE, DIGIT = range(1, 6)
END = 0
TEXT_COLUMNS = 40

# As in each variant's options.vh: tile size, the map's (rows, columns), and bits per cell.
MAP_FORMATS = {"unstretched": (8, (38, 50), 12), "stretched": (16, (11, 16), 5), "no_tiles": None}


def write_hex(path, words, depth=0):
    words = [*np.ravel(words)]
    path.write_text("".join(f"{word:x}\n" for word in words + [0] * (depth - len(words))))


def pack_pixel_groups(pixels):
    return pixels.reshape(-1, 4) @ (1, 16, 256, 4096)


def make_random_texts(rng):
    """Five pages. Rows hold one centered text or several in columns, small or big."""
    texts = []
    for page in range(5):
        for row in range(page % 2, 29, 2):
            column = None if rng.random() < 0.4 else int(rng.choice([0, 0, 1, 7, 33]))
            for _ in range(TEXT_COLUMNS):
                big = bool(rng.random() < 0.4)
                low = int(rng.integers(20))
                number = (min(19, low + int(rng.integers(5))), low) if rng.random() < 0.6 else None
                character_codes = rng.integers(32, 96, rng.integers(0 if number else 1, 4) ** 2)
                string = "".join(map(chr, character_codes))
                size = (len(string) + (number[0] - low + 1 if number else 0)) * (1 + big)
                if column is not None and column + size > TEXT_COLUMNS:
                    if texts and texts[-1][:2] == (page, row):
                        break
                    column = TEXT_COLUMNS - size
                ink, zeros = int(rng.integers(8)), bool(rng.random() < 0.3)
                texts.append(Text(page, row, column, string, ink, big, number, zeros))
                if column is None:
                    break
                column += size + int(rng.integers(1, 12))
    return texts


def format_text_file(art):
    lines = [f"ink i{n} {ink[3]:03x} {ink[2]:03x} {ink[1]:03x}" for n, ink in enumerate(art.inks)]
    for text in art.texts:
        string = text.string.replace('"', '""')
        if text.number:
            string += f"{{{text.number[0]}:{text.number[1]}{' zeros' * text.zeros}}}"
        column = "centre" if text.column is None else text.column
        lines += [
            f"page {text.page}",
            f'{text.row} {column} i{text.ink} {"big" * text.big} "{string}"',
        ]
    return "\n".join(lines)


class VideoHarness:
    def __init__(self, directory, variant, seed):
        self.directory, self.variant = directory, variant
        self.rng = rng = np.random.default_rng(seed)
        self.tile_size, self.map_shape, self.cell_bits = MAP_FORMATS[variant] or (0, None, 0)

        def make_indices(*shape):
            return rng.integers(16, size=shape) * (rng.random(shape) < 0.7)

        self.art = art = Art(
            palette=rng.permutation(4096)[:256],
            sheet=make_indices(1024, 128),
            tiles=make_indices(4096 // self.tile_size**2, self.tile_size, self.tile_size)
            if self.tile_size
            else None,
            font=rng.integers(4, size=(64, 8, 8)) * (np.arange(64) > 0)[:, None, None],
            inks=rng.integers(4096, size=(8, 4)),
            texts=make_random_texts(rng),
        )
        rom_directory = directory / "stub_game"
        rom_directory.mkdir()
        write_hex(rom_directory / "palette.hex", art.palette)
        write_hex(rom_directory / "sprites.hex", pack_pixel_groups(art.sheet))
        write_hex(rom_directory / "text_font.hex", art.font)
        (directory / "text.txt").write_text(format_text_file(art))
        run(
            *(BUILD / "bin" / "textrom", directory / "text.txt", "--depth", 4096),
            *(
                "-o",
                rom_directory / "text_codes.hex",
                "--rows-out",
                rom_directory / "text_rows.hex",
            ),
            *("--inks-out", rom_directory / "text_inks.hex"),
        )
        self.initial_cells = None
        if self.tile_size:
            write_hex(rom_directory / "tiles.hex", pack_pixel_groups(art.tiles))
            self.initial_cells = self.make_random_cells() * (variant == "stretched")
            write_hex(rom_directory / "map.hex", self.initial_cells)

    def make_random_cells(self):
        return self.rng.integers(1 << self.cell_bits, size=self.map_shape)

    def make_random_sprite(self, **overrides):
        rng = self.rng
        width, height = (overrides.get(key, int(rng.integers(1, 9))) for key in ("width", "height"))
        is_far_off_screen = rng.random() < 0.1
        x, y = (
            rng.integers(-1024, 1024, 2)
            if is_far_off_screen
            else rng.integers((-130, -130), (810, 610))
        )
        image = 16 * rng.integers(129 - height) + rng.integers(17 - width)
        return Sprite(x, y, image, width, height, *rng.integers((2, 2, 16)))._replace(**overrides)

    def make_random_scene(self, sprites):
        rng = self.rng
        scene = Scene(sprites, page=int(rng.integers(6)))
        scene.digits = tuple(rng.integers(10, size=20) * (rng.random(20) < 0.5))
        if self.tile_size:
            rewritten = rng.random(self.map_shape) < 0.8
            scene.cells = np.where(rewritten, self.make_random_cells(), self.initial_cells)
            scene.scroll = tuple(rng.integers(2 * self.tile_size * np.array(self.map_shape[::-1])))
            scene.tile_bank = int(rng.choice([0, rng.integers(16)]))
        return scene

    def write_scenes(self, scenes):
        commands, cells = [], self.initial_cells
        for scene in scenes:
            commands += [(SPRITE, *sprite) for sprite in scene.sprites]
            if self.tile_size:
                rows, columns = self.map_shape
                changed = np.argwhere(scene.cells != cells)
                cells = scene.cells
                commands += [(TILE, column, row, cells[row, column]) for row, column in changed]
                commands += [
                    (TILE, columns, 0, 1),
                    (TILE, 0, 127, 1),
                    (TILE, 0, rows, 1),
                ]  # out of range
            commands += [(SCROLL, *scene.scroll, scene.tile_bank), (PAGE, scene.page)]
            commands += [(DIGIT, *digit) for digit in enumerate(scene.digits)] + [(END,)]
        fields = [[*command, *[0] * 8][:9] for command in commands]
        words = [
            int.from_bytes(np.array(command).astype(">i2").tobytes(), "big") for command in fields
        ]
        write_hex(self.directory / "scenes.hex", words, depth=16384)

    def read_lines(self, wide):
        pixels = bytes.fromhex((self.directory / "pixels.txt").read_text())  # raises on an X
        overflows = [int(flag) for flag in (self.directory / "overflows.txt").read_text()]
        return np.frombuffer(pixels, ">u2").reshape(-1, 800 if wide else 640), overflows

    def render_scenes(self, scenes, wide=False):
        """Returns (frame, overflow flag) for each scene, from Verilator."""
        height = 600 if wide else 480
        self.write_scenes(scenes)
        program = BUILD / "tests" / "video" / self.variant / "Vvideo_tb"
        arguments = f"+lines={height * len(scenes)}", f"+wide={int(wide)}"
        output = run(program, *arguments, cwd=self.directory).stdout
        assert "PASS" in output and "FAIL" not in output, output[:1000]
        lines, overflows = self.read_lines(wide)
        flags = map(bool, overflows[height - 1 :: height])
        return list(zip(np.split(lines, len(scenes)), flags, strict=True))

    def render_in_icarus(self, scene, line_count, *flags):
        """Returns the first line_count lines of the first frame after reset."""
        self.write_scenes([scene])
        search_flags = f"-y{STUB_GAME}", f"-I{STUB_GAME}", f"-I{STUB_GAME / self.variant}"
        simulate(TESTBENCH, self.directory, *search_flags, *flags, LINES=line_count)
        return self.read_lines(wide=False)[0]
