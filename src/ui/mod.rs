//! Everything drawn with egui. It reads the battle and returns requests; it changes nothing
//! but the settings and what the editor is making.

mod canvas;
mod chart;
mod editor;
mod generator;
mod hud;
mod keys;
mod labels;
mod menu;
mod order_cursor;
mod picker;
mod row;
mod slider;
mod symbols;
mod theme;
mod toast;
mod words;

pub use canvas::capitalised;
pub use editor::{EditorRequest, EditorScreen};
pub use order_cursor::{Field, OrderCursor};

pub use hud::{FadingTrail, Hud, Replies, Showing, Thoughts, draw_chat_over_a_page, listed_at};
pub use keys::{Devices, Keys};
pub use menu::{
    BookRequest, Briefing, Contest, DoctrinePage, DoctrineRequest, Encore, ExportState, JoinState,
    LiveRequest, Menu, MenuContext, MissionRequest, Page, Request, RevealedHints, Teach, Times,
    TurnCard, TurnRequest,
};
pub use slider::Slider;
pub use theme::install as install_theme;
pub use toast::toast;
