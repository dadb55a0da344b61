"""A reference model of the sound engine, written from its documented behavior."""

import re
from dataclasses import dataclass, field

from project import BUILD, run

TUNEROM = BUILD / "checked" / "bin" / "tunerom"
SAMPLE_HZ = 24000


def sign_extend(value, bits):
    value %= 1 << bits
    return value - (value >> (bits - 1) << bits)


def read_hex(path):
    return [int(word, 16) for word in path.read_text().split()]


class Roms:
    """Compiles a sounds.txt into `directory`, with recordings if `samples` names their header."""

    def __init__(self, directory, text, samples=None):
        self.directory = directory
        (directory / "sounds.txt").write_text(text)
        command = [TUNEROM, "sounds.txt", *(["--samples", samples] if samples else [])]
        run(*command, "-o", "sound_tunes.hex", "--header", "sounds.vh", cwd=directory)
        run(*command, "--waves", "-o", "sound_waves.hex", cwd=directory)
        self.tunes = read_hex(directory / "sound_tunes.hex")
        self.waves = read_hex(directory / "sound_waves.hex")
        self.samples = read_hex(directory / "sound_samples.hex") if samples else []

        # Taken from the text, not the header, so that an error in the header causes a mismatch.
        self.names, self.music, part_counts = [], [], []
        for keyword, name in re.findall(r"^\s*(effect|music|part)\b *(\w*)", text, re.MULTILINE):
            if keyword == "part":
                part_counts[-1] += 1
            else:
                self.names.append(name)
                self.music.append(keyword == "music")
                part_counts.append(0)
        self.cue_of_part = [cue for cue, n in enumerate(part_counts) for _ in range(n or 1)]


@dataclass
class Controls:
    cues: set = field(default_factory=set)
    fast: bool = False
    mute: bool = False
    volume: int = 7
    pitch: int = 0


@dataclass
class Voice:
    address: int
    music: bool
    follows: bool
    ticks: int = 0
    phase: int = 0
    pitch: int = 0
    slide: int = 0
    source: int = 0
    wave: int = 0
    sample_address: int = 0
    level: int = 0
    fade: int = 0
    ended: bool = False

    def get_output(self, roms):
        level = max(self.level, 0) // 256
        if level == 0 or self.ticks == 0 and roms.tunes[self.address] >> 13 == 0b011:
            return 0
        if self.source == 0:
            return level * sign_extend(roms.waves[self.wave * 64 + self.phase // 1024], 8)
        return level * sign_extend(
            self.sample_address >> 8 if self.source == 1 else roms.samples[self.sample_address], 8
        )

    def update_state(self, roms, tick, controls):
        previous_phase = self.phase
        self.phase = (previous_phase + self.pitch + self.follows * 2 * controls.pitch) % 65536
        if (self.phase ^ previous_phase) & 8192:
            next_address = (
                self.sample_address + 1 + controls.fast
                if self.source == 2
                else 5 * self.sample_address + 1
            )
            self.sample_address = next_address % 65536
        if self.ticks == 0:
            self.execute_instruction(roms.tunes[self.address])
        elif tick:
            self.ticks -= 1
            self.pitch += self.slide
            self.level += self.fade if self.level >= 0 else 0

    def execute_instruction(self, word):
        self.address += 1
        opcode, value = divmod(word, 1 << 13)
        if opcode in (0b000, 0b001):
            self.pitch = word
        elif opcode == 0b010:
            self.source, self.wave, self.slide = value >> 11, value >> 8 & 7, sign_extend(value, 8)
        elif opcode == 0b011:
            self.sample_address = 4 * value
        elif opcode in (0b100, 0b101):
            self.level, self.ticks = word % (1 << 14), -word % 256
        elif opcode == 0b110:
            self.address = value % 2048
            self.ended = self.address == 0
        else:
            self.fade = sign_extend(value, 13)


class Engine:
    def __init__(self, roms, voices):
        self.roms, self.voice_limit = roms, voices
        self.voices, self.pending_cues = [], set()
        self.tick_prescaler = self.total = self.evictions = 0
        self.starts = self.generate_starts()
        self.retry_part = None

    def generate_starts(self):
        """Yields, per sample, the part to start (or None) and whether the music stops first."""
        while True:
            if self.pending_cues:
                for cue, music in enumerate(self.roms.music):
                    is_pending = cue in self.pending_cues
                    self.pending_cues.discard(cue)
                    parts = [n for n, owner in enumerate(self.roms.cue_of_part) if owner == cue]
                    for part in parts:
                        yield (
                            (part if is_pending else None),
                            is_pending and music and part == parts[0],
                        )
            yield None, False

    def step(self, controls):
        """Returns the mix of the previous step, and computes the next."""
        output = 0 if controls.mute else max(-32768, min(32766, 2 * self.total))
        tick, self.tick_prescaler = divmod(self.tick_prescaler + 1 + controls.fast, 64)
        self.pending_cues |= controls.cues

        self.total = sum(voice.get_output(self.roms) for voice in self.voices)
        for voice in self.voices:
            voice.update_state(self.roms, tick, controls)

        retrying = self.retry_part is not None
        part, stop_music = (self.retry_part, False) if retrying else next(self.starts)
        effects = [voice for voice in self.voices if not voice.music]
        if retrying and effects:
            effects[0].ended = True
            self.evictions += 1
        self.voices = [v for v in self.voices if not (v.ended or v.music and stop_music)]

        self.retry_part = None
        if part is not None and len(self.voices) < self.voice_limit:
            jump = self.roms.tunes[part + 1]
            if jump % 2048:
                self.voices.append(Voice(jump % 2048, bool(jump & 4096), bool(jump & 2048)))
        elif not retrying:
            self.retry_part = part
        return output >> 7 - controls.volume


def render_samples(roms, script, voices=32):
    engine = Engine(roms, voices)
    return [engine.step(controls) for controls in script]


def build_script(roms, sample_count, cues, **constant_controls):
    """Returns the Controls of each sample; `cues` maps a sample index to cue names."""
    return [
        Controls({roms.names.index(name) for name in cues.get(n, "").split()}, **constant_controls)
        for n in range(sample_count)
    ]
