//! Checks libquake against reference vectors, and times it on them, through its public interfaces alone.
// `--abi c` calls the functions of `quake.h`.
#![allow(unsafe_code)]

mod collision;
mod frames;
mod mixer;
mod options;
mod pmove;
mod quake2;
mod suite;
mod vectors;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use options::Options;
use suite::Suite;
use vectors::VectorFile;

const SUITES: [&Suite; 5] = [&frames::SUITE, &collision::SUITE, &pmove::SUITE, &mixer::SUITE, &quake2::SUITE];

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    options.simd_level()?;
    // This thread is one of the pool's, so `--threads 1` starts none: wasm cannot.
    rayon::ThreadPoolBuilder::new().num_threads(options.threads.get()).use_current_thread().build_global()?;
    let passed = if options.time { time(&options).map(|()| true) } else { check(&options) }?;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn suite_of(file: &VectorFile) -> Result<&'static Suite> {
    SUITES
        .into_iter()
        .find(|suite| suite.kinds.contains(&file.kind.as_str()))
        .with_context(|| format!("{}: unknown kind {:?}", file.path.display(), file.kind))
}

fn check(options: &Options) -> Result<bool> {
    let mut all_passed = true;
    for path in &options.files {
        let name = path.display().to_string();
        let file = VectorFile::read(path)?;
        let tally = (suite_of(&file)?.check)(&file, options).context(name.clone())?;
        if options.json {
            println!("{}", serde_json::json!({"file": name, "passed": tally.passed, "total": tally.total}));
        } else {
            println!("{name}: {} of {}", tally.passed, tally.total);
        }
        if let Some(mismatch) = tally.first_mismatch {
            eprintln!("{name}: first mismatch: {mismatch}");
            all_passed = false;
        }
    }
    Ok(all_passed)
}

fn time(options: &Options) -> Result<()> {
    let files = options.files.iter().map(|path| VectorFile::read(path)).collect::<Result<Vec<_>>>()?;
    ensure!(files.iter().all(|file| file.kind == files[0].kind), "--time takes files of one kind");
    let ns_per_case = (suite_of(&files[0])?.time)(&files, options)?;
    println!("{{\"ns_per_case\": {ns_per_case:.3}}}");
    Ok(())
}
