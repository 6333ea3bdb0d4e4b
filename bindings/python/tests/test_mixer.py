"""Voices in, PCM out."""

from typing import Any

import numpy as np
import pytest

import libquake as lq

STEADY = np.full(1000, 8192, np.int16)


def test_a_sound_is_heard_on_its_side(game: lq.Game) -> None:
    mixer = lq.Mixer(22050)
    mixer.listen((0, 0, 0), lq.axes((0, 0, 0)).right)
    jump = mixer.load(game.read("sound/player/plyrjmp8.wav"))
    assert (mixer.play(jump, (0, -100, 0), entity=5, channel=1), mixer.play(jump, (5000, 0, 0))) == (True, False)
    assert mixer.mix(500).any(axis=0).tolist() == [False, True]
    mixer.stop(5, 1)
    mixer.skip(100)
    assert [mixer.mix(500).any(), mixer.clock] == [False, 1100]


def test_every_output_has_the_same_sound() -> None:
    def mix(samples: Any, dtype: Any) -> Any:
        mixer = lq.Mixer(channels=1)
        mixer.set_volumes(master=1)
        mixer.play_local(mixer.load_array(samples, 44100))
        return mixer.mix(300, dtype)

    whole = mix(STEADY, np.int16)
    assert (whole.shape, whole[7, 0]) == ((300, 1), pytest.approx(8192, rel=0.01))
    assert np.array_equal(mix(STEADY / 32768, np.int32), whole)
    assert np.array_equal(mix(STEADY.astype(">i2"), np.float32) * 32768, whole)
    assert np.array_equal(mix(np.stack([STEADY, STEADY]).T, np.uint8), whole // 256 + 128)


def test_loops_ambients_and_music(level: lq.Level) -> None:
    mixer, out = lq.Mixer(), np.ones((4096, 2), np.float32)
    once, looped = mixer.load_array(STEADY, 44100), mixer.load_array(STEADY, 44100, loop_start=10)
    assert (mixer.add_loop(once, (50, 0, 0)), mixer.add_loop(looped, (50, 0, 0))) == (False, True)
    mixer.listen((0, 0, 0), (0, -1, 0))
    assert mixer.mix(4096).all()
    mixer.stop_all()
    mixer.mix_into(out)
    assert not out.any()

    mixer.set_ambients(water=looped)
    levels = level.collision.ambient_levels(level.collision.leaf_at((0, 0, -40)))
    mixer.listen((0, 0, -40), (0, -1, 0), ambient_levels=levels, seconds=1)
    assert mixer.mix(4096).all()
    mixer.unload(looped)
    assert (mixer.queue(STEADY, 44100), mixer.mix(500)[400].tolist()) == (1000, [8192, 8192])


def test_wrong_arguments() -> None:
    mixer: Any = lq.Mixer()
    cases: list[tuple[Any, type[Exception], str]] = [
        (lambda: lq.Mixer(5), ValueError, "5"),
        (lambda: lq.Mixer(channels=6), ValueError, "channels must be 1 or 2"),
        (lambda: mixer.play(3), ValueError, "sample 3 is not loaded"),
        (lambda: mixer.load(b"OggS"), lq.FormatError, "."),
        (lambda: mixer.load_array([1, 2], 11025), TypeError, "int16, or floats"),
        (lambda: mixer.load_array(STEADY, 11025, loop_start=1000), IndexError, "frame 1000"),
        (lambda: mixer.mix(5, np.float64), TypeError, "not float64"),
        (lambda: mixer.mix_into(np.empty(8, np.int16)), ValueError, r"shape \(frames, 2\), not \(8,\)"),
        (lambda: mixer.listen((0, 0, 0), (0, 1, 0), ambient_levels=[1]), ValueError, "four numbers"),
    ]
    for call, error, message in cases:
        with pytest.raises(error, match=message):
            call()
