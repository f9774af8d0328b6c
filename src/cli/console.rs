//! Windows gives a program with a window no console, so it must find one, or do without.

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

/// Joins the console that the program was started from, if there is one.
pub fn attach() {
    // SAFETY: these only read and set this process's own standard handles.
    unsafe {
        let given = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE]
            .map(|stream| (stream, GetStdHandle(stream)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching can replace all three handles, but a pipe or a redirection must stay.
        for (stream, handle) in given.into_iter().filter(|(_, handle)| !handle.is_null()) {
            SetStdHandle(stream, handle);
        }
    }
}

/// Shows an error in a message box if there is no standard error, as after a double click.
pub fn alert_if_unheard(error: &str) {
    let text: Vec<u16> = error.encode_utf16().chain([0]).collect();
    // SAFETY: both strings end in a zero and outlive the call.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            MessageBoxW(
                std::ptr::null_mut(),
                text.as_ptr(),
                windows_sys::w!("Overdub"),
                MB_ICONERROR,
            );
        }
    }
}
