"""A pin-level model of an MMA845xQ, from NXP's data sheets. It asserts on each violation."""

RESOLUTION_BITS = {0x1A: 14, 0x2A: 12, 0x3A: 10}
RATES_HZ = [800, 400, 200, 100, 50, 12.5, 6.25, 1.56]
STATUS, Z_LSB, WHO_AM_I, XYZ_DATA_CFG, CTRL_REG1 = 0x00, 0x06, 0x0D, 0x0E, 0x2A

# The minimum times of I2C fast mode, in seconds
LOW, HIGH, START_HOLD, START_SETUP, STOP_SETUP = 1.3e-6, 0.6e-6, 0.6e-6, 0.6e-6, 0.6e-6
BUS_FREE, DATA_SETUP, PERIOD = 1.3e-6, 100e-9, 2.5e-6


class Mma845x:
    def __init__(self, identity=0x2A, address=0x1D):
        self.identity, self.address = identity, address
        self.gravity = lambda sample: (0, 0, 1)  # in g, by sample index
        self.strict = True  # False during fault injection, which itself violates the protocol
        self.nack_after = None  # the number of bytes before an injected NACK
        self.writes, self.samples_read, self.samples_lost = [], 0, 0
        self._scl = self._sda = 1
        self._scl_rise_time = self._scl_fall_time = self._sda_edge_time = -1
        self._start_time = self._stop_time = -1
        self.power_up()

    def power_up(self):
        self.registers = {XYZ_DATA_CFG: 0, CTRL_REG1: 0}
        self._pointer, self._state, self.pulls_sda_low = 0, None, False
        self._output, self._unread, self._active_since, self._sample_index = bytes(6), set(), 0, 0

    # ---- Registers ----

    def _update_sample(self, now):
        """The output registers change only between transfers."""
        control = self.registers[CTRL_REG1]
        sample_index = int((now - self._active_since) * RATES_HZ[control >> 3 & 7])
        if control & 1 and sample_index > self._sample_index:
            self.samples_lost += sample_index - self._sample_index - 1 + bool(self._unread)
            self._sample_index, self._unread = sample_index, {1, 3, 5}
            step = 1 << 16 - RESOLUTION_BITS[self.identity]
            counts = [
                g * 0x4000 / 2 ** self.registers[XYZ_DATA_CFG] for g in self.gravity(sample_index)
            ]
            words = [min(max(round(c / step) * step, -0x8000), 0x8000 - step) for c in counts]
            self._output = b"".join(word.to_bytes(2, "big", signed=True) for word in words)

    def _read_register(self):
        register = self._pointer
        self._pointer = 0 if register == Z_LSB else register + 1
        if register == STATUS:
            return 0x0F if self._unread else 0
        if register <= Z_LSB:
            self.samples_read += self._unread == {register}
            self._unread.discard(register)
            return self._output[register - 1]
        return self.identity if register == WHO_AM_I else self.registers.get(register, 0)

    def _write_register(self, now, value):
        register, control = self._pointer, self.registers[CTRL_REG1]
        self._pointer += 1
        if register not in self.registers:
            assert not self.strict, f"a write to register {register:02x}"
            return
        if control & 1:
            if register != CTRL_REG1 or value & 1 and value != control:
                assert not self.strict, "a register is changed outside standby"
                return
        elif register == CTRL_REG1:
            self._active_since, self._sample_index = now, 0
        assert not (register == CTRL_REG1 and value & 2), "fast read drops the low bytes"
        self.registers[register] = value
        self.writes.append((register, value))

    # ---- The bus ----

    def _receive_byte(self, now, byte):
        """Returns whether to acknowledge."""
        if self.nack_after is not None:
            self.nack_after = self.nack_after - 1 if self.nack_after else None
            if self.nack_after is None:
                return False
        if self._state == "address":
            self._next_state = "sending" if byte & 1 else "pointer"
            return byte >> 1 == self.address
        if self._state == "pointer":
            self._pointer = byte
        else:
            self._write_register(now, byte)
        self._next_state = "data"
        return True

    def _handle_falling_edge(self, now):
        if self._bit_count == 8:
            self.pulls_sda_low = self._state != "sending" and self._receive_byte(now, self._rx_byte)
            if self._state != "sending" and not self.pulls_sda_low:
                self._state = None
            return
        if self._bit_count == 9:
            nacked = self._state == "sending" and self._rx_byte & 1
            self._state, self._bit_count, self._rx_byte = None if nacked else self._next_state, 0, 0
            if self._state == "sending":
                self._tx_byte = self._read_register()
        self.pulls_sda_low = (
            self._state == "sending" and not self._tx_byte << self._bit_count & 0x80
        )

    def _check_minimum(self, elapsed, minimum, name):
        assert elapsed >= minimum or not self.strict, f"{name} is {elapsed} s, minimum {minimum} s"

    def update_pins(self, now, scl, sda):
        """Call it on every change of SCL or SDA. Returns whether the sensor pulls SDA low."""
        if sda != self._sda and scl and self._scl:
            if self.strict and self._state:
                assert self._bit_count <= 1 and self._state != "sending", (
                    "START or STOP in a transfer"
                )
            self._check_minimum(
                now - self._scl_rise_time, STOP_SETUP if sda else START_SETUP, "START or STOP setup"
            )
            if sda:
                self._state, self._stop_time, self._pointer = None, now, 0
            else:
                self._check_minimum(now - self._stop_time, BUS_FREE, "bus free time")
                self._state, self._bit_count, self._rx_byte, self._start_time = "address", 0, 0, now
                self._update_sample(now)
            self.pulls_sda_low = False
        elif sda != self._sda:
            self._sda_edge_time = now

        if scl and not self._scl:
            self._check_minimum(now - self._scl_fall_time, LOW, "SCL low")
            self._check_minimum(now - self._scl_rise_time, PERIOD, "SCL's period")
            self._check_minimum(now - self._sda_edge_time, DATA_SETUP, "data setup")
            self._scl_rise_time = now
            if self._state:
                self._bit_count, self._rx_byte = self._bit_count + 1, self._rx_byte << 1 | sda
        elif self._scl and not scl:
            self._check_minimum(now - self._scl_rise_time, HIGH, "SCL high")
            self._check_minimum(now - self._start_time, START_HOLD, "START hold")
            self._scl_fall_time = now
            if self._state:
                self._handle_falling_edge(now)
        self._scl, self._sda = scl, sda
        return self.pulls_sda_low
