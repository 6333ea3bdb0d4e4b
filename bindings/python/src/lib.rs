//! `libquake._native`: conversion between Python's objects and the crates' types, and no logic of Quake's.
//!
//! The public interface, with its names, defaults and documentation, is the Python package in `python/libquake`.

#[macro_use]
mod convert;

mod collision;
mod formats;
mod mixer;
mod movement;
mod render;

#[pyo3::pymodule(name = "_native", module = "libquake")]
mod native {
    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        collision::{CollisionMap, Quake2Map, World, axes},
        convert::FormatError,
        formats::archives::{Pak, SearchPath, Wad, sample_file, write_pak, write_wad},
        formats::bsp::{
            bsp_blank_textures, bsp_bspx, bsp_checksums, bsp_complete, bsp_entity_text, bsp_info, bsp_lumps, bsp_mesh,
            bsp_replace, bsp_textures, bsp_warnings,
        },
        formats::demo::{DemoMessages, demo_client, demo_entities, demo_info},
        formats::entities::{
            entity_angles, entity_brush_model, entity_number, entity_vector, entity_wad_files, entity_wads,
            read_entities, write_entities,
        },
        formats::media::{read_colormap, read_lmp, read_palette, read_tga, read_wav},
        formats::models::{read_mdl, read_sprite},
        formats::quake2::{quake2_checksum, quake2_info, quake2_mesh, quake2_table, read_pcx, read_wal},
        formats::tables::bsp_table,
        mixer::Mixer,
        movement::{Mvdsv, NetQuake, Quake2, QuakeWorld},
        render::{Model, RenderMap, Renderer, Skybox},
    };
}
