"""The LED panel's refresh rate and the tilt-to-paddle latency, at the pins of simulated boards.

The latency is from a 0.2 g step to the end of the first refresh in which the paddle has moved.
"""

import json
import sys

from measure import BUILD_NAME, Row, Rows, build_files, run


def measure_rows() -> Rows:
    run("make", f"BUILD={BUILD_NAME}", "roms", "GAME=bricks")
    build_files("roms/common/atan.hex")
    output = run(
        "env", "PYTHONPATH=tests:tests/boards", sys.executable, "tests/cabinet/cabinet_harness.py"
    )
    for board, result in json.loads(output).items():
        minimum, maximum = (60 * select(result["latencies"]) for select in (min, max))
        panel = f"{result['refresh_hz']:.0f} Hz, LEDs lit {result['duty_cycle']:.0%} of the time"
        yield Row(
            f"{board}, from the pins",
            f"{panel}; tilt to paddle {minimum:.1f} to {maximum:.1f} frames",
        )
