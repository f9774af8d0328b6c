//! Holds every clip, and turns the soundscape into orders for the mixer.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::mixer::{Frame, Music, OneOff, Order, STEMS, Tone};
use super::soundscape::{Listener, Sound, events, loops, music};
use crate::files::Clip;
use crate::files::settings::Settings;
use crate::sim::{Event, TICKS_PER_SECOND, Tick};
use crate::view::{Dice, Moment};

/// Gains, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Volumes {
    pub effects: f32,
    pub music: f32,
}

impl Volumes {
    pub const SILENT: Self = Self { effects: 0.0, music: 0.0 };
}

impl From<&Settings> for Volumes {
    /// Gains are squared, so that half way on a slider is about half as loud.
    fn from(settings: &Settings) -> Self {
        let gain = |share: f32| (settings.volume * share).powi(2);
        Self { effects: gain(settings.effects_volume), music: gain(settings.music_volume) }
    }
}

#[derive(Clone, Default)]
struct Variants {
    clips: Vec<Arc<Clip>>,
    last: usize,
}

/// In a cave, this much of every sound goes to the reverb.
const CAVE_WET: f32 = 1.5;

pub struct Bank {
    sounds: BTreeMap<&'static str, Variants>,
    dice: Dice,
}

impl Bank {
    /// A clip named `gun.2` is a variant of `gun`, as is another named `gun`.
    pub fn new(clips: impl IntoIterator<Item = (&'static str, Clip)>) -> Self {
        let mut sounds = BTreeMap::<_, Variants>::new();
        for (name, clip) in clips {
            let sound = name.split_once('.').map_or(name, |(sound, _)| sound);
            sounds.entry(sound).or_default().clips.push(Arc::new(clip));
        }
        Self { sounds, dice: Dice::new([]) }
    }

    /// Another bank of the same clips.
    pub fn copy(&self) -> Self {
        Self { sounds: self.sounds.clone(), dice: Dice::new([]) }
    }

    pub fn stems(&self) -> [Arc<Clip>; STEMS.len()] {
        STEMS.map(|(name, _)| self.sounds[name].clips[0].clone())
    }

    /// Picks a variant of a sound, never the same one twice running. Returns `None` for an unknown
    /// name, because a save may bring a weapon that has no sound here.
    fn pick(&mut self, name: &str) -> Option<Arc<Clip>> {
        let Variants { clips, last } = self.sounds.get_mut(name)?;
        *last = (*last + self.dice.between(1.0, clips.len() as f32) as usize) % clips.len();
        Some(clips[*last].clone())
    }

    pub fn play(
        &mut self,
        Sound { clip, tone, delay_s }: Sound,
        made: Option<Tick>,
    ) -> Option<Order> {
        let made_s = made.map(|tick| f64::from(tick.0) / f64::from(TICKS_PER_SECOND));
        Some(Order::Play(OneOff { clip: self.pick(clip)?, tone, made_s, delay_s }))
    }

    /// The mixer's orders for one frame. `played` holds the events of the ticks played in that
    /// frame.
    pub fn orders(
        &mut self,
        moment: &Moment,
        listener: &Listener,
        played: &[Event],
        volumes: Volumes,
    ) -> Vec<Order> {
        // Sound rings under a roof.
        let least_wet = f32::from(moment.ground().is_roofed(listener.camera.position)) * CAVE_WET;
        let ringing = |tone: Tone| Tone { wet: tone.wet.max(least_wet), ..tone };
        let loops = loops::all(moment, listener).into_iter();
        let frame = Frame {
            loops: loops
                .filter_map(|(key, sound)| Some((key, self.pick(sound.clip)?, ringing(sound.tone))))
                .collect(),
            music: Music { gain: volumes.music, ..music::of(moment, listener) },
            effects_gain: volumes.effects,
            time_runs: listener.running && listener.scrub_speed.is_none(),
        };
        let one_offs = events::all(moment, listener, played).into_iter();
        let one_offs = one_offs.filter_map(|(tick, sound)| {
            self.play(Sound { tone: ringing(sound.tone), ..sound }, Some(tick))
        });
        std::iter::once(Order::Frame(frame)).chain(one_offs).collect()
    }
}
