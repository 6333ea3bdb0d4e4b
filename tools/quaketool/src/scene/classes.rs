//! The model, frame, skin and size that Quake's game code gives each class of entity.

use quake_formats::entities::Entity;
use quake_math::{Bounds, Vec3};

const BOX: Bounds = Bounds::new(Vec3::ZERO, Vec3::new(32.0, 32.0, 56.0));
const PICKUP: Bounds = upright(16.0, 0.0, 56.0);
const ARTIFACT: Bounds = upright(16.0, -24.0, 32.0);
const SMALL_MONSTER: Bounds = upright(16.0, -24.0, 40.0);
const LARGE_MONSTER: Bounds = upright(32.0, -24.0, 64.0);

const fn upright(radius: f32, bottom: f32, top: f32) -> Bounds {
    Bounds::new(Vec3::new(-radius, -radius, bottom), Vec3::new(radius, radius, top))
}

pub struct Look<'a> {
    pub path: &'a [u8],
    pub frame: i32,
    pub skin: i32,
    /// `None` for what stays where the map puts it.
    pub fall: Option<Fall>,
}

/// How something comes to rest on the floor.
#[derive(Clone, Copy)]
pub struct Fall {
    /// How far it is raised first.
    pub lift: f32,
    pub size: Bounds,
}

pub fn flags(entity: &Entity) -> i32 {
    entity.integer("spawnflags").unwrap_or(0)
}

/// How a point entity looks, if it is seen at all. `world_type` picks the keys: medieval, runic or base.
pub fn look<'a>(entity: &'a Entity, world_type: i32) -> Option<Look<'a>> {
    let fixed = |path: &'a str| Look { path: path.as_bytes(), frame: 0, skin: 0, fall: None };
    let falling = |path, lift, size| Look { fall: Some(Fall { lift, size }), ..fixed(path) };
    let item = |path, size| falling(path, 6.0, size);
    let walker = |path, size| falling(path, 1.0, size);
    let has_flag = |bit: u32| flags(entity) >> bit & 1 != 0;
    let ammo = |small, large| item(if has_flag(0) { large } else { small }, BOX);
    let key = |paths: [&'a str; 3]| item(paths[world_type.clamp(0, 2) as usize], ARTIFACT);

    Some(match entity.classname() {
        b"light_torch_small_walltorch" => fixed("progs/flame.mdl"),
        b"light_flame_small_yellow" | b"light_flame_small_white" => fixed("progs/flame2.mdl"),
        b"light_flame_large_yellow" => Look { frame: 1, ..fixed("progs/flame2.mdl") },
        b"light_globe" => fixed("progs/s_light.spr"),
        b"misc_explobox" => falling("maps/b_explob.bsp", 2.0, BOX),
        b"misc_explobox2" => falling("maps/b_exbox2.bsp", 2.0, BOX),
        b"misc_teleporttrain" => fixed("progs/teleport.mdl"),

        b"item_health" if has_flag(0) => item("maps/b_bh10.bsp", BOX),
        b"item_health" if has_flag(1) => item("maps/b_bh100.bsp", BOX),
        b"item_health" => item("maps/b_bh25.bsp", BOX),
        b"item_shells" => ammo("maps/b_shell0.bsp", "maps/b_shell1.bsp"),
        b"item_spikes" => ammo("maps/b_nail0.bsp", "maps/b_nail1.bsp"),
        b"item_rockets" => ammo("maps/b_rock0.bsp", "maps/b_rock1.bsp"),
        b"item_cells" => ammo("maps/b_batt0.bsp", "maps/b_batt1.bsp"),
        b"item_armor1" => item("progs/armor.mdl", PICKUP),
        b"item_armor2" => Look { skin: 1, ..item("progs/armor.mdl", PICKUP) },
        b"item_armorInv" => Look { skin: 2, ..item("progs/armor.mdl", PICKUP) },
        b"item_key1" => key(["progs/w_s_key.mdl", "progs/m_s_key.mdl", "progs/b_s_key.mdl"]),
        b"item_key2" => key(["progs/w_g_key.mdl", "progs/m_g_key.mdl", "progs/b_g_key.mdl"]),
        b"item_sigil" if has_flag(3) => item("progs/end4.mdl", ARTIFACT),
        b"item_sigil" if has_flag(2) => item("progs/end3.mdl", ARTIFACT),
        b"item_sigil" if has_flag(1) => item("progs/end2.mdl", ARTIFACT),
        b"item_sigil" => item("progs/end1.mdl", ARTIFACT),
        b"item_artifact_invulnerability" => item("progs/invulner.mdl", ARTIFACT),
        b"item_artifact_envirosuit" => item("progs/suit.mdl", ARTIFACT),
        b"item_artifact_invisibility" => item("progs/invisibl.mdl", ARTIFACT),
        b"item_artifact_super_damage" => item("progs/quaddama.mdl", ARTIFACT),

        b"weapon_supershotgun" => item("progs/g_shot.mdl", PICKUP),
        b"weapon_nailgun" => item("progs/g_nail.mdl", PICKUP),
        b"weapon_supernailgun" => item("progs/g_nail2.mdl", PICKUP),
        b"weapon_grenadelauncher" => item("progs/g_rock.mdl", PICKUP),
        b"weapon_rocketlauncher" => item("progs/g_rock2.mdl", PICKUP),
        b"weapon_lightning" => item("progs/g_light.mdl", PICKUP),

        b"monster_army" => walker("progs/soldier.mdl", SMALL_MONSTER),
        b"monster_enforcer" => walker("progs/enforcer.mdl", SMALL_MONSTER),
        b"monster_knight" => walker("progs/knight.mdl", SMALL_MONSTER),
        b"monster_hell_knight" => walker("progs/hknight.mdl", SMALL_MONSTER),
        b"monster_tarbaby" => walker("progs/tarbaby.mdl", SMALL_MONSTER),
        b"monster_zombie" if has_flag(0) => Look { frame: 192, ..fixed("progs/zombie.mdl") },
        b"monster_zombie" => walker("progs/zombie.mdl", SMALL_MONSTER),
        b"monster_dog" => Look { frame: 69, ..walker("progs/dog.mdl", LARGE_MONSTER) },
        b"monster_ogre" | b"monster_ogre_marksman" => walker("progs/ogre.mdl", LARGE_MONSTER),
        b"monster_demon1" => walker("progs/demon.mdl", LARGE_MONSTER),
        b"monster_shambler" => walker("progs/shambler.mdl", LARGE_MONSTER),
        b"monster_shalrath" => Look { frame: 23, ..walker("progs/shalrath.mdl", LARGE_MONSTER) },
        b"monster_wizard" => fixed("progs/wizard.mdl"),
        b"monster_fish" => Look { frame: 39, ..fixed("progs/fish.mdl") },
        b"monster_oldone" => fixed("progs/oldone.mdl"),

        _ => Look {
            path: ["model", "mdl"].into_iter().find_map(|key| entity.get(key).filter(|path| !path.is_empty()))?,
            frame: entity.integer("frame").unwrap_or(0),
            skin: entity.integer("skin").unwrap_or(0),
            fall: None,
        },
    })
}
