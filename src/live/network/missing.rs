//! What stands in for the network in a build without it.

use anyhow::bail;

use super::Listed;
use crate::live::code::Address;
use crate::live::transport::{Reach, Transport};

const MISSING: &str = "this Overdub was built without the `network` feature";

pub fn for_host(_: &Reach, _listed_as: Option<&str>) -> anyhow::Result<Box<dyn Transport>> {
    bail!(MISSING)
}

pub fn for_guest(_: &Reach, _host: &Address) -> anyhow::Result<Box<dyn Transport>> {
    bail!(MISSING)
}

pub enum Browser {}

impl Browser {
    pub fn start() -> anyhow::Result<Self> {
        bail!(MISSING)
    }

    pub fn games(&self) -> Vec<Listed> {
        match *self {}
    }
}
