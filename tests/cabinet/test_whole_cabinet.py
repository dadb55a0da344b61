"""Whole boards, from the pins of their controls to those of their displays."""

import monitor
import numpy as np
import peripherals
import pytest
import simulator
from cabinet_harness import FRAME, create_controller, create_icebreaker, create_ulx3s
from card_format import build_card_image
from project import BUILD, ROOT, make, run
from sd_model import SdCard
from serial_models import BIT_SECONDS, decode_uart, decode_yx5300


def render_panel(script, *options):
    """The color at the center of each LED that --panel draws in the last frame."""
    frame = simulator.run("bricks", script + "\n1 draw=1", "--panel", *options)[-1]
    pitch = frame.height // 64
    top, left = ((side - 64 * pitch + pitch) // 2 for side in (frame.height, frame.width))
    leds = simulator.rgb444(frame.picture)[top::pitch, left::pitch][:64, :64]
    return np.where(leds == 0x111, 0, leds)


def assert_panel_matches(image, script):
    """Compares the rows below the score."""
    image = np.where(image == 0x111, 0, image)
    assert (image[8:] == render_panel(script)[8:]).all()


def test_simulator_renders_the_same_panel_in_every_mode():
    leds = render_panel("9 tilt=60")
    assert len(np.unique(leds)) > 8 and (leds != render_panel("9 tilt=-60")).any()
    assert (leds == render_panel("9 tilt=60 resolution=1", "--threads", "2")).all()
    assert (leds == render_panel("9 tilt=60", "--every-clock")).all()
    result = run(BUILD / "sim/flappy", "--panel", "--no-picture", "--frames", 1, status=2)
    assert "flappy has no LED panel output" in result.stderr


def test_ulx3s_plays_from_tilt_pins_to_panel_pins():
    card = SdCard(build_card_image(scores=(0x0042, 0x1234)), startup_time=0)
    cabinet = create_ulx3s("bricks", "cabinet", card)
    refreshes, images = cabinet.record_panel(2 * FRAME, configured=False)
    assert 1 / refreshes[-1].seconds >= 240
    assert_panel_matches(images[-1], "1")

    latency, image = cabinet.measure_tilt_latency(-0.2, frame_count=4.5)
    assert latency < 3 * FRAME
    assert_panel_matches(image, "3\n3 tilt=36")

    cabinet.board.start_recording("digits")
    cabinet.run_for(0.012)
    times, pins = cabinet.board.stop_recording("digits")
    assert peripherals.read_digits(times, ~pins & 0x7F, pins >> 7, 8) == "12340000"
    assert (cabinet.board.reports, card.written_blocks) == ([], [])


def skip_unless_soak(soak):
    if not soak:
        pytest.skip("builds another board; `make soak` runs it")


@pytest.mark.soak
def test_ulx3s_plays_music_and_shows_a_slide_at_the_title(soak):
    if not soak:
        pytest.skip("takes four seconds of the board's time; `make soak` runs it")
    slide = np.arange(4096)
    cabinet = create_ulx3s("bricks", "cabinet", SdCard(build_card_image(slides=[slide])))
    cabinet.sensor = None
    cabinet.board.start_recording("mp3")
    cabinet.run_for(4.2)
    assert (cabinet.capture_panel().ravel() == slide).all()
    assert decode_yx5300(*cabinet.board.stop_recording("mp3")) == [("volume", 20), ("loop", 1)]


@pytest.mark.soak
def test_the_ulx3s_plays_a_level_from_the_card(soak):
    """This build has only the first level in its ROM, and finds the second on the card."""
    skip_unless_soak(soak)
    first, second = sorted(ROOT.glob("assets/bricks/levels/*.txt"))[:2]
    options = {"ROMS": str(BUILD / "cabinet/one-level"), "bricks_LEVELS": str(first)}
    settings = [f"{name}={value}" for name, value in options.items()]
    make("roms", f"{options['ROMS']}/common/atan.hex", "GAME=bricks", *settings)
    assert len((BUILD / "cabinet/one-level/bricks/levels.hex").read_text().split()) == 256
    block = run(
        BUILD / "bin/levelrom", second, "--depth", 512, "--format", "bin", text=False
    ).stdout
    card = SdCard(build_card_image(levels=[block]), startup_time=0)
    cabinet = create_ulx3s("bricks", "cabinet", card, options)
    cabinet.sensor = None
    cabinet.record_panel(3 * FRAME, configured=False)

    for buttons in ("BTN0 BTN3", "BTN0", "BTN2"):  # developer, start, and b to end the level
        cabinet.press_buttons(*buttons.split())
    cabinet.run_for(130 * FRAME)
    bricks = slice(8, 40)
    expected = render_panel("1 developer=1\n1 start=1\n1 b=1\n135")[bricks]
    actual = cabinet.capture_panel()[bricks]
    assert (np.where(actual == 0x111, 0, actual) == expected).all()
    assert (expected != render_panel("1 start=1\n1")[bricks]).any()

    cabinet.board.set_pins(SW1=1, SW3=1)  # the fastest ball
    cabinet.press_buttons("BTN1")
    cabinet.run_for(30 * FRAME)
    cabinet.board.start_recording("digits")
    cabinet.run_for(0.012)
    times, pins = cabinet.board.stop_recording("digits")
    assert int(peripherals.read_digits(times, ~pins & 0x7F, pins >> 7, 8)[4:]) > 0
    assert cabinet.board.reports == []


@pytest.mark.soak
def test_icebreaker_plays_from_tilt_and_radio_to_panel_pins(soak):
    skip_unless_soak(soak)
    cabinet = create_icebreaker()
    cabinet.record_panel(0.2, configured=False)
    latency, image = cabinet.measure_tilt_latency(0.2, frame_count=5)
    assert latency < 3 * FRAME
    assert_panel_matches(image, "3\n4 tilt=-36")

    for bit in [0, 1, 0, 0, 1, 0, 0, 0, 0, 1]:  # one UART byte: magnitude 9, to the right
        cabinet.board.set_pins(P2_3=bit)
        cabinet.run_for(BIT_SECONDS)
    assert_panel_matches(cabinet.record_panel(8 * FRAME)[1][-1], "3\n12 tilt=37")
    assert cabinet.board.reports == []


@pytest.mark.soak
def test_the_controller_sends_its_tilt_and_buttons(soak):
    skip_unless_soak(soak)
    cabinet = create_controller()
    cabinet.board.start_recording("radio")
    cabinet.set_gravity(0.35)
    cabinet.run_for(0.04)
    for button in ("P1A3", "P1A4"):
        cabinet.board.set_pins(**{button: 0})
        cabinet.run_for(0.01)
    sent = [byte for _, byte in decode_uart(*cabinet.board.stop_recording("radio"))]
    assert sent[0] == 0 and sent[-3:] == [0x20 | 15, 0x60 | 15, 0xE0 | 15]


@pytest.mark.soak
def test_each_kind_of_wheel_reaches_road(soak):
    skip_unless_soak(soak)
    cabinet = create_ulx3s("road", "wheel")

    def matches_simulator(image, controls):
        """The car is stationary, so these frames differ only in the timer."""
        frames = simulator.play("road", f"1\n20 start=1 {controls}", draw=True)
        return any(np.array_equal(image, frame.picture) for frame in frames)

    def assert_gauges(controls):
        cabinet.run_for(2 * FRAME)
        cabinet.board.start_recording("vga")
        cabinet.run_for(2.1 * FRAME)
        image = monitor.read_vga(*cabinet.board.stop_recording("vga"))[-1].images[-1]
        assert matches_simulator(image, controls) and not matches_simulator(image, "")

    cabinet.set_gravity(0.866, 0.5)  # 60 degrees to the left
    for power_button in (1, 0, 1):  # a tap is `start`
        cabinet.board.set_pins(BTN0=power_button)
        cabinet.run_for(0.01)
    assert_gauges("wheel=-17")
    cabinet.sensor = None
    cabinet.board.set_pins(GN18=None)
    cabinet.emulate_adc(0.5, 0, 0)
    cabinet.emulate_adc(0, 0, 1)
    assert_gauges("wheel=-127 brake=255")
    cabinet.board.set_pins(GP15=1, GP16=1, GP17=1, GN0=1, GP20=1)
    assert_gauges("wheel=127 brake=182")
