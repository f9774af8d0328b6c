//! Gives the Windows executable its icon. For other systems it does nothing.

fn main() -> Result<(), embed_resource::CompilationResult> {
    println!("cargo::rerun-if-changed=assets/desktop");
    embed_resource::compile("assets/desktop/overdub.rc", embed_resource::NONE).manifest_optional()
}
