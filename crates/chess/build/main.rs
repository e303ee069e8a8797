//! Lays out the large tables of `data/` at build time, so that the program starts at once.

#[path = "../src/features/board_hash.rs"]
mod board_hash;
#[path = "../src/features/opening_layout.rs"]
#[expect(dead_code, reason = "the fields of a row are only printed here")]
mod opening_layout;
mod openings;
#[path = "../src/weight_table.rs"]
#[expect(dead_code, reason = "tables are only read here")]
mod weight_table;

use std::{env, error::Error, fs, path::PathBuf, str::FromStr};

const RARITY_SLOTS: usize = 1 << 20;

/// Those of all the rows, in order.
fn numbers<Number: FromStr>(file: &str) -> Result<Vec<Number>, Box<dyn Error>> {
    let table = fs::read_to_string(file)?;
    let rows = weight_table::read(&table).map_err(|cause| format!("{file}: {cause}"))?;
    Ok(rows.into_iter().flat_map(|row| row.numbers).collect())
}

/// A byte for each slot. The file lists only those that are not 0.
fn rarities() -> Result<Vec<u8>, Box<dyn Error>> {
    let mut rarities = vec![0; RARITY_SLOTS];
    for row in weight_table::read(&fs::read_to_string("data/rarity.weights")?)? {
        rarities[row.name.parse::<usize>()?] = row.numbers[0];
    }
    Ok(rarities)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("openings.rs"), openings::as_rust()?)?;
    fs::write(out.join("rarity"), rarities()?)?;
    let evaluator: Vec<u8> = numbers("data/evaluator.weights")?.into_iter().flat_map(i16::to_le_bytes).collect();
    fs::write(out.join("evaluator"), evaluator)?;
    for net in ["sacrifice", "sharpness"] {
        let weights: Vec<f32> = numbers(&format!("data/{net}.weights"))?;
        fs::write(out.join(format!("{net}.rs")), format!("{weights:?}"))?;
    }
    Ok(())
}
