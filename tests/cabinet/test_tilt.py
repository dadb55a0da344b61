"""The accelerometer, as a tilt controller and as a wheel."""

import math
import random

import pytest
from driver_harness import MS, US, TiltHarness
from mma845x_model import CTRL_REG1, XYZ_DATA_CFG, Mma845x

SETTLING_TIME = 24 * MS  # 16 samples, and the initialization
RECOVERY_TIME = 15 * MS + SETTLING_TIME  # with the driver's polling timeout


def measure_tilt(harness, x, y=0.0, seconds=SETTLING_TIME):
    harness.sensor.gravity = lambda sample: (x, y, 0.5)
    harness.run_for(seconds)
    return harness.read_signed("tilt")


def compute_expected_tilt(x):
    return pytest.approx(max(-127, min(127, -127 * x / 0.7)), abs=1.5)


@pytest.mark.parametrize(
    ("identity", "address", "mhz"), [(0x1A, 0x1C, 12), (0x2A, 0x1D, 25), (0x3A, 0x1C, 12)]
)
def test_each_chip_is_detected_configured_and_read_without_loss(identity, address, mhz):
    sensor = Mma845x(identity, address)
    sensor.registers = {CTRL_REG1: 0x21, XYZ_DATA_CFG: 2}  # as another design left it
    harness = TiltHarness(sensor, mhz, seed=identity)
    assert measure_tilt(harness, -0.3) == compute_expected_tilt(-0.3)
    assert sensor.registers == {CTRL_REG1: 0x01, XYZ_DATA_CFG: 0}
    assert sensor.samples_read >= 17 and sensor.samples_lost == 0


def test_tilt_is_linear_until_it_saturates():
    harness = TiltHarness(Mma845x())
    tilts = [measure_tilt(harness, x) for x in (0, -0.705, 0.705, -2, 2)]
    assert tilts == [0, 127, -127, 127, -127]
    for x in (0.02, 0.35, -0.68, 0.69):
        assert measure_tilt(harness, x) == compute_expected_tilt(x)


def test_sixteen_samples_are_averaged():
    harness = TiltHarness(Mma845x())
    harness.sensor.gravity = lambda sample: (-1.6 * (sample == 20), 0, 1)
    readings = []
    for count in range(1, 40):
        harness.run_for(2 * MS, until=lambda count=count: harness.sensor.samples_read == count)
        harness.run_for(200 * US)
        readings.append(harness.read_signed("tilt"))
    assert readings == [0] * 19 + [18] * 16 + [0] * 4  # 0.1 g


def test_noise_does_not_change_the_output_of_a_stationary_sensor():
    rng = random.Random(1)
    harness = TiltHarness(Mma845x(0x1A))
    # 126 ug/sqrt(Hz) over 400 Hz, at the threshold between two output values
    harness.sensor.gravity = lambda sample: (rng.gauss(-10.5 / 180, 0.0025), 0, 1)
    harness.run_for(SETTLING_TIME)
    first = harness["tilt"]
    assert not harness.run_for(60 * MS, until=lambda: harness["tilt"] != first)


def test_device_with_an_unknown_id_is_not_written():
    harness = TiltHarness(Mma845x(identity=0xC7))
    harness.run_for(5 * MS)
    assert (harness.sensor.writes, harness["present"], harness["tilt"]) == ([], 0, 0)


def test_sensor_can_be_hot_plugged():
    harness = TiltHarness(None)
    harness.run_for(3 * MS)
    for address in (0x1C, 0x1D):
        assert (harness["present"], harness["tilt"], harness["wheel"]) == (0, 0, 0)
        harness.sensor = Mma845x(address=address)
        harness.sensor.strict = False
        assert measure_tilt(harness, 0.5, 0.5) == compute_expected_tilt(0.5)
        harness.sensor = None
        harness.run_for(66 * MS)


def test_driver_recovers_from_a_nack_on_any_byte():
    for nack_after in range(19):
        harness = TiltHarness(Mma845x())
        harness.sensor.nack_after = nack_after
        assert harness.run_for(4 * MS, until=lambda harness=harness: harness["present"])
        assert harness.sensor.nack_after is None


def test_sensor_in_standby_is_reconfigured():
    harness = TiltHarness(Mma845x())
    measure_tilt(harness, 0.2, seconds=5 * MS)
    harness.sensor.power_up()
    harness.sensor.strict = False
    assert measure_tilt(harness, -0.4, seconds=RECOVERY_TIME) == compute_expected_tilt(-0.4)


def test_bus_recovers_after_a_reset_in_mid_byte():
    rng = random.Random(2)
    harness = TiltHarness(Mma845x())
    sensor = harness.sensor
    sensor.strict = False
    for _ in range(25):
        harness.run_for(rng.uniform(0, 1.3 * MS))
        assert harness.run_for(MS, until=lambda: sensor.pulls_sda_low)
        harness.apply_reset()
        assert harness.run_for(4 * MS, until=lambda: harness["present"])
    assert set(sensor.writes) == {(CTRL_REG1, 0), (XYZ_DATA_CFG, 0), (CTRL_REG1, 1)}


@pytest.mark.parametrize("line", ["scl", "sda"])
def test_tilt_is_zero_while_a_line_is_shorted(line):
    harness = TiltHarness(Mma845x())
    measure_tilt(harness, 0.4, seconds=5 * MS)
    harness.sensor.strict, harness.shorted_line = False, line
    assert measure_tilt(harness, 0.4, seconds=66 * MS) == 0
    harness.shorted_line = None
    assert measure_tilt(harness, 0.4, seconds=RECOVERY_TIME) == compute_expected_tilt(0.4)


def compute_gravity(degrees, magnitude=0.9):
    """The (x, y) gravity for a clockwise angle. `magnitude` is the part in the wheel's plane."""
    return -magnitude * math.sin(math.radians(degrees)), magnitude * math.cos(math.radians(degrees))


def test_wheel_tracks_whole_turns_to_full_lock():
    harness = TiltHarness(Mma845x())
    for degrees in [0, 12, 45, 160, 250, 380, 450, 560, 420, 300, 170, 30, -90, -200, -330, -450]:
        measure_tilt(harness, *compute_gravity(degrees), seconds=22 * MS)
        expected = max(-127, min(127, degrees * 127 / 450))
        tolerance = 0 if abs(expected) == 127 else 1
        assert harness.read_signed("wheel") == pytest.approx(expected, abs=tolerance)


def test_horizontal_sensor_gives_no_wheel_angle():
    harness = TiltHarness(Mma845x())
    measure_tilt(harness, 0.1, -0.1)
    assert harness["wheel"] == 0
