use quake_sample::quake2::YARD;
use serde_json::{Value, json};

use crate::workspace::Workspace;

/// An install with the yard, one of its textures and a palette, and an empty mod beside it.
fn install() -> Workspace {
    let here = Workspace::new();
    here.write("quake2/baseq2/maps/yard.bsp", YARD);
    here.write("quake2/mod/readme.txt", "");
    let mut texture = [0; 101];
    (texture[32], texture[36], texture[40]) = (1, 1, 100);
    here.write("quake2/baseq2/textures/yard/ICE.wal", texture);
    let mut colormap = [0; 129 + 768];
    colormap[..4].copy_from_slice(&[10, 5, 1, 8]);
    colormap[65..67].fill(1);
    here.write("quake2/baseq2/pics/colormap.pcx", colormap);
    here
}

fn json(here: &Workspace, arguments: &str) -> Value {
    serde_json::from_str(&here.ok(&format!("{arguments} --json --game quake2/mod"))).unwrap()
}

#[test]
fn a_mod_finds_the_base_games_map_and_textures() {
    let here = install();
    let info = json(&here, "info yard");
    assert_eq!((&info["format"], &info["title"], &info["brushes"]), (&json!("BSP38"), &json!("The Yard"), &json!(9)));
    assert!(here.ok("check quake2").contains("3 checked, 0 with warnings, 0 unusable"));
    here.ok("convert yard --game quake2/mod -o yard.gltf");
    let scene: Value = serde_json::from_slice(&here.read("yard.gltf")).unwrap();
    assert_eq!((scene["nodes"].as_array().unwrap().len(), &scene["images"][1]["name"]), (2, &json!("yard/ice")));
}

#[test]
fn a_trace_names_what_it_hits() {
    let here = install();
    let hit = json(&here, "trace yard --from -100,0,40 --to -356,0,40 --mins -16,-16,-24 --maxs 16,16,32");
    assert_eq!((&hit["end"], &hit["surface"]), (&json!([-239.96875, 0.0, 40.0]), &json!("yard/ladder")));
    let splash = json(&here, "trace yard --from 200,-300,200 --to 200,-300,0 --mask Water,0x8");
    assert_eq!(splash["contents_names"], json!(["water"]));
    assert!(here.fails("trace yard --game quake2/mod --from 0,0,0 --model 2").contains("there is no model 2"));
}
