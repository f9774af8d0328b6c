//! Works on the export that the encore's page has asked for, a slice in each frame.

use std::time::{Duration, Instant};

use super::Game;
use crate::app::film::{Export, ExportJob};
use crate::files::extension;
use crate::ui::{Encore, ExportState};

/// The window is drawn after each slice, so that it shows progress and can cancel.
const SLICE: Duration = Duration::from_millis(200);

impl Game {
    pub(super) fn work_on_export(&mut self) {
        let running = self.export.take();
        let Some(Encore { projector, export: form, trim, .. }) = &mut self.screens.menu.encore
        else {
            return;
        };
        let ExportState::Running { path, .. } = &form.state else { return };
        let (path, context) = (path.clone(), &self.display.context);
        let job = ExportJob { path, size: form.size(), quality: form.quality, span: trim.clone() };

        let work = || {
            if extension(&job.path) == "png" {
                return job
                    .write_still(projector, context, &mut self.renderer, &self.scene)
                    .map(|()| None);
            }
            let begin = || Export::begin(&job, projector, context, &self.scene, &self.audio);
            let mut export = running.map_or_else(begin, Ok)?;
            let start = Instant::now();
            while export.work(projector, &mut self.renderer) {
                if start.elapsed() > SLICE {
                    return Ok(Some(export));
                }
            }
            export.finish().map(|()| None)
        };
        form.state = match work() {
            Ok(Some(export)) => {
                let (drawn, frames) = export.progress();
                self.export = Some(export);
                ExportState::Running { path: job.path, share: drawn as f32 / frames as f32 }
            }
            Ok(None) => ExportState::Done(job.path),
            Err(error) => ExportState::Failed(format!("{error:#}")),
        };
    }
}
