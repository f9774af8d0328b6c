//! Keeps a new window clear of the Windows taskbar. Other systems place their windows themselves.

use glam::IVec2;

/// Centres a window in an area, shrinking it to fit, and returns its outer corner and inner size.
/// `frame` is the size that the title bar and the borders add. All values are in pixels.
fn centred(inside: IVec2, frame: IVec2, [low, high]: [IVec2; 2]) -> (IVec2, IVec2) {
    let inside = inside.min(high - low - frame);
    ((low + high - inside - frame) / 2, inside)
}

#[cfg(windows)]
pub fn fit(window: &winit::window::Window) {
    use windows_sys::Win32::Graphics::Gdi::{GetMonitorInfoW, MONITORINFO};
    use winit::dpi::{PhysicalPosition, PhysicalSize};
    use winit::platform::windows::MonitorHandleExtWindows;

    let Some(monitor) = window.current_monitor() else { return };
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: the handle is winit's, and the struct states its own size.
    if unsafe { GetMonitorInfoW(monitor.hmonitor() as _, &mut info) } == 0 {
        return;
    }
    let area = info.rcWork;
    let area = [IVec2::new(area.left, area.top), IVec2::new(area.right, area.bottom)];
    let pixels = |size: PhysicalSize<u32>| IVec2::new(size.width as i32, size.height as i32);
    let inside = pixels(window.inner_size());
    let (corner, inside) = centred(inside, pixels(window.outer_size()) - inside, area);
    window.set_inner_size(PhysicalSize::new(inside.x, inside.y));
    window.set_outer_position(PhysicalPosition::new(corner.x, corner.y));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_window_lies_clear_of_the_taskbar_wherever_that_is() {
        // 1280 by 720 at 150% is all of a 1080p screen.
        let (inside, frame) = (IVec2::new(1920, 1080), IVec2::new(22, 56));
        let placed = |low, high| centred(inside, frame, [IVec2::from(low), IVec2::from(high)]);
        assert_eq!(placed([0, 0], [1920, 1008]), (IVec2::ZERO, IVec2::new(1898, 952)));
        assert_eq!(placed([90, 0], [1920, 1080]), (IVec2::new(90, 0), IVec2::new(1808, 1024)));
        assert_eq!(placed([0, 0], [3840, 2088]), (IVec2::new(949, 476), inside));
    }
}
