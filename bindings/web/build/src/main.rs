//! Fills `dist` with the wasm module and its glue, the built-in level, and the page's static files. It also
//! copies the licence and the manual, which npm takes only from the package's own folder.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let build = ["build", "--release", "--package", "quake-web", "--target", TARGET, "--target-dir", "target"];
    ensure!(Command::new(env!("CARGO")).args(build).status()?.success(), "the wasm module did not compile");

    if fs::exists("dist")? {
        fs::remove_dir_all("dist")?;
    }
    Bindgen::new()
        .input_path(format!("target/{TARGET}/release/quake_web.wasm"))
        .out_name("quake")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate("dist/wasm")?;

    fs::write("dist/wasm/sample.pak", quake_formats::pak::write(quake_sample::FILES)?)?;
    fs::copy("page/index.html", "dist/index.html")?;
    fs::copy("page/style.css", "dist/style.css")?;
    fs::copy("../../LICENSE", "LICENSE")?;
    fs::copy("../../docs/web.md", "README.md")?;
    Ok(())
}
