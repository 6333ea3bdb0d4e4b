//! The level's textures.

mod canvas;
mod elements;
mod fittings;
mod masonry;

pub use canvas::{Canvas, Spot, Texel};

/// Every texture that the level's source names.
pub fn textures() -> Vec<(String, Canvas)> {
    let stills = [
        ("ashlar", Canvas::paint(96, 96, masonry::ashlar)),
        ("paving", Canvas::paint(64, 64, masonry::paving)),
        ("dressed", Canvas::paint(64, 32, masonry::dressed)),
        ("column", Canvas::paint(32, 32, masonry::column)),
        ("brick", Canvas::paint(64, 64, masonry::brick)),
        ("mosaic", Canvas::paint(32, 32, masonry::mosaic)),
        ("frieze", Canvas::paint(32, 16, masonry::frieze)),
        ("copper", Canvas::paint(32, 32, masonry::copper)),
        ("planks", Canvas::paint(32, 32, fittings::planks)),
        ("iron", Canvas::paint(32, 32, fittings::iron)),
        ("{grate", Canvas::paint(32, 32, fittings::grate)),
        ("banner", Canvas::paint(32, 112, fittings::banner)),
        ("glass", Canvas::paint(16, 16, fittings::glass)),
        ("rose", Canvas::paint(64, 64, fittings::rose)),
        ("*water", Canvas::paint(64, 64, elements::water)),
        ("*lava", Canvas::paint(64, 64, elements::lava)),
        ("sky_dusk", Canvas::paint(256, 128, elements::sky)),
        // The compiler drops the faces that wear these, but lists the textures.
        ("clip", Canvas::paint(16, 16, |_| Texel::Hole)),
        ("skip", Canvas::paint(16, 16, |_| Texel::Hole)),
    ];
    let runes = (0..4u8).map(|frame| {
        (format!("+{frame}rune"), Canvas::paint(32, 32, |spot| fittings::rune(spot, f32::from(frame) / 4.0)))
    });
    stills.into_iter().map(|(name, canvas)| (name.to_owned(), canvas)).chain(runes).collect()
}
