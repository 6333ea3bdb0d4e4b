//! Where a player is: the stance, the ground, the water, and what is straight ahead.

use quake_collision::quake2::Contents;
use quake_math::{Axes, Bounds, Vec3};

use super::mover::Mover;
use super::{Flags, Mode, World};

/// Faster than this upwards, a player is not on the ground.
const TAKE_OFF_SPEED: f32 = 180.0;

pub(super) struct Stance {
    pub bounds: Bounds,
    pub view_height: f32,
}

impl Stance {
    const fn new(feet: f32, top: f32, view_height: f32) -> Self {
        Self { bounds: Bounds::new(Vec3::new(-16.0, -16.0, feet), Vec3::new(16.0, 16.0, top)), view_height }
    }
}

pub(super) const STANDING: Stance = Stance::new(-24.0, 32.0, 22.0);
const DUCKED: Stance = Stance::new(-24.0, 4.0, -2.0);
const GIBBED: Stance = Stance::new(0.0, 16.0, 8.0);

/// Quirk: the comparison is in f64, so the f32 nearest to 0.7 is too steep.
#[inline]
pub(super) fn is_too_steep(normal: Vec3) -> bool {
    f64::from(normal.z) < 0.7
}

impl<W: World> Mover<'_, W> {
    pub(super) fn choose_stance(&mut self) {
        let flags = self.state.flags;
        let stance = if self.state.mode == Mode::Gib {
            GIBBED
        } else {
            let ducked = self.state.mode == Mode::Dead
                || self.command.up < 0 && flags.contains(Flags::ON_GROUND)
                || flags.contains(Flags::DUCKED)
                    && self.world.trace(self.origin, self.origin, STANDING.bounds).0.all_solid;
            self.state.flags.set(Flags::DUCKED, ducked);
            if ducked { DUCKED } else { STANDING }
        };
        (self.report.bounds, self.report.view_height) = (stance.bounds, stance.view_height);
    }

    /// Finds the ground and the water.
    pub(super) fn categorise(&mut self) {
        self.report.ground = None;
        if self.velocity.z <= TAKE_OFF_SPEED {
            let (below, entity) = self.trace_to(Vec3 { z: self.origin.z - 0.25, ..self.origin });
            self.footing = (below.contents, below.surface_flags);
            self.report.touches.note(entity);
            self.report.ground = entity.filter(|_| below.start_solid || !is_too_steep(below.normal));
        }
        if self.report.ground.is_some() {
            self.land();
        }
        self.state.flags.set(Flags::ON_GROUND, self.report.ground.is_some());
        self.sound_water();
    }

    fn land(&mut self) {
        if self.state.flags.contains(Flags::WATER_JUMP) {
            self.clear_timer();
        }
        if !self.state.flags.contains(Flags::ON_GROUND) && self.velocity.z < -200.0 {
            self.state.flags |= Flags::LANDING;
            self.state.timer = if self.velocity.z < -400.0 { 25 } else { 18 };
        }
    }

    fn sound_water(&mut self) {
        let (origin, floor) = (self.origin, self.report.bounds.min.z);
        let eyes = self.report.view_height - floor;
        let mut liquid_at = |height: f32| self.world.liquid(Vec3 { z: origin.z + floor + height, ..origin });
        (self.report.water_type, self.report.water_level) = match liquid_at(1.0) {
            Some(liquid) => (liquid, 1 + [eyes / 2.0, eyes].into_iter().map_while(liquid_at).count() as u8),
            None => (Contents::empty(), 0),
        };
    }

    /// Looks for a ladder, and for a ledge to leap onto from the water.
    pub(super) fn look_ahead(&mut self) {
        let arms_length = Bounds::new(self.origin, self.origin).grown(1.25);
        let (near_ladder, waist_deep) =
            (self.world.may_hit_ladder(arms_length, self.report.bounds), self.report.water_level == 2);
        if !(near_ladder || waist_deep) {
            return;
        }
        let level = Vec3 { z: 0.0, ..Axes::from_angles(self.report.view_angles).forward }.normalized();
        if near_ladder {
            let (impact, _) = self.trace_to(self.origin + level);
            self.on_ladder = impact.fraction < 1.0 && impact.contents.contains(Contents::LADDER);
        }
        if waist_deep {
            self.consider_water_jump(level);
        }
    }

    fn consider_water_jump(&mut self, level: Vec3) {
        let mut wall = self.origin + level * 30.0;
        wall.z += 4.0;
        if self.world.contents(wall).contains(Contents::SOLID)
            && self.world.contents(Vec3 { z: wall.z + 16.0, ..wall }).is_empty()
        {
            self.velocity = Vec3 { z: 350.0, ..level * 50.0 };
            self.state.flags |= Flags::WATER_JUMP;
            self.state.timer = u8::MAX;
        }
    }
}
