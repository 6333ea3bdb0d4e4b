use quake_formats::doom::{self, Content, Layout, Map, Patch, Section, Sound, Textures, Wad, WadKind};

use super::{field, message, patched};

type Lumps = Vec<(&'static str, Vec<u8>)>;

fn wad(magic: &str, lumps: &Lumps) -> Vec<u8> {
    let (mut contents, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in lumps {
        directory.extend(bytes![12 + contents.len() as i32, bytes.len() as i32, field(name, 8)]);
        contents.extend(bytes);
    }
    bytes![magic, lumps.len() as i32, 12 + contents.len() as i32, contents, directory]
}

/// 2x3: the left column is 1, a hole, 2; the right is a hole, 3, 4.
fn patch() -> Vec<u8> {
    bytes![[2i16, 3, -5, 6], [16, 27], [0u8, 1, 0, 1, 0, 2, 1, 0, 2, 0, 255], [1u8, 2, 0, 3, 4, 0, 255]]
}

fn map(child: u16) -> Lumps {
    vec![
        ("E1M1", bytes![]),
        ("THINGS", bytes![[32i16, -64, 90, 1, 7]]),
        ("LINEDEFS", bytes![[0i16, 1, 1, 0, 0, 0, -1]]),
        ("SIDEDEFS", bytes![[0i16, 0], field("-", 8), field("-", 8), field("WALL", 8), 0i16]),
        ("VERTEXES", bytes![[0i16, 0, 64, 0]]),
        ("SEGS", bytes![[0i16, 1, 0, 0, 0, 0]]),
        ("SSECTORS", bytes![[1i16, 0]]),
        ("NODES", bytes![[0i16; 12], [0x8000, child]]),
        ("SECTORS", bytes![[0i16, 128], field("SAME", 8), field("SAME", 8), [160i16, 0, 0]]),
        ("REJECT", bytes![1u8]),
    ]
}

fn textures() -> Lumps {
    let wall = bytes![field("WALL", 8), 0, [3i16, 2], 0, 2i16, [0i16, 0, 0, 0, 0], [1i16, -1, 0, 0, 0]];
    vec![("PNAMES", bytes![1, field("same", 8)]), ("TEXTURE1", bytes![1, 8, wall])]
}

pub fn game() -> Vec<u8> {
    let global = vec![
        ("PLAYPAL", bytes![[1u8; 768], [2u8; 768]]),
        ("COLORMAP", bytes![[0u8; 256 * 34]]),
        ("DSBANG", bytes![[3u16, 11_025], 40, [128u8; 40]]),
        ("TITLE", patch()),
        ("D_E1M1", "MUS\x1a music".into()),
    ];
    let patches = vec![("P_START", bytes![]), ("P1_START", bytes![]), ("SAME", patch()), ("P_END", bytes![])];
    let flats = vec![("FF_START", bytes![]), ("SAME", bytes![[5u8; 4096]]), ("F_END", bytes![])];
    wad("IWAD", &[global, map(0x8000), textures(), patches, flats].concat())
}

fn parse_map(lumps: &Lumps, check: impl FnOnce(quake_formats::Result<Map>)) {
    let bytes = wad("PWAD", lumps);
    let wad = Wad::parse(&bytes).unwrap();
    check(Map::parse(&wad, wad.find("e1m1").unwrap()));
}

#[test]
fn a_lump_is_known_by_its_name_and_place() {
    let bytes = game();
    let wad = Wad::parse(&bytes).unwrap();
    let content = |name| wad.content(wad.find(name).unwrap()).unwrap();
    assert!(matches!(content("playpal"), Content::Palettes([_, second]) if second.rgb(0) == [2; 3]));
    assert!(matches!(content("COLORMAP"), Content::LightTables(tables) if tables.len() == 34));
    assert!(matches!(content("DSBANG"), Content::Sound(sound) if sound.rate == 11_025 && sound.played().len() == 8));
    assert!(matches!(content("TITLE"), Content::Patch(_)));
    assert!(matches!(content("D_E1M1"), Content::Other(_)));
    assert!(matches!(content("E1M1"), Content::Map(_)));
    assert!(matches!(content("SAME"), Content::Flat(flat) if flat.height() == 64));
    assert_eq!(Vec::from_iter(wad.find_all("SAME").map(|lump| lump.section)), [Section::Flats, Section::Patches]);
    assert_eq!((wad.find("PNAMES").unwrap().section, wad.find("too long a name")), (Section::Global, None));
}

#[test]
fn a_patch_has_holes() {
    let bytes = patch();
    let patch = Patch::parse(&bytes).unwrap();
    assert_eq!(patch.offset(), [-5, 6]);
    assert_eq!(patch.to_image().pixels, [Some(1), None, None, Some(3), Some(2), Some(4)]);
    assert!(message(Patch::parse(&bytes[..bytes.len() - 1])).starts_with("patch column 1:"));
}

#[test]
fn a_tall_patch_counts_rows_from_the_last_run() {
    let bytes = bytes![[1i16, 400, 0, 0], 12, [254u8, 0, 0, 0], [100u8, 1, 0, 9, 0], 255u8];
    assert_eq!(Patch::parse(&bytes).unwrap().to_image().pixels.iter().position(Option::is_some), Some(354));
}

#[test]
fn columns_cannot_share_a_long_list_of_runs() {
    let bytes = bytes![[4096i16, 1, 0, 0], [8 + 4 * 4096; 4096], vec![0; 40_000], 255u8];
    assert!(message(Patch::parse(&bytes)).contains("over the limit"));
}

#[test]
fn a_texture_is_its_patches_cut_to_size() {
    let (game, addition) = (game(), wad("PWAD", &textures()));
    let (game, addition) = (Wad::parse(&game).unwrap(), Wad::parse(&addition).unwrap());
    let compose = |wads: &[&Wad]| Textures::parse(wads).and_then(|all| all.compose(&all.definitions()[0]));
    assert_eq!(compose(&[&game, &addition]).unwrap().pixels, [Some(1), None, Some(3), None, Some(2), Some(4)]);
    assert_eq!(message(compose(&[&addition])), "PNAMES 0: there is no patch \"same\"");
}

#[test]
fn a_sound_is_as_long_as_its_lump_allows() {
    let bytes = bytes![[3u16, 8000], 100, "abc"];
    let sound = Sound::parse(&bytes).unwrap();
    assert_eq!((sound.samples, sound.is_whole(), sound.played()), (&b"abc"[..], false, &[][..]));
}

#[test]
fn a_map_gives_typed_records() {
    parse_map(&map(0x8000), |map| {
        let map = map.unwrap();
        let Layout::Doom([thing], [_]) = map.layout else { panic!("{:?}", map.layout) };
        assert_eq!((thing.position[1].get(), thing.angle.get(), map.sectors[0].light.get()), (-64, 90, 160));
        assert_eq!((map.sidedefs[0].middle.as_slice(), map.nodes.len()), (&b"WALL"[..], 1));
        assert!(map.is_rejected(0, 0) && !map.is_rejected(900, 900));
    });
    let mut hexen = map(0x8000);
    (hexen[1].1, hexen[2].1) = (bytes![[0i16; 10]], bytes![[0i16, 1, 0, 0, 0, 0, 0, -1]]);
    hexen.push(("BEHAVIOR", bytes![]));
    parse_map(&hexen, |map| assert!(matches!(map.unwrap().layout, Layout::Hexen([_], [_]))));
}

#[test]
fn bad_geometry_is_refused_but_a_bad_tree_is_dropped() {
    let mut lumps = map(0x8000);
    lumps[2].1 = patched(&lumps[2].1, 2, &[2]);
    parse_map(&lumps, |map| assert_eq!(message(map), "linedef 0: vertex 2 is out of range (there are 2)"));
    parse_map(&map(0), |cyclic| assert!(cyclic.is_ok_and(|map| map.nodes.is_empty() && map.warnings.count() == 1)));
}

#[test]
fn the_writer_keeps_order_and_repeats() {
    let lumps = vec![("A", bytes![1]), ("MARK", bytes![]), ("A", bytes![2])];
    assert_eq!(doom::write(WadKind::Patch, &lumps).unwrap(), wad("PWAD", &lumps));
}
