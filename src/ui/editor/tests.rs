use egui_kittest::Harness;

use super::*;
use crate::editor::open_sea;

/// With one piece of each kind, each put down in a step of its own.
fn furnished() -> (Harness<'static, (EditorScreen, Editor)>, Vec<Piece>) {
    let mut editor = Editor::on(open_sea()).unwrap();
    let adders: [fn(&mut Editor, glam::Vec2) -> Option<Piece>; 6] = [
        |editor, at| editor.add_unit("boat", Team::Blue, at),
        |editor, at| editor.add_thing(ThingKind::Key, at),
        Editor::add_place,
        Editor::add_trigger,
        Editor::add_wormhole,
        Editor::add_token,
    ];
    let pieces = adders.map(|add| {
        let piece = add(&mut editor, glam::Vec2::ZERO).unwrap();
        editor.end_gesture();
        piece
    });
    let screen = EditorScreen::new(&editor, &Folders::under(Path::new("nowhere")));
    let show = |ui: &mut Ui, (screen, editor): &mut (EditorScreen, Editor)| {
        screen.show(ui, editor, Lens::default(), 0.02);
    };
    (Harness::builder().build_ui_state(show, (screen, editor)), pieces.into())
}

#[test]
fn every_piece_can_be_inspected_in_a_window_of_any_shape() {
    let (mut harness, pieces) = furnished();
    for size in [vec2(40.0, 40.0), vec2(40.0, 2000.0), vec2(4000.0, 40.0), vec2(960.0, 576.0)] {
        harness.set_size(size);
        for &piece in &pieces {
            harness.state_mut().0.selected = Some(piece);
            harness.run_steps(2);
        }
    }
}

#[test]
fn undoing_the_selected_piece_leaves_nothing_selected() {
    let (mut harness, pieces) = furnished();
    for &piece in pieces.iter().rev() {
        harness.state_mut().0.selected = Some(piece);
        harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        harness.run_steps(3);
        assert_eq!(harness.state().0.selected, None);
    }
}
