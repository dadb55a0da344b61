"""sim/core is portable: it needs no SDL, threads, sleeping or file system."""

import json
import re

import simulator
from project import BUILD, ROOT, run

FORBIDDEN_SYMBOL = re.compile(
    r"(SDL|pthread|thrd|mtx|cnd|sem)_\w+|f?chdir|(f|fre)?open(at|dir)?(64)?|\w*sleep|pause|poll"
)


def test_core_references_no_platform_function():
    objects = [BUILD / "obj/sim/core" / f"{path.stem}.o" for path in ROOT.glob("sim/core/*.c")]
    symbols = run("nm", "--undefined-only", "--format=just-symbols", *objects).stdout.split()
    assert "model_run_pixel_clocks" in symbols
    assert list(filter(FORBIDDEN_SYMBOL.fullmatch, symbols)) == []


def test_front_end_without_sdl_gives_the_same_trace():
    script = "2 a=1\n3 draw=0 left=1\n1 draw=1 resolution=1"
    trace = run(BUILD / "obj/sim/minimal_front_end", script).stdout.splitlines()
    assert len(trace) == 6
    assert list(map(json.loads, trace)) == simulator.run("simulator_test_game", script, draw=True)
