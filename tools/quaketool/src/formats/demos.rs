//! DEM.

use anyhow::Result;
use quake_formats::dem::{Demo, Message};

use super::{File, Format, Likeness, Report, text};

pub(super) const FORMATS: &[Format] =
    &[Format { name: "DEM", extensions: &["dem"], likeness, inspect, ..Format::NONE }];

/// A short number on a line, then a block length that text would not have.
fn likeness(head: &[u8], _: u64) -> Likeness {
    let digits = head.iter().take_while(|byte| matches!(byte, b'-' | b'0'..=b'9')).count();
    if matches!((digits, &head[digits..]), (1..=4, [b'\n', _, _, 0, 0, ..])) { Likeness::Likely } else { Likeness::No }
}

fn inspect(file: &File, report: &mut Report) -> Result<()> {
    let demo = Demo::parse(file.bytes)?;
    let (mut maps, mut titles) = (Vec::new(), Vec::new());
    let (mut count, mut seconds, mut clock, mut ended) = (0, 0.0, None, false);
    let mut messages = demo.messages();
    for event in &mut messages {
        let message = match event {
            Ok(event) => event.message,
            // Engines stop at the end of the game, and never see what follows.
            Err(error) if ended => {
                report.warn(error);
                break;
            }
            Err(error) => return Err(error.into()),
        };
        count += 1;
        match message {
            Message::ServerInfo(level) => {
                maps.extend(level.models.first().map(text));
                titles.push(text(level.title));
                clock = None;
            }
            Message::Time(now) => seconds += clock.replace(now).map_or(0.0, |before| f64::from(now - before).max(0.0)),
            Message::Disconnect => ended = true,
            _ => {}
        }
    }
    report.fact("protocol", messages.protocol().number()).fact("maps", maps).fact("titles", titles);
    report.float("seconds", seconds as f32).fact("track", demo.track());
    report.fact("blocks", demo.blocks().count()).fact("messages", count).warnings(demo.warnings());
    Ok(())
}
