use egui::Key::{ArrowDown, ArrowLeft, ArrowRight};
use egui_kittest::kittest::Queryable;

use super::*;
use crate::battle::tests::turns::{duel, together};
use crate::ui::menu::tests::{click, fits, open, open_with, press};

#[test]
fn a_game_is_set_up_with_arrows_alone() {
    let mut page = open(Page::TwoPlayers, None);
    fits(&page, "a duel");
    press(&mut page, &[ArrowDown, ArrowRight, ArrowDown, ArrowDown, ArrowLeft]);
    press(&mut page, &[ArrowDown, ArrowRight, ArrowDown, ArrowRight]);
    fits(&page, "together");
    press(&mut page, &[ArrowDown, egui::Key::Enter]);
    let turn_rules = TurnRules { turns: 2, take_s: 50, swapped: false, scores_every_turn: false };
    let request = TurnRequest::Begin {
        mission: mission::FIRST.into(),
        turn_rules,
        replay: Replay::Exact,
        rival: None,
    };
    assert_eq!(page.state().requests, [Request::Turn(request)]);
}

#[test]
fn the_card_says_what_changed_who_is_next_and_where_the_file_is() {
    let mut battle = duel(1, 15);
    battle.take_point("blue-1", 0);
    let path = "/home/somebody/.local/share/overdub/saves/turn-2-for-red-1.overdub";
    let mut card =
        open_with(Page::Turn, Some(battle), |menu| menu.turn_card.sent = Some(path.into()));
    fits(&card, "the card");
    for words in ["Red's turn", "The last turn", "Level, 0 to 0", "Blue, 1 to 0", path] {
        card.get_by_label_contains(words);
    }
    click(&mut card, "Send as a file");
    click(&mut card, "choose your moment");
    assert_eq!(card.state().requests, [TurnRequest::Send, TurnRequest::Take].map(Request::Turn));
}

#[test]
fn the_last_card_gives_the_decision_and_no_further_turn() {
    let mut battle = together(1);
    (0..2).for_each(|_| battle.obey(Command::EndTurn));
    let card = open(Page::Turn, Some(battle));
    fits(&card, "the last card");
    card.get_by_label("Defeat, together");
    assert!(card.query_by_label_contains("choose your moment").is_none());
}

#[test]
fn the_pause_menu_offers_no_way_round_the_turns() {
    let mut page = open(Page::Pause, Some(duel(1, 5)));
    fits(&page, "the pause menu");
    for absent in ["Undo", "Branches", "Teach"] {
        assert!(page.query_by_label_contains(absent).is_none(), "{absent}");
    }
    click(&mut page, "Pass this turn");
    assert_eq!(page.state().requests, [Request::Command(Command::EndTurn)]);
}
