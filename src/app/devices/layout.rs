//! What is printed on the player's keys.
//!
//! X11 and Windows are asked. Elsewhere the letters are learnt as they are pressed.

use std::collections::BTreeMap;

use winit::window::Window;

use super::keyboard;
use crate::files::bindings::Key;

/// The character at each place, where the platform says.
pub fn letters(window: &Window) -> BTreeMap<Key, char> {
    let Some(typed) = asker(window) else { return BTreeMap::new() };
    let printed = |(key, scancode)| Some((key, printed(key, typed(scancode)?)?));
    keyboard::places().filter_map(printed).collect()
}

/// The digits keep their names, even on AZERTY where they need Shift. So do the keys of other
/// alphabets, which carry the US letters as well.
fn printed(key: Key, typed: char) -> Option<char> {
    let is_digit = matches!(key, Key::Place('0'..='9'));
    let capital = typed.to_uppercase().last().filter(|_| !matches!(typed, 'ß' | 'µ'));
    (!is_digit && matches!(typed, '!'..='~' | '¡'..='þ')).then_some(capital.unwrap_or(typed))
}

#[cfg(target_os = "linux")]
fn asker(window: &Window) -> Option<impl Fn(u32) -> Option<char>> {
    use winit::platform::x11::WindowExtX11;
    use x11_dl::{keysym, xlib};

    const CORE_KEYBOARD: u32 = 0x100;
    const KEYCODE_OFFSET: u32 = 8;
    let (display, xlib) = (window.xlib_display()?.cast(), xlib::Xlib::open().ok()?);
    // SAFETY: the display lives as long as the borrowed window, and the state is plain integers.
    let group = unsafe {
        let mut state: xlib::_XkbStateRec = std::mem::zeroed();
        (xlib.XkbGetState)(display, CORE_KEYBOARD, &mut state);
        state.group.into()
    };
    Some(move |scancode| {
        let keycode = (scancode + KEYCODE_OFFSET) as u8;
        // SAFETY: as above; an unknown keycode gives no symbol.
        match unsafe { (xlib.XkbKeycodeToKeysym)(display, keycode, group, 0) } as u32 {
            keysym::XK_dead_circumflex => Some('^'),
            keysym::XK_dead_acute => Some('´'),
            keysym::XK_dead_grave => Some('`'),
            keysym::XK_dead_diaeresis => Some('¨'),
            // The first symbols are Latin-1.
            symbol => u8::try_from(symbol).ok().map(char::from),
        }
    })
}

#[cfg(windows)]
fn asker(_: &Window) -> Option<impl Fn(u32) -> Option<char>> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };

    Some(|scancode| {
        // SAFETY: these only look numbers up, and give 0 for unknown ones.
        let typed =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The top bit marks a dead key.
        char::from_u32(typed & 0xffff)
    })
}

#[cfg(not(any(target_os = "linux", windows)))]
fn asker(_: &Window) -> Option<fn(u32) -> Option<char>> {
    None
}
