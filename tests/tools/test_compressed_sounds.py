"""wav2rom reads an Ogg or an MP3 completely, or reports an error. libsndfile encodes them."""

import ctypes
import ctypes.util
import struct
from pathlib import Path

import numpy as np
import pytest
from converters import generate_noise, read_words, run_expecting_error, to_signed

pytestmark = pytest.mark.usefixtures("in_temporary_directory")

FORMATS = {"vorbis": 0x200060, "opus": 0x200064, "mp3": 0x230082}
WAV_CODECS = {"ima adpcm": 0x10012, "ms adpcm": 0x10013, "gsm": 0x10020, "g721": 0x10030}
RATE_HZ, MP3_FRAME_SAMPLES = 48000, 1152
TAG = b"TAG" + bytes(125)

# Noise, then a tone, which takes fewer bits: the first frames do not predict the length.
SOUND = np.concatenate(
    [generate_noise(9000, below=20000) - 10000, 8192 * np.sin(np.arange(90000) / 20)]
)


def encode_sound(kind):
    library = ctypes.CDLL(ctypes.util.find_library("sndfile"))
    library.sf_open.restype = ctypes.c_void_p
    info = (ctypes.c_int32 * 8)(
        0, 0, RATE_HZ, 1, (FORMATS | WAV_CODECS)[kind.removeprefix("bare ")]
    )
    file = ctypes.c_void_p(library.sf_open(b"sound", 0x20, info))
    library.sf_write_short(file, SOUND.astype(np.int16).tobytes(), ctypes.c_int64(len(SOUND)))
    library.sf_close(file)
    data = Path("sound").read_bytes()
    return data[data.index(data[:2], 200) :] if kind == "bare mp3" else data  # no length header


def convert_sound(data):
    Path("sound").write_bytes(data)
    return np.array(to_signed(read_words("wav2rom sound"), 8))


def get_error_message(data):
    Path("sound").write_bytes(data)
    return run_expecting_error("wav2rom sound")


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("tail", [b"", TAG], ids=["plain", "tagged"])
def test_a_complete_file_gives_every_sample(kind, tail):
    samples = convert_sound(encode_sound(kind) + tail)
    assert len(samples) == len(SOUND)
    assert abs(samples - SOUND / 256)[20000:-2000].max() < 4


def test_an_mp3_without_a_length_header_is_read_to_its_end():
    samples = convert_sound(encode_sound("bare mp3"))
    assert len(SOUND) <= len(samples) <= len(SOUND) + 3 * MP3_FRAME_SAMPLES


@pytest.mark.parametrize("kind", [*FORMATS, "bare mp3"])
def test_a_truncated_file_is_rejected(kind):
    data = encode_sound(kind)
    for length in len(data) * 7 // 8, len(data) - 1:
        assert "sound: the file is truncated" in get_error_message(data[:length])


def test_an_ogg_with_a_missing_page_or_a_second_sound_is_rejected():
    data = encode_sound("vorbis")
    last_page = data.rindex(b"OggS")
    assert "truncated" in get_error_message(data[:last_page])
    assert "damaged" in get_error_message(data[: last_page - 9] + b"ruin" + data[last_page - 5 :])
    assert "several sounds" in get_error_message(data + data)


def wrap_in_wav(payload, tag=0x55, channel_count=1, declared_size=None, trailer=b""):
    """MPEGLAYER3WAVEFORMAT, a chunk of odd size, the data chunk and `trailer`."""
    fields = struct.pack(
        "<HHIIHHHHIHHH", tag, channel_count, RATE_HZ, 0, 1, 0, 12, 1, 2, 0, 1, 1393
    )
    chunks = b"WAVEfmt " + struct.pack("<I", len(fields)) + fields + b"JUNK\3\0\0\0abc\0"
    chunks += b"data" + struct.pack("<I", declared_size or len(payload)) + payload + trailer
    return b"RIFF" + struct.pack("<I", len(chunks)) + chunks


@pytest.mark.parametrize(
    "options", [{}, {"trailer": b"LIST\4\0\0\0INFO"}, {"declared_size": 0xFFFFFFFF}], ids=str
)
@pytest.mark.parametrize("kind", ["mp3", "bare mp3"])
def test_an_mp3_in_a_wav_equals_the_mp3(kind, options):
    payload = encode_sound(kind)
    assert list(convert_sound(wrap_in_wav(payload, **options))) == list(convert_sound(payload))


def test_mpeg_layer_2_in_a_wav_is_read():
    silent_frame = b"\xff\xfd\x44\xc0".ljust(192, b"\0")  # mono, 64 kbit/s, 48 kHz
    assert (
        list(convert_sound(wrap_in_wav(silent_frame * 5, tag=0x50))) == [0] * 5 * MP3_FRAME_SAMPLES
    )


def test_a_truncated_or_damaged_mp3_in_a_wav_is_rejected():
    payload = encode_sound("bare mp3")
    for data in wrap_in_wav(payload)[:-1], wrap_in_wav(payload)[:60], wrap_in_wav(payload[:-1]):
        assert "sound: the file is truncated" in get_error_message(data)
    assert "cannot have 3 channels" in get_error_message(wrap_in_wav(payload, channel_count=3))


@pytest.mark.parametrize("codec", WAV_CODECS)
def test_another_codec_in_a_wav_is_read_unless_truncated(codec):
    data = encode_sound(codec)
    assert len(SOUND) <= len(convert_sound(data)) < len(SOUND) + 4096  # padded to a block
    assert "sound: the file is truncated" in get_error_message(data[: len(data) * 7 // 8])
