use egui::Key;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::files::progress::Win;
use crate::missions;
use crate::missions::medals::Verdict;
use crate::missions::medals::tests::{range, won};
use crate::ui::menu::tests::{fits, open, open_with, press, with_pad};
use crate::ui::menu::{Menu, Page};

#[test]
fn enter_starts_the_tutorial_at_once_and_later_opens_the_next_briefing() {
    let [first, second, ..] = campaign::missions() else { panic!("too short a campaign") };
    let mut harness = open(Page::Title, None);
    press(&mut harness, &[Key::Enter]);
    let (mission, difficulty) = (first.name.clone(), Difficulty::Easy);
    let win = Win { mission, difficulty, revision: 0, best_s: 90.0, medals: [].into() };
    harness.state_mut().menu.campaign.progress.add(win);
    press(&mut harness, &[Key::Enter]);
    assert_eq!(harness.state().requests, [Request::Start(&first.name), Request::Brief(second)]);
}

#[test]
fn a_pad_reaches_every_mission() {
    let mut harness = with_pad(open(Page::Campaign, None));
    for entry in campaign::missions() {
        let onwards = if entry.act == 2 { Key::ArrowLeft } else { Key::ArrowRight };
        press(&mut harness, &[Key::Enter, onwards]);
    }
    let briefings: Vec<_> = campaign::missions().iter().map(Request::Brief).collect();
    assert_eq!(harness.state().requests, briefings);
}

#[test]
fn every_briefing_shows_all_its_words_on_the_smallest_screen_and_a_pad_works_it() {
    for entry in campaign::missions() {
        let scenario = missions::load(entry.name.as_ref(), &Default::default()).unwrap();
        let brief = |menu: &mut Menu| menu.campaign.briefing = Some(Briefing::new(entry, scenario));
        let mut harness = with_pad(open_with(Page::Briefing, None, brief));
        fits(&harness, &entry.name);
        let [last, controls] = ["A bolder way, told once you have won", "Difficulty"]
            .map(|label| harness.get_all_by_label(label).last().unwrap().rect());
        assert!(last.bottom() < controls.top(), "{} needs scrolling", entry.name);

        use Key::*;
        press(&mut harness, &[Enter, ArrowUp, ArrowRight, ArrowDown, ArrowDown, ArrowLeft, Enter]);
        let expected = [Request::Embark, Request::Choose(Difficulty::Hard), Request::ShowMe];
        assert_eq!(harness.state().requests, expected);
    }
}

#[test]
fn a_briefing_tells_its_feat_once_the_mission_is_won() {
    let win = Verdict::of(&won(range())).unwrap().win();
    let entry = campaign::entry(&win.mission).unwrap();
    let scenario = missions::load(entry.name.as_ref(), &Default::default()).unwrap();
    let harness = open_with(Page::Briefing, None, |menu| {
        menu.campaign.progress.add(win);
        menu.campaign.briefing = Some(Briefing::new(entry, scenario));
    });
    assert!(harness.query_all_by_label(&entry.feat.text).next().is_some());
}

#[test]
fn a_victory_says_why_a_medal_was_missed_and_leads_on() {
    let battle = won(range());
    let mut verdict = Verdict::of(&battle).unwrap();
    verdict.medals[1].1 = Err("Kestrel and 2 more lost".into());
    let mut harness =
        open_with(Page::Ending, Some(battle), |menu| menu.campaign.verdict = Some(verdict));
    fits(&harness, "a victory");
    harness.get_by_label("Kestrel and 2 more lost");
    press(&mut harness, &[Key::Enter]);
    assert_eq!(harness.state().requests, [Request::Brief(&campaign::missions()[1])]);
}

#[test]
fn the_last_mission_leads_to_one_that_was_skipped_and_the_last_win_ends_the_campaign() {
    let first = &campaign::missions()[0];
    let last = campaign::missions().last().unwrap();
    for (skipped, headline, request) in [
        (1, "Victory", Request::Brief(first)),
        (0, "The campaign is won", Request::Open(Page::Campaign)),
    ] {
        let battle = won(range());
        let mut verdict = Verdict::of(&battle).unwrap();
        verdict.mission = last;
        let mut harness = open_with(Page::Ending, Some(battle), |menu| {
            menu.campaign.verdict = Some(verdict);
            for entry in &campaign::missions()[skipped..] {
                let (mission, difficulty) = (entry.name.clone(), Difficulty::Easy);
                menu.campaign.progress.add(Win {
                    mission,
                    difficulty,
                    revision: 0,
                    best_s: 9.0,
                    medals: [].into(),
                });
            }
        });
        fits(&harness, headline);
        harness.get_by_label(headline);
        press(&mut harness, &[Key::Enter]);
        assert_eq!(harness.state().requests, [request]);
    }
}

#[test]
fn every_mission_has_an_island_on_the_chart() {
    let terrain: crate::terrain::Terrain = crate::files::assets::campaign_map().try_into().unwrap();
    for entry in campaign::missions() {
        let at = (glam::Vec2::from(entry.at) - 0.5) * voyage::SIZE_M;
        assert!(terrain.height(at) > 0.0, "{}", entry.name);
    }
}
