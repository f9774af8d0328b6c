//! A battle's end: how it went, its medals, and the ways on.

use egui::{FontId, RichText, TextStyle, Ui, vec2};

use super::campaign::{Campaign, difficulty_name, medals};
use super::{Form, MenuContext, Page, Request, hints};
use crate::battle::Battle;
use crate::files::bindings::Action;
use crate::missions::medals::Verdict;
use crate::sim::{EventKind, Outcome, Progress, Tick};
use crate::ui::canvas::counted;
use crate::ui::theme::{BLUE, GOLD, GREEN, RED};

/// The page stands at the side, and even on the smallest screen it ends short of the middle.
const WIDTH: f32 = 410.0;

pub fn show(
    ui: &mut Ui,
    battle: &Battle,
    campaign: &Campaign,
    context: MenuContext,
    form: &mut Form,
) {
    let present = battle.present_world();
    let Some((outcome, tick)) = present.outcome else {
        form.request = Some(Request::Back);
        return;
    };
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
    ui.spacing_mut().button_padding.x = 10.0;
    ui.style_mut().text_styles.insert(TextStyle::Button, FontId::proportional(16.0));
    let own = battle.history().tracks.takes().len()
        - battle.rounds_left().map_or(0, |_| battle.answers().count());
    let takes = counted(own, "take");
    let time = Tick(tick.since(battle.scenario().opening));
    let mut others = Vec::new();
    let watch = |text| (text, None, Request::WatchEncore);
    match outcome {
        _ if form.is_demonstration => {
            let story = match outcome {
                Outcome::Won => format!("Won in {time:#}, with {takes} playing together."),
                Outcome::Lost => reason(battle),
            };
            headline(ui, RichText::new("That is one way").color(BLUE), &story);
            form.main_button(ui, "Now you try", Request::Restart);
            others.extend(form.way_back.clone().map(|back| ("Back to my battle", None, back)));
            others.push(watch("Encore: watch, export"));
        }
        Outcome::Won => {
            let travels = counted(battle.play_log().travels, "travel");
            let story = format!("Won in {time:#}, with {takes} and {travels}.");
            if campaign.before.next().is_some() && campaign.progress.next().is_none() {
                let story = format!("The whole fleet was you, every time.\n{story}");
                headline(ui, RichText::new("The campaign is won").color(GOLD), &story);
            } else {
                headline(ui, RichText::new("Victory").color(GREEN), &story);
            }
            match &campaign.verdict {
                Some(verdict) => {
                    honours(ui, verdict, campaign, form);
                    others.push(watch("Encore: watch, export"));
                }
                None => {
                    let line = match context.times.par {
                        Some(_) if context.has_editor => {
                            Some("This win is now the mission's “Show me”, and its par.".into())
                        }
                        _ => context.times.line(),
                    };
                    line.into_iter().for_each(|line| {
                        _ = ui.vertical_centered(|ui| {
                            ui.label(RichText::new(line).small().color(GOLD))
                        })
                    });
                    form.main_button(ui, "Encore: watch, export", Request::WatchEncore);
                }
            }
            others.push(("Do it better", Some(Action::LatchTime), Request::OpenSlider));
        }
        Outcome::Lost => {
            let advice = match battle.answers().last().filter(|_| battle.rounds_left().is_some()) {
                Some(answer) => format!(
                    "{} went back to {} and undid your win. That is a recording too: go back and stop it.",
                    battle.scenario().placement(answer.unit).label,
                    answer.start
                ),
                None => "What you did is recorded: go back and add another take.".into(),
            };
            let story = format!("{} {advice}", reason(battle));
            headline(ui, RichText::new("Defeat, for now").color(RED), &story);
            form.main_button(ui, "Drag time back", Request::OpenSlider);
            hints::button(ui, &battle.scenario().hints, context.hints, form);
            hints::list(ui, &battle.scenario().hints, context.hints, form);
            if context.can_show(battle) {
                others.push(("Show me", None, Request::ShowMe));
            }
            others.push(watch("Watch it as a film"));
        }
    }
    others.push(("Read the storybook", None, Request::Open(Page::Storybook)));
    if !form.is_demonstration {
        others.push(("Branches", None, Request::Open(Page::Branches)));
        others.push(match battle.live() {
            Some(_) => ("Keep it as a save", None, Request::SaveAsNew),
            None => ("Start again", None, Request::Restart),
        });
    }
    if campaign.verdict.is_some() || form.is_demonstration && context.times.par.is_none() {
        others.push(("Campaign", None, Request::Open(Page::Campaign)));
    }
    others.push((form.way_out, None, Request::LeaveBattle));
    for row in others.chunks(2) {
        ui.columns(row.len(), |columns| {
            for (ui, (text, key, request)) in columns.iter_mut().zip(row.iter().cloned()) {
                match key {
                    Some(action) => form.keyed_button(ui, text, action, request),
                    None => form.button(ui, text, request),
                }
            }
        });
    }
}

fn headline(ui: &mut Ui, word: RichText, story: &str) {
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(word.size(36.0));
        ui.label(story);
    });
    ui.add_space(6.0);
}

fn honours(ui: &mut Ui, verdict: &Verdict, campaign: &Campaign, form: &mut Form) {
    let Campaign { before, progress, .. } = campaign;
    let level = difficulty_name(verdict.difficulty);
    let record = match before.best(verdict.mission, verdict.difficulty) {
        _ if verdict.revision != verdict.mission.revision => {
            RichText::new(format!("{level} · an earlier form of the mission")).weak()
        }
        Some(best) if verdict.time < best => {
            RichText::new(format!("{level} · a new best time, from {best:#}")).color(GOLD)
        }
        Some(best) => RichText::new(format!("{level} · your best is {best:#}")).weak(),
        None => RichText::new(format!("{level} · your first time")).weak(),
    };
    ui.add_space(-12.0);
    ui.vertical_centered(|ui| ui.label(record.small()));
    medals::awards(ui, verdict, before);
    ui.add_space(4.0);
    // After the last comes any that was skipped.
    match verdict.mission.following().or(progress.next()) {
        Some(next) => form.main_button(ui, "Next mission", Request::Brief(next)),
        None => form.main_button(ui, "See all your medals", Request::Open(Page::Campaign)),
    }
}

fn reason(battle: &Battle) -> String {
    let scenario = battle.scenario();
    let world = battle.present_world();
    let journal = battle.journal().events;
    let label = |id| &scenario.placement(id).label;
    let failed = world.objectives.iter().position(|&progress| progress == Progress::Failed);
    let lost = failed.and_then(|n| {
        scenario.objectives[n].units.iter().find(|&&id| world[world.latest_self(id)].is_destroyed())
    });
    let ended = world.outcome.map(|(_, tick)| tick);
    let paradox = journal.iter().filter(|event| Some(event.tick) == ended).find_map(|event| {
        match event.what {
            EventKind::Paradox { warp, faded } => Some((warp, faded?)),
            _ => None,
        }
    });
    match (lost, paradox) {
        (Some(&id), _) => format!("{} was destroyed.", label(id)),
        (_, Some((warp, faded))) => format!(
            "A paradox: {} did not enter {} at {}, so {} faded.",
            label(warp.unit),
            warp.means.name(scenario),
            warp.departs,
            label(faded)
        ),
        _ if ended.is_some_and(|tick| Some(tick + 1) == scenario.deadline) => {
            "Time ran out.".into()
        }
        _ => "The whole team was destroyed.".into(),
    }
}
