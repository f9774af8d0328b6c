//! After a panic, saves the battle and tells the player where the save is.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::battle::Battle;
use crate::files::folders::Folders;

/// Runs `work`, and turns a panic into a message for the player. The panic's own report has already
/// gone to standard error.
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        format!("The game met a bug of its own ({cause}).")
    })
}

/// Writes a rescue save, and returns a sentence on how that went.
pub fn keep(battle: &Battle, folders: &Folders) -> String {
    let path = folders.rescue();
    let write = || battle.salvage().write_as_newest(&path, &folders.saves(), None);
    match guard(write) {
        Ok(Ok(())) => format!("Your battle is kept as {}", path.display()),
        Ok(Err(error)) => format!("Your battle could not be kept: {error:#}"),
        Err(_) => format!(
            "Your battle could not be kept; its autosave is in {}",
            folders.saves().display()
        ),
    }
}
