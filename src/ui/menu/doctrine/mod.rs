//! The Doctrine screen: a situation is set up, the wingman is dragged to where it should be, and a
//! drill behind the panels shows what it then does. Every change is an example at once.

mod diagram;
mod examples;
mod layout;
mod picture;
mod setup;
mod shelf;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;

use glam::Vec2;

use crate::battle::Drill;
use crate::doctrine::{Audience, Clash, Doctrine, Example, MAX_EXAMPLES, Solver, Source};
use crate::files::mission::UnitEntry;
use crate::files::{assets, campaign};
use crate::sim::{Context, Invalid, Parameter, Scenario, TargetKind, Team};
use crate::view::{Camera, Lens, Moment};
use diagram::Grip;
use shelf::Shelf;

const MOST_UNDOS: usize = 100;
/// The diagram's trail gains a point every `TRAIL_TICKS`, and keeps `TRAIL_POINTS` of them.
const TRAIL_TICKS: u32 = 6;
const TRAIL_POINTS: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum DoctrineRequest {
    /// The screen has changed the doctrine, and the battle or the saved file must follow.
    Adopt {
        before: Doctrine,
        after: Doctrine,
    },
    Export,
    TakeOn(PathBuf),
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Examples,
    Files,
}

pub struct DoctrinePage {
    pub shelf: Shelf,
    doctrine: Doctrine,
    /// The undo stack: the doctrine before each change, newest last.
    earlier: Vec<Doctrine>,
    /// Values that the player is still dragging. They are previewed at once, and taught on release.
    held: Vec<(Parameter, f32)>,
    grip: Option<Grip>,
    solver: Solver,
    /// The doctrine's own clashes, kept here because the solver may be fitting the `held` values.
    clashes: Vec<Clash>,
    is_in_battle: bool,
    /// The labels of the wingmen who can be chosen.
    roster: Vec<String>,
    /// The wingmen in `roster` that cannot fly, unlike the drill's wingman.
    grounded: BTreeSet<String>,
    audience: Audience,
    context: Context,
    drill: Drill,
    trail: Vec<Vec2>,
    /// The centre of the opening between the panels, in half heights from the screen's centre.
    focus: Vec2,
    tab: Tab,
}

impl DoctrinePage {
    /// With no battle, the wingmen are those of the campaign.
    pub fn new(doctrine: Doctrine, battle: Option<&Scenario>) -> Self {
        let squad = battle.map_or_else(campaign_squad, |scenario| {
            let member =
                |id| (scenario.placement(id).label.clone(), scenario.kind(id).motion.flies());
            scenario.squad().map(member).collect()
        });
        let context = Context { target: Some(TargetKind::Flak), enemies: 1, ..Context::default() };
        let mut doctrine_page = Self {
            shelf: Shelf::default(),
            doctrine,
            earlier: Vec::new(),
            held: Vec::new(),
            grip: None,
            solver: Solver::new(assets::tuning()),
            clashes: Vec::new(),
            is_in_battle: battle.is_some(),
            roster: squad.iter().map(|(label, _)| label.clone()).collect(),
            grounded: squad
                .into_iter()
                .filter(|(_, flies)| !flies)
                .map(|(label, _)| label)
                .collect(),
            audience: Audience::default(),
            context,
            drill: Drill::new(Scenario::empty(assets::drill_ground(), assets::tuning()), context),
            trail: Vec::new(),
            focus: Vec2::ZERO,
            tab: Tab::Examples,
        };
        doctrine_page.update_roster();
        doctrine_page
    }

    /// Adds every wingman with an example to the roster, and removes duplicates.
    fn update_roster(&mut self) {
        let audiences = self.doctrine.examples.iter().map(|example| &example.audience);
        self.roster
            .extend(audiences.filter(|it| it.scope.is_personal()).map(|it| it.pupil.clone()));
        let mut listed = BTreeSet::new();
        self.roster.retain(|label| listed.insert(label.clone()));
    }

    pub fn doctrine(&self) -> &Doctrine {
        &self.doctrine
    }

    pub fn drill(&self) -> &Drill {
        &self.drill
    }

    pub fn camera(&self, lens: Lens) -> Camera {
        let moment = Moment::of_drill(&self.drill);
        Camera::over_the_shoulder(&moment, [Drill::WINGMAN, Drill::ANCHOR], self.focus, lens)
    }

    /// Lets go of the wingman without teaching it, or closes the file dialog. Returns whether there
    /// was either to do.
    pub fn back_out(&mut self) -> bool {
        self.held.clear();
        self.grip.take().is_some() | self.shelf.picker.close()
    }

    pub fn pass_time(&mut self, seconds: f32) -> Result<(), Invalid> {
        let solved = self.solver.poll();
        if self.is_solved() {
            self.clashes = self.solver.fit().clashes().into();
        }
        match self.held.is_empty() {
            true => self.solver.ask(&self.doctrine),
            false => self.solver.ask(&self.with_held()),
        }
        self.drill.set(self.context, self.solver.fit().weights_for(&self.audience));
        let was = self.drill.world.tick.0;
        self.drill.pass_time(seconds);
        // The last point is always the present one, and a new drill has no past.
        if was == 0 {
            self.trail.clear();
        } else if was / TRAIL_TICKS == self.drill.world.tick.0 / TRAIL_TICKS {
            self.trail.pop();
        }
        self.trail.push(self.drill.spot_of(Drill::WINGMAN));
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL_POINTS));
        solved
    }

    /// A parameter's value for the chosen pupil and situation. Until the solver has caught up, this
    /// is the value asked for, or a control would spring back for a frame.
    fn value(&self, parameter: Parameter) -> f32 {
        let held = self.held.iter().find(|(it, _)| *it == parameter).map(|&(_, value)| value);
        let newest = self.doctrine.examples.last().filter(|it| self.is_set_up(it));
        let pending = newest.filter(|_| !self.is_solved()).and_then(|it| it.wanted.get(&parameter));
        held.or(pending.copied()).unwrap_or_else(|| {
            let conduct = self.solver.fit().conduct(&self.audience, &self.context);
            conduct.value(parameter, self.solver.tuning())
        })
    }

    fn is_solved(&self) -> bool {
        *self.solver.fit().doctrine() == self.doctrine
    }

    fn is_set_up(&self, example: &Example) -> bool {
        example.context == self.context && example.audience == self.audience
    }

    fn hold(&mut self, parameter: Parameter, value: f32) {
        self.held.retain(|(it, _)| *it != parameter);
        self.held.push((parameter, parameter.limit(value)));
    }

    /// The doctrine with the `held` values added. Everything taught on this screen for one
    /// situation is merged into one example.
    fn with_held(&self) -> Doctrine {
        let mut doctrine = self.doctrine.clone();
        let is_own = |it: &Example| it.source == Source::Drill && self.is_set_up(it);
        let own = doctrine.examples.iter().rposition(is_own);
        let mut wanted = own.map(|n| doctrine.examples.remove(n).wanted).unwrap_or_default();
        let audience = self.audience.clone();
        let context = self.context;
        let source = Source::Drill;
        let held = self.held.iter().copied().collect();
        doctrine.add_overriding(Example { audience, source, context, wanted: held });
        if let Some(newest) = doctrine.examples.last_mut() {
            wanted.append(&mut newest.wanted);
            newest.wanted = wanted;
        }
        if doctrine.examples.len() > MAX_EXAMPLES { self.doctrine.clone() } else { doctrine }
    }

    /// Replaces the doctrine, with undo. If it differs, returns the request that makes the change
    /// last.
    pub fn change(&mut self, after: Doctrine) -> Option<DoctrineRequest> {
        let request = self.replace(after)?;
        if let DoctrineRequest::Adopt { before, .. } = &request {
            self.earlier.push(before.clone());
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
        }
        Some(request)
    }

    fn replace(&mut self, after: Doctrine) -> Option<DoctrineRequest> {
        let before = std::mem::replace(&mut self.doctrine, after.clone());
        self.clashes.clear();
        self.update_roster();
        (before != after).then_some(DoctrineRequest::Adopt { before, after })
    }
}

/// The label of each of the player's vehicles in any mission, and whether it flies.
fn campaign_squad() -> Vec<(String, bool)> {
    let tuning = assets::tuning();
    let member = |unit: UnitEntry| {
        let kind = &tuning.kinds[usize::from(tuning.kind_named(&unit.kind)?.0)];
        (unit.team == Team::Blue && kind.is_vehicle() && !unit.convoy)
            .then(|| (unit.label.unwrap_or(unit.name), kind.motion.flies()))
    };
    campaign::missions().iter().flat_map(|entry| entry.outline().units).filter_map(member).collect()
}
