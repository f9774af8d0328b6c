//! What is printed on the player's keys, which changes when they choose another layout.
//!
//! X11, Windows and macOS are asked. On Wayland the letters are learnt as they are pressed.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use winit::window::Window;

use super::keyboard;
use crate::app::router::Stroke;
use crate::files::bindings::Key;

/// The layout is polled, because winit does not say when it changes.
const ASK_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Layout {
    asked: Option<Instant>,
    /// Whether the system answered, the last time that it was asked.
    is_known: bool,
}

impl Layout {
    pub fn refresh(&mut self, window: &Window, letters: &mut BTreeMap<Key, char>) {
        if self.asked.is_some_and(|when| when.elapsed() < ASK_EVERY) {
            return;
        }
        self.asked = Some(Instant::now());
        let typed = key_lookup(window);
        self.is_known = typed.is_some();
        if let Some(typed) = typed {
            let printed = |(key, scancode)| Some((key, printed(key, typed(scancode)?)?));
            *letters = keyboard::places().filter_map(printed).collect();
        }
    }

    /// Learns a key's letter from a press, unless the system reports the layout. Mixing one letter
    /// of a new layout into the old one would give key names that match neither.
    pub fn learn(&self, stroke: Stroke, letters: &mut BTreeMap<Key, char>) {
        if !self.is_known {
            letters.extend(stroke.letter.map(|letter| (stroke.key, letter)));
        }
    }
}

/// The label of a key that types `typed`, or `None` to keep its US name. Digits keep their names,
/// even on AZERTY where they need Shift. So do the keys of other alphabets, which carry the US
/// letters as well.
fn printed(key: Key, typed: char) -> Option<char> {
    let is_digit = matches!(key, Key::Place('0'..='9'));
    let capital = typed.to_uppercase().last().filter(|_| !matches!(typed, 'ß' | 'µ'));
    (!is_digit && matches!(typed, '!'..='~' | '¡'..='þ')).then_some(capital.unwrap_or(typed))
}

#[cfg(target_os = "linux")]
fn key_lookup(window: &Window) -> Option<impl Fn(u32) -> Option<char>> {
    use winit::platform::x11::WindowExtX11;
    use x11_dl::{keysym, xlib};

    const CORE_KEYBOARD: u32 = 0x100;
    const KEYCODE_OFFSET: u32 = 8;
    static XLIB: std::sync::LazyLock<Option<xlib::Xlib>> =
        std::sync::LazyLock::new(|| xlib::Xlib::open().ok());
    let (display, xlib) = (window.xlib_display()?.cast(), XLIB.as_ref()?);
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
fn key_lookup(_: &Window) -> Option<impl Fn(u32) -> Option<char>> {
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

#[cfg(target_os = "macos")]
fn key_lookup(_: &Window) -> Option<impl Fn(u32) -> Option<char>> {
    use std::ffi::{c_ulong, c_void};

    #[link(name = "Carbon", kind = "framework")]
    #[link(name = "CoreFoundation", kind = "framework")]
    unsafe extern "C" {
        static kTISPropertyUnicodeKeyLayoutData: *const c_void;
        fn TISCopyCurrentASCIICapableKeyboardLayoutInputSource() -> *const c_void;
        fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
        fn LMGetKbdType() -> u8;
        fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
        fn CFRelease(object: *const c_void);
        fn UCKeyTranslate(
            layout: *const u8,
            key: u16,
            action: u16,
            modifiers: u32,
            keyboard: u32,
            options: u32,
            dead_keys: *mut u32,
            room: c_ulong,
            length: *mut c_ulong,
            typed: *mut u16,
        ) -> i32;
    }
    const KEY_DISPLAY: u16 = 3;
    const NO_DEAD_KEYS: u32 = 1;

    // SAFETY: this is the main thread, as these calls require. No null pointer is passed on, and the
    // layout is read only while its source is held.
    let letters: BTreeMap<u32, char> = unsafe {
        let source = TISCopyCurrentASCIICapableKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let typed = |(_, scancode): (Key, u32)| {
            let (mut dead_keys, mut length, mut typed) = (0, 0, [0; 4]);
            UCKeyTranslate(
                CFDataGetBytePtr(data),
                scancode as u16,
                KEY_DISPLAY,
                0,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut dead_keys,
                typed.len() as c_ulong,
                &mut length,
                typed.as_mut_ptr(),
            );
            Some((scancode, char::from_u32(typed[0].into())?))
        };
        let letters = (!data.is_null()).then(|| keyboard::places().filter_map(typed).collect());
        CFRelease(source);
        letters?
    };
    Some(move |scancode| letters.get(&scancode).copied())
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn key_lookup(_: &Window) -> Option<fn(u32) -> Option<char>> {
    None
}
