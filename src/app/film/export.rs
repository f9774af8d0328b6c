//! Draws a film into a file, a frame at a time and at whatever speed the machine can.

use std::num::NonZero;
use std::ops::Range;
use std::path::PathBuf;

use glam::UVec2;
use three_d::{Context, Viewport};

use crate::audio::{Audio, Mixer, Volumes};
use crate::files::picture::Picture;
use crate::files::settings::{Quality, Settings};
use crate::files::video::{Format, Frame, SAMPLE_RATE, VideoWriter};
use crate::film::Projector;
use crate::render::{Renderer, Target};
use crate::view::Scene;

/// The sound fades in and out over this long, so that it neither starts nor stops with a click.
const FADE_S: (f32, f32) = (0.05, 0.7);

#[derive(Clone, Debug, PartialEq)]
pub struct ExportJob {
    /// Its extension says what is made.
    pub path: PathBuf,
    pub size: UVec2,
    pub quality: Quality,
    /// The seconds of the film. A GIF is only the best part of them.
    pub span: Range<f32>,
}

/// A film that is being written. Dropping it cancels that.
pub struct Export {
    stage: Stage,
    writer: VideoWriter,
    audio: Audio,
    mixer: Mixer,
    span: Range<f32>,
    frames_per_second: u32,
    drawn: usize,
}

/// What a film is drawn with, off the screen.
pub struct Stage {
    scene: Scene,
    target: Target,
    viewport: Viewport,
}

impl Stage {
    pub fn new(job: &ExportJob, context: &Context, main_scene: &Scene) -> Self {
        let mut scene = Scene::sharing(main_scene.models.clone());
        scene.quality = job.quality;
        let viewport = Viewport::new_at_origo(job.size.x, job.size.y);
        Self { scene, target: Target::texture(context, job.size), viewport }
    }

    pub fn picture(&mut self, projector: &Projector, renderer: &mut Renderer) -> Picture {
        let Self { scene, target, viewport } = self;
        let cameras = projector.cameras(viewport.aspect());
        super::draw(projector, &cameras, renderer, scene, target, *viewport);
        target.read(*viewport)
    }
}

impl ExportJob {
    /// Writes the frame at which the projector stands, as a PNG.
    pub fn write_still(
        &self,
        projector: &Projector,
        context: &Context,
        renderer: &mut Renderer,
        main_scene: &Scene,
    ) -> anyhow::Result<()> {
        Stage::new(self, context, main_scene).picture(projector, renderer).write_png(&self.path)
    }
}

impl Export {
    pub fn begin(
        job: &ExportJob,
        projector: &mut Projector,
        context: &Context,
        main_scene: &Scene,
        main_audio: &Audio,
    ) -> anyhow::Result<Self> {
        let format = Format::of(&job.path)?;
        let writer = VideoWriter::begin(&job.path, job.size)?;
        let span = match format {
            Format::Mp4 => job.span.clone(),
            Format::Gif => projector.film.best_loop(job.span.clone()),
        };
        projector.seek(span.start);
        let mut audio = main_audio.without_a_device();
        Ok(Self {
            stage: Stage::new(job, context, main_scene),
            writer,
            mixer: audio.mixer(const { NonZero::new(SAMPLE_RATE).unwrap() }),
            audio,
            span,
            frames_per_second: format.frames_per_second(),
            drawn: 0,
        })
    }

    /// How many frames have been drawn, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let frames = (self.span.end - self.span.start) * self.frames_per_second as f32;
        (self.drawn, (frames.round() as usize).max(1))
    }

    /// Adds a frame. Returns false when it is time to [`Self::finish`].
    pub fn work(&mut self, projector: &mut Projector, renderer: &mut Renderer) -> bool {
        projector.play_to(self.span.start + self.drawn as f32 / self.frames_per_second as f32);
        let picture = self.stage.picture(projector, renderer);
        let sound = self.sound(projector);
        self.drawn += 1;
        self.writer.add(Frame { picture, sound }) && self.drawn < self.progress().1
    }

    /// A film is mixed at the usual volumes, even if the player has turned the game down.
    fn sound(&mut self, projector: &Projector) -> Vec<f32> {
        let camera = projector.cameras(self.stage.viewport.aspect())[0];
        let listener = super::listener(projector, camera, true);
        let volumes = Volumes::from(&Settings::default());
        self.audio.update(&projector.moment(), &listener, projector.events(), volumes);
        let faded = |(place, sample): (u32, f32)| {
            let seconds = projector.seconds() + (place / 2) as f32 / SAMPLE_RATE as f32;
            let gain =
                ((seconds - self.span.start) / FADE_S.0).min((self.span.end - seconds) / FADE_S.1);
            sample * gain.clamp(0.0, 1.0)
        };
        (0..SAMPLE_RATE / self.frames_per_second * 2).zip(&mut self.mixer).map(faded).collect()
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.writer.finish()
    }
}
