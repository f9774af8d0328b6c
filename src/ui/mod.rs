//! Everything drawn with egui. It reads the battle and returns requests; it changes nothing
//! but the settings and what the editor is making.

mod baton;
mod canvas;
mod chart;
mod editor;
mod generator;
mod hud;
mod keys;
mod menu;
mod picker;
mod row;
mod slider;
mod symbols;
mod theme;
mod toast;
mod words;

pub use baton::{Baton, Field};
pub use canvas::capitalised;
pub use editor::{EditorScreen, Wish};

pub use hud::Hud;
pub use keys::{Devices, Keys};
pub use menu::{BookWish, Briefing, DoctrineWish, Menu, Page, Request, School, Teach, TurnWish};
pub use slider::Slider;
pub use theme::install as install_theme;
pub use toast::toast;
