//! WAV files, each built to show one thing that real ones do.

use std::io::Cursor;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use proptest::prelude::*;
use quake_formats::wav::{Encoding, Loop, LoopSource, Wav};

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn unpadded(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, &words(&[body.len() as u32])[..], body].concat()
}

fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [unpadded(id, body), vec![0; body.len() % 2]].concat()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    unpadded(b"RIFF", &[b"WAVE".to_vec(), chunks.concat()].concat())
}

fn format_body(tag: u32, channels: u32, bits: u32) -> Vec<u8> {
    let frame_size = channels * bits / 8;
    words(&[tag | channels << 16, 11_025, 11_025 * frame_size, frame_size | bits << 16])
}

fn mono8() -> Vec<u8> {
    chunk(b"fmt ", &format_body(1, 1, 8))
}

fn data(bytes: usize) -> Vec<u8> {
    chunk(b"data", &vec![0x80; bytes])
}

fn cue(start: u32) -> Vec<u8> {
    chunk(b"cue ", &words(&[1, 1, 0, u32::from_le_bytes(*b"data"), 0, 0, start]))
}

fn label(purpose: &[u8; 4], length: u32) -> Vec<u8> {
    let text = chunk(b"ltxt", &words(&[1, length, u32::from_le_bytes(*purpose), 0, 0]));
    chunk(b"LIST", &[b"adtl", &text[..]].concat())
}

fn sampler(first: u32, last: u32) -> Vec<u8> {
    chunk(b"smpl", &words(&[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0]))
}

/// The loop's start and the frames that are played.
fn timing(chunks: &[Vec<u8>]) -> (Option<usize>, usize) {
    let file = riff(chunks);
    let wav = Wav::parse(&file).unwrap();
    (wav.looped.map(|looped| looped.start), wav.played().frames())
}

fn values(file: &[u8]) -> Vec<i16> {
    let pcm = Wav::parse(file).unwrap().pcm;
    pcm.encoding.decode(pcm.data, &mut vec![0; file.len()]).to_vec()
}

fn error(file: &[u8]) -> String {
    Wav::parse(file).unwrap_err().to_string()
}

#[test]
fn an_odd_chunk_may_have_any_pad_byte_or_none() {
    for pad in [&[0][..], b" ", b"x", b""] {
        let odd = |id| [unpadded(id, &[0x80; 101]), pad.to_vec()].concat();
        assert_eq!(timing(&[mono8(), odd(b"note"), odd(b"bext"), odd(b"data"), cue(7)]), (Some(7), 101), "{pad:?}");
        assert_eq!(timing(&[mono8(), odd(b"data")]), (None, 101), "{pad:?}");
    }
}

#[test]
fn the_riff_size_is_ignored() {
    for size in [0, 20, u32::MAX] {
        let mut file = riff(&[mono8(), data(100), cue(7)]);
        file[4..8].copy_from_slice(&size.to_le_bytes());
        assert_eq!(Wav::parse(&file).unwrap().looped, Some(Loop { start: 7, end: 100, source: LoopSource::Cue }));
    }
}

#[test]
fn a_data_size_that_lies_gives_the_whole_frames_that_are_there() {
    for size in [0, 5000, u32::MAX] {
        let file = riff(&[chunk(b"fmt ", &format_body(1, 2, 16)), b"data".to_vec(), words(&[size]), vec![1; 43]]);
        let wav = Wav::parse(&file).unwrap();
        assert_eq!((wav.pcm.data.len(), wav.warnings().count()), (40, usize::from(size > 0)));
    }
    assert_eq!(timing(&[mono8(), data(0), chunk(b"id3 ", &[1; 20])]), (None, 0));
}

#[test]
fn chunks_come_in_any_order_and_the_format_may_be_long() {
    let long_format = chunk(b"fmt ", &[format_body(1, 1, 16), vec![0; 2]].concat());
    let file = riff(&[cue(3), chunk(b"JUNK", &[0; 28]), data(20), long_format]);
    let wav = Wav::parse(&file).unwrap();
    assert_eq!((wav.data_offset, wav.pcm.frames(), wav.looped.unwrap().start), (92, 10, 3));
}

#[test]
fn only_a_cue_point_makes_a_loop() {
    assert_eq!(timing(&[mono8(), data(100), cue(0)]), (Some(0), 100));
    assert_eq!(timing(&[mono8(), data(100), label(b"mark", 50)]), (None, 100));
    assert_eq!(timing(&[mono8(), chunk(b"cue ", &words(&[0])), data(100)]), (None, 100));
}

#[test]
fn a_length_comes_from_a_mark_in_the_first_list_after_the_cue() {
    let info = chunk(b"LIST", b"INFO");
    assert_eq!(timing(&[mono8(), info.clone(), data(100), cue(10), label(b"mark", 50)]), (Some(10), 60));
    assert_eq!(timing(&[mono8(), data(100), cue(10), label(b"rgn ", 50)]), (Some(10), 100));
    assert_eq!(timing(&[mono8(), data(100), label(b"mark", 50), cue(10)]), (Some(10), 100));
    assert_eq!(timing(&[mono8(), data(100), cue(10), info, label(b"mark", 50)]), (Some(10), 100));
}

#[test]
fn the_list_may_be_empty_at_the_end_of_the_file() {
    assert_eq!(timing(&[mono8(), data(100), cue(10), chunk(b"LIST", b"adtl")]), (Some(10), 100));
}

#[test]
fn a_loop_past_the_end_is_dropped_or_shortened() {
    assert_eq!(timing(&[mono8(), data(100), cue(100)]), (None, 100));
    for length in [0, 91, u32::MAX] {
        assert_eq!(timing(&[mono8(), data(100), cue(10), label(b"mark", length)]), (Some(10), 100));
    }
}

#[test]
fn a_sampler_loop_includes_its_last_frame_and_yields_to_a_cue() {
    assert_eq!(timing(&[mono8(), sampler(10, 59), data(100)]), (Some(10), 60));
    assert_eq!(timing(&[mono8(), sampler(0, 0), data(100)]), (Some(0), 100));
    assert_eq!(timing(&[mono8(), sampler(10, 59), data(100), cue(20)]), (Some(20), 100));
    assert_eq!(timing(&[mono8(), chunk(b"smpl", &[0; 36]), data(100)]), (None, 100));
}

#[test]
fn the_extensible_header_names_the_real_encoding() {
    let file = |tag| {
        let extension = words(&[22 | 32 << 16, 4, tag, 0x0010_0000, 0xaa00_0080, 0x719b_3800]);
        riff(&[chunk(b"fmt ", &[format_body(0xfffe, 1, 32), extension].concat()), data(8)])
    };
    assert_eq!(Wav::parse(&file(1)).unwrap().pcm.encoding, Encoding::I32);
    assert_eq!(Wav::parse(&file(3)).unwrap().pcm.encoding, Encoding::F32);
    assert!(error(&file(6)).contains("A-law"));
    assert!(error(&riff(&[chunk(b"fmt ", &format_body(0xfffe, 1, 16)), data(8)])).contains("cut short"));
}

#[test]
fn loops_count_frames_and_not_values() {
    let stereo24 = chunk(b"fmt ", &format_body(1, 2, 24));
    assert_eq!(timing(&[stereo24, data(600), cue(10), label(b"mark", 80)]), (Some(10), 90));
}

#[test]
fn floats_are_clipped() {
    let body = [0.5, -1.0, 1.0, -7.0, f64::NAN].map(f64::to_le_bytes).concat();
    let file = riff(&[chunk(b"fmt ", &format_body(3, 1, 64)), chunk(b"data", &body)]);
    assert_eq!(values(&file), [16_384, -32_768, 32_767, -32_768, 0]);
}

#[test]
fn errors_name_their_cause() {
    assert!(error(&riff(&[chunk(b"fmt ", &format_body(2, 1, 4)), data(8)])).contains("Microsoft ADPCM"));
    assert!(error(&riff(&[chunk(b"fmt ", &format_body(1, 0, 8)), data(8)])).contains("0 channels"));
    assert!(error(&riff(&[mono8()])).contains("`data`"));
    assert!(error(&riff(&[data(8)])).contains("`fmt `"));
    assert!(error(b"OggS\0\x02").contains("Ogg"));
}

#[test]
fn agrees_with_hound() {
    let kinds = [8, 16, 24, 32].map(|bits| (SampleFormat::Int, bits)).into_iter().chain([(SampleFormat::Float, 32)]);
    for ((sample_format, bits), channels) in kinds.flat_map(|kind| [1, 2, 6].map(|channels| (kind, channels))) {
        let mut file = Cursor::new(Vec::new());
        let spec = WavSpec { channels, sample_rate: 22_050, bits_per_sample: bits, sample_format };
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        for noise in (0..101 * i32::from(channels)).map(|index| index.wrapping_mul(0x6161_8647)) {
            match sample_format {
                SampleFormat::Int => writer.write_sample(noise >> (32 - bits)).unwrap(),
                SampleFormat::Float => writer.write_sample((noise >> 16) as f32 / 32_768.0).unwrap(),
            }
        }
        writer.finalize().unwrap();

        let file = file.into_inner();
        let mut reader = WavReader::new(&file[..]).unwrap();
        let pcm = Wav::parse(&file).unwrap().pcm;
        assert_eq!((pcm.channels, pcm.rate, pcm.frames()), (channels, 22_050, reader.duration() as usize));
        let expected: Vec<i16> = match sample_format {
            SampleFormat::Int => {
                reader.samples::<i32>().map(|value| (value.unwrap() << (32 - bits) >> 16) as i16).collect()
            }
            SampleFormat::Float => reader.samples::<f32>().map(|value| (value.unwrap() * 32_768.0) as i16).collect(),
        };
        assert_eq!(values(&file), expected, "{spec:?}");
    }
}

#[test]
fn agrees_with_hound_on_24_bits_in_four_bytes() {
    let format = chunk(b"fmt ", &words(&[1 | 1 << 16, 11_025, 44_100, 4 | 24 << 16]));
    let file = riff(&[format, chunk(b"data", &words(&[0x0012_3456, 0xffed_cbaa]))]);
    let hound = WavReader::new(&file[..]).unwrap().into_samples::<i32>().map(|value| (value.unwrap() >> 8) as i16);
    assert_eq!(values(&file), hound.collect::<Vec<_>>());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_never_has_a_loop_outside_its_frames(
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..6),
        length in 100..260usize,
    ) {
        let mut file = riff(&[mono8(), data(21), sampler(2, 9), cue(3), label(b"mark", 9)]);
        for (at, byte) in damage {
            *at.get_mut(&mut file) = byte;
        }
        file.truncate(length);
        if let Ok(Wav { pcm, looped: Some(looped), .. }) = Wav::parse(&file) {
            prop_assert!(looped.start < looped.end && looped.end <= pcm.frames());
        }
    }
}
