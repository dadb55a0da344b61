"""Tests Road's rules through the trace, without rendering."""

import numpy as np
import pytest
from road_bots import run_bot, start_race, steer_with_buttons, steer_with_wheel
from road_model import WHEELBASE_M, get_direction, get_position, load_track
from simulator import Player, demo, run, sound

LEVELS = [1, 2, 3]
START_IN_DEVELOPER_MODE = "1 start=1 developer=1\n1 start=0\n"


def run_script(script):
    return run("road", script)


@pytest.mark.parametrize("level", LEVELS)
def test_full_gas_wins_in_45_s_or_more_and_the_probes_match_the_model(level):
    with Player("road") as player:
        to_csv = start_race(player, level)
        frames = run_bot(player, steer_with_wheel)
    end = next(i for i, frame in enumerate(frames) if frame.phase != "play")
    assert (frames[end].phase, frames[end].progress) == ("won", 100)
    assert frames[end].high == frames[end].score == (end + 2) // 6 >= 450

    road, frames = load_track(level), frames[5:end]
    points = np.array([get_position(frame) + to_csv for frame in frames])
    nearest = road.find_nearest(points)
    heading_errors = -np.angle(
        [get_direction(frame) for frame in frames] / road.direction[nearest]
    ) / (2 * np.pi)
    percent = 100 * road.arc_length[nearest] / road.length
    assert abs([frame.offset for frame in frames] - 128 * road.compute_offset(points)).max() < 5
    assert abs([frame.heading_error for frame in frames] - 1024 * heading_errors).max() < 8
    assert abs([frame.progress + 0.5 for frame in frames] - percent)[20:-2].max() < 0.6


@pytest.mark.parametrize("level", LEVELS)
def test_buttons_alone_win(level):
    with Player("road") as player:
        start_race(player, level)
        assert run_bot(player, steer_with_buttons, interval_frames=4)[-1].phase == "won"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("wheel", [0, -3, 3])
def test_car_crashes_when_its_side_touches_the_curb(level, wheel):
    with Player("road") as player:
        to_csv = start_race(player, level)
        last = run_bot(player, lambda _: {"gas": 150, "wheel": wheel}, interval_frames=10)[-1]
        later = player.step(10)
    assert (last.phase, last.lives, last.high) == ("lost", 0, 0)
    assert (get_position(later), later.speed, later.score) == (get_position(last), 0, last.score)
    road, point = load_track(level), get_position(last) + to_csv
    curb_distance_m = (1 - abs(road.compute_offset(point))) * road.half_width[
        road.find_nearest(point)
    ]
    assert 0.8 < curb_distance_m < 1.6  # the car is 2.4 m wide


@pytest.mark.parametrize(
    ("wheel", "gas"), [(127, 255), (-127, 30), (64, 120), (-63, 255), (20, 200), (-7, 255)]
)
def test_constant_steering_gives_a_circle_of_the_expected_radius(wheel, gas):
    radius = WHEELBASE_M / np.tan(np.radians(45 * abs(wheel) / 127))
    frames = run_script(
        f"{START_IN_DEVELOPER_MODE}{400 + 7_000_000 // abs(wheel * gas)} wheel={wheel} gas={gas}"
    )[2:]
    points = np.array([get_position(frame) for frame in frames])
    turns = np.unwrap(np.angle([get_direction(frame) for frame in frames])) / (2 * np.pi)
    turns = (turns[0] - turns) * np.sign(wheel)
    assert turns[-1] > 1

    # The car accelerates and leaves the road, and neither changes the circle.
    assert abs(np.interp(1, turns, points) - points[0]) < 0.01 * radius
    center = points[0] - 1j * np.sign(wheel) * get_direction(frames[0]) * radius
    assert abs(abs(points - center).mean() / radius - 1) < 0.01


def test_top_speed_is_proportional_to_gas_and_matches_the_displacement():
    with Player("road") as player:
        start_race(player)
        top_speeds = []
        for gas in (40, 41, 128, 255):
            frames = run_bot(
                player,
                lambda frame, gas=gas: steer_with_wheel(frame) | {"gas": gas},
                until=lambda frame, end=player.frame.frame + 900: frame.frame >= end,
            )
            kmh = abs(np.diff([get_position(frame) for frame in frames[-61:]])).sum() * 3.6
            assert abs(kmh - frames[-1].speed - 0.5) < 1.2
            top_speeds.append(kmh)
    assert np.allclose(top_speeds, np.array([40, 41, 128, 255]) * 113 / 255, rtol=0.01)
    assert top_speeds[1] - top_speeds[0] > 0.3


def test_stopping_time_decreases_with_brake_and_is_finite_when_coasting():
    def count_frames_to_stop(brake):
        frames = run_script(f"1 start=1\n60 start=0 gas=255\n700 gas=0 brake={brake}")[61:]
        assert frames[-1].phase == "play"
        return [get_position(frame) for frame in frames].index(get_position(frames[-1]))

    stop_frame_counts = [count_frames_to_stop(brake) for brake in (255, 128, 32, 0)]
    assert (
        stop_frame_counts == sorted(set(stop_frame_counts))
        and stop_frame_counts[0] < 45
        and stop_frame_counts[-1] < 600
    )


def test_motion_below_1_kmh_is_uniform():
    frames = run_script("1 start=1\n600 start=0 gas=2 wheel=30")[-100:]
    displacements = abs(np.diff([get_position(frame) for frame in frames]))
    turns = np.diff([frame.heading for frame in frames])
    assert frames[-1].speed == 0
    assert (
        displacements.min() > 0.98 * displacements.max() > 0
        and turns.min() > 0.98 * turns.max() > 0
    )


def test_buttons_ramp_the_steering_and_release_centers_it():
    script = "1 start=1\n140 start=0 right=1\n70 right=0\n10 left=1\n1 wheel=40"
    angles = [frame.steering for frame in run_script(script)[1:]]
    assert angles[:3] == [1, 2, 3] and angles[139] == 127
    assert angles[140:210] == sorted(angles[140:210], reverse=True) and angles[150] > 0
    assert (angles[209], angles[219], angles[220]) == (0, -10, 40)


def make_u_turn(player):
    player.step(10, gas=0, brake=255)
    initial_direction = get_direction(player.frame)
    run_bot(player, lambda frame: {"brake": 255}, until=lambda frame: frame.speed == 0)
    run_bot(
        player,
        lambda _: {"wheel": 127, "gas": 40, "brake": 0},
        until=lambda frame: (get_direction(frame) / initial_direction).real < -0.98,
    )


def steer_wrong_way(frame):
    error = (frame.heading_error + 1024) % 1024 - 512
    return {"wheel": max(-127, min(127, round(-0.8 * error + 0.4 * frame.offset))), "gas": 255}


def test_wrong_way_lap_does_not_finish():
    with Player("road") as player:
        start_race(player, developer=1)
        make_u_turn(player)
        frames = run_bot(player, steer_wrong_way, until=lambda frame: frame.frame > 3200)
        assert max(abs(frame.offset) for frame in frames[200:]) < 64
        assert (
            abs(np.diff([get_position(frame) for frame in frames])).sum()
            > load_track(1).length + 50
        )
        make_u_turn(player)
        frames += run_bot(player, steer_with_wheel, until=lambda frame: frame.progress == 3)
    assert {frame.phase for frame in frames} == {"play"}
    assert max(frame.progress for frame in frames) == 3


def test_leaving_an_open_track_behind_its_start_is_a_crash():
    with Player("road") as player:
        to_csv = start_race(player, 3, developer=1)
        run_bot(player, steer_with_wheel, until=lambda frame: frame.progress == 4)
        make_u_turn(player)
        run_bot(player, steer_wrong_way, until=lambda frame: frame.progress == 1)
        player.step(developer=0)
        last = run_bot(player, steer_wrong_way)[-1]
    assert last.phase == "lost"
    assert (
        -20
        < (
            (get_position(last) + to_csv - load_track(3).centerline[0]) / load_track(3).direction[0]
        ).real
        < -5
    )


def test_developer_mode_slows_off_road_and_sets_no_best_time():
    last = run_script(f"{START_IN_DEVELOPER_MODE}500 gas=255 wheel=2")[-1]
    assert last.phase == "play" and last.offset > 128 and 20 < last.speed < 35
    with Player("road") as player:
        start_race(player, developer=1)
        player.step(developer=0)
        last = run_bot(player, steer_with_wheel, interval_frames=3)[-1]
    assert (last.phase, last.high) == ("won", 0)


def test_best_time_is_per_track_and_a_win_selects_the_next_track():
    def drive_lap(delay_frames):
        start_race(player, 1)
        player.step(delay_frames, gas=0, wheel=0)
        last = run_bot(player, steer_with_wheel, interval_frames=3)[-1]
        assert player.step(200).speed == 0
        title = player.step(start=1)
        player.step(start=0, gas=0, wheel=0)
        assert (title.phase, title.level, title.high, title.progress) == ("ready", 2, 0, 0)
        return last

    with Player("road") as player:
        first, slower, faster = drive_lap(30), drive_lap(60), drive_lap(1)
    assert faster.high == faster.score < first.score == slower.high < slower.score


@pytest.mark.parametrize(("button", "tracks"), [("right", [2, 3, 1, 2]), ("left", [3, 2, 1, 3])])
def test_left_and_right_cycle_the_tracks_only_on_the_title_screen(button, tracks):
    presses = f"1 {button}=1\n1 {button}=0\n" * 4
    frames = run_script(f"1\n{presses}1 start=1\n{presses}")
    assert [frame.level for frame in frames[1:9:2]] == tracks
    assert {(frame.phase, frame.level) for frame in frames[9:]} == {("play", tracks[-1])}


def test_b_ends_the_race_and_restart_restores_the_title_state():
    frames = run_script("1\n1 a=1\n150\n1 b=1\n30 b=0\n1 restart=1 a=0\n1 restart=0")
    title, stopped, restarted = frames[0], frames[152], frames[-1]
    assert (frames[151].phase, stopped.phase) == ("play", "lost")
    assert stopped.speed > 50 and stopped.progress > 0 and stopped.score == 25
    assert {**frames[182], "frame": 0} == {**stopped, "frame": 0}
    assert {**restarted, "frame": 0} == {**title, "frame": 0}


@pytest.mark.parametrize(
    ("pause", "resume"), [("start=1", "start=1"), ("difficulty=0", "difficulty=2")]
)
def test_pause_view_and_resolution_do_not_affect_the_car(pause, resume):
    expected = run_script("1 a=1 wheel=1\n100")[-1]
    script = f"1 a=1 wheel=1\n50\n1 {pause}\n20 start=0 view=1 resolution=1\n1 {resume}\n49"
    frames = run_script(script)
    assert frames[60].phase == "paused"
    assert all(
        frames[-1][name] == expected[name] for name in ("x", "y", "heading", "score", "phase")
    )


def test_engine_pitch_rises_with_speed_and_pause_mutes_it():
    def find_peak_hz(samples):
        spectrum = abs(np.fft.rfft(samples[-12000:] * np.hanning(12000)))
        return 2 * spectrum.argmax()

    for gas, low, high in (0, 40, 47), (60, 76, 86):
        assert low <= find_peak_hz(sound("road", f"1 start=1\n500 start=0 gas={gas}")) <= high
    assert not sound("road", "1 start=1\n60 start=0\n30 start=1")[-2000:].any()


def test_demo_script_does_not_crash_the_car():
    last = run_script(demo("road"))[-1]
    assert last.phase == "play" and last.progress >= 8


@pytest.mark.soak
def test_random_play_preserves_the_invariants(soak):
    generator = np.random.default_rng(6)
    probabilities = {"start": 0.1, "restart": 0.01, "b": 0.01, "a": 0.3, "left": 0.2, "right": 0.2}
    probabilities |= {"down": 0.1, "view": 0.5, "resolution": 0.5}
    lines = []
    for line_index in range(12_000 if soak else 150):
        controls = {
            name: int(generator.random() < probability)
            for name, probability in probabilities.items()
        }
        controls |= {
            "wheel": generator.choice([0, 0, 5, -5, 127, -127]),
            "gas": generator.integers(256),
        }
        controls["developer"] = line_index // 50 % 2
        settings = " ".join(f"{name}={value}" for name, value in controls.items())
        lines.append(f"{generator.integers(1, 40)} {settings}")

    frames = run_script("\n".join(lines))
    assert {"ready", "play", "paused", "lost"} <= {frame.phase for frame in frames}
    for previous, frame in zip(frames, frames[1:], strict=False):
        assert frame.speed <= 113 and 1 <= frame.level <= 3, frame
        if frame.phase == "ready":
            assert (frame.speed, frame.score, frame.progress) == (0, 0, 0), frame
            assert abs(frame.offset) <= 4, frame
        elif frame.level == previous.level:
            assert (
                abs(get_position(frame) - get_position(previous)) < 0.53 or abs(previous.x) > 2**26
            ), frame
            assert 0 <= frame.score - previous.score <= (previous.phase != "lost"), frame
            assert abs(frame.progress - previous.progress) <= 1, frame
