"""Finds latches, undriven nets, combinational loops and unsynchronized clock-domain crossings.

It reads a Yosys netlist of generic gates, or of any family's cells. A signal may cross clock
domains only into a cell from rtl/cdc, a cross_*.v or a family's cdc_modules, and an asynchronous
input only into cross_level.v.
"""

import json
import re
from collections import defaultdict

from families import list_entries

ASYNCHRONOUS = "a pin"  # the domain of inputs that have no clock

# The end of a source path, without .v.
CDC_MODULES = f"({'|'.join(['cdc/[^/.]+', 'cross_[^/.]+', *list_entries('cdc_modules')])})"
ASYNCHRONOUS_SOURCES = "|".join(list_entries("asynchronous_sources"))
MEMORIES = "|".join([r"\$mem\w*", *list_entries("memories")])
NAMED_AFTER_NET = list_entries("named_after_net")
CLOCKED = [
    {"type": r"\$_(S|AL)?DFF\w+", "ports": {"C": ".*"}},
    {"type": r"\$memwr\w*|\$memrd\w*", "ports": {"CLK": ".*"}},
    *list_entries("clocked"),
]


def get_clocked_ports(description):
    """Maps each clock port of a cell to a pattern for the ports that it clocks."""
    for entry in CLOCKED:
        if re.fullmatch(entry["type"], description["type"]) and all(
            int(description["parameters"][name], 2) == value
            for name, value in entry.get("parameters", {}).items()
        ):
            return entry["ports"]
    return {}


class Cell:
    def __init__(self, name, description):
        self.name, self.type = name, description["type"]
        self.source = description["attributes"].get("src", "")
        self.memory = description["parameters"].get("MEMID", name)
        self.inputs, self.outputs = {}, {}
        for port, bits in description["connections"].items():
            nets = [bit for bit in bits if isinstance(bit, int)]  # the others are constants
            direction = description["port_directions"][port]
            if nets and direction != "inout":
                (self.inputs if direction == "input" else self.outputs)[port] = nets

        self.clock_of = {}
        for clock, pattern in get_clocked_ports(description).items():
            if clock in self.inputs:
                (net,) = self.inputs[clock]
                ports = [*self.inputs, *self.outputs]
                self.clock_of |= {port: net for port in ports if re.fullmatch(pattern, port)}
                self.clock_of.pop(clock, None)
                del self.inputs[clock]
        self.is_memory = bool(re.fullmatch(MEMORIES, self.type))


class Netlist:
    def __init__(self, path):
        top = json.loads(path.read_text())["modules"]["top"]
        self.cells = [Cell(*item) for item in top["cells"].items() if item[1]["connections"]]
        self.names = {
            bit: name
            for name, net in sorted(top["netnames"].items(), key=lambda item: -len(item[0]))
            for bit in net["bits"]
            if not net["hide_name"]
        }
        self.net_sources = {
            n: net["attributes"].get("src", "") for n, net in top["netnames"].items()
        }
        self.driver = {
            net: (cell, port)
            for cell in self.cells
            for port in cell.outputs
            for net in cell.outputs[port]
        }
        self.domains = {
            net: {ASYNCHRONOUS}
            for port in top["ports"].values()
            if port["direction"] != "output"
            for net in port["bits"]
        }
        self.memory_clocks = defaultdict(set)
        for cell in self.cells:
            if cell.is_memory:
                self.memory_clocks[cell.memory] |= set(cell.clock_of.values())
        self.errors = set()
        self.crossing_count = 0

    def get_name(self, net):
        return self.names.get(net, str(net))

    def get_domains(self, net):
        """The clocks of all the registers that a net depends on through combinational logic."""
        if net not in self.domains:
            self.domains[net] = None
            self.domains[net] = self.trace_domains(net)
        if self.domains[net] is None:
            self.errors.add(f"a combinational loop through {self.get_name(net)}")
        return self.domains[net] or set()

    def trace_domains(self, net):
        if net not in self.driver:
            self.errors.add(f"nothing drives {self.get_name(net)}")
            return set()
        cell, port = self.driver[net]
        if port in cell.clock_of:
            return {cell.clock_of[port]}
        if re.fullmatch(ASYNCHRONOUS_SOURCES, cell.type):
            return {ASYNCHRONOUS}
        logic = [
            net for port in cell.inputs if port not in cell.clock_of for net in cell.inputs[port]
        ]
        return set(self.memory_clocks.get(cell.memory, ())).union(*map(self.get_domains, logic))

    def get_source(self, cell):
        """The cell's source locations. A block RAM has none, so its module's nets supply them."""
        if cell.type in NAMED_AFTER_NET and "rtl/" not in cell.source:
            return cell.source + self.net_sources.get(cell.name.split(f"_{cell.type}")[0], "")
        if not cell.is_memory or cell.type.startswith("$"):
            return cell.source
        module = re.sub(r"[^.]+(\.\d+)+$", "", cell.name)
        is_module_net = re.compile(re.escape(module) + r"\w+").fullmatch
        return cell.source + "".join(
            s for name, s in self.net_sources.items() if is_module_net(name)
        )

    def check_crossing(self, cell, description, module):
        if re.search(rf"/{module}\.v:", self.get_source(cell)):
            self.crossing_count += 1
        else:
            self.errors.add(f"{description}, outside a crossing module ({cell.source})")

    def find_errors(self):
        for cell in self.cells:
            if re.search("latch", cell.type, re.I):
                self.errors.add(f"a latch ({cell.source})")
                continue
            if cell.clock_of and len(self.memory_clocks.get(cell.memory, ())) > 1:
                self.check_crossing(cell, f"{cell.memory} has two clocks", CDC_MODULES)
            for port, nets in cell.inputs.items():
                domains = set().union(*map(self.get_domains, nets))
                if clock := cell.clock_of.get(port):
                    for other in domains - {clock}:
                        description = f"{self.get_name(other)} reaches {self.get_name(clock)}"
                        module = "cross_level" if other == ASYNCHRONOUS else CDC_MODULES
                        self.check_crossing(cell, description, module)
        return sorted(self.errors)
