//! Places from which the level is worth seeing.

/// A camera's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// One lower-case word, fit for a file name.
    pub name: &'static str,
    /// The eye, in map units.
    pub origin: [f32; 3],
    /// Pitch (positive looks down), yaw and roll, in degrees.
    pub angles: [f32; 3],
}

/// The origin of the level's `info_player_start`. A player there stands on the terrace and faces yaw 0.
pub const START: [f32; 3] = [-480.0, 0.0, 88.0];

/// A round trip through the level. The first stop is the best picture, and `pool` is under water.
pub const TOUR: &[Stop] = &[
    Stop { name: "court", origin: [-290.0, -80.0, 64.0], angles: [-13.0, 14.0, 0.0] },
    Stop { name: "pool", origin: [-60.0, 0.0, -56.0], angles: [-10.0, 10.0, 0.0] },
    Stop { name: "arcade", origin: [96.0, -150.0, 110.0], angles: [0.0, 115.0, 0.0] },
    Stop { name: "grates", origin: [96.0, -280.0, 70.0], angles: [-8.0, 222.0, 0.0] },
    Stop { name: "forge", origin: [110.0, 290.0, 70.0], angles: [0.0, 125.0, 0.0] },
    Stop { name: "stairs", origin: [150.0, 0.0, 90.0], angles: [-20.0, 0.0, 0.0] },
    Stop { name: "shrine", origin: [640.0, 0.0, 140.0], angles: [-8.0, 0.0, 0.0] },
    Stop { name: "nave", origin: [500.0, 0.0, 130.0], angles: [-6.0, 180.0, 0.0] },
    Stop { name: "roofs", origin: [-330.0, -70.0, 380.0], angles: [12.0, 10.0, 0.0] },
    Stop { name: "terrace", origin: [-480.0, 0.0, 110.0], angles: [-6.0, 0.0, 0.0] },
];
