"""Generates WAV files and sample ROMs for the tests."""

import wave

from project import BUILD, run


def write_wav(path, values, rate_hz=8000):
    """`values` are signed bytes."""
    with wave.open(str(path), "wb") as recording:
        recording.setparams((1, 1, rate_hz, 0, "NONE", ""))
        recording.writeframes(bytes(value + 128 for value in values))


def build_sample_rom(directory, sounds, rate_hz=8000):
    """Converts `sounds`, {name: values}, to a sample ROM. Returns the name of its header."""
    for name, values in sounds.items():
        write_wav(directory / f"{name}.wav", values, rate_hz)
    outputs = ["-o", "sound_samples.hex", "--header", "sound_samples.vh"]
    run(BUILD / "bin/wav2rom", *(f"{name}.wav" for name in sounds), *outputs, cwd=directory)
    return "sound_samples.vh"
