#[derive(Clone, Copy)]
pub enum Quality {Low, Medium, High}
#[derive(Default)]
pub struct Launch { pub battle: Option<crate::battle::Battle>, pub quality: Option<Quality>, pub quick_save: Option<std::path::PathBuf> }
pub fn run(_: Launch) -> anyhow::Result<()> { Ok(()) }
