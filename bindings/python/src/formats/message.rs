//! A demo's message as a name and a dictionary.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use quake_formats::dem::{Baselines, ClientData, Effect, EntityState, Message, ServerInfo, Sound, StaticSound};
use quake_math::Vec3;

use crate::convert::{Dict, Result, Text, triple};

/// In units a second, from the protocol's steps of 16.
pub fn velocity(client: &ClientData) -> Vec3 {
    Vec3::from(client.velocity.map(f32::from)) * 16.0
}

pub fn describe<'py>(py: Python<'py>, message: Message, baselines: &Baselines) -> Result<(&'static str, Dict<'py>)> {
    use Message::*;
    let (bare, text) = (|| PyDict::new(py), |text: &[u8]| PyResult::Ok(dict!(py, text = Text(text))));
    Ok(match message {
        Nop => ("nop", bare()),
        Disconnect => ("disconnect", bare()),
        KilledMonster => ("killed_monster", bare()),
        FoundSecret => ("found_secret", bare()),
        Intermission => ("intermission", bare()),
        SellScreen => ("sell_screen", bare()),
        BonusFlash => ("bonus_flash", bare()),
        Print(it) => ("print", text(it)?),
        StuffText(it) => ("stuff_text", text(it)?),
        CenterPrint(it) => ("center_print", text(it)?),
        Finale(it) => ("finale", text(it)?),
        Cutscene(it) => ("cutscene", text(it)?),
        Skybox(it) => ("skybox", text(it)?),
        Achievement(it) => ("achievement", text(it)?),
        UpdateStat { stat, value } => ("update_stat", dict!(py, stat = stat, value = value)),
        Version(protocol) => ("version", dict!(py, protocol = protocol)),
        SetView(entity) => ("set_view", dict!(py, entity = entity)),
        Time(time) => ("time", dict!(py, time = time)),
        SetAngles(angles) => ("set_angles", dict!(py, angles = triple(angles))),
        LightStyle { style, pattern } => ("light_style", dict!(py, style = style, pattern = Text(pattern))),
        UpdateName { player, name } => ("update_name", dict!(py, player = player, name = Text(name))),
        UpdateFrags { player, frags } => ("update_frags", dict!(py, player = player, frags = frags)),
        UpdateColors { player, colors } => ("update_colors", dict!(py, player = player, colors = colors)),
        StopSound { entity, channel } => ("stop_sound", dict!(py, entity = entity, channel = channel)),
        LocalSound(sound) => ("local_sound", dict!(py, sound = sound)),
        SetPause(paused) => ("set_pause", dict!(py, paused = paused)),
        SignOn(stage) => ("sign_on", dict!(py, stage = stage)),
        CdTrack { track, loop_track } => ("cd_track", dict!(py, track = track, loop_track = loop_track)),
        Damage { armor, health, from } => ("damage", dict!(py, armor = armor, health = health, origin = triple(from))),
        Fog { density, color: [red, green, blue], centiseconds } => {
            ("fog", dict!(py, density = density, color = (red, green, blue), centiseconds = centiseconds))
        }
        Particles { origin, direction, count, color } => (
            "particles",
            dict!(py, origin = triple(origin), direction = triple(direction), count = count, color = color),
        ),
        ServerInfo(it) => ("server_info", server_info(py, it)?),
        ClientData(it) => ("client_data", client_data(py, it)?),
        Effect(it) => ("effect", effect(py, it)?),
        Sound(it) => ("sound", sound(py, it)?),
        SpawnStaticSound(it) => ("spawn_static_sound", static_sound(py, it)?),
        SpawnStatic(it) => ("spawn_static", entity_state(bare(), it)?),
        SpawnBaseline { entity, state } => ("spawn_baseline", entity_state(dict!(py, entity = entity), state)?),
        Update(it) => {
            let own = dict!(py, entity = it.entity, effects = it.effects.unwrap_or(0), steps = it.steps);
            ("update", entity_state(own, baselines.apply(&it))?)
        }
    })
}

fn entity_state(more: Dict, state: EntityState) -> Result<Dict> {
    let fields = dict!(
        more.py(),
        model = state.model,
        frame = state.frame,
        colormap = state.colormap,
        skin = state.skin,
        origin = triple(state.origin),
        angles = triple(state.angles),
        alpha = state.alpha,
        scale = state.scale,
    );
    more.update(fields.as_mapping())?;
    Ok(more)
}

fn server_info<'py>(py: Python<'py>, info: ServerInfo) -> Result<Dict<'py>> {
    let [models, sounds] = [info.models, info.sounds].map(|names| names.into_iter().map(Text).collect::<Vec<_>>());
    Ok(dict!(
        py,
        protocol = info.protocol.number(),
        max_clients = info.max_clients,
        game_type = info.game_type,
        title = Text(info.title),
        models = models,
        sounds = sounds,
    ))
}

fn client_data(py: Python, client: ClientData) -> Result<Dict> {
    Ok(dict!(
        py,
        view_height = client.view_height,
        ideal_pitch = client.ideal_pitch,
        punch = <(i8, i8, i8)>::from(client.punch),
        velocity = triple(velocity(&client)),
        items = client.items,
        on_ground = client.on_ground,
        in_water = client.in_water,
        weapon_frame = client.weapon_frame,
        weapon_model = client.weapon_model,
        weapon_alpha = client.weapon_alpha,
        active_weapon = client.active_weapon,
        health = client.health,
        armor = client.armor,
        ammo = client.ammo,
        stocks = client.stocks,
    ))
}

fn effect(py: Python, effect: Effect) -> Result<Dict> {
    let kind = effect.kind();
    Ok(match effect {
        Effect::Point(_, origin) => dict!(py, effect = kind, origin = triple(origin)),
        Effect::Beam { entity, start, end, .. } => {
            dict!(py, effect = kind, origin = triple(start), end = triple(end), entity = entity)
        }
        Effect::ColoredExplosion { origin, first_color, colors } => {
            dict!(py, effect = kind, origin = triple(origin), first_color = first_color, colors = colors)
        }
    })
}

fn static_sound(py: Python, StaticSound { origin, sound, volume, attenuation }: StaticSound) -> Result<Dict> {
    Ok(dict!(py, sound = sound, origin = triple(origin), volume = volume, attenuation = attenuation))
}

fn sound(py: Python, Sound { entity, channel, sound, volume, attenuation, origin }: Sound) -> Result<Dict> {
    let fields = static_sound(py, StaticSound { origin, sound, volume, attenuation })?;
    fields.update(dict!(py, entity = entity, channel = channel).as_mapping())?;
    Ok(fields)
}
