//! The card between turns: what the last one changed, and who is next or who has won.

use std::path::PathBuf;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Grid, Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::TurnRequest;
use crate::battle::Standing;
use crate::battle::{Battle, Decision, Phase, Played, RIVAL, Role, Turns};
use crate::live::Live;
use crate::sim::{Outcome, Progress, Scenario, Team};
use crate::ui::canvas::{Canvas, counted};
use crate::ui::menu::{Form, Page, Request};
use crate::ui::symbols;
use crate::ui::theme::{self, DIM, GOLD, GREEN, INK, RED};

const WIDTH: f32 = 620.0;
const TABLE_HEIGHT: f32 = 200.0;

#[derive(Default)]
pub struct TurnCard {
    /// Where this turn's file was written for the other player, once it has been.
    pub sent: Option<PathBuf>,
    /// What the last turn did, if it was the rival's.
    rivals_line: Option<String>,
}

impl TurnCard {
    pub fn new(rivals_line: Option<&str>) -> Self {
        Self { sent: None, rivals_line: rivals_line.map(Into::into) }
    }

    pub fn show(&self, ui: &mut Ui, battle: &Battle, live: Option<&Live>, form: &mut Form) {
        if let Some(turns) = battle.turns() {
            show(ui, battle.scenario(), turns, self, live, form);
        }
    }
}

fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    turns: Turns,
    card: &TurnCard,
    live: Option<&Live>,
    form: &mut Form,
) {
    ui.set_width(WIDTH);
    let (player, last) = (turns.player(), turns.last());
    let is_rivals = scenario.rival.is_some() && turns.whose_turn() == RIVAL;
    let remote = live.filter(|live| live.me() != turns.whose_turn()).map(|live| {
        live.member(turns.whose_turn()).map_or(player.name(), |member| member.name.as_str())
    });
    let (headline, colour) = match turns.phase() {
        Phase::Decided(Decision::Winner(Team::Blue)) if scenario.rival.is_some() => {
            ("You win".into(), theme::BLUE)
        }
        Phase::Decided(Decision::Winner(_)) if scenario.rival.is_some() => {
            ("The rival wins".into(), RED)
        }
        Phase::Decided(Decision::Winner(team)) => {
            (format!("{} wins", Role::Side(team).name()), theme::team(team))
        }
        Phase::Decided(Decision::Draw) => ("A draw".into(), INK),
        Phase::Decided(Decision::Shared(Outcome::Won)) => ("Victory, together".into(), GREEN),
        Phase::Decided(Decision::Shared(Outcome::Lost)) => ("Defeat, together".into(), RED),
        _ if is_rivals => ("The rival begins".into(), theme::team(player.team())),
        _ if remote.is_some() => {
            (format!("{} has the turn", remote.unwrap_or_default()), theme::team(player.team()))
        }
        _ if scenario.rival.is_some() || live.is_some() => {
            ("Your turn".into(), theme::team(player.team()))
        }
        _ => (format!("{}'s turn", player.name()), theme::team(player.team())),
    };
    let is_decided = matches!(turns.phase(), Phase::Decided(_));
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(headline).size(38.0).color(colour));
        ui.label(match turns.total() - turns.played() {
            _ if is_decided => format!("After {}", counted(turns.played(), "turn")),
            1 => format!("The last turn: one take of {} s", turns.rules.take_s),
            _ => format!(
                "Turn {} of {}: one take of {} s",
                turns.played() + 1,
                turns.total(),
                turns.rules.take_s
            ),
        });
        if scenario.is_duel() && turns.rules.scores_every_turn {
            score(ui, turns);
        }
        let story = last.as_ref().map_or(scenario.briefing.clone(), |it| verb(scenario, it));
        ui.label(match &card.rivals_line {
            Some(line) => RichText::new(line).color(GOLD),
            None => RichText::new(story).small().weak(),
        });
    });
    ui.add_space(4.0);
    ScrollArea::vertical().max_height(TABLE_HEIGHT).min_scrolled_height(TABLE_HEIGHT).show(
        ui,
        |ui| {
            table(ui, scenario, last.as_ref().map(|it| it.before), turns.standing);
        },
    );
    ui.add_space(4.0);

    let (text, request) = match is_decided {
        true => ("Play again, and swap who starts".into(), TurnRequest::Rematch),
        false if is_rivals => ("Let it move".into(), TurnRequest::Take),
        false if scenario.rival.is_some() || live.is_some() => {
            ("Choose your moment".into(), TurnRequest::Take)
        }
        false => (format!("{}: choose your moment", player.name()), TurnRequest::Take),
    };
    match remote {
        _ if is_decided && live.is_some() => {
            form.main_button(ui, "Keep it as a save", Request::SaveAsNew)
        }
        Some(_) => form.main_button(ui, "Wait, and watch their take", Request::Turn(request)),
        None => form.main_button(ui, &text, Request::Turn(request)),
    }
    ui.columns_const(|[left, film, middle, right]| {
        left.add_enabled_ui(last.is_some_and(|it| !it.takes.is_empty()), |ui| {
            form.button(ui, "Watch again", Request::Turn(TurnRequest::WatchAgain));
        });
        form.button(film, "Encore", Request::WatchEncore);
        match scenario.rival {
            _ if live.is_some() => form.button(middle, "Friends", Request::Open(Page::Friends)),
            Some(_) => form.button(middle, "Another duel", Request::Open(Page::Duel)),
            None => form.button(middle, "Send as a file", Request::Turn(TurnRequest::Send)),
        }
        form.button(right, form.way_out, Request::LeaveBattle);
    });
    if let Some(sent) = &card.sent {
        let advice = "Send this file to the other player, who opens it under Two players:";
        ui.label(RichText::new(advice).small().color(GOLD));
        let path = RichText::new(sent.display().to_string()).monospace().size(12.0);
        ui.add(Label::new(path).wrap());
        form.button(ui, "Show the folder", Request::ShowFolderOf(sent.clone()));
    }
}

/// The two scores, and what the last turn added to each.
fn score(ui: &mut Ui, turns: Turns) {
    if turns.played() == 0 {
        let rule = "You take turns to rewrite one battle. After every turn, each side scores the points that it holds at the battle's end.";
        ui.colored_label(GOLD, rule);
        return;
    }
    let mut line = LayoutJob::default();
    for (team, gap) in [(Team::Blue, 0.0), (Team::Red, 40.0)] {
        let format = |size| TextFormat::simple(FontId::proportional(size), theme::team(team));
        let total = format!("{} {}", Role::Side(team).name(), turns.score(team));
        line.append(&total, gap, format(26.0));
        line.append(&format!("+{}", turns.standing.held_by(team)), 8.0, format(16.0));
    }
    ui.label(line);
    if turns.score(Team::Blue) == turns.score(Team::Red) {
        let [blue, red] = [Team::Blue, Team::Red].map(|team| turns.health_kept(team));
        let rule = format!("A tie goes to the side that has kept more health: {blue} to {red}");
        ui.label(RichText::new(rule).small());
    }
}

fn verb(scenario: &Scenario, played: &Played) -> String {
    let name = played.player.name();
    let Some(first) = played.takes.first() else { return format!("{name} passed.") };
    let label = &scenario.placement(first.unit).label;
    match played.takes.len() - 1 {
        0 => format!("{name} took {label} from {} to {}.", first.start, first.span().end),
        warps => {
            format!("{name} took {label} from {}, in {}.", first.start, counted(warps + 1, "part"))
        }
    }
}

/// How the battle ends, before the turn and after it. What has changed is in gold.
fn table(ui: &mut Ui, scenario: &Scenario, before: Option<&Standing>, now: &Standing) {
    let standings = || before.into_iter().chain([now]);
    let name = |ui: &mut Ui, text: &str, has_changed: bool| {
        let text = RichText::new(text).color(if has_changed { GOLD } else { INK });
        ui.scope(|ui| {
            ui.set_width(WIDTH * 0.46);
            ui.add(Label::new(text).truncate());
        });
    };
    Grid::new("standing").min_col_width(140.0).spacing([10.0, 4.0]).striped(true).show(ui, |ui| {
        ui.weak("At the end of the battle");
        before.into_iter().for_each(|_| _ = ui.weak("Before"));
        ui.weak(if before.is_some() { "Now" } else { "If nobody plays" });
        ui.end_row();
        for (n, point) in scenario.points.iter().enumerate() {
            name(ui, &point.name, before.is_some_and(|it| it.points[n] != now.points[n]));
            standings().for_each(|it| holder(ui, it.points[n]));
            ui.end_row();
        }
        for (n, objective) in scenario.objectives.iter().enumerate() {
            let has_changed = before.is_some_and(|it| it.objectives[n] != now.objectives[n]);
            name(ui, &objective.text, has_changed);
            for standing in standings() {
                match standing.objectives[n] {
                    Progress::Done => ui.colored_label(GREEN, "Done"),
                    Progress::Failed => ui.colored_label(RED, "Failed"),
                    Progress::Open if objective.goal.protects_units() => ui.label("Safe"),
                    Progress::Open => ui.colored_label(DIM, "Not done"),
                };
            }
            ui.end_row();
        }
        ui.label(if scenario.is_duel() { "Points held" } else { "Result" });
        for (text, colour) in standings().map(|it| result(scenario, it)) {
            ui.colored_label(colour, text);
        }
        ui.end_row();
    });
}

fn holder(ui: &mut Ui, team: Option<Team>) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
        symbols::holder(&Canvas::flat(ui.painter().clone()), rect.center(), 6.0, team);
        let name = team.map_or("Nobody", |team| Role::Side(team).name());
        ui.colored_label(team.map_or(DIM, theme::team), name);
    });
}

fn result(scenario: &Scenario, standing: &Standing) -> (String, Color32) {
    let [blue, red] = [Team::Blue, Team::Red].map(|team| standing.held_by(team));
    match standing.outcome {
        Some((Outcome::Won, tick)) => (format!("Won at {}", tick + 1), GREEN),
        Some((Outcome::Lost, tick)) => (format!("Lost at {}", tick + 1), RED),
        None if !scenario.is_duel() => ("Not won".into(), DIM),
        None if blue > red => (format!("Blue, {blue} to {red}"), theme::BLUE),
        None if red > blue => (format!("Red, {red} to {blue}"), RED),
        None => (format!("Level, {blue} to {red}"), INK),
    }
}
