//! The room that trees leave round the camera, and between it and the vehicles close to it.

use glam::Vec3;

use super::{Camera, Moment, ramp};

/// A tree has shrunk to nothing at the first of these distances from the camera, and is whole at the
/// second.
const FROM_THE_EYE_M: [f32; 2] = [12.0, 17.0];
/// The same, from the line between the camera and a vehicle.
const FROM_A_SIGHT_LINE_M: [f32; 2] = [5.5, 9.0];
/// Trees keep out of the way of a vehicle within the first of these distances, and ignore one
/// beyond the second.
const VEHICLES_M: [f32; 2] = [55.0, 70.0];
const CROWN_M: f32 = 6.0;

pub(super) struct Clearing {
    eye: Vec3,
    vehicles: Vec<Vec3>,
}

impl Clearing {
    /// The clearing round a camera with no vehicles to show.
    pub fn round(eye: Vec3) -> Self {
        Self { eye, vehicles: Vec::new() }
    }

    pub fn of(moment: &Moment, camera: &Camera) -> Self {
        let near = moment.world.living().filter(|unit| {
            unit.position.distance(camera.position) < VEHICLES_M[1]
                && moment.scenario.kind(unit.id).is_vehicle()
                && !moment.scenario.is_drone(unit.id)
        });
        let vehicles = near.map(|unit| moment.pose(unit).position).collect();
        Self { eye: camera.position, vehicles }
    }

    /// The share of its size that is left to a tree with its foot here.
    pub fn room(&self, foot: Vec3) -> f32 {
        let between = |distance_m, [gone_m, whole_m]: [f32; 2]| ramp(distance_m, gone_m, whole_m);
        let crown = foot + Vec3::Y * CROWN_M - self.eye;
        let beside = |vehicle: &Vec3| {
            let (ray, length_m) = (*vehicle - self.eye).normalize_and_length();
            let along_m = crown.dot(ray);
            let aside_m = crown.distance(ray * along_m.clamp(0.0, length_m));
            // A tree behind the vehicle hides none of it.
            let behind = ramp(along_m, length_m, length_m + 4.0);
            between(aside_m, FROM_A_SIGHT_LINE_M).max(behind).max(between(length_m, VEHICLES_M))
        };
        self.vehicles.iter().map(beside).fold(between(crown.length(), FROM_THE_EYE_M), f32::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trees_give_way_round_the_camera_and_on_the_line_to_a_near_vehicle_and_nowhere_else() {
        let room = |vehicle_m: f32, [x, z]: [f32; 2]| {
            let eye = Vec3::new(0.0, 9.0, 0.0);
            let vehicles = vec![Vec3::new(0.0, 2.6, -vehicle_m)];
            Clearing { eye, vehicles }.room(Vec3::new(x, 0.0, z))
        };
        let gone = [[8.0, 8.0], [0.0, -20.0], [4.0, -35.0]];
        assert_eq!(gone.map(|at| room(40.0, at)), [0.0; 3]);
        let whole = [[0.0, 18.0], [10.0, -30.0], [0.0, -46.0]];
        assert_eq!(whole.map(|at| room(40.0, at)), [1.0; 3]);
        assert_eq!(room(80.0, [0.0, -30.0]), 1.0);
    }
}
