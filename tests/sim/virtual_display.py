"""Background processes with timeouts, and a private X display for tests of the windows."""

import os
import struct
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import numpy as np
from project import run

TIMEOUT_SECONDS = 60


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"the condition is false after {TIMEOUT_SECONDS} s"
        time.sleep(0.02)
    return result


@contextmanager
def start_process(command, **options):
    """Terminates the process at the end of the block. A watchdog kills it if the block hangs."""
    with subprocess.Popen(list(map(str, command)), **options) as process:
        watchdog = threading.Timer(5 * TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(TIMEOUT_SECONDS)
            watchdog.cancel()
            process.kill()


class VirtualDisplay:
    """Exactly as large as the window, so that the two share their coordinates."""

    def __init__(self, directory, number):
        self._framebuffer_path = directory / "Xvfb_screen0"
        self.env = {"PATH": os.environ["PATH"], "DISPLAY": f":{number}", "SDL_AUDIODRIVER": "dummy"}

    def run_xdotool(self, arguments):
        run("xdotool", *arguments.split(), env=self.env)

    def focus_window(self, title):
        search = "xdotool", "search", "--onlyvisible", "--name", title
        window = wait_until(lambda: run(*search, env=self.env, status=None).stdout.strip())
        self.run_xdotool(f"windowfocus --sync {window}")

    def capture_screenshot(self):
        """RGB bytes, from the XWD file in which Xvfb keeps its screen."""
        data = self._framebuffer_path.read_bytes()
        width, height = struct.unpack_from(">16xII", data)
        pixels = np.frombuffer(data[-4 * width * height :], np.uint8)
        return pixels.reshape(height, width, 4)[..., 2::-1]


@contextmanager
def start_display(directory):
    command = "Xvfb", "-displayfd", 1, "-screen", 0, "856x480x24", "-fbdir", directory, "-noreset"
    with start_process(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield VirtualDisplay(directory, int(server.stdout.readline()))
