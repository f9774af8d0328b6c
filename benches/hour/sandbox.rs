//! The sandbox, at any size.

use overdub::internals::*;

pub const MINUTE: u32 = 3600;

pub fn sandbox(units: usize) -> anyhow::Result<Battle> {
    let options = Options { units: Some(units), ..Default::default() };
    Ok(Battle::new(load(SANDBOX.as_ref(), &options)?))
}
