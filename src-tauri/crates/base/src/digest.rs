//! Digests and random ids, in lower-case hex.

use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind, Result};

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(bytes))
}

/// Two digits for each byte, from the system's source of secrets.
pub fn random_id(bytes: usize) -> Result<String> {
    let mut random = vec![0; bytes];
    getrandom::fill(&mut random).map_err(|cause| {
        let message = format!("The system gave no random number: {cause}.");
        Error::new(ErrorKind::Unknown, message)
    })?;
    Ok(hex(&random))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
