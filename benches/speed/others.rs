//! Times other programs on the same files.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{Result, measure::time};

pub fn run(files: &[PathBuf], scratch: &Path, floor: f64) -> Result<()> {
    let script = scratch.join("import.tcl");
    fs::write(
        &script,
        "set base [sc_base create [lindex $argv 0]]\nforeach file [lrange $argv 1 end] { sc_base import $base $file }\nsc_base close $base\nexit\n",
    )?;
    let program = |name: &str| which::which(name).unwrap_or(Path::new("/usr/games").join(name));
    let extract = time(Command::new(program("pgn-extract")).args(["-s", "-o", "/dev/null"]).args(files))?;
    let scid = time(
        Command::new("xvfb-run").arg("-a").arg(program("tkscid")).arg(script).arg(scratch.join("scid")).args(files),
    )?;
    let bytes = ["si4", "sg4", "sn4"]
        .iter()
        .map(|ending| Ok(scratch.join("scid").with_extension(ending).metadata()?.len()))
        .sum::<Result<u64>>()?;
    println!("pgn-extract: {:.1} s, {:.2} x floor", extract.seconds, extract.seconds / floor);
    println!(
        "Scid's import: {:.1} s, {:.2} x floor, {:.0} MB on disk",
        scid.seconds,
        scid.seconds / floor,
        bytes as f64 / 1e6
    );
    Ok(())
}
