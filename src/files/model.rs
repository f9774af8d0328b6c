//! A model as the game draws it, whatever format it came in, and the limits on one.
//!
//! An object named `name@x,y,z` is a part that moves about that pivot. The rest is the body.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

/// A wreck is cut from its model's triangles, and moves each of them in every frame.
pub const MAX_TRIANGLES: usize = 20_000;
/// A wreck first cuts long triangles down to about this share of the model's size, and that must
/// not make more than `MAX_PIECES`.
const PIECE: f32 = 0.2;
const MAX_PIECES: f32 = 100_000.0;
const MAX_PARTS: usize = 255;
const FARTHEST: f32 = 1e12;
const BODY: &str = "body";
/// Faces of this material take their team's colour, as do those with no colour of their own.
pub const TEAM_MATERIAL: &str = "team";
/// Faces whose material's name has this prefix shine by themselves.
const LAMP_PREFIX: &str = "lamp";

pub type Face = ([Vec3; 3], Paint);

/// One part of a model, ready to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub name: String,
    pub pivot: Vec3,
    pub faces: Vec<Face>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Paint {
    /// sRGB, from 0 to 1.
    Colour(Vec3),
    Lamp(Vec3),
    Team,
}

/// A model, with what was learnt in reading it.
pub struct Import {
    pub meshes: Vec<Mesh>,
    /// The count is each face's corners less two, so it includes undrawn triangles with no area.
    pub triangles: usize,
    pub warnings: Vec<String>,
}

impl Paint {
    /// `material` is the material's name, in lower case.
    pub(super) fn of(material: &str, colour: Option<Vec3>) -> Self {
        match colour {
            Some(_) if material == TEAM_MATERIAL => Self::Team,
            Some(colour) if material.starts_with(LAMP_PREFIX) => Self::Lamp(colour),
            Some(colour) => Self::Colour(colour),
            None => Self::Team,
        }
    }
}

/// Adds an object's faces to the part that its name says.
pub(super) fn add_object(
    meshes: &mut Vec<Mesh>,
    object: &str,
    faces: Vec<Face>,
) -> anyhow::Result<()> {
    let (name, pivot) = part(object).unwrap_or((BODY, Vec3::ZERO));
    match meshes.iter_mut().find(|mesh| (mesh.name.as_str(), mesh.pivot) == (name, pivot)) {
        Some(known) => known.faces.extend(faces),
        None if faces.is_empty() => {}
        None => meshes.push(Mesh { name: name.into(), pivot, faces }),
    }
    ensure!(meshes.len() <= MAX_PARTS, "it has over the limit of {MAX_PARTS} parts");
    Ok(())
}

fn part(object: &str) -> Option<(&str, Vec3)> {
    let (name, pivot) = object.split_once('@')?;
    let pivot: Vec<f32> = pivot.split(',').map(|x| x.trim().parse().ok()).collect::<Option<_>>()?;
    let pivot = Vec3::from(<[f32; 3]>::try_from(pivot).ok()?);
    is_near(pivot).then_some((name, pivot))
}

pub(super) fn is_near(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(FARTHEST)).all()
}

pub(super) fn check(meshes: &[Mesh]) -> anyhow::Result<()> {
    let faces = || meshes.iter().flat_map(|mesh| &mesh.faces);
    ensure!(meshes.len() <= MAX_PARTS, "it has over the limit of {MAX_PARTS} parts");
    ensure!(faces().count() <= MAX_TRIANGLES, "it has over the limit of {MAX_TRIANGLES} triangles");
    ensure!(
        !meshes.is_empty() && meshes.iter().all(|mesh| !mesh.faces.is_empty()),
        "it has no faces"
    );
    let is_sound = |(corners, paint): &Face| {
        let colour = match *paint {
            Paint::Colour(colour) | Paint::Lamp(colour) => colour,
            Paint::Team => Vec3::ZERO,
        };
        corners.iter().copied().chain([colour]).all(is_near)
    };
    ensure!(
        faces().all(is_sound) && meshes.iter().all(|mesh| is_near(mesh.pivot)),
        "a vertex or a colour is out of range"
    );
    let (_, size) = extent(meshes);
    ensure!(size > 1.0 / FARTHEST, "all of its vertices are in one place");
    let pieces = |([a, b, c], _): &Face| {
        let longest = a.distance(*b).max(b.distance(*c)).max(c.distance(*a));
        (longest / (size * PIECE)).powi(2).max(1.0)
    };
    ensure!(
        faces().map(pieces).sum::<f32>() <= MAX_PIECES,
        "it has so many long triangles that its wreck would be over the limit of {MAX_PIECES} pieces"
    );
    Ok(())
}

/// The low and high corners of the box round a model.
pub fn bounds(meshes: &[Mesh]) -> (Vec3, Vec3) {
    let corners = || meshes.iter().flat_map(|mesh| &mesh.faces).flat_map(|(corners, _)| *corners);
    (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max))
}

/// The centre and the longest side of that box.
pub fn extent(meshes: &[Mesh]) -> (Vec3, f32) {
    let (low, high) = bounds(meshes);
    (low.midpoint(high), (high - low).max_element())
}

pub fn transform(meshes: &mut [Mesh], by: Affine3A) {
    for Mesh { pivot, faces, .. } in meshes {
        for point in faces.iter_mut().flat_map(|(corners, _)| corners).chain([pivot]) {
            *point = by.transform_point3(*point);
        }
    }
}

/// Gives a model the centre of another, and its longest side times `scale`. It keeps its
/// proportions.
pub fn fit(meshes: &mut [Mesh], replaced: &[Mesh], scale: f32) {
    let (from, size) = extent(meshes);
    let (to, room) = extent(replaced);
    let resize = Affine3A::from_scale(Vec3::splat(room * scale / size));
    transform(meshes, Affine3A::from_translation(to) * resize * Affine3A::from_translation(-from));
}

/// Finds a file that a model names, in the model's folder or one just inside it. Only the last part
/// of `named` counts, so a model can make the game read nothing elsewhere.
pub(super) fn companion(model: &Path, named: &str) -> anyhow::Result<PathBuf> {
    let name = named.rsplit(['/', '\\']).next().unwrap_or(named).to_lowercase();
    let folder = model.parent().filter(|folder| *folder != Path::new(""));
    let entries = |folder: &Path| {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    };
    let beside = entries(folder.unwrap_or(Path::new(".")));
    let inside = beside.iter().flat_map(|folder| entries(folder));
    let is_named = |path: &PathBuf| {
        path.file_name().is_some_and(|own| own.to_string_lossy().to_lowercase() == name)
    };
    beside
        .iter()
        .cloned()
        .chain(inside)
        .find(is_named)
        .context("there is no such file beside the model")
}
