"""A driver in Verilator, connected to a Python model of its device. Times are in seconds."""

import ctypes

from project import BUILD

TESTBENCHES = ["tilt_12", "tilt_25", "card_1", "card_25"]  # in the order of driver_harness.v
WORD_TYPES = {1: ctypes.c_uint8, 2: ctypes.c_uint16}
MS, US = 1e-3, 1e-6


class DriverHarness:
    """Only the latest instance is valid. `signals[name]` is an array of the signal's words.

    A subclass provides update_device(), which runs after each event of its testbench.
    """

    def __init__(self, device, mhz, signal_names, seed):
        self._library = ctypes.CDLL(str(BUILD / "tests/cabinet/driver_harness.so"))
        self._library.find_signal.restype = ctypes.c_void_p
        self._library.create_model(seed)
        testbench = f"{device}_{mhz}"
        self._testbench_index = TESTBENCHES.index(testbench)
        self._clock_count = 0
        self.hz = mhz * 1e6
        self.signals = {name: self._find_signal(testbench, name) for name in signal_names.split()}

    def _find_signal(self, testbench, name):
        size, count = ctypes.c_int(), ctypes.c_int()
        scope = f"TOP.driver_harness.{testbench}".encode()
        address = self._library.find_signal(
            scope, name.encode(), ctypes.byref(size), ctypes.byref(count)
        )
        assert address, f"{testbench} has no public signal {name}"
        return (WORD_TYPES[size.value] * count.value).from_address(address)

    def _run_clocks(self, max_clocks):
        return self._library.run_clocks(self._testbench_index, max_clocks)

    def __getitem__(self, name):
        return self.signals[name][0]

    def set_inputs(self, **values):
        for name, value in values.items():
            self.signals[name][0] = value

    @property
    def now(self):
        return self._clock_count / self.hz

    def apply_reset(self):
        self.set_inputs(rst=1)
        for _ in range(8):
            # The first call runs no clock if a changed input caused an event.
            assert self._run_clocks(1) or self._run_clocks(1)
        self.set_inputs(rst=0)

    def run_for(self, seconds, until=None):
        """Stops early, and returns True, when `until()` is true."""
        end = self._clock_count + round(seconds * self.hz)
        while self._clock_count < end:
            self.update_device()
            self._clock_count += self._run_clocks(min(end - self._clock_count, 1000))
            if until and until():
                return True
        return False


class TiltHarness(DriverHarness):
    def __init__(self, sensor, mhz=12, seed=1):
        signal_names = "rst force_scl_low force_sda_low scl sda present tilt wheel"
        super().__init__("tilt", mhz, signal_names, seed)
        self.sensor = sensor
        self.shorted_line = None
        self.set_inputs(force_scl_low=0, force_sda_low=0)
        self.apply_reset()

    def update_device(self):
        pulls_sda = bool(self.sensor) and self.sensor.update_pins(
            self.now, self["scl"], self["sda"]
        )
        self.set_inputs(
            force_sda_low=pulls_sda or self.shorted_line == "sda",
            force_scl_low=self.shorted_line == "scl",
        )

    def read_signed(self, name):
        return (self[name] ^ 128) - 128


class CardHarness(DriverHarness):
    def __init__(self, card, mhz=1, seed=1):
        inputs = "fetch playing at_title frame_stb level high_score"
        outputs = "level_count image_count slide_shown done_count failed_count saved_score"
        memories = "level_bytes slide"
        spi = "select_n byte_toggle mode_violation mosi_byte miso_byte pulse_clocks"
        super().__init__("card", mhz, f"rst {inputs} {outputs} {memories} {spi}", seed)
        self.card = card
        self._byte_toggle = 0
        self.set_inputs(**dict.fromkeys(inputs.split(), 0), miso_byte=0xFF)
        self.apply_reset()

    def update_device(self):
        assert not self["mode_violation"], "MOSI or the chip select violates SPI mode 0"
        if self["byte_toggle"] != self._byte_toggle:
            self._byte_toggle ^= 1
            sclk_hz = self.hz / 2 / self["pulse_clocks"]
            transfer = (self.now, not self["select_n"], self["mosi_byte"], sclk_hz)
            self.set_inputs(miso_byte=self.card.transfer_byte(*transfer) if self.card else 0xFF)

    def pulse_input(self, name):
        self.set_inputs(**{name: 1})
        self.run_for(1 / self.hz)
        self.set_inputs(**{name: 0})
