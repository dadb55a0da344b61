"""Drives build/sim/<game>: from a script, or in lock step for a bot.

A frame is a line of the trace, as a dict whose keys are also attributes: `frame.score`. In a
rendered frame, `frame.picture` is the image: an array of RGB bytes, indexed [y, x].

    run("flappy", "30\\n1 a=1\\n20 a=0")[-1].phase       # without rendering: fast
    run("flappy", "100\\n5 draw=1")[-1].picture          # renders only the last five frames
    picture("flappy", "30\\n1 a=1")                      # a screenshot of the last frame
    sound("flappy", "1 a=1\\n60")                        # 16-bit samples at 24 kHz

    with Player("flappy") as player:
        frame = player.step(a=1)
        frame = player.step(10, a=0)
        frame = player.look()                           # one more frame, rendered

Each raises TimeoutError if the simulator produces no output for `timeout` seconds.
"""

import io
import json
import os
import re
import select
import subprocess
import tempfile
import wave
from pathlib import Path

import numpy as np
from project import BUILD, ROOT

GAMES = sorted(path.parent.name for path in ROOT.glob("rtl/games/*/game.mk"))
TIMEOUT_SECONDS = 120


class Frame(dict):
    picture = None

    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def program(game):
    """The path of a game's simulator. A Path is returned unchanged."""
    return game if isinstance(game, Path) else BUILD / "sim" / game


def demo(game):
    """The script that `make play` runs where there is no display, without a recording's header:
    the demo then still plays after the game was renamed or copied."""
    script = (ROOT / "assets" / game / "demo.txt").read_text()
    return re.sub(r"# gatecade-recording .*", "", script)


def rgb444(pixels):
    """Converts RGB bytes to 12-bit words."""
    nibbles = pixels.astype(np.uint16) >> 4
    return nibbles[..., 0] << 8 | nibbles[..., 1] << 4 | nibbles[..., 2]


class _PipeReader(io.FileIO):
    """The read end of a pipe, with a timeout on each read."""

    def __init__(self, descriptor, timeout):
        super().__init__(descriptor)
        self._timeout = timeout

    def readinto(self, buffer):
        if not select.select([self], [], [], self._timeout)[0]:
            raise TimeoutError(f"the simulator produced no output for {self._timeout} s")
        return super().readinto(buffer)


def _create_pipe(timeout):
    """Returns a buffered reader, and the descriptor of the write end."""
    read_end, write_end = os.pipe()
    return io.BufferedReader(_PipeReader(read_end, timeout)), write_end


class _Process:
    def __init__(self, game, options, stdin, draw, timeout):
        self._timeout = timeout
        self._trace, trace_descriptor = _create_pipe(timeout)
        self._video, video_descriptor = _create_pipe(timeout)
        command = [program(game), "--headless" if draw else "--no-picture", *options]
        command += ["--input", "-", "--trace", "-", "--video", f"/dev/fd/{video_descriptor}"]
        self._process = subprocess.Popen(
            list(map(str, command)),
            stdin=stdin,
            stdout=trace_descriptor,
            stderr=subprocess.PIPE,
            pass_fds=[video_descriptor],
        )
        os.close(trace_descriptor)
        os.close(video_descriptor)

    def _wait_for_exit(self):
        """Closes the simulator's input, and returns its standard error."""
        try:
            return self._process.communicate(timeout=self._timeout)[1].decode()
        finally:
            self._process.kill()

    def _read_frame(self):
        """Returns None after the last frame."""
        line = self._trace.readline()
        if not line:
            errors = self._wait_for_exit()
            assert self._process.returncode == 0, errors
            return None
        frame = Frame(json.loads(line))
        if "crc" in frame:
            header = f"P6\n{frame.width} {frame.height}\n255\n".encode()
            assert self._video.read(len(header)) == header
            pixels = self._video.read(frame.width * frame.height * 3)
            frame.picture = np.frombuffer(pixels, np.uint8).reshape(frame.height, frame.width, 3)
        return frame

    def __enter__(self):
        return self

    def __exit__(self, exception_type, *_):
        with self._trace, self._video:
            if self._process.stderr.closed:  # _read_frame() has checked the exit status
                return
            if exception_type:
                self._process.kill()
            errors = self._wait_for_exit()
            assert exception_type or self._process.returncode == 0, errors


class Player(_Process):
    """Plays in lock step. Controls hold until changed; `frame` is the latest frame."""

    def __init__(self, game, *options, draw=False, timeout=TIMEOUT_SECONDS):
        super().__init__(game, options, subprocess.PIPE, draw, timeout)
        self._draw = draw
        self.frame = None

    def steps(self, frames=1, **controls):
        """Sets the controls, runs `frames` frames and returns them all."""
        settings = {"draw": self._draw, **controls}
        self._draw = settings["draw"]
        tokens = "".join(f" {name}={int(value)}" for name, value in settings.items())
        os.write(self._process.stdin.fileno(), f"{frames}{tokens}\n".encode())
        results = [self._read_frame() for _ in range(frames)]
        self.frame = results[-1]
        return results

    def step(self, frames=1, **controls):
        """As steps(), but returns only the last frame."""
        return self.steps(frames, **controls)[-1]

    def look(self, **controls):
        """Runs and renders one frame."""
        saved_draw = self._draw
        self.step(draw=True, **controls)
        self._draw = saved_draw
        return self.frame


def play(game, script, *options, draw=False, timeout=TIMEOUT_SECONDS):
    """Yields the frames of a script one at a time, so that many images need little memory."""
    with tempfile.TemporaryFile() as file:
        file.write(script.encode())
        file.seek(0)
        with _Process(game, options, file, draw, timeout) as process:
            while frame := process._read_frame():
                yield frame


def run(game, script, *options, draw=False, timeout=TIMEOUT_SECONDS):
    """Returns the frames of a script. `draw` is the initial value of that control."""
    return list(play(game, script, *options, draw=draw, timeout=timeout))


def picture(game, script):
    """Captures a screenshot of a script's last frame."""
    from PIL import Image

    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        run(game, script, "--shot", file.name)
        return np.array(Image.open(file.name))


def read_wav(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 24000)
        return np.frombuffer(file.readframes(file.getnframes()), np.int16)


def sound(game, script, *options):
    """Captures the audio samples of a script."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        run(game, script, "--wav", file.name, *options)
        return read_wav(file.name)
