//! The options of `shot`, and `bench` and `tour`.

use png::ColorType;
use quake_formats::bsp::Bsp;
use quake_formats::lmp::Picture;
use quake_formats::palette::{Colormap, Palette};
use quake_formats::wad::{self, LumpType, Version};
use quake_renderer_soft::{Features, Frame, Map, Options, Pixels, Renderer, SimdLevel, Target, View};

use crate::shots::SAMPLE;
use crate::workspace::Workspace;

#[test]
fn no_arguments_draw_the_tour() {
    let here = Workspace::new();
    let printed = here.ok("");
    for expected in ["./tour", "frames a second", &SimdLevel::best().to_string()] {
        assert!(printed.contains(expected), "{printed}");
    }
    assert_eq!(here.path("tour").read_dir().unwrap().count(), quake_sample::TOUR.len());
    assert!(here.picture("tour/01-court.png") == here.shot("sample --game id1 --eye -290,-80,64 --angles -13,14"));
}

#[test]
fn a_classic_shot_has_the_renderers_indices_and_depths() {
    let map = Map::new(&Bsp::parse(quake_sample::MAP).unwrap());
    let (palette, colormap) = (Palette::parse(quake_sample::PALETTE), Colormap::parse(quake_sample::COLORMAP));
    let mut renderer = Renderer::new(palette.unwrap(), colormap.unwrap(), Options::classic());
    // At time 0 the level's styles are at these letters.
    let mut styles = [264; 64];
    (styles[5], styles[6]) = (renderer.options().style_value(b"j", 0.0), renderer.options().style_value(b"n", 0.0));
    let (mut color, mut depth) = (vec![0; 160 * 90], vec![0; 160 * 90]);
    let frame = Frame { styles: &styles, ..Frame::new(&map, View::new(160, 90)) };
    renderer.draw(&frame, &mut Target::new(Pixels::Indexed(&mut color), &mut depth, 160)).unwrap();

    let here = Workspace::new();
    let shot = here.shot(&format!("{SAMPLE} --classic --no-entities --depth depth.png"));
    assert!(shot.kind == ColorType::Indexed && shot.bytes == color);
    let distance = u16::from_be_bytes(here.picture("depth.png").pixel(80, 89).try_into().unwrap());
    assert_eq!(u32::from(distance), 16 * 32_768 / u32::from(depth[89 * 160 + 80]));
}

#[test]
fn the_default_is_classic_with_every_feature_but_the_flicker() {
    let here = Workspace::new();
    let switches = |features: Features, prefix: &str| -> String {
        features.iter_names().map(|(name, _)| format!(" --{prefix}{}", name.to_lowercase().replace('_', "-"))).collect()
    };
    let (default, classic) = (here.shot(SAMPLE), here.shot(&format!("{SAMPLE} --classic")));
    assert_eq!(default.kind, ColorType::Rgb);
    assert!(here.shot(&format!("{SAMPLE} --classic {}", switches(Features::default(), ""))) == default);
    assert!(here.shot(&format!("{SAMPLE} --bits 8 {}", switches(Features::all(), "no-"))) == classic);
    assert!(here.shot(&format!("{SAMPLE} --no-fog --fog")) == default);
    assert!(here.shot(&format!("{SAMPLE} --fog --no-fog")) != default);
}

#[test]
fn each_option_changes_the_picture() {
    let here = Workspace::new();
    let court = "--eye -290,-80,64 --angles -13,14";
    let cases: [(&str, &[&str]); 7] = [
        (court, &["--no-wide-view", "--no-skybox", "--no-fog", "--no-colored-light", "--no-translucency"]),
        (court, &["--no-lit-liquids", "--no-holes", "--flame-flicker", "--time -1.5", "--fov 70", "--particles 9"]),
        (court, &["--perspective exact", "--perspective 64", "--pixel-scale 2", "--mip-bias -2", "--sky-fog 1"]),
        (court, &["--fog-density 0.1", "--fog-color 0,1,0", "--water-opacity 0.1", "--no-entities"]),
        ("--no-skybox --time 0.55", &["--no-projected-sky", "--no-smooth-sky", "--no-gliding-styles"]),
        ("--eye -60,0,-56", &["--no-full-size-warp"]),
        ("--eye 640,0,140", &["--no-entity-scale"]),
    ];
    for (view, options) in cases {
        let plain = here.shot(&format!("{SAMPLE} {view}"));
        for option in options {
            assert!(here.shot(&format!("{SAMPLE} {view} {option}")) != plain, "{option}");
        }
    }
}

#[test]
fn threads_and_simd_level_change_nothing() {
    let here = Workspace::new();
    assert!(here.shot(&format!("{SAMPLE} --threads 1 --simd baseline")) == here.shot(&format!("{SAMPLE} --threads 3")));
}

#[test]
fn a_window_is_a_crop_of_the_whole() {
    let here = Workspace::new();
    let (whole, part) = (here.shot(SAMPLE), here.shot(&format!("{SAMPLE} --window 50x40+100+30")));
    assert_eq!(part.size, [50, 40]);
    assert!(part.places().all(|(x, y)| part.pixel(x, y) == whole.pixel(x + 100, y + 30)));
}

#[test]
fn the_2d_layer_is_drawn_over_the_scene() {
    let here = Workspace::new();
    here.write("id1/gfx/shirt.lmp", Picture::new(2, 1, &[16, 255]).unwrap().to_bytes());
    let tile = Picture::new(1, 1, &[77]).unwrap().to_bytes();
    let lumps = [("conchars", LumpType::TEXTURE, vec![9; 128 * 128]), ("tile", LumpType::PICTURE, tile)];
    here.write("id1/gfx.wad", wad::write(Version::Wad2, &lumps).unwrap());
    let layer = "--tile tile@8x1+0+0 --fill 5@2x1+1+0 --picture gfx/shirt.lmp@1,0 --player-colors 3,6 --text a@-7,1";
    let shot = here.shot(&format!("{SAMPLE} --classic --fade --overlay-scale 2 {layer}"));
    assert_eq!(shot.bytes[..8], [77, 77, 48, 48, 5, 5, 77, 77]);
    assert_eq!(shot.pixel(1, 2), [9]);
    assert!(shot.bytes.iter().filter(|&&color| color == 0).count() > 160 * 90 * 7 / 10);
}

#[test]
fn a_wrong_option_writes_nothing() {
    let here = Workspace::new();
    for option in ["--size 0x9", "--size 9000x9", "--eye 1,2", "--eye nan,0,0", "--fov 180", "--perspective 5"] {
        assert_eq!(here.run(&format!("shot sample --game id1 -o a.png {option}")).status.code(), Some(2), "{option}");
    }
    for (options, cause) in [
        ("-o a.jpg", "PNG"),
        ("-o a.png --window 99x9+99+0", "within 160x90"),
        ("-o a.png --bits 8 --fog", "--bits 32"),
        ("-o a.png --sky dawn", "gfx/env/dawnrt.tga"),
        ("-o a.png --frame 1", "is a map"),
        ("-o a.png --text hello@0,0", "gfx.wad"),
    ] {
        assert!(here.fails(&format!("shot {SAMPLE} {options}")).contains(cause), "{options}");
    }
    assert_eq!(here.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn bench_reports_its_figures() {
    let printed = Workspace::new().ok(&format!("bench {SAMPLE} --places 2 --turn 5 --threads 2 --simd baseline"));
    assert!(printed.contains("160x90, 32 bits, SIMD level baseline, 2 threads"), "{printed}");
    let figure = |name: &str| -> f64 {
        let rest = printed.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        rest.split_whitespace().next().unwrap().parse().unwrap()
    };
    assert_eq!((figure("places"), figure("frames ")), (2.0, 10.0));
    assert!(figure("99th percentile") >= figure("mean"));
    assert!((figure("mean") * figure("frames a second") / 1000.0 - 1.0).abs() < 0.1, "{printed}");
}
