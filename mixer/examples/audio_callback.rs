//! A game thread feeds a mixer that lives in an audio callback, and neither ever waits for the other.
//!
//! The game sends commands through a wait-free queue. The callback applies them, mixes, and sends replaced samples
//! back so that it never frees memory. A thread stands in for the device here: with cpal or SDL, call
//! [`Callback::fill`] from the real one.

use std::error::Error;
use std::thread;
use std::time::Duration;

use quake_mixer::{Config, Listener, Mixer, Sample, Sound, StaticSound, Vec3};
use rtrb::{Consumer, Producer, RingBuffer};

const RATE: u32 = 48_000;
const QUEUE: usize = 4096;
const FIRE: u32 = 1;
const JUMP: u32 = 2;

enum Command {
    SetSample(u32, Sample),
    AddStatic(StaticSound),
    Start(Sound),
    Update(Listener, f64),
}

struct Callback {
    mixer: Mixer,
    commands: Consumer<Command>,
    replaced: Producer<Sample>,
}

impl Callback {
    fn fill(&mut self, output: &mut [f32]) {
        // A command waits while there is no room for a sample that it might replace.
        while !self.replaced.is_full()
            && let Ok(command) = self.commands.pop()
        {
            match command {
                Command::SetSample(number, sample) => {
                    if let Ok(Some(old)) = self.mixer.set_sample(number, Some(sample)) {
                        _ = self.replaced.push(old);
                    }
                }
                Command::AddStatic(sound) => _ = self.mixer.add_static(sound),
                Command::Start(sound) => _ = self.mixer.start(sound),
                Command::Update(listener, seconds) => self.mixer.update(listener, seconds),
            }
        }
        self.mixer.mix(output);
    }
}

/// Asks for 100 ms at a time until the game has gone, and shows how loud each side is.
fn device(mut callback: Callback) {
    let mut output = [[0.0f32; 2]; RATE as usize / 10];
    while !callback.commands.is_abandoned() {
        thread::sleep(Duration::from_millis(100));
        callback.fill(output.as_flattened_mut());
        let peak = |side: usize| output.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max);
        let [left, right] = [0, 1].map(|side| "#".repeat((peak(side) * 30.0) as usize));
        println!("{left:>30}|{right}");
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let config = Config::new(RATE);
    let (mut commands, inbox) = RingBuffer::new(QUEUE);
    let (outbox, mut replaced) = RingBuffer::new(QUEUE);
    let callback = Callback { mixer: Mixer::new(config)?, commands: inbox, replaced: outbox };
    let device = thread::spawn(|| device(callback));

    // Files are read and resampled here, on the game's thread.
    for (number, name) in [(FIRE, "sound/ambience/fire1.wav"), (JUMP, "sound/player/plyrjmp8.wav")] {
        let wav = quake_sample::file(name).ok_or(name)?;
        commands.push(Command::SetSample(number, Sample::from_wav(wav, config.sample_options())?))?;
    }
    commands.push(Command::AddStatic(StaticSound {
        sample: FIRE,
        origin: Vec3::ZERO,
        level: 255,
        attenuation: 3.0,
    }))?;

    // Two seconds of sidestepping past the fire, with a jump on the way.
    for frame in 0..144u16 {
        let listener =
            Listener { origin: Vec3::new(-60.0, 4.0 * f32::from(frame) - 288.0, 0.0), ..Listener::default() };
        commands.push(Command::Update(listener, 1.0 / 72.0))?;
        if frame == 110 {
            commands.push(Command::Start(Sound { entity: listener.entity, channel: 2, ..Sound::new(JUMP) }))?;
        }
        while replaced.pop().is_ok() {}
        thread::sleep(Duration::from_secs(1) / 72);
    }
    drop(commands);
    device.join().map_err(|_| "the device's thread panicked".into())
}
