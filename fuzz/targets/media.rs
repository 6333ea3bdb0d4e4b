//! Models, sprites and sounds: load one, then draw or mix it.
#![no_main]

use std::hint::black_box;

use quake_formats::Result;
use quake_formats::mdl::Mdl;
use quake_formats::spr::Sprite;
use quake_formats::wav::Wav;
use quake_fuzz::{Controls, draw_model};
use quake_math::Vec3;
use quake_mixer::{Channels, Config, Listener, Mixer, Resampler, Sound, StaticSound};
use quake_renderer_soft::Model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for result in [model(bytes), sprite(bytes), sound(bytes)] {
        black_box(result.map_err(|error| error.to_string())).ok();
    }
});

fn model(bytes: &[u8]) -> Result<()> {
    let model = Mdl::parse(bytes)?;
    let time = Controls::new(bytes).number();
    for frame in model.frames() {
        black_box(&frame.poses.members()[frame.poses.index_at(time)]);
    }
    for triangle in model.triangles() {
        black_box(model.corner_texels(triangle));
    }
    draw_model(&Model::from_mdl(&model), &mut Controls::new(bytes));
    let written = model.to_bytes()?;
    assert_eq!(Mdl::parse(&written).unwrap().to_bytes().unwrap(), written);
    Ok(())
}

fn sprite(bytes: &[u8]) -> Result<()> {
    let sprite = Sprite::parse(bytes)?;
    let time = Controls::new(bytes).number();
    for picture in sprite.frames().iter().map(|frame| &frame.members()[frame.index_at(time)]) {
        let area = picture.width as usize * picture.height as usize;
        assert_eq!(picture.pixels.len(), area * sprite.format().bytes_per_pixel());
    }
    let written = sprite.to_bytes();
    assert_eq!(Sprite::parse(&written).unwrap().to_bytes(), written);
    draw_model(&Model::from_sprite(&sprite)?, &mut Controls::new(bytes));
    Ok(())
}

fn sound(bytes: &[u8]) -> Result<()> {
    let wav = Wav::parse(bytes)?;
    let controls = &mut Controls::new(bytes);
    let rate = [8000, 11_025, 44_100, 48_000][usize::from(controls.byte() % 4)];
    let mut mixer = Mixer::new(Config {
        channels: if controls.flag() { Channels::Mono } else { Channels::Stereo },
        resampler: if controls.flag() { Resampler::Linear } else { Resampler::Step },
        dynamic_voices: 4,
        static_voices: 4,
        samples: 2,
        stream_frames: 256,
        ..if controls.flag() { Config::exact(rate) } else { Config::new(rate) }
    })
    .unwrap();
    black_box((mixer.load_sample(1, bytes), mixer.queue_stream(wav.played()))).0.ok();
    mixer.set_ambient_samples([Some(1); _]);
    mixer.add_static(StaticSound { sample: 1, origin: controls.vector(), level: controls.byte(), attenuation: 1.0 });
    for _ in 0..3 {
        let (origin, volume, attenuation) = (controls.vector(), controls.number() / 127.0, controls.number());
        mixer.start(Sound { entity: controls.byte().into(), origin, volume, attenuation, ..Sound::new(1) });
        let ambient_levels = Some([controls.byte(); _]);
        let listener = Listener { origin: Vec3::ZERO, right: controls.vector(), entity: 1, ambient_levels };
        mixer.update(listener, controls.number().into());
        mixer.mix(&mut [0i16; 512][..2 * usize::from(controls.byte())]);
        mixer.skip(controls.number() as u64);
        mixer.mix(&mut [0f32; 34]);
    }
    Ok(())
}
