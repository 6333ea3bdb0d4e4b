use crate::workspace::Workspace;

#[test]
fn a_walk_is_recorded_at_the_rate_and_length_asked_for() {
    let here = Workspace::new();
    here.ok("mix sample --game id1 --seconds 2 --rate 11025 -o walk.wav");
    let mut wav = hound::WavReader::open(here.path("walk.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate, wav.duration()), (2, 11_025, 22_050));
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap().unsigned_abs() > 100));
}

#[test]
fn a_game_without_sounds_writes_nothing() {
    let here = Workspace::new();
    here.write("far/away/maps/mute.bsp", quake_sample::MAP);
    assert!(here.fails("mix far/away/maps/mute.bsp -o walk.wav").contains("--game"));
    assert!(!here.path("walk.wav").exists());
}
