"""The format of ROM data in a flash."""

import binascii

CRC_SEED = 0xFFFE


def append_crc(data):
    return data + binascii.crc_hqx(data, CRC_SEED).to_bytes(2, "big")
