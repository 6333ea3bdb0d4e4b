//! WAV.

use anyhow::Result;
use quake_formats::wav::Wav;

use super::{File, Format, Likeness, Report};

pub(super) const FORMATS: &[Format] =
    &[Format { name: "WAV", extensions: &["wav"], likeness, inspect, ..Format::NONE }];

fn likeness(head: &[u8], _: u64) -> Likeness {
    if head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WAVE") { Likeness::Certain } else { Likeness::No }
}

fn inspect(file: &File, report: &mut Report) -> Result<()> {
    let wav = Wav::parse(file.bytes)?;
    let pcm = wav.pcm;
    report.fact("rate", pcm.rate).fact("channels", pcm.channels).fact("bits", 8 * pcm.encoding.size());
    report.fact("frames", pcm.frames()).float("seconds", pcm.frames() as f32 / pcm.rate as f32);
    if let Some(looped) = wav.looped {
        report.fact("loop_start", looped.start).fact("loop_end", looped.end);
    }
    report.warnings(wav.warnings());
    Ok(())
}
