//! Models in glTF, as `.glb` or `.gltf`. Skins, animations and morphs are left out.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use base64::Engine;
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use gltf::{Accessor, Document, Gltf, Node, Primitive};

use super::model::{self, Face, Import, MAX_TRIANGLES, Paint};
use super::texture::{self, Texture, to_linear, to_srgb};

const MAX_MIB: u64 = 64;
const MAX_BUFFERS: usize = 16;
/// This also ends a walk through nodes that hold one another.
const MAX_NODES: usize = 10_000;
const MAX_VERTICES: usize = 1_000_000;
const GLB_HEADER_BYTES: u32 = 12;

struct Reader<'a> {
    path: &'a Path,
    document: &'a Document,
    buffers: Vec<Vec<u8>>,
    /// Each picture that has been asked for, or `None` if it cannot be read.
    textures: BTreeMap<usize, Option<Texture>>,
    import: Import,
}

pub fn read(path: &Path) -> anyhow::Result<Import> {
    let (document, mut blob) = parse(&super::read(path, MAX_MIB)?)?;
    ensure!(document.buffers().len() <= MAX_BUFFERS, "it has over {MAX_BUFFERS} buffers");
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.take().context("its binary part is missing"),
        gltf::buffer::Source::Uri(uri) => fetch(path, uri),
    });
    let mut reader = Reader {
        path,
        document: &document,
        buffers: buffers.collect::<anyhow::Result<_>>()?,
        textures: BTreeMap::new(),
        import: Import { meshes: Vec::new(), triangles: 0, warnings: Vec::new() },
    };
    reader.add_scene()?;
    let mut import = reader.import;
    model::check(&import.meshes)?;
    // In glTF a model's front is at +z, and in the game at -z.
    model::transform(&mut import.meshes, Affine3A::from_rotation_y(PI));
    Ok(import)
}

/// The checks here are of what the library would panic on.
fn parse(bytes: &[u8]) -> anyhow::Result<(Document, Option<Vec<u8>>)> {
    const UNREADABLE: &str = "not a readable glTF";
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    ensure!(length.is_some_and(|length| length >= GLB_HEADER_BYTES), UNREADABLE);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).context(UNREADABLE)?;
    let json = document.into_json();
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    ensure!(attributes.all(|index| index.value() < json.accessors.len()), UNREADABLE);
    let needs = json.extensions_required.join(", ");
    let document = Document::from_json(json).with_context(|| match needs.is_empty() {
        true => UNREADABLE.into(),
        false => format!("it needs {needs}; export it without compression"),
    })?;
    Ok((document, blob))
}

/// The bytes that a URI holds, or those of the file that it names.
fn fetch(model: &Path, uri: &str) -> anyhow::Result<Vec<u8>> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        return base64::prelude::BASE64_STANDARD.decode(data).context("its data is damaged");
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    super::about(super::text::excerpt(&name), || {
        super::read(&model::companion(model, &name)?, MAX_MIB)
    })
}

impl Reader<'_> {
    fn add_scene(&mut self) -> anyhow::Result<()> {
        let scene = self.document.default_scene().or(self.document.scenes().next());
        let roots = scene.context("it has no scene")?.nodes();
        let mut waiting: Vec<(Node, Mat4)> = roots.map(|node| (node, Mat4::IDENTITY)).collect();
        let mut visited = 0;
        while let Some((node, above)) = waiting.pop() {
            let placing = above * Mat4::from_cols_array_2d(&node.transform().matrix());
            let name = node.name().unwrap_or_default().to_lowercase();
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let faces = self.faces(&primitive, placing)?;
                model::add_object(&mut self.import.meshes, &name, faces)?;
                visited += 1;
            }
            waiting.extend(node.children().map(|child| (child, placing)));
            visited += 1;
            ensure!(visited + waiting.len() <= MAX_NODES, "it has over {MAX_NODES} objects");
        }
        Ok(())
    }

    fn faces(&mut self, primitive: &Primitive, placing: Mat4) -> anyhow::Result<Vec<Face>> {
        if !matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            return Ok(Vec::new());
        }
        let material = primitive.material();
        let surface = material.pbr_metallic_roughness();
        let mapping = surface.base_color_texture();
        let set = mapping.as_ref().map_or(0, |mapping| mapping.tex_coord());
        check_accessors(primitive, set)?;
        let picture = mapping.as_ref().map(|mapping| mapping.texture().source().index());
        picture.into_iter().for_each(|picture| self.load_texture(picture));
        let texture = picture.and_then(|picture| self.textures.get(&picture)?.as_ref());

        let data = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let place = |point| placing.transform_point3(Vec3::from(point));
        let points: Vec<_> = data.read_positions().context("it is cut short")?.map(place).collect();
        let order: Vec<usize> = match primitive.indices() {
            Some(_) => {
                let indices = data.read_indices().context("it is cut short")?.into_u32();
                indices.map(|index| index as usize).collect()
            }
            None => (0..points.len()).collect(),
        };
        ensure!(order.iter().all(|&index| index < points.len()), "a face names no vertex");
        let moved = mapping.and_then(|it| it.texture_transform()).map(|it| {
            glam::Affine2::from_scale_angle_translation(
                it.scale().into(),
                -it.rotation(),
                it.offset().into(),
            )
        });
        let spots = data.read_tex_coords(set).into_iter().flat_map(|spots| spots.into_f32());
        let spots: Vec<_> =
            spots.map(|spot| moved.unwrap_or_default().transform_point2(spot.into())).collect();
        let tints = data.read_colors(0).into_iter().flat_map(|tints| tints.into_rgb_f32());
        let tints: Vec<_> = tints.map(Vec3::from).collect();

        let triangles = triangles(primitive.mode(), &order);
        self.import.triangles += triangles.len();
        ensure!(
            self.import.triangles <= MAX_TRIANGLES,
            "it has over the limit of {MAX_TRIANGLES} triangles"
        );
        let name = material.name().unwrap_or_default().to_lowercase();
        let has_colour = material.index().is_some() || !tints.is_empty();
        let face = |[a, b, c]: [usize; 3]| {
            let mut linear = Vec4::from(surface.base_color_factor()).truncate();
            if let Some(texture) = texture.filter(|_| spots.len() == points.len()) {
                let corners: [Vec2; 3] = [a, b, c].map(|index| spots[index]);
                linear *= to_linear(texture.colour_of(&corners));
            }
            if tints.len() == points.len() {
                linear *= (tints[a] + tints[b] + tints[c]) / 3.0;
            }
            let colour = to_srgb(linear.clamp(Vec3::ZERO, Vec3::ONE));
            // A mirrored object's faces would otherwise face inwards.
            let corners = if placing.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
            (corners.map(|index| points[index]), Paint::of(&name, has_colour.then_some(colour)))
        };
        Ok(triangles.into_iter().map(face).collect())
    }

    /// A model is usable without its textures, so trouble here is only a warning.
    fn load_texture(&mut self, picture: usize) {
        if !self.textures.contains_key(&picture) {
            let decoded = self.decode_texture(picture);
            let warning =
                decoded.as_ref().err().map(|error| format!("a texture is left out: {error:#}"));
            self.import.warnings.extend(warning);
            self.textures.insert(picture, decoded.ok());
        }
    }

    fn decode_texture(&self, picture: usize) -> anyhow::Result<Texture> {
        let most = texture::MOST_PER_MODEL;
        ensure!(self.textures.len() < most, "only {most} are read");
        let source = &self.document.as_json().images[picture];
        match (
            source.buffer_view.and_then(|view| self.document.views().nth(view.value())),
            &source.uri,
        ) {
            (Some(view), _) => {
                let rest = self.buffers[view.buffer().index()].get(view.offset()..);
                Texture::decode(
                    rest.and_then(|it| it.get(..view.length())).context("it is cut short")?,
                )
            }
            (None, Some(uri)) => Texture::decode(&fetch(self.path, uri)?),
            (None, None) => bail!("it has no picture"),
        }
    }
}

/// The library trusts each list of numbers to have the type and the size that it should.
fn check_accessors(primitive: &Primitive, set: u32) -> anyhow::Result<()> {
    use DataType::{F32, U8, U16, U32};
    let check = |accessor: Option<Accessor>, shapes: &[Dimensions], types: &[DataType]| {
        let Some(accessor) = accessor else { return Ok(()) };
        let is_plain = accessor.sparse().is_none()
            && shapes.contains(&accessor.dimensions())
            && types.contains(&accessor.data_type());
        ensure!(is_plain, "its vertices are packed in a way that the game does not read");
        ensure!(accessor.count() <= MAX_VERTICES, "it has over {MAX_VERTICES} vertices");
        let fits = |view: gltf::buffer::View| {
            [view.offset(), view.length(), accessor.offset()]
                .iter()
                .all(|&n| (n as u64) < MAX_MIB << 20)
                && view.stride().is_none_or(|stride| stride >= accessor.size())
        };
        ensure!(accessor.count() > 0 && accessor.view().is_some_and(fits), "it is damaged");
        Ok(())
    };
    check(primitive.get(&Semantic::Positions), &[Dimensions::Vec3], &[F32])?;
    check(primitive.indices(), &[Dimensions::Scalar], &[U8, U16, U32])?;
    check(primitive.get(&Semantic::TexCoords(set)), &[Dimensions::Vec2], &[U8, U16, F32])?;
    check(
        primitive.get(&Semantic::Colors(0)),
        &[Dimensions::Vec3, Dimensions::Vec4],
        &[U8, U16, F32],
    )
}

fn triangles(mode: Mode, order: &[usize]) -> Vec<[usize; 3]> {
    let runs = order.windows(3);
    match mode {
        Mode::TriangleStrip => {
            runs.enumerate().map(|(n, run)| [run[0], run[1 + n % 2], run[2 - n % 2]]).collect()
        }
        Mode::TriangleFan => runs.map(|run| [order[0], run[1], run[2]]).collect(),
        _ => order.as_chunks().0.to_vec(),
    }
}
