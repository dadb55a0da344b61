"""The boards' pinouts, from their makers' files.

Nothing here comes from the pin files under boards/, so an error in one of those fails the tests.
Sources: emard/ulx3s doc/constraints/ulx3s_v20.lpf; icebreaker-fpga/icebreaker-verilog-examples
icebreaker.pcf, dvi-12bit, vga-12bit and 7seg_count.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Board:
    name: str
    oscillator_hz: float
    sites: dict  # the maker's label, to the FPGA's pin
    idle_high: tuple  # the labels that the board itself pulls or drives high
    groups: dict  # pins that the harness records together, bit 0 first
    devices: str = ""  # Verilog; {LABEL} is that pin


def map_numbered_labels(label, sites, numbers=None):
    sites = sites.split()
    return {
        f"{label}{n}": site for n, site in zip(numbers or range(len(sites)), sites, strict=True)
    }


def list_labels(label, numbers):
    return [f"{label}{n}" for n in numbers]


ULX3S = Board(
    name="ulx3s",
    oscillator_hz=25e6,
    sites={
        "CLK": "G2",
        "FTDI_TXD": "M1",
        "WIFI_GPIO0": "L2",
        **map_numbered_labels("BTN", "D6 R1 T1 R18 V1 U1 H16"),
        **map_numbered_labels("SW", "E8 D8 D7 E7", range(1, 5)),
        **map_numbered_labels("LED", "B2 C2 C1 D2 D1 E2 E1 H3"),
        **map_numbered_labels("GPDI", "A16 A14 A12 A17"),
        **map_numbered_labels("AUDIO_L", "E4 D3 C3 B3"),
        **map_numbered_labels("AUDIO_R", "A3 B5 D5 C5"),
        **map_numbered_labels("US2_", "D15 E15 B12 C12", ["DP", "DN", "PULL_DP", "PULL_DN"]),
        **map_numbered_labels("SD_", "H2 J1 J3 H1 K1 K2", ["CLK", "CMD", "D0", "D1", "D2", "D3"]),
        **map_numbered_labels("ADC_", "R17 R16 U16 P17", ["CSN", "MOSI", "MISO", "SCLK"]),
        **map_numbered_labels("GP", "B11 A10 A9 B9 A7 C8 C6 A6 A4 A2 C4 F4 G3 H4"),
        **map_numbered_labels("GN", "C11 A11 B10 C10 A8 B8 C7 B6 A5 B1 B4 E3 F3 G5"),
        **map_numbered_labels(
            "GP", "U18 N17 N16 L16 H18 F17 D18 C18 B15 B17 C16 D14 B13 D13", range(14, 28)
        ),
        **map_numbered_labels(
            "GN", "U17 P16 M17 L17 H17 G18 E17 D17 C15 C17 D16 E14 C13 E13", range(14, 28)
        ),
    },
    idle_high=("BTN0", "FTDI_TXD"),
    groups={
        "tmds": list_labels("GPDI", range(4)),
        # As in the README: blue, green, red, hsync, vsync
        "vga": list_labels("GN", (10, 9, 8, 7))
        + list_labels("GP", (3, 2, 1, 0, 10, 9, 8, 7))
        + ["GN3", "GN2"],
        "digits": list_labels("GP", range(21, 28)) + list_labels("GN", range(20, 28)),
        "leds": list_labels("LED", range(8)) + ["WIFI_GPIO0", "US2_PULL_DP", "US2_PULL_DN"],
        "jack": list_labels("AUDIO_L", range(4)) + list_labels("AUDIO_R", range(4)),
        "i2s": ["GN4", "GN6", "GN5"],  # BCK, LRCK, data
        "devices": ["US2_DP", "US2_DN", "GP18", "GN18", "GP4", "GP5"],
    },
)


def add_flash(board, sites):
    """An ECP5 board with its flash, whose clock pin is no port of the design."""
    return replace(
        board,
        sites=board.sites
        | map_numbered_labels("FLASH_", sites, ["CSN", "MOSI", "MISO", "WPN", "HOLDN"]),
        groups=board.groups | {"flash": ["FLASH_CSN"]},
        devices="""spi_flash flash (
            .select_n({FLASH_CSN}), .clock(flash_clock_pin), .mosi({FLASH_MOSI}),
            .miso({FLASH_MISO}), .protect_n({FLASH_WPN}), .hold_n({FLASH_HOLDN}));""",
    )


ULX3S_WITH_FLASH = add_flash(ULX3S, "R2 W2 V2 Y2 W1")

PMOD_PINS = (1, 2, 3, 4, 7, 8, 9, 10)

ICEBREAKER = Board(
    name="icebreaker",
    oscillator_hz=12e6,
    sites={
        "CLK": "35",
        "RX": "6",
        "BTN_N": "10",
        "LEDR_N": "11",
        "LEDG_N": "37",
        "LED_RED_N": "39",
        **map_numbered_labels(
            "FLASH_", "15 16 14 17 12 13", ["SCK", "SSB", "IO0", "IO1", "IO2", "IO3"]
        ),
        **map_numbered_labels("P1A", "4 2 47 45 3 48 46 44", PMOD_PINS),
        **map_numbered_labels("P1B", "43 38 34 31 42 36 32 28", PMOD_PINS),
        **map_numbered_labels("P2_", "27 25 21 19 26 23 20 18", PMOD_PINS),
    },
    idle_high=("BTN_N", "RX"),
    groups={
        # Blue, green, red, hsync, vsync; and for DVI, data enable and the clock
        "dvi": list_labels("P1B", (3, 8, 7, 1))
        + list_labels("P1A", (10, 4, 9, 3, 8, 2, 7, 1))
        + list_labels("P1B", (4, 10, 9, 2)),
        "vga": list_labels("P1A", (7, 8, 9, 10))
        + list_labels("P1B", (1, 2, 3, 4))
        + list_labels("P1A", (1, 2, 3, 4))
        + list_labels("P1B", (7, 8)),
        "leds": ["LEDR_N", "LEDG_N"],
        "pmod2": list_labels("P2_", PMOD_PINS),
        "sound": ["LED_RED_N"],
        "flash": ["FLASH_SSB", "FLASH_SCK", "FLASH_IO0"],
    },
    devices="""spi_flash flash (
        .select_n({FLASH_SSB}), .clock({FLASH_SCK}), .mosi({FLASH_IO0}), .miso({FLASH_IO1}),
        .protect_n({FLASH_IO2}), .hold_n({FLASH_IO3}));""",
)

# The iCEBreaker's snap-off section, all active high
SNAP_OFF_BUTTONS = {1: "P2_9", 2: "P2_4", 3: "P2_10"}
SNAP_OFF_LEDS = {1: "P2_7", 2: "P2_1", 3: "P2_2", 4: "P2_8", 5: "P2_3"}
