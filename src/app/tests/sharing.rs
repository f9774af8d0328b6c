//! From the editor to a friend: a test win, one file, and a second player's empty folder.

use std::path::PathBuf;

use super::*;
use crate::editor::{Editor, Piece};
use crate::files::bundle::{self, Bundle};
use crate::files::own::Skin;
use crate::files::{Clip, Mesh, Paint, folders};
use crate::missions::OwnMission;
use crate::ui::{EditorRequest, MissionRequest, Page};

impl Player {
    fn on_the_title() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { screens: open(Launch::default(), &home), home }
    }

    fn editor(&mut self) -> &mut Editor {
        &mut self.screens.editor_session.as_mut().unwrap().editor
    }

    /// Has made a mission of two helicopters, each with a radar in its sights.
    fn maker() -> Self {
        let mut maker = Self::on_the_title();
        maker.screens.ask(Request::OpenEditor);
        let editor = maker.editor();
        editor.mission.title = "A gift".into();
        for x in [-600.0, 600.0] {
            for (kind, team, z) in [("helicopter", Team::Blue, 120.0), ("radar", Team::Red, 0.0)] {
                let Some(Piece::Unit(n)) = editor.add_unit(kind, team, Vec2::new(x, z)) else {
                    panic!()
                };
                let unit = &mut editor.mission.units[n];
                (unit.health, unit.height_m, unit.leash_m) = (Some(30), Some(6.0), Some(0.0));
            }
        }
        editor.add_destroy_all_objective();
        let faces = vec![([glam::Vec3::X, glam::Vec3::Y, glam::Vec3::Z], Paint::Team)];
        let model = vec![Mesh { name: "body".into(), pivot: glam::Vec3::ZERO, faces }];
        let sound = Clip { rate: 8000, samples: vec![0.5; 80] };
        let skin = Skin {
            models: [("radar".into(), model)].into(),
            sounds: [("gun".into(), sound)].into(),
        };
        editor.set_skin(skin.into());
        editor.end_gesture();
        maker
    }

    /// Fires in one helicopter, and then goes back and fires in the other.
    fn win(&mut self) -> Tick {
        self.send([Input::Press(Fire)]).wait(20).send([Input::Release(Fire)]);
        self.send([Input::Press(HoldTime), mouse(-900.0, 0.0), mouse(0.0, 40.0)]);
        self.send([Input::Release(HoldTime), Input::Press(Fire)]).wait(1500);
        self.battle().won_at().expect("it is won")
    }

    fn only_file_in(&self, folder: &str) -> PathBuf {
        let files = folders::files_in(&self.home.path().join(folder), bundle::EXTENSION).unwrap();
        let [file] = &files[..] else { panic!("{files:?}") };
        file.clone()
    }
}

#[test]
fn a_friend_gets_the_mission_its_models_and_its_makers_win_in_one_file() {
    let mut maker = Player::maker();
    maker.screens.ask(Request::Editor(EditorRequest::Play));
    let par = maker.win();
    maker.screens.ask(Request::LeaveBattle);
    maker.screens.ask(Request::Editor(EditorRequest::Share));
    let file = maker.only_file_in("shared");

    let mut friend = Player::on_the_title();
    friend.screens.drop_file(&file);
    assert_eq!((friend.screens.page(), &*friend.battle().scenario().title), (None, "A gift"));
    assert_eq!(friend.battle().scenario().placement(UnitId(3)).label, "Red radar 2");
    friend.screens.ask(Request::ShowMe);
    friend.wait(3000);
    assert_eq!(
        (friend.battle().won_at(), friend.battle().spans()),
        (Some(par), maker_spans(&file))
    );
    assert!(friend.screens.skin().is_some_and(|skin| skin.models.contains_key("radar")));

    let kept = friend.only_file_in("missions");
    let fingerprint = OwnMission::open(&kept).unwrap().fingerprint;
    assert_eq!(friend.screens.menu.campaign.progress.own_best(fingerprint), None);
    friend.screens.ask(Request::Restart);
    let best = friend.win();
    assert_eq!(friend.screens.menu.campaign.progress.own_best(fingerprint), Some(best));

    friend.screens.ask(Request::LeaveBattle);
    assert!(friend.screens.skin().is_none(), "the models are that mission's only");
    friend.screens.ask(Request::Open(Page::Missions));
    friend.screens.ask(Request::Mission(MissionRequest::Remove(kept.clone())));
    assert!(!kept.exists() && friend.only_file_in("removed").exists());
}

fn maker_spans(file: &std::path::Path) -> Vec<(UnitId, u32, u32)> {
    Battle::resume(Bundle::read(file).unwrap().extras.win.unwrap().snapshot().unwrap()).spans()
}

#[test]
fn a_win_outlasts_a_save_and_new_words_but_not_a_change_to_the_battle() {
    let mut maker = Player::maker();
    maker.screens.ask(Request::Editor(EditorRequest::Play));
    let par = maker.win();
    maker.screens.ask(Request::LeaveBattle);
    maker.editor().mission.briefing = "Two at once.".into();
    let path = maker.home.path().join("gift.toml");
    maker.editor().save(&path).unwrap();

    let mut editor = Editor::open(&path).unwrap();
    assert_eq!((editor.par(), editor.skin().sounds.len()), (Some(par), 1));
    editor.mission.units[1].health = Some(31);
    assert_eq!(editor.par(), None);
}

#[test]
fn every_warning_is_kept_to_be_read() {
    let mut player = Player::on_the_title();
    player.screens.toasts.warn(&["first".into(), "second".into()]);
    player.wait(3000);
    assert_eq!(player.screens.toasts.warnings(), ["first", "second"]);
}
