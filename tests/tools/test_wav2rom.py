"""wav2rom: levels, rates, several sounds, and bad files."""

import struct
from pathlib import Path

import numpy as np
import pytest
from converters import (
    generate_noise,
    measure_peak_memory,
    read_header,
    read_words,
    run_expecting_error,
    run_tool,
    to_signed,
)

pytestmark = pytest.mark.usefixtures("in_temporary_directory")


def write_wav(samples, rate=8000, dtype="<i2", path="in.wav", declared_bytes=None):
    """`samples` has one column per channel."""
    samples = np.asarray(samples).astype(dtype)
    data, size, channels = samples.tobytes(), samples.itemsize, (*samples.shape, 1)[1]
    length = len(data) if declared_bytes is None else declared_bytes
    tag = 3 if "f" in dtype else 1
    format_chunk = struct.pack(
        "<HHIIHH", tag, channels, rate, rate * channels * size, channels * size, 8 * size
    )
    header = (
        b"RIFF"
        + struct.pack("<I", min(36 + length, 2**32 - 1))
        + b"WAVEfmt \x10\0\0\0"
        + format_chunk
    )
    Path(path).write_bytes(header + b"data" + struct.pack("<I", length) + data)


def convert_sound(options="", bits=16):
    return np.array(to_signed(read_words(f"wav2rom in.wav --bits {bits} {options}"), bits))


def generate_tone(hz, rate, count):
    return np.sin(2 * np.pi * hz * np.arange(count) / rate)


@pytest.mark.parametrize("bits", [16, 32])
def test_at_its_own_rate_and_width_a_sound_is_unchanged(bits):
    full_scale = 2 ** (bits - 1)
    samples = [
        -full_scale,
        full_scale - 1,
        *(generate_noise(5000, below=2 * full_scale) - full_scale),
    ]
    write_wav(samples, dtype=f"<i{bits // 8}")
    assert convert_sound(bits=bits).tolist() == samples


def test_fewer_bits_round_to_nearest_and_never_wrap():
    write_wav([32767, -32768, 127, 129, -127, -129, 0])
    assert convert_sound(bits=8).tolist() == [127, -128, 0, 1, 0, -1, 0]
    write_wav([1.5, -9, 0.5], dtype="<f4")
    assert convert_sound(bits=4).tolist() == [7, -8, 4]
    assert "2 samples exceed full scale" in run_tool("wav2rom in.wav -q").stderr


def test_full_scale_itself_gives_no_clipping_warning():
    write_wav([32767, -32768])
    assert run_tool("wav2rom in.wav -q").stderr == ""


def test_channels_are_averaged_and_other_formats_are_read():
    write_wav([[300, 600, -300], [32767] * 3])
    assert convert_sound().tolist() == [200, 32767]
    write_wav([128, 255, 0], dtype="u1")
    assert convert_sound(bits=8).tolist() == [0, 127, -128]
    sun_audio = b".snd" + struct.pack(">5I2h", 24, 4, 3, 8000, 1, 0x1200, -0x100)
    assert read_words("wav2rom -", input=sun_audio, text=False) == [0x12, 0xFF]


@pytest.mark.parametrize(("input_hz", "output_hz"), [(44100, 8000), (8000, 22050), (96000, 200)])
def test_a_tone_keeps_its_pitch_phase_and_length_and_makes_no_alias(input_hz, output_hz):
    lower_hz = min(input_hz, output_hz)
    count = 400 * input_hz // lower_hz + 1
    above_nyquist = generate_tone(0.53 * output_hz, input_hz, count) if output_hz < input_hz else 0
    write_wav(
        0.4 * (generate_tone(0.3 * lower_hz, input_hz, count) + above_nyquist), input_hz, "<f4"
    )
    result = convert_sound(f"--rate {output_hz}")
    assert len(result) == round(count * output_hz / input_hz)
    error = result - 0.4 * 32768 * generate_tone(0.3 * lower_hz, output_hz, len(result))
    assert np.abs(error[len(result) // 4 : -len(result) // 4]).max() <= 2


def test_the_overshoot_of_a_loud_square_wave_is_clipped():
    write_wav(np.repeat([32767, -32768] * 4, 400), 32000)
    halves = convert_sound("--rate 8000", bits=8).reshape(8, 100)[:, 1:-1]
    assert (halves[0::2] > 100).all() and (halves[1::2] < -100).all()


@pytest.mark.parametrize("count", [1, 2, 4095, 4096, 4097, 8192, 8193])
def test_the_length_is_right_at_the_edges_of_blocks(count):
    write_wav(np.zeros(count), 8000)
    for rate in (3000, 16000):
        assert len(convert_sound(f"--rate {rate}")) == max(1, (count * rate + 4000) // 8000)


def test_the_header_gives_the_offset_and_length_of_each_sound():
    write_wav([256] * 3, path="jump.wav")
    write_wav([0] * 10, 16000, path="big coin.wav")
    assert read_words("wav2rom --header sfx.vh jump.wav", "big coin.wav") == [1] * 3 + [0] * 5
    offsets = {"JUMP_OFFSET": 0, "JUMP_LENGTH": 3, "BIG_COIN_OFFSET": 3, "BIG_COIN_LENGTH": 5}
    sizes = {"WIDTH": 8, "DEPTH": 8, "ADDR_BITS": 3, "RATE_HZ": 8000, "COUNT": 2}
    assert read_header("sfx.vh") == {f"SFX_{k}": v for k, v in (offsets | sizes).items()}
    assert "both be JUMP_OFFSET" in run_expecting_error(
        "wav2rom jump.wav ./jump.wav --header sfx.vh"
    )


def test_bad_sounds_are_rejected():
    write_wav([1] * 100, declared_bytes=400)
    assert "in.wav: the file is truncated: 200 of its 400 bytes" in run_expecting_error(
        "wav2rom in.wav"
    )
    Path("in.au").write_bytes(b".snd" + struct.pack(">5Ih", 24, 4, 3, 8000, 1, 0))
    assert "truncated: 2 of its 4 bytes" in run_expecting_error("wav2rom in.au")
    write_wav([])
    assert "contains no samples" in run_expecting_error("wav2rom in.wav --rate 100")
    write_wav([0, np.nan], dtype="<f4")
    assert "sample 1 is NaN" in run_expecting_error("wav2rom in.wav")
    Path("in.wav").write_text("a shopping list")
    assert "cannot decode audio" in run_expecting_error("wav2rom in.wav")


def test_a_complete_file_with_wrong_length_fields_is_accepted():
    write_wav([256] * 4)
    Path("in.wav").write_bytes(b"RIFF\x34" + Path("in.wav").read_bytes()[5:])
    assert read_words("wav2rom in.wav") == [1] * 4
    write_wav([256] * 4, declared_bytes=0xFFFFFFFF)
    assert read_words("wav2rom in.wav") == [1] * 4


def test_ten_minutes_is_the_limit():
    write_wav(np.zeros(6000), 10)
    assert len(convert_sound()) == 6000
    assert "with the sounds before it" in run_expecting_error("wav2rom in.wav in.wav")
    write_wav([], 48000, declared_bytes=601 * 96000)
    with Path("in.wav").open("ab") as file:
        file.truncate(44 + 601 * 96000)
    peak, message = measure_peak_memory("wav2rom in.wav", status=1)
    assert "601 seconds is too long: the limit is 10 minutes" in message and peak < 20e6
