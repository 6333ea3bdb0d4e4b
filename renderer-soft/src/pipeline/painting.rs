//! Everything that one band shows, in the draw list's order.

use core::ops::Range;

use super::Scene;
use super::draw_list::{Turn, subject};
use super::faces::Wearer;
use super::stages::Prepared;
use crate::assets::Shape;
use crate::models::{SpriteScratch, draw_sprite};
use crate::pixel::{Ink, Pixel};
use crate::raster::Painter;
use crate::scan::{BACKGROUND, BandSpans, Spans};

/// The colour of a pixel that nothing covers.
const BACKGROUND_COLOR: u8 = 2;

pub struct BandPainting<'a, P> {
    pub scene: &'a Scene<'a>,
    pub prepared: &'a Prepared,
    pub ink: &'a Ink,
    /// The surface cache's.
    pub words: &'a [u32],
    pub painter: Painter<'a, P>,
    pub sprites: &'a mut SpriteScratch,
}

impl<P: Pixel> BandPainting<'_, P> {
    /// Draws the surfaces at the places `pass` of the draw list, and the entities that come among them.
    pub fn paint(&mut self, pass: &Range<usize>, band: &BandSpans) {
        let (list, surfaces) = (&self.prepared.list, &self.prepared.world.surfaces().list);
        let mut any_see_through = false;
        for (number, spans) in band.iter() {
            match surfaces.get(number as usize) {
                Some(surface) if surface.see_through => any_see_through = true,
                Some(_) => self.surface(pass, number, spans),
                None if pass.start == 0 => self.painter.fill(spans, BACKGROUND_COLOR),
                None => {}
            }
        }
        let see_through = || {
            let back_to_front = any_see_through.then(|| band.iter().rev()).into_iter().flatten();
            back_to_front.filter(|&(number, _)| number != BACKGROUND && surfaces[number as usize].see_through)
        };

        let is_last = pass.end == list.shown.len();
        see_through().for_each(|(number, spans)| {
            self.surface(&(pass.start..pass.end.min(list.first_translucent)), number, spans)
        });
        if pass.start <= list.first_translucent && (list.first_translucent < pass.end || is_last) {
            self.entities(Turn::Solid);
            self.prepared.particles.draw(&mut self.painter);
            self.entities(Turn::BehindLiquid);
        }
        see_through().for_each(|(number, spans)| {
            self.surface(&(pass.start.max(list.first_translucent)..pass.end), number, spans)
        });
        if is_last {
            self.entities(Turn::Last);
        }
    }

    /// Draws a surface's spans, if its place in the draw list is one of `places`.
    fn surface(&mut self, places: &Range<usize>, number: u32, spans: Spans) {
        let Prepared { world, brushes, list, ripples, .. } = self.prepared;
        if places.contains(&list.place_of(number)) {
            let (shown, surface) = (&list.shown[list.place_of(number)], &world.surfaces().list[number as usize]);
            let lit = shown.wanted.zip(shown.cached.as_ref()).map(|(wanted, cached)| (wanted.mip, cached, self.words));
            Wearer::of(self.scene, &brushes.owners, surface.owner).draw(
                self.scene,
                ripples,
                surface,
                lit,
                spans,
                &mut self.painter,
            );
        }
    }

    fn entities(&mut self, turn: Turn) {
        let Prepared { list, batches, .. } = self.prepared;
        for item in list.items.iter().filter(|item| item.turn == turn) {
            if list.models.get(item.model) == Some(&item.id) {
                let (batch, index) = (&batches[item.model % batches.len()], item.model / batches.len());
                if let Some(subject) =
                    batch.touches(index, &self.painter.rows()).then(|| subject(self.scene, item.id)).flatten()
                {
                    batch.draw(index, self.scene, self.ink, &subject, &mut self.painter);
                }
            } else {
                let entity = self.scene.entity(item.id);
                if let Shape::Sprite(model) = entity.model.shape() {
                    draw_sprite(self.scene, &entity, model, &mut self.painter, self.sprites);
                }
            }
        }
    }
}
