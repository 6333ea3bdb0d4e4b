"""The sound mixer."""

from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _files, _native
from ._files import Source
from ._records import ZERO

Output = TypeVar("Output", np.int16, np.uint8, np.int32, np.float32)


class Mixer:
    """Voices in, PCM out. It opens no device. An audio callback can `mix` while another thread plays sounds.

    `voices` sounds can play at once, besides loops and ambients. `exact` is WinQuake's mixer bit for bit, with its
    faults. `interpolate` smooths Quake's gritty resampling. `seed` picks the offsets that keep two copies of a sound
    apart.
    """

    def __init__(
        self,
        rate: int = 44100,
        *,
        channels: int = 2,
        voices: int = 8,
        exact: bool = False,
        interpolate: bool = False,
        seed: int = 1,
    ) -> None:
        self._mixer = _native.Mixer(rate, channels, exact, interpolate, voices, seed)
        self._channels = channels

    @property
    def clock(self) -> int:
        """How many frames have been mixed or skipped."""
        return self._mixer.clock()

    def load(self, source: Source, *, as_8bit: bool = False) -> int:
        """Loads a WAV file with its loop, and returns the sample's number. A mixer holds 2,048."""
        return _files.parse(source, lambda data: self._mixer.load(data, as_8bit))

    def load_array(self, samples: NDArray[Any], rate: int, *, loop_start: int | None = None) -> int:
        """Loads int16 or float samples of shape (frames,) or (frames, channels), and returns the sample's number."""
        return self._mixer.load_pcm(_audio(samples, rate), loop_start)

    def unload(self, sample: int) -> None:
        """Frees a sample and its number, and stops the voices that play it."""
        self._mixer.unload(sample)

    def play(
        self,
        sample: int,
        origin: ArrayLike = ZERO,
        *,
        entity: int = 0,
        channel: int = 0,
        volume: float = 1.0,
        attenuation: float = 1.0,
    ) -> bool:
        """Starts a sound at a place, and says whether it plays: not if it is out of earshot or finds no voice.

        It replaces the entity's sound on that channel, unless the channel is 0. It fades out over
        ``1000 / attenuation`` units. The listener's own entity is heard in full.
        """
        return self._mixer.play(sample, origin, (entity, channel), volume, attenuation)

    def play_local(self, sample: int) -> bool:
        """Starts a sound that has no place, such as a menu's."""
        return self._mixer.play_local(sample)

    def add_loop(self, sample: int, origin: ArrayLike, *, volume: float = 1.0, attenuation: float = 3.0) -> bool:
        """Adds a sound that stays until `stop_all`, such as a torch. Only a sample with a loop plays."""
        return self._mixer.add_loop(sample, origin, volume, attenuation)

    def set_ambients(
        self, water: int | None = None, sky: int | None = None, slime: int | None = None, lava: int | None = None
    ) -> None:
        """Chooses the looped samples that the listener's `ambient_levels` fade in and out."""
        self._mixer.set_ambients((water, sky, slime, lava))

    def stop(self, entity: int, channel: int) -> None:
        """Stops what an entity plays on a channel."""
        self._mixer.stop(entity, channel)

    def stop_all(self) -> None:
        """Stops every voice and loop, as between levels."""
        self._mixer.stop_all()

    def listen(
        self,
        origin: ArrayLike,
        right: ArrayLike,
        *,
        entity: int = 1,
        ambient_levels: ArrayLike | None = None,
        seconds: float = 1 / 72,
    ) -> None:
        """Moves the ears, and places every voice anew. Call it for each frame of the game, `seconds` after the last.

        `right` is ``axes(angles).right``, and `ambient_levels` comes from `CollisionMap.ambient_levels`.
        """
        self._mixer.listen(origin, right, entity, ambient_levels, seconds)

    def set_volumes(
        self,
        *,
        master: float | None = None,
        stream: float | None = None,
        ambient: float | None = None,
        ambient_fade: float | None = None,
    ) -> None:
        """Changes the volumes that are given. At first they are 0.7, 1, 0.3, and 100 255ths a second."""
        self._mixer.set_volumes(master, stream, ambient, ambient_fade)

    def queue(self, samples: NDArray[Any], rate: int) -> int:
        """Queues mono or stereo music, as `load_array` takes it, and returns how many frames there was room for."""
        return self._mixer.queue(_audio(samples, rate))

    @overload
    def mix(self, frames: int) -> NDArray[np.int16]: ...
    @overload
    def mix(self, frames: int, dtype: type[Output]) -> NDArray[Output]: ...
    def mix(self, frames: int, dtype: type[np.generic] = np.int16) -> NDArray[Any]:
        """The next frames, of shape (frames, channels). int16, uint8 and float32 are clipped, and int32 is not."""
        out = np.empty((frames, self._channels), dtype)
        self._mixer.mix(out)
        return out

    def mix_into(self, out: NDArray[Output]) -> None:
        """Overwrites an array of shape (frames, channels), such as an audio callback's, with the next frames."""
        self._mixer.mix(out)

    def skip(self, frames: int) -> None:
        """Moves on as if `frames` had been mixed."""
        self._mixer.skip(frames)


def _audio(samples: NDArray[Any], rate: int) -> tuple[bytes, bool, int, int]:
    samples = np.asarray(samples)
    if samples.ndim not in (1, 2):
        raise ValueError(f"samples must have shape (frames,) or (frames, channels), not {samples.shape}")
    if samples.dtype.kind == "f":
        data, is_float = samples.astype("<f4", copy=False), True
    elif samples.dtype.kind == "i" and samples.dtype.itemsize == 2:
        data, is_float = samples.astype("<i2", copy=False), False
    else:
        raise TypeError(f"samples must be int16, or floats from -1 to 1, not {samples.dtype}")
    return data.tobytes(), is_float, 1 if samples.ndim == 1 else samples.shape[1], rate
