"""A whole board in Verilator, driven and observed only at its pins. Times are in seconds."""

import ctypes
import fcntl
import hashlib
import re
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from families import CELL_DIRECTORIES
from project import BUILD, ROOT, make, run

HERE = Path(__file__).parent
PS = 1e-12
GROUP_COUNT = 8
RECORD_OFF, RECORD_CHANGES, RECORD_WORDS = range(3)  # Group::Mode in board_harness.cpp
CHANGE = np.dtype([("time", "f8"), ("value", "u8")])


@contextmanager
def locked_build_directory(name):
    """A directory under the build directory, locked against other test processes."""
    directory = BUILD / "harnesses" / name
    directory.mkdir(parents=True, exist_ok=True)
    with open(directory / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield directory


def read_pin_file(board):
    """Returns the design's port for each FPGA pin, and the set of pins that it pulls up."""
    (path,) = (ROOT / "boards" / board.name).glob("pins.*")
    text = path.read_text()
    assignments = re.findall(r'^(?:set_io|LOCATE COMP) "?([^ "]+)"? (?:SITE ")?(\w+)', text, re.M)
    pulled_up = re.findall(r'^IOBUF PORT "([^"]+)".* PULLMODE=UP', text, re.M)
    return {site: port for port, site in assignments}, {
        site for port, site in assignments if port in pulled_up
    }


def parse_ports(verilog):
    """The direction and width of each port of the module `top`."""
    text = re.sub(r"//.*", "", verilog)
    header = re.search(r"module top\b.*?\);", text, re.S)[0]
    body = text[text.index(header) :].split("endmodule")[0]
    body = re.sub(r"\bfunction\b.*?\bendfunction", "", body, flags=re.S)
    declarations = header if re.search(r"\binput\b", header) else body
    keyword = r"\b(?:input|output|inout)"
    pattern = rf"({keyword})\s+(?:wire|reg)?\s*(?:\[(\d+):0\])?(.*?)(?={keyword}|[;)])"
    return {
        name: (direction, int(msb or 0) + 1)
        for direction, msb, names in re.findall(pattern, declarations, re.S)
        for name in re.findall(r"\w+", names)
    }


def write_wrapper(board, ports, ports_by_site, parameters):
    """Returns the module `harness`, and the labels of the pins that it can drive, bit 0 first."""

    def get_direction(label):
        return ports.get(ports_by_site.get(board.sites[label], "").split("[")[0], ("",))[0]

    net = {
        label: ports_by_site[site] for label, site in board.sites.items() if get_direction(label)
    }
    device_pins = re.findall(r"\{(\w+)\}", board.devices)
    reserved_labels = {"CLK", *(label for label in device_pins if get_direction(label) != "inout")}
    inputs = [
        label for label in net if get_direction(label) != "output" and label not in reserved_labels
    ]

    pins = "".join(path.read_text() for path in (ROOT / "boards" / board.name).glob("pins.*"))
    lines = [
        '`include "harness_dpi.svh"',
        "module harness (input [7:0] clocks, input [63:0] levels, driven, input plls_lock,",
        f"            output [{32 * GROUP_COUNT - 1}:0] watch);",
    ]
    for name, (direction, width) in ports.items():
        idle_level = (
            "tri0" if f'PORT "{name}[0]" IO_TYPE=LVCMOS33 PULLMODE=DOWN' in pins else "tri1"
        )
        lines.append(f"{idle_level if direction == 'inout' else 'wire'} [{width - 1}:0] {name};")
    lines.append("wire flash_clock_pin;  // an ECP5's: see USRMCLK.sv")
    lines.append("int oscillator; initial oscillator = harness_add_clock(`OSCILLATOR_HZ, 0);")
    lines.append(f"assign {net['CLK']} = clocks[oscillator];")
    for bit, label in enumerate(inputs):
        level = f"levels[{bit}]"
        level = f"driven[{bit}] ? {level} : 1'bz" if get_direction(label) == "inout" else level
        lines.append(f"assign {net[label]} = {level};")
    for index, group in enumerate(board.groups.values()):
        bits = ", ".join(net.get(label, "1'b1") for label in reversed(group))
        lines.append(f"assign watch[{32 * index} +: 32] = 32'({{{bits}}});")
    values = ", ".join(f".{name}({value})" for name, value in parameters.items())
    lines.append(f"top #({values}) top ({', '.join(f'.{name}({name})' for name in ports)});")
    lines += [board.devices.format_map(defaultdict(str, net)), "endmodule", ""]
    return "\n".join(lines), inputs


def get_compiler_command(optimization):
    include = Path(run("verilator", "--getenv", "VERILATOR_ROOT").stdout.strip()) / "include"
    flags = ["-std=c++17", "-w", "-fPIC", "-fno-semantic-interposition", optimization]
    return ["c++", *flags, f"-I{include}", f"-I{include}/vltstd"], include


def compile_runtime():
    """Returns the object file of Verilator's runtime, which is compiled once."""
    command, include = get_compiler_command("-O0")
    with locked_build_directory(run("verilator", "--version").stdout.split()[1]) as directory:
        if not (directory / "runtime.o").exists():
            parts = [f"-include{include}/verilated_{part}.cpp" for part in ("dpi", "threads")]
            run(*command, "-c", *parts, include / "verilated.cpp", "-o", directory / "runtime.o")
        return directory / "runtime.o"


def compile_harness(directory, arguments):
    """Returns the shared library; compiles it only if Verilator's output has changed."""
    flags = "--cc --prefix Vharness --top-module harness -O3 --x-assign fast --x-initial 0"
    flags += " --no-timing -Wno-fatal -Wno-lint -Wno-style +1364-2005ext+v +libext+.sv"
    flags += " --output-split 0"
    for stale in directory.glob("Vharness*"):
        stale.unlink()
    options = [*flags.split(), *(flag for path in CELL_DIRECTORIES for flag in ("-y", path))]
    run("verilator", *options, "--Mdir", directory, directory / "harness.sv", *arguments)
    sources = [*sorted(directory.glob("Vharness*.cpp")), HERE / "board_harness.cpp"]
    digest = hashlib.sha1(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    library = directory / f"harness-{digest}.so"
    if not library.exists():
        for stale in directory.glob("harness-*.so"):
            stale.unlink()
        (directory / "all.cpp").write_text("".join(f'#include "{path}"\n' for path in sources))
        command, _ = get_compiler_command("-O1")
        inputs = (directory / "all.cpp", compile_runtime())
        run(*command, "-shared", f"-I{directory}", *inputs, "-o", library)
    return library


class BoardHarness:
    """Simulates `board` with Verilator's `arguments`; `top` is the file of the module `top`."""

    def __init__(self, board, name, top, arguments, parameters=(), ports_by_site=None):
        self.board = board
        pins, self._pulled_up = read_pin_file(board)
        ports = parse_ports(Path(top).read_text())
        wrapper, self._inputs = write_wrapper(board, ports, ports_by_site or pins, dict(parameters))
        with locked_build_directory(f"{board.name}-{name}") as directory:
            (directory / "harness.sv").write_text(wrapper)
            arguments = [f"-DOSCILLATOR_HZ={board.oscillator_hz}", *arguments]
            self._library = ctypes.CDLL(str(compile_harness(directory, arguments)))
        self._library.run_until.restype = ctypes.c_double
        self._library.get_reports.restype = ctypes.c_char_p
        self._library.get_recording.restype = ctypes.c_size_t

    @classmethod
    def from_rtl(cls, board, game, **options):
        """Uses the Verilog and parameters that `make bitstream` uses with these options."""
        settings = [f"{name}={value}" for name, value in options.items()]
        words = make(
            "board-verilog", f"BOARD={board.name}", f"GAME={game}", *settings
        ).stdout.split()
        parameters = [word[2:].split("=") for word in words if word.startswith("-G")]
        arguments = [word for word in words if not word.startswith("-G")]
        roms = options.get("ROMS", BUILD / "roms")
        arguments.append(f'-DROM_FOLDER="{roms}/"')
        name = "-".join([game, *options.values()]).replace(" ", "-").replace("/", "-")
        includes = [word for word in words if word.startswith("-I")]
        with locked_build_directory(f"{board.name}-{name}") as directory:
            top = directory / "ports.v"  # preprocessed: some ports depend on the game
            top.write_text(
                run("verilator", "-E", "-P", *includes, f"boards/{board.name}/top.v").stdout
            )
        return cls(board, name, top, arguments, parameters)

    def power_up(self, flash=b"", skew=0.0, plls_lock=True, dvi=True, **levels):
        """`skew` delays the PLLs' pixel clocks. Without `dvi` its serial clocks are stopped, which
        saves time. Pins that are not in `levels` are not driven."""
        self._library.power_up(flash, ctypes.c_size_t(len(flash)), ctypes.c_double(skew / PS), dvi)
        self.now = 0.0
        self._plls_lock = plls_lock
        self._levels = {}
        self.set_pins(**levels)

    def set_pins(self, **levels):
        """Drives pins, by the maker's labels; None releases a pin."""
        assert set(levels) <= set(self._inputs), f"not an input: {set(levels) - set(self._inputs)}"
        self._levels.update(levels)
        high = driven = 0
        for bit, label in enumerate(self._inputs):
            level = self._levels.get(label)
            idle_level = label in self.board.idle_high or self.board.sites[label] in self._pulled_up
            high |= int(idle_level if level is None else level) << bit
            driven |= (level is not None) << bit
        self._library.drive_pins(ctypes.c_uint64(high), ctypes.c_uint64(driven), self._plls_lock)

    def set_flash(self, contents):
        self._library.set_flash(contents, ctypes.c_size_t(len(contents)))

    def set_pll_lock(self, lock):
        self._plls_lock = lock
        self.set_pins()

    def _find_pin(self, label):
        for index, group in enumerate(self.board.groups.values()):
            if label in group:
                return index, 1 << group.index(label)
        raise KeyError(label)

    def __getitem__(self, label):
        group, mask = self._find_pin(label)
        return int(self._library.read_group(group) & mask != 0)

    def wait(self, seconds, or_change_of=None):
        """`or_change_of` names a pin, or several pins of one group, separated by spaces."""
        found = [self._find_pin(label) for label in (or_change_of or "").split()]
        group, mask = found[0][0] if found else 0, sum(mask for _, mask in found)
        self.now = (
            self._library.run_until(ctypes.c_double((self.now + seconds) / PS), group, mask) * PS
        )

    def wait_for(self, label, level, timeout):
        if self[label] != level:
            self.wait(timeout, or_change_of=label)
        assert self[label] == level, f"{label} is not {level} after a timeout of {timeout} s"

    def start_recording(self, group, deserialize=False):
        """Starts a new recording of a group of pins."""
        self._library.set_recording_mode(
            list(self.board.groups).index(group), RECORD_WORDS if deserialize else RECORD_CHANGES
        )

    def stop_recording(self, group):
        """Returns the times and the values of each change, or of each deserialized word."""
        index, data = list(self.board.groups).index(group), ctypes.c_void_p()
        count = self._library.get_recording(index, ctypes.byref(data))
        changes = np.frombuffer(ctypes.string_at(data, count * CHANGE.itemsize), CHANGE)
        self._library.set_recording_mode(index, RECORD_OFF)
        return changes["time"] * PS, changes["value"].astype(np.int64)

    @property
    def reports(self):
        """The messages of the cell and device models."""
        return self._library.get_reports().decode().splitlines()
