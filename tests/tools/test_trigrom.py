"""trigrom against series summed in 80 decimal digits."""

from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
from converters import read_words, to_signed


def sum_series(first, ratio):
    total, term, n = 0, first, 0
    while abs(term) > Decimal("1e-75"):
        n += 1
        total, term = total + term, term * ratio(n)
    return Decimal(total)


def compute_arctangent(x):
    """Euler's series."""
    return sum_series(x / (1 + x * x), lambda n: 2 * n * x * x / ((2 * n + 1) * (1 + x * x)))


def compute_sine(turns):
    x = turns * 8 * compute_arctangent(Decimal(1))
    return sum_series(x, lambda n: -x * x / (2 * n * (2 * n + 1)))


def compute_table(function, entries, steps, scale):
    value = {
        "sin": lambda i: scale * compute_sine(i / steps),
        "cos": lambda i: scale * compute_sine(i / steps + Decimal("0.25")),
        "atan": lambda i: scale * compute_arctangent(i / steps) / compute_arctangent(Decimal(1)),
        "recip": lambda i: scale / max(i, Decimal(1)),
    }[function]
    with localcontext(prec=80):
        # Rounding to 25 decimals first turns the series' 63.4999... back into the tie that it is.
        values = [round(value(Decimal(i)), 25) for i in range(entries)]
        return [int(entry.to_integral_value(ROUND_HALF_UP)) for entry in values]


@pytest.mark.parametrize("function", ["sin", "cos", "atan", "recip"])
@pytest.mark.parametrize(
    ("entries", "bits"), [(1, 2), (12, 2), (360, 8), (256, 16), (97, 33), (60, 64), (24, 128)]
)
def test_each_entry_is_correctly_rounded(function, entries, bits):
    table = read_words(f"trigrom {function} --entries {entries} --bits {bits}")
    is_wave = function in ("sin", "cos")
    expected = compute_table(function, entries, entries, 2 ** (bits - is_wave) - 1)
    assert (to_signed(table, bits) if is_wave else table) == expected


@pytest.mark.parametrize("function", ["sin", "cos"])
def test_a_quarter_wave_is_the_start_of_a_table_four_times_as_long(function):
    table = read_words(f"trigrom {function} --entries 48 --bits 12 --quarter")
    assert table == compute_table(function, 48, 192, 2047)


def test_scale_sets_the_value_of_1():
    assert read_words("trigrom cos --entries 6 --bits 8 --scale 64") == [64, 32, 224, 192, 224, 32]
    assert read_words("trigrom recip --entries 5 --bits 8 --scale 10") == [10, 10, 5, 3, 3]
