"""A byte-level model of an SD card in SPI mode, from the simplified physical layer specification.

It asserts on each violation of the specification.
"""

import binascii

BLOCK = 512
IDLE, ILLEGAL, ADDRESS_ERROR = 0x01, 0x04, 0x20


class PowerLost(Exception):
    pass


def compute_crc7(message):
    crc = 0
    for bit in f"{int.from_bytes(message, 'big'):0{8 * len(message)}b}":
        crc = (crc << 1 & 0x7F) ^ (0x09 if crc >> 6 != int(bit) else 0)
    return crc


class SdCard:
    """`kind` is "v1", "sdsc" or "sdhc". Setting `fault` injects one of these until it is cleared:

    never_ready, no_token, error_token, rejects_writes, always_busy
    """

    def __init__(
        self, image, kind="sdhc", response_delay=1, startup_time=0.01, read_time=0, busy_time=0.002
    ):
        self.image = bytearray(image)
        self.kind, self.response_delay, self.startup_time = kind, response_delay, startup_time
        self.read_time, self.busy_time = read_time, busy_time
        self.fault = None
        self.power_fails_after = None  # this many bytes of a block are programmed
        self.written_blocks = []  # the block number of each write command
        self.reset_count = 0
        self.power_up()

    def power_up(self):
        self._power_up_clocks, self._ready, self._in_transfer = 0, False, False
        self._protocol = self._run_protocol()
        next(self._protocol)

    def transfer_byte(self, now, selected, byte, hz):
        """Takes the MOSI byte just received. Returns the MISO byte for the next transfer."""
        self._now = now
        if self._power_up_clocks < 74 and selected:
            return 0xFF  # just inserted: the power-up clocks are incomplete
        assert hz <= (25e6 if self._ready or not selected else 400e3), f"the clock is at {hz} Hz"
        if not selected:
            self._power_up_clocks += 8 * (byte == 0xFF and hz <= 400e3)
            if self._in_transfer:
                assert self.fault, "deselected in a transfer"
                self._in_transfer, self._protocol = False, self._run_protocol()
                next(self._protocol)
            return 0xFF
        return self._protocol.send(byte)

    def _send_bytes(self, data):
        for byte in data:
            assert (yield byte) == 0xFF, "MOSI is not high while the card transmits"

    def _send_response(self, *data):
        yield from self._send_bytes([0xFF] * self.response_delay + list(data))

    def _send_filler(self, byte, seconds, fault):
        until = self._now + seconds
        while self._now < until or self.fault == fault:
            yield from self._send_bytes([byte])

    def _run_protocol(self):
        in_spi_mode = checked_voltage = application = False
        acmd41_start_time = None
        while True:
            self._in_transfer = False
            yield from self._send_bytes([0xFF])  # eight clocks must come between commands
            while (first := (yield 0xFF)) == 0xFF:
                pass
            self._in_transfer, frame = True, [first]
            for _ in range(5):
                frame.append((yield 0xFF))
            assert first >> 6 == 1 and frame[5] & 1, f"invalid command frame: {bytes(frame).hex()}"
            command, argument = first & 63, int.from_bytes(bytes(frame[1:5]), "big")
            if command in (0, 8):
                assert frame[5] >> 1 == compute_crc7(bytes(frame[:5])), (
                    f"wrong CRC7 in CMD{command}"
                )
            was_application, application = application, command == 55
            state = 0 if self._ready else IDLE

            if command == 0:
                in_spi_mode = True
                self._ready = checked_voltage = False
                acmd41_start_time = None
                self.reset_count += 1
                yield from self._send_response(IDLE)
            elif not in_spi_mode:
                continue
            elif command == 8 and self.kind == "v1":
                yield from self._send_response(state | ILLEGAL)
            elif command == 8:
                checked_voltage = argument >> 8 == 1
                yield from self._send_response(state, 0, 0, frame[3], frame[4])
            elif command == 55:
                yield from self._send_response(state)
            elif command == 41 and was_application:
                assert checked_voltage or not argument, "HCS without CMD8"
                acmd41_start_time = acmd41_start_time or self._now
                can_initialize = self.fault != "never_ready" and (
                    self.kind != "sdhc" or argument >> 30
                )
                ready = can_initialize and self._now - acmd41_start_time >= self.startup_time
                yield from self._send_response(0 if ready else IDLE)
                self._ready = ready
            elif command == 58:
                capacity = self._ready << 7 | (self._ready and self.kind == "sdhc") << 6
                yield from self._send_response(state, capacity, 0xFF, 0x80, 0)
            else:
                assert command in (17, 24) and self._ready, f"CMD{command} is illegal now"
                address = argument * BLOCK if self.kind == "sdhc" else argument
                assert address % BLOCK == 0, "the address is not block-aligned"
                self.image.extend(bytes(max(0, address + BLOCK - len(self.image))))
                yield from self._send_response(0)
                yield from (
                    self._read_block(address) if command == 17 else self._write_block(address)
                )

    def _read_block(self, address):
        yield from self._send_bytes([0xFF])
        yield from self._send_filler(0xFF, self.read_time, "no_token")
        if self.fault == "error_token":
            yield from self._send_bytes([0x04])
            return
        data = bytes(self.image[address : address + BLOCK])
        yield from self._send_bytes(b"\xfe" + data + binascii.crc_hqx(data, 0).to_bytes(2, "big"))

    def _write_block(self, address):
        self.written_blocks.append(address // BLOCK)
        yield from self._send_bytes([0xFF])
        while (token := (yield 0xFF)) == 0xFF:
            pass
        assert token == 0xFE
        data = bytearray()
        for _ in range(BLOCK + 2):
            data.append((yield 0xFF))
        if self.fault == "rejects_writes":
            yield from self._send_bytes([0xED])
            return
        if (count := self.power_fails_after) is not None:
            partial_block = data[:count].ljust(BLOCK, b"\xff")  # erased, then programmed
            self.image[address : address + BLOCK] = partial_block
            self.power_fails_after = None
            raise PowerLost
        self.image[address : address + BLOCK] = data[:BLOCK]
        yield from self._send_bytes([0xE5])
        yield from self._send_filler(0x00, self.busy_time, "always_busy")
