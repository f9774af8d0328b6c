use glam::{Vec2, Vec3};

use super::craters::{MOST_BREACHES, MOST_PITS};
use super::*;
use crate::terrain::Landscape;

/// A ridge 100 m high and 200 m wide runs from west to east through a sea 30 m deep.
pub fn ridge(at: Vec2) -> f32 {
    (300.0 - at.y.abs() * 3.0).clamp(-30.0, 100.0)
}

pub fn shape(kind: ShapeKind, points: &[[f32; 3]], radius_m: f32) -> Shape {
    Shape::new(kind, points.iter().copied().map(Vec3::from).collect(), radius_m)
}

/// It is half flooded, and runs from south to north through the ridge.
pub fn tunnel() -> Shape {
    shape(ShapeKind::Cave, &[[0.0, 4.0, 125.0], [0.0, 4.0, -125.0]], 22.0)
}

/// It shuts the tunnel, half way along.
pub fn wall() -> Shape {
    let points = [[-28.0, -25.0, 0.0], [28.0, -25.0, 0.0]];
    Shape { height_m: Some(60.0), ..shape(ShapeKind::Wall, &points, 2.5) }
}

fn volume(shapes: &[Shape]) -> Volume {
    shapes.to_vec().try_into().unwrap()
}

#[test]
fn a_tunnel_has_a_floor_a_roof_and_a_view_through_the_hill() {
    let (terrain, volume) = (Terrain::shaped(ridge), volume(&[tunnel()]));
    let (ground, inside) = (Ground::bare(&terrain, &volume), Vec3::new(0.0, 8.0, 0.0));
    assert!((ground.floor(inside) + 18.0).abs() < 4.0 && ground.surface(inside) == 0.0);
    assert!((ground.top(Vec2::ZERO) - 100.0).abs() < 0.1);
    assert!((ground.bottom(Vec2::ZERO) - ground.floor(inside)).abs() < 0.3);
    assert!(ground.is_roofed(inside) && !ground.is_roofed(inside.with_z(160.0)));
    let through = |x| ground.in_sight(Vec3::new(x, 8.0, 300.0), Vec3::new(x, 8.0, -300.0));
    assert_eq!([0.0, 40.0].map(through), [true, false]);
    let roof_m = 8.0 + ground.cast(inside, inside + Vec3::Y * 100.0).unwrap() * 100.0;
    assert!((roof_m - 26.0).abs() < 4.0, "{roof_m}");
}

#[test]
fn a_ray_stops_at_a_surface_and_passes_through_nothing_solid() {
    let arch = [[80.0, -30.0, 200.0], [180.0, -30.0, 200.0]];
    let arch = Shape { rise_m: Some(80.0), ..shape(ShapeKind::Chalk, &arch, 9.0) };
    let (terrain, volume) = (Terrain::shaped(ridge), volume(&[tunnel(), wall(), arch]));
    let (ground, mut dice) = (Ground::bare(&terrain, &volume), Dice::new([1]));
    let mut hits = 0;
    for _ in 0..1500 {
        let [from, to] = [(); 2].map(|()| dice.offset() * Vec3::new(130.0, 40.0, 230.0));
        if ground.distance(from) < 1.0 {
            continue;
        }
        let along = ground.cast(from, to);
        let before = (0..100).map(|n| from.lerp(to, along.unwrap_or(1.0) * n as f32 / 100.0));
        assert!(before.map(|at| ground.distance(at)).all(|m| m > -0.6), "{from} {to}");
        assert!(
            along.is_none_or(|it| ground.distance(from.lerp(to, it)).abs() < 0.6),
            "{from} {to}"
        );
        hits += usize::from(along.is_some());
    }
    assert!(hits > 300);
}

#[test]
fn an_arch_stands_on_one_leg_and_falls_when_both_are_cut() {
    let feet = [[-60.0, -30.0, 0.0], [60.0, -30.0, 0.0]];
    let arch = Shape { rise_m: Some(90.0), ..shape(ShapeKind::Chalk, &feet, 7.0) };
    let (terrain, volume) = (Terrain::shaped(|_| -30.0), volume(&[arch]));
    let (bare, mut craters) = (Ground::bare(&terrain, &volume), Craters::default());
    let crown_stands = [-55.0, 55.0].map(|x| {
        let breach = Crater::new(Vec3::new(x, 2.0, 0.0), 14.0, 0, 0);
        craters.add_breaches(&[breach]);
        craters.add_breaches(&Ground { craters: &craters, ..bare }.loosened_by(breach));
        Ground { craters: &craters, ..bare }.top(Vec2::ZERO) > 0.0
    });
    assert_eq!(crown_stands, [true, false]);
    assert!(Ground { craters: &craters, ..bare }.distance(Vec3::new(60.0, -24.0, 0.0)) < 0.0);
}

#[test]
fn at_their_bounds_the_oldest_pit_fills_in_and_no_breach_closes() {
    let mut craters = Craters::default();
    let crater = |n: u32| Crater::new(Vec3::X * (900.0 - n as f32 * 30.0), 10.0, n, 0);
    (0..=MOST_PITS as u32).for_each(|n| craters.add_pit(crater(n)));
    assert_eq!([900.0, 870.0].map(|x| craters.dip_m(Vec2::X * x)), [0.0, 3.0]);
    let added = (0..300).filter(|&n| craters.add_breaches(&[crater(n)])).count();
    assert_eq!((added, craters.breaches()[0]), (MOST_BREACHES, crater(0)));
    assert!(craters.is_sound(1, 300));
}

#[test]
fn bad_or_oversized_shapes_are_refused_with_their_cause() {
    let long = shape(ShapeKind::Cave, &[[0.0; 3], [4000.0, 0.0, 0.0]], 150.0);
    let spread = shape(ShapeKind::Rock, &[[0.0; 3], [4000.0, 900.0, 4000.0]], 3.0);
    for (shapes, cause) in [
        (vec![tunnel(), Shape { radius_m: 0.0, ..tunnel() }], "shape 2: radius_m is 0"),
        (vec![Shape { height_m: Some(f32::NAN), ..wall() }], "height_m is NaN"),
        (vec![shape(ShapeKind::Wall, &[[0.0; 3]], 3.0)], "from 2 to 32 points"),
        (vec![shape(ShapeKind::Rock, &[[f32::INFINITY; 3]], 3.0)], "from the origin"),
        (vec![wall(); 101], "more than 100 shapes"),
        (vec![long], "m² of surface"),
        (vec![spread], "spread over"),
    ] {
        let error = Volume::try_from(shapes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_generated_map_has_caves_that_lead_from_the_sea_to_the_sea_and_arches() {
    let landscape = Landscape { caves: 4, ..Landscape::default() };
    assert_eq!(landscape.generate(), Landscape::default().generate());
    let terrain = landscape.generate().try_into().unwrap();
    assert!(caves_and_arches(&terrain, &Landscape::default()).is_empty());
    let volume = volume(&caves_and_arches(&terrain, &landscape));
    let (caves, arches): (Vec<_>, Vec<_>) =
        volume.shapes().iter().partition(|it| it.kind == ShapeKind::Cave);
    assert!(caves.len() >= 2 && arches.len() == 4, "{} and {}", caves.len(), arches.len());
    let ground = Ground::bare(&terrain, &volume);
    for cave in caves {
        assert!(ground.is_roofed(cave.points[1]));
        assert!(
            Passages::default()
                .route(ground, Gait::Sails, cave.points[0], cave.points[1])
                .is_some()
        );
    }
}

#[test]
fn the_skyline_changes_no_answer() {
    let terrain = Terrain::try_from(Landscape::default().generate()).unwrap();
    let (volume, half) = (Volume::default(), terrain.half_size());
    let scenery = Scenery::new(half, Biome::Tropical, Vec::new());
    let ground = Ground { scenery: Some(&scenery), ..Ground::bare(&terrain, &volume) };
    let columns: Vec<_> = scenery.columns_round(ground, -half, half).collect();
    let (mut dice, mut hits) = (Dice::new([1]), 0);
    for case in 0..4000 {
        let column = columns[dice.one_of(0..columns.len())];
        let near = column.centre.extend(column.top_m).xzy() + dice.offset() * 20.0;
        let line = match case % 5 {
            0 => dice.offset() * Vec3::new(400.0, 40.0, 400.0),
            1 => dice.offset() * Vec3::new(0.0, 10.0, 900.0),
            2 => dice.offset() * Vec3::Y * 90.0,
            _ => dice.offset() * 4.5,
        };
        let (from, to) = (near - line, near + line);
        let met = [terrain.cast(from, to), scenery.cast(ground, from, to, (0.0, 1.0))];
        let first = met.into_iter().flatten().reduce(f32::min);
        assert_eq!(ground.cast(from, to), first, "{from} {to}");
        assert_eq!(ground.in_sight(from, to), first.is_none(), "{from} {to}");
        let is_early = |&along: &f32| along <= 0.5;
        assert_eq!(ground.cast_within(from, to, 0.5).filter(is_early), first.filter(is_early));
        hits += u32::from(met[1].is_some());
        let nearest_m = columns.iter().map(|it| it.distance(from)).fold(BAND_M, f32::min);
        assert_eq!(ground.distance_to_obstacle(from), nearest_m, "{from}");
    }
    assert!(hits > 100, "{hits}");
}

#[test]
fn a_hall_has_no_unseen_pillars_and_a_way_round_what_stands_in_it() {
    let plateau =
        |at: Vec2| 160.0 + libm::sinf(at.x * 0.05) * 14.0 + libm::sinf(at.y * 0.04) * 14.0;
    let hall =
        Shape { height_m: Some(100.0), ..shape(ShapeKind::Cave, &[[0.0, 60.0, 0.0]], 150.0) };
    let column = shape(ShapeKind::Rock, &[[0.0, 0.0, 0.0], [0.0, 120.0, 0.0]], 60.0);
    let (terrain, volume) = (Terrain::shaped(plateau), volume(&[hall, column]));
    let scenery = Scenery::new(terrain.half_size(), Biome::Northern, Vec::new());
    let ground = Ground { scenery: Some(&scenery), ..Ground::bare(&terrain, &volume) };
    let solid_within = |reach_m: f32| {
        let columns = scenery.columns_round(ground, Vec2::splat(-400.0), Vec2::splat(400.0));
        columns.filter(|column| column.centre.length() < reach_m).count()
    };
    assert!(solid_within(145.0) == 0 && solid_within(400.0) > 10);
    let [west, east] = [-125.0, 125.0].map(|x| Vec3::new(x, 60.0, 0.0));
    assert!(Passages::default().route(ground, Gait::Flies, west, east).is_some());
}
