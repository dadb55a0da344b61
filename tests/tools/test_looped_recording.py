"""tunerom: a recording plays to its end only at the end of a part that does not loop."""

import numpy as np
from audio.recordings import build_sample_rom
from audio.sound_model import SAMPLE_HZ, Roms, build_script, render_samples


def test_a_long_recording_does_not_delay_a_loop(tmp_path):
    samples = build_sample_rom(tmp_path, {"drone": [100] * 4000})  # half a second
    text = "instrument drone sample=drone.wav\nmusic beat step=40 loop\npart . drone"
    roms = Roms(tmp_path, text, samples)
    sound = np.array(render_samples(roms, build_script(roms, SAMPLE_HZ // 4, {0: roms.names[0]})))
    step_midpoints = sound[SAMPLE_HZ * 20 // 1000 :: SAMPLE_HZ * 40 // 1000]
    assert (step_midpoints != 0).tolist() == [False, True] * 3
