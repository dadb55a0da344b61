"""Version 1 of the card image, from docs/cabinet.md. Users own such cards: never change this."""

import zlib

BLOCK = 512
SCORE_BLOCKS = (64, 128)


def get_level_block(index):
    return 512 + 2 * index


def get_slide_block(index):
    return 1024 + 32 * index


def write_record(image, block, block_count, contents):
    record = bytes(contents).ljust(block_count * BLOCK - 4, b"\0")
    image.extend(bytes(max(0, (block + block_count) * BLOCK - len(image))))
    record_with_crc = record + zlib.crc32(record).to_bytes(4, "little")
    image[block * BLOCK : (block + block_count) * BLOCK] = record_with_crc


def build_card_image(
    levels=(), slides=(), scores=(0, 0), game=b"bricks", version=1, signature=b"GATECADE"
):
    """Each of `slides` is 4,096 RGB444 values; scores are BCD."""
    image = bytearray()
    header = signature + bytes([version, len(levels), len(slides)])
    write_record(image, 0, 1, header.ljust(16, b"\0") + game)
    for block, score in zip(SCORE_BLOCKS, scores, strict=True):
        write_record(image, block, 1, score.to_bytes(2, "big"))
    for index, level in enumerate(levels):
        write_record(image, get_level_block(index), 2, level)
    for index, pixels in enumerate(slides):
        contents = b"".join(int(pixel).to_bytes(2, "big") for pixel in pixels)
        write_record(image, get_slide_block(index), 17, contents)
    return image


def corrupt_block(image, block, offset=100):
    image = bytearray(image)
    image[block * BLOCK + offset] ^= 0x10
    return image
