//! A value in bincode, followed by a checksum.

use std::io;

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use super::record::take;

fn checksum(content: &[u8], version: u64) -> [u8; 8] {
    (xxh3_64(content) ^ version).to_le_bytes()
}

pub(super) fn encode(value: &impl Serialize, version: u64) -> io::Result<Vec<u8>> {
    let mut bytes = bincode::serde::encode_to_vec(value, bincode::config::standard()).map_err(io::Error::other)?;
    bytes.extend(checksum(&bytes, version));
    Ok(bytes)
}

/// `None` if the bytes are damaged, or of another version.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8], version: u64) -> Option<T> {
    let (mut content, stored) = bytes.split_last_chunk()?;
    (checksum(content, version) == *stored).then(|| take(&mut content).ok())?
}
