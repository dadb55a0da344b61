"""The layout of rtl/core/buses.vh, which no compiler checks."""

import re

import pytest
from project import ROOT

DEFINITIONS = dict(
    re.findall(r"^`define (\w+) +(.*?) *(?://.*)?$", (ROOT / "rtl/core/buses.vh").read_text(), re.M)
)
# The macros that are not single fields.
EXCLUDED = r".*_BITS|CONTROLS_(BUTTON_COUNT|BUTTONS|BOARD_BUTTONS|SWITCHES|ANALOG|MOUSE)"
BUSES = [
    name.removesuffix("BITS")
    for name in DEFINITIONS
    if name.endswith("_BITS") and name != "CONTROLS_SAMPLED_BITS"
]


def evaluate_sum(expression):
    terms = re.findall(r"\w+", expression)
    return sum(int(term) if term.isdigit() else evaluate_sum(DEFINITIONS[term]) for term in terms)


def list_bits(field):
    offset, _, width = DEFINITIONS[field].partition("+:")
    return range(evaluate_sum(offset), evaluate_sum(offset) + evaluate_sum(width or "1"))


@pytest.mark.parametrize("bus", BUSES)
def test_each_bit_of_a_bus_belongs_to_exactly_one_field(bus):
    fields = [n for n in DEFINITIONS if n.startswith(bus) and not re.fullmatch(EXCLUDED, n)]
    bits = sorted(bit for field in fields for bit in list_bits(field))
    assert bits == list(range(evaluate_sum(f"{bus}BITS")))
