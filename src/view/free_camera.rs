//! The god view's camera, which the player flies.

use glam::{Vec3, Vec3Swizzles};

use super::camera::{above_ground, off_the_waterline};
use super::{Camera, Lens, Look};
use crate::ground::Ground;
use crate::sim::{bearing, forward};

const SPEED_MPS: f32 = 190.0;
const CEILING_M: f32 = 1600.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct FreeCamera {
    position: Vec3,
    pub look: Look,
}

impl From<Camera> for FreeCamera {
    fn from(camera: Camera) -> Self {
        let ahead = camera.ahead();
        let look = Look { yaw: bearing(ahead.xz()), pitch: ahead.y.asin() };
        Self { position: camera.position, look }
    }
}

impl FreeCamera {
    /// High behind a place, looking down on it.
    pub fn over(place: Vec3, yaw: f32) -> Self {
        let look = Look { yaw, pitch: -0.55 };
        Self {
            position: place - look.direction() * 210.0 + (forward(yaw) * 50.0).extend(0.0).xzy(),
            look,
        }
    }

    /// Like [`Self::over`] but further off, to fit a large team and the ground ahead of it.
    pub fn commanding(place: Vec3, yaw: f32) -> Self {
        let position = place - Look { yaw, pitch: -0.66 }.direction() * 540.0;
        Self { position, look: Look { yaw, pitch: -0.44 } }
    }

    /// High enough to see the middle two kilometres of the map, north up.
    pub fn surveying() -> Self {
        Self { position: Vec3::new(0.0, CEILING_M, 560.0), look: Look { yaw: 0.0, pitch: -1.2 } }
    }

    /// From the south, with everything within `radius_m` of a place in the picture.
    pub fn framing(place: Vec3, radius_m: f32) -> Self {
        let look = Look { yaw: 0.0, pitch: -0.85 };
        let position = place - look.direction() * (radius_m * 2.0).min(CEILING_M);
        Self { position, look }
    }

    /// `axes` are (right, up, forward).
    pub fn fly(&mut self, ground: Ground, axes: Vec3, seconds: f32) {
        let ahead = forward(self.look.yaw);
        let velocity =
            (ahead * axes.z + ahead.perp() * axes.x).extend(axes.y * 0.7).xzy() * SPEED_MPS;
        let reach = (ground.terrain.half_size() + 500.0)
            .extend(CEILING_M + ground.open_air(self.position.xz()).y)
            .xzy();
        self.position =
            above_ground(ground, (self.position + velocity * seconds).clamp(-reach, reach));
    }

    pub fn camera(&self, lens: Lens) -> Camera {
        Camera { position: off_the_waterline(self.position), rotation: self.look.rotation(), lens }
    }
}
