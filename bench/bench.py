"""bench.py [PART...]: prints one table of what the parts, bench_<PART>.py, measure."""

import importlib
import os
import sys

PARTS = ["sim", "builds", "tools", "img2rom", "boards", "video", "sound", "cabinet"]
VERDICTS = {True: "yes", False: "**no**", None: ""}


def main() -> None:
    parts = sys.argv[1:] or PARTS
    for part in parts:
        if part not in PARTS:
            raise SystemExit(f'the bench has no part "{part}"; choose from: {" ".join(PARTS)}')
    os.environ["OMP_NUM_THREADS"] = "1"  # for the converters and their rivals alike
    print("| Part | What | Measured | Target | Met |\n|---|---|---|---|---|")
    for part in parts:
        for what, measured, target, met in importlib.import_module(f"bench_{part}").measure_rows():
            print(f"| {part} | {what} | {measured} | {target} | {VERDICTS[met]} |", flush=True)


if __name__ == "__main__":
    main()
