use quake_formats::dem::{
    Baselines, Beam, ClientData, Demo, Effect, EntityState, EntityUpdate, Message, NehahraAlpha, Protocol,
    ProtocolFlags, Sound, Writer,
};
use quake_math::Vec3;

use super::message;

fn block(data: Vec<u8>) -> Vec<u8> {
    bytes![data.len() as i32, [10f32, 20.0, 30.0], data]
}

/// Decodes one message, which must take all of `bytes` and encode to them again.
#[track_caller]
fn both_ways(protocol: Protocol, bytes: &[u8]) -> Message<'_> {
    let (mut rest, mut encoded) = (bytes, Vec::new());
    let message = { protocol }.decode(&mut rest).unwrap();
    { protocol }.encode(&message, &mut encoded).unwrap();
    assert_eq!((rest, &encoded[..]), (&[][..], bytes));
    message
}

pub fn demo() -> Vec<u8> {
    let level = bytes![11u8, 999, 0x82, [1u8, 0], "Title\0maps/a.bsp\0*1\0\0ding.wav\0\0"];
    let baseline = bytes![42u8, 7u16, 1u8, 300u16, [2u8, 0, 0], 16, 0i16, 32, 0i16, 48, 0i16];
    let frame = bytes![7u8, 1.5f32, [0x82u8, 7], 160, [23u8, 3], [0; 3], 15u8, 0x4200u16, 1, 0u8, 100i16, [0u8; 6]];
    bytes!["-1\n", block(bytes![level, baseline]), block(frame), block(bytes![]), block(bytes![[0x80u8, 7, 2]])]
}

#[test]
fn messages_follow_the_announced_protocol_and_updates_their_baseline() {
    let bytes = demo();
    let (mut baselines, mut states) = (Baselines::default(), Vec::new());
    for event in Demo::parse(&bytes).unwrap().messages().map(Result::unwrap) {
        baselines.follow(&event.message);
        match event.message {
            Message::ServerInfo(level) => assert_eq!((level.models.len(), level.sounds), (2, vec![&b"ding.wav"[..]])),
            Message::Update(update) => states.push((event.block, event.view_angles.y, baselines.apply(&update))),
            _ => {}
        }
    }
    let at = |x| EntityState { model: 300, frame: 2, origin: Vec3::new(x, 2.0, 3.0), ..EntityState::default() };
    assert_eq!(states, [(1, 20.0, at(10.0)), (3, 20.0, at(1.0))]);
}

#[test]
fn a_demo_is_written_back_from_messages_or_from_blocks() {
    let bytes = demo();
    let demo = Demo::parse(&bytes).unwrap();
    let (mut typed, mut copied) = (Writer::new(demo.track()), Writer::new(demo.track()));
    for block in demo.blocks() {
        let events = demo.messages().map(Result::unwrap).filter(|event| event.block == block.index);
        typed.block(block.view_angles, &Vec::from_iter(events.map(|event| event.message))).unwrap();
        copied.copy_block(block).unwrap();
    }
    assert_eq!([typed.into_bytes(), copied.into_bytes()], [&bytes[..]; 2]);
}

#[test]
fn the_header_ends_at_one_newline() {
    for (header, length) in [("2\n", 0x20), ("2\n", 0x0a), (" 2\r\n", 0x0d), ("2\n", 70_000)] {
        let bytes = bytes![header, block(vec![1; length])];
        let demo = Demo::parse(&bytes).unwrap();
        assert_eq!((demo.track(), demo.messages().count()), (2, length));
    }
    assert_eq!(message(Demo::parse(b"HLDEMO")), "demo header: is not a CD track number and a newline");
}

#[test]
fn a_cut_off_last_block_ends_the_demo() {
    let bytes = demo();
    let demo = Demo::parse(&bytes[..bytes.len() - 1]).unwrap();
    assert_eq!((demo.blocks().count(), demo.warnings().count()), (3, 1));
    assert!(message(Demo::parse(&bytes[..30])).starts_with("demo block 0: cut short"));
}

#[test]
fn an_unknown_message_ends_the_stream() {
    let bytes = bytes!["-1\n", block(bytes![1u8]), block(bytes![[99u8, 1]]), block(bytes![1u8])];
    let [Ok(_), unknown] = &Vec::from_iter(Demo::parse(&bytes).unwrap().messages())[..] else { panic!("not two") };
    assert_eq!(message(unknown.clone()), "demo block 1: message of type 99: is not part of protocols 15, 666 and 999");
}

#[test]
fn protocol_999_chooses_the_precision() {
    let rmq = |flags| Protocol::Rmq(ProtocolFlags::from_bits_retain(flags));
    let coords = [
        (0x98, bytes![-2.5f32], -2.5),
        (0x88, bytes![-40], -2.5),
        (8, bytes![-3i16, 51u8], -2.8),
        (0, bytes![-20i16], -2.5),
    ];
    for (flags, coord, value) in coords {
        let expected = Message::Damage { armor: 1, health: 2, from: Vec3::splat(value) };
        assert_eq!(both_ways(rmq(flags), &bytes![[19u8, 1, 2], coord, coord, coord]), expected);
    }
    for (flags, angle) in [(6, bytes![-90f32]), (2, bytes![-16_384i16]), (0, bytes![-64i8])] {
        assert_eq!(both_ways(rmq(flags), &bytes![10u8, angle, angle, angle]), Message::SetAngles(Vec3::splat(-90.0)));
    }
}

#[test]
fn update_fields_are_not_in_the_order_of_their_bits() {
    let (flags, placement) = ([0xffu8, 0xff, 0x1f], bytes![8i16, 32i8, 16i16, 64i8, 24i16, -64i8]);
    let bytes = bytes![flags, 300u16, [1u8, 2, 3, 4, 5], placement, [6u8, 7, 8, 9, 10]];
    let Message::Update(update) = both_ways(Protocol::FitzQuake, &bytes) else { panic!("not an update") };
    let (origin, angles) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(45.0, 90.0, -90.0));
    let expected = EntityState { model: 0x901, frame: 0x802, colormap: 3, skin: 4, origin, angles, alpha: 6, scale: 7 };
    assert_eq!(update.apply(&EntityState::default()), expected);
    assert_eq!((update.entity, update.steps, update.effects, update.frame_duration), (300, true, Some(5), Some(10)));
}

#[test]
fn in_protocol_15_the_last_update_bit_is_nehahra_alpha() {
    for (floats, fullbright) in [(bytes![[1f32, 0.5]], None), (bytes![[2f32, 0.5, 1.0]], Some(1.0))] {
        let expected =
            EntityUpdate { entity: 4, nehahra: Some(NehahraAlpha { alpha: 0.5, fullbright }), ..Default::default() };
        assert_eq!(both_ways(Protocol::NetQuake, &bytes![[0x81u8, 0x80, 4], floats]), Message::Update(expected));
        assert_eq!(expected.apply(&EntityState::default()).alpha, 128);
    }
}

#[test]
fn client_data_always_has_the_items() {
    let bytes = bytes![15u8, 0u16, 0x1234, -5i16, [1u8, 2, 3, 4, 5, 7]];
    let expected =
        ClientData { items: 0x1234, health: -5, ammo: 1, stocks: [2, 3, 4, 5], active_weapon: 7, ..Default::default() };
    assert_eq!(Protocol::NetQuake.decode(&mut &bytes[..]), Ok(Message::ClientData(expected)));
    assert_eq!(
        (expected.view_height, expected.active_weapon_bit(false), expected.active_weapon_bit(true)),
        (22, 7, 128)
    );
}

#[test]
fn client_data_sends_high_bytes_last() {
    let bytes = bytes![15u8, 0x03ff_f200, 0, [0u8; 3], 0i16, [0u8; 6], [1u8, 2, 3, 4, 5, 6, 7, 8, 9]];
    let Message::ClientData(data) = both_ways(Protocol::FitzQuake, &bytes) else { panic!("not client data") };
    assert_eq!([data.weapon_model, data.armor, data.ammo, data.weapon_frame], [0x100, 0x200, 0x300, 0x800]);
    assert_eq!((data.stocks, data.weapon_alpha), ([0x400, 0x500, 0x600, 0x700], 9));
}

#[test]
fn later_engines_add_messages() {
    let wide = Sound { entity: 9000, channel: 2, sound: 400, ..Sound::default() };
    let beam = Effect::Beam { kind: Beam::Grapple, entity: 1, start: Vec3::ZERO, end: Vec3::splat(1.0) };
    let faint = EntityState { alpha: 9, scale: 32, ..EntityState::default() };
    for (bytes, expected) in [
        (bytes![[41u8, 1, 2, 3, 4], 250i16], Message::Fog { density: 1, color: [2, 3, 4], centiseconds: 250 }),
        (bytes![37u8, "dusk\0"], Message::Skybox(b"dusk")),
        (bytes![40u8], Message::BonusFlash),
        (bytes![[43u8, 12], [0u8; 13], [9u8, 32]], Message::SpawnStatic(faint)),
        (bytes![52u8, "ACH\0"], Message::Achievement(b"ACH")),
        (bytes![[56u8, 16], 400u16], Message::LocalSound(400)),
        (bytes![[6u8, 24], 9000u16, 2u8, 400u16, [0i16; 3]], Message::Sound(wide)),
        (bytes![[23u8, 13], [1i16, 0, 0, 0, 8, 8, 8]], Message::Effect(beam)),
    ] {
        assert_eq!(both_ways(Protocol::FitzQuake, &bytes), expected);
    }
    let bytes = bytes![44u8, [0i16; 3], 400u16, [1u8, 2]];
    assert!(matches!(both_ways(Protocol::FitzQuake, &bytes), Message::SpawnStaticSound(sound) if sound.sound == 400));
}

#[test]
fn what_a_protocol_cannot_hold_is_refused() {
    for unfit in [
        Message::SpawnStatic(EntityState { model: 256, ..Default::default() }),
        Message::Update(EntityUpdate { alpha: Some(1), ..Default::default() }),
        Message::ClientData(ClientData { armor: 256, ..Default::default() }),
        Message::Sound(Sound { sound: 256, ..Default::default() }),
        Message::Damage { armor: 0, health: 0, from: Vec3::splat(4096.0) },
        Message::SetAngles(Vec3::splat(f32::NAN)),
        Message::StopSound { entity: 8192, channel: 0 },
        Message::Print(b"a\0b"),
        Message::Version(28),
    ] {
        let mut writer = Writer::new(-1);
        assert!(writer.block(Vec3::ZERO, &[Message::Nop, unfit.clone()]).is_err(), "{unfit:?}");
        assert_eq!(writer.into_bytes(), b"-1\n");
    }
}
