use serde_json::Value;

use crate::workspace::Workspace;

const DROP: &str = "trace sample --game id1 --from -480,0,120 --to -480,0,-500";

fn landing(here: &Workspace, arguments: &str) -> f64 {
    let trace: Value = serde_json::from_str(&here.ok(format!("{DROP} --json {arguments}").trim_end())).unwrap();
    assert_eq!(trace["normal"][2].as_f64(), Some(1.0));
    trace["end"][2].as_f64().unwrap()
}

#[test]
fn a_player_lands_with_its_feet_where_a_point_does() {
    let here = Workspace::new();
    let (point, player) = (landing(&here, ""), landing(&here, "--hull 1"));
    assert!((player - point - 24.0).abs() < 0.01, "{player} and {point}");
    assert!((landing(&here, "--mins -16,-16,0 --maxs 16,16,56") - point).abs() < 0.01);
}

#[test]
fn what_the_map_lacks_is_named() {
    let here = Workspace::new();
    assert!(here.fails(&format!("{DROP} --hull 9")).contains("there is no hull 9"));
    assert!(here.fails(&format!("{DROP} --mask solid")).contains("Quake II"));
}
