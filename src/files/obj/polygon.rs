//! Faces of any shape as triangles. A fan from one corner would cover the bays of a concave one.

use glam::{DVec3, Vec3};

/// The triangles face the same way as the polygon.
pub fn triangles(corners: &[Vec3]) -> Option<Vec<[Vec3; 3]>> {
    if let &[a, b, c] = corners {
        return Some(vec![[a, b, c]]);
    }
    let points: Vec<DVec3> = corners.iter().map(|c| c.as_dvec3() - corners[0].as_dvec3()).collect();
    let normal: DVec3 = points.windows(2).map(|pair| pair[0].cross(pair[1])).sum();
    // Dropping an axis, unlike turning onto the plane, keeps straight edges exactly straight.
    let dropped = normal.abs().max_position();
    let flat: Vec<f64> =
        points.iter().flat_map(|p| [p[(dropped + 1) % 3], p[(dropped + 2) % 3]]).collect();
    let outwards = |&[a, b, c]: &[usize; 3]| {
        let facing = (points[b] - points[a]).cross(points[c] - points[a])[dropped];
        (if facing * normal[dropped] < 0.0 { [a, c, b] } else { [a, b, c] }).map(|n| corners[n])
    };
    Some(earcutr::earcut(&flat, &[], 2).ok()?.as_chunks().0.iter().map(outwards).collect())
}
