//! Starting, stopping and placing sounds.

use quake_mixer::{Listener, Mixer, Sound, StaticSound};

use super::handle::QuakeMixer;
use crate::pointer::{borrow, borrow_mut, output, slice, slice_mut};
use crate::status::{Failure, QuakeStatus, guard};

/// The number of ambient voices: water, sky, slime and lava, as in a map's leaves.
pub const QUAKE_AMBIENTS: usize = 4;
/// A sample number that no mixer has.
pub const QUAKE_NO_SAMPLE: u32 = 0xffff_ffff;

/// A sound that an entity makes once, or until it is stopped if its sample loops.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeSound {
    /// The sample's number.
    pub sample: u32,
    /// Who makes it. The listener's own entity is heard in full on both sides.
    pub entity: i32,
    /// It replaces the entity's sound on this channel. Channel 0 replaces none, and -1 any.
    pub channel: i32,
    /// Where it is. It does not move.
    pub origin: [f32; 3],
    /// From 0 to 1.
    pub volume: f32,
    /// It fades out over 1000 / attenuation units: 1 is normal, and with 0 it is heard everywhere.
    pub attenuation: f32,
}

/// A loop that stays for the whole level, such as a torch.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeStaticSound {
    /// The sample's number.
    pub sample: u32,
    /// Where it is.
    pub origin: [f32; 3],
    /// The volume, from 0 to 255 as the protocol sends it.
    pub level: u32,
    /// As for a QuakeSound. The protocol sends this in 64ths.
    pub attenuation: f32,
}

/// Who is listening, and where.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeListener {
    /// The position of the ears.
    pub origin: [f32; 3],
    /// The unit vector towards the right ear.
    pub right: [f32; 3],
    /// The entity whose sounds are heard in full on both sides. Static sounds belong to entity 0.
    pub entity: i32,
    /// Whether `ambient_levels` is filled in. If not, the ambients are silenced at once.
    pub has_ambient_levels: u32,
    /// The ambient levels of the leaf at `origin`, from 0 to 255.
    pub ambient_levels: [u8; QUAKE_AMBIENTS],
}

/// The state of a voice that holds a sample.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeVoiceInfo {
    /// Which voice: the ambients come first, then the dynamic voices, then the static ones.
    pub slot: u32,
    /// The sample's number.
    pub sample: u32,
    /// The left and right levels. 255 is full; a sound wholly to one side has twice that.
    pub sides: [u32; 2],
    /// The next frame of the sample.
    pub position: u64,
    /// The clock at which it stops or loops, in frames.
    pub end: u64,
}

/// Runs a call that starts a sound, and stores its answer unless `plays` is NULL.
unsafe fn start_with(
    mixer: *mut QuakeMixer,
    plays: *mut u32,
    start: impl FnOnce(&mut Mixer) -> bool,
) -> Result<(), Failure> {
    // SAFETY: the header's rules.
    let (mixer, plays) =
        unsafe { (borrow_mut(mixer, "mixer")?, if plays.is_null() { None } else { Some(output(plays, "plays")?) }) };
    let started = start(&mut mixer.0);
    if let Some(plays) = plays {
        plays.write(started.into());
    }
    Ok(())
}

/// Starts a sound on a dynamic voice. If none is free it takes the one that ends first, though the listener's own
/// sounds yield only to each other. `plays`, which may be NULL, becomes 0 if the sound is out of earshot, has no sample
/// or finds no voice; none of these is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_start(
    mixer: *mut QuakeMixer,
    sound: *const QuakeSound,
    plays: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let &QuakeSound { sample, entity, channel, origin, volume, attenuation } = borrow(sound, "sound")?;
        let sound = Sound { sample, entity, channel, origin: origin.into(), volume, attenuation };
        start_with(mixer, plays, |mixer| mixer.start(sound))
    })
}

/// Starts a sound that has no place, such as a menu's, as the listener's own. `plays` is as for quake_mixer_start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_start_local(mixer: *mut QuakeMixer, sample: u32, plays: *mut u32) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { start_with(mixer, plays, |mixer| mixer.start_local(sample)) })
}

/// Adds a loop that stays until quake_mixer_stop_all. `plays`, which may be NULL, becomes 0 if its sample is missing or
/// has no loop, or if the static voices are used up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_add_static(
    mixer: *mut QuakeMixer,
    sound: *const QuakeStaticSound,
    plays: *mut u32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let &QuakeStaticSound { sample, origin, level, attenuation } = borrow(sound, "sound")?;
        let level = level.try_into().map_err(|_| Failure::argument("`level` is over 255"))?;
        start_with(mixer, plays, |mixer| {
            mixer.add_static(StaticSound { sample, origin: origin.into(), level, attenuation })
        })
    })
}

/// Stops what `entity` plays on `channel`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_stop(mixer: *mut QuakeMixer, entity: i32, channel: i32) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { borrow_mut(mixer, "mixer") }.map(|mixer| mixer.0.stop(entity, channel)))
}

/// Stops every voice and forgets the static sounds, as between levels. The samples and the stream stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_stop_all(mixer: *mut QuakeMixer) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { borrow_mut(mixer, "mixer") }.map(|mixer| mixer.0.stop_all()))
}

/// Chooses the ambients' samples from the next update on: QUAKE_AMBIENTS numbers, with QUAKE_NO_SAMPLE for none. One
/// that has no loop is silent. Quake has ambience/water1.wav, ambience/wind2.wav, and none for slime and lava.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_set_ambient_samples(mixer: *mut QuakeMixer, samples: *const u32) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (mixer, samples) = unsafe { (borrow_mut(mixer, "mixer")?, slice(samples, QUAKE_AMBIENTS, "samples")?) };
        mixer.0.set_ambient_samples(core::array::from_fn(|ambient| Some(samples[ambient])));
        Ok(())
    })
}

/// Moves the listener, fades the ambients by the `seconds` since the last update, and places every voice anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_update(
    mixer: *mut QuakeMixer,
    listener: *const QuakeListener,
    seconds: f64,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (mixer, listener) = unsafe { (borrow_mut(mixer, "mixer")?, borrow(listener, "listener")?) };
        let &QuakeListener { origin, right, entity, has_ambient_levels, ambient_levels } = listener;
        let ambient_levels = (has_ambient_levels != 0).then_some(ambient_levels);
        mixer.0.update(Listener { origin: origin.into(), right: right.into(), entity, ambient_levels }, seconds);
        Ok(())
    })
}

/// Describes the first `capacity` voices that hold a sample, heard or not, and sets `count` to how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_mixer_voices(
    mixer: *const QuakeMixer,
    voices: *mut QuakeVoiceInfo,
    capacity: usize,
    count: *mut usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (mixer, voices, count) =
            unsafe { (borrow(mixer, "mixer")?, slice_mut(voices, capacity, "voices")?, output(count, "count")?) };
        for (info, voice) in voices.iter_mut().zip(mixer.0.voices()) {
            let (slot, position) = (voice.slot as u32, voice.position as u64);
            *info = QuakeVoiceInfo { slot, sample: voice.sample, sides: voice.sides, position, end: voice.end };
        }
        count.write(mixer.0.voices().count());
        Ok(())
    })
}
