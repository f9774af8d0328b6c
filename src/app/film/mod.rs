//! Draws and sounds a film, for the window or for a file.

mod command;
mod export;

use three_d::Viewport;

pub use command::export_film;
pub use export::{Export, ExportJob, Stage};

use crate::audio::Listener;
use crate::film::Projector;
use crate::render::{Renderer, Target, View};
use crate::view::{Camera, Scene};

/// The gap between two panes is this share of the picture's shorter side.
const GAP: f32 = 0.008;

/// Draws the projector's frame with a pane for each camera. Returns the number of draw calls.
pub fn draw(
    projector: &Projector,
    cameras: &[Camera],
    renderer: &mut Renderer,
    scene: &mut Scene,
    target: &mut Target,
    viewport: Viewport,
) -> u32 {
    if cameras.len() > 1 {
        target.clear(viewport);
    }
    let terrain = &projector.moment().scenario.terrain;
    let draw_pane = |(place, &camera): (u32, &Camera)| {
        let pane = pane(viewport, place, cameras.len() as u32);
        scene.aspect = pane.aspect();
        projector.compose(scene, camera);
        renderer.draw(&View::new(terrain, scene, pane), target)
    };
    (0..).zip(cameras).map(draw_pane).sum()
}

/// All panes are the same size, so that they can share a target's buffers.
fn pane(whole: Viewport, place: u32, count: u32) -> Viewport {
    let gap = (whole.width.min(whole.height) as f32 * GAP).ceil() as u32;
    let share = |side: u32| (side.saturating_sub(gap * (count - 1)) / count).max(1);
    if whole.width >= whole.height {
        let width = share(whole.width);
        Viewport { x: whole.x + ((width + gap) * place) as i32, width, ..whole }
    } else {
        let height = share(whole.height);
        Viewport { y: whole.y + ((height + gap) * (count - 1 - place)) as i32, height, ..whole }
    }
}

pub fn listener(projector: &Projector, camera: Camera, is_playing: bool) -> Listener {
    Listener {
        camera,
        seat: None,
        running: is_playing,
        scrub_speed: projector.rewind_speed().filter(|_| is_playing),
        film_s: is_playing.then(|| projector.seconds()),
    }
}
