//! The multilingual network: a JSON header, and then tensors of 16-bit floats.

use serde_json::Value;

use super::{Tensors, lacks};
use crate::error::{Error, Result};

pub struct File<'a> {
    header: Value,
    data: &'a [u8],
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let parts = bytes.split_first_chunk().and_then(|(length, rest)| {
            rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)
        });
        let (header, data) = parts.ok_or_else(|| lacks("a header"))?;
        let header = serde_json::from_slice(header).map_err(Error::runtime)?;
        Ok(Self { header, data })
    }
}

impl Tensors for File<'_> {
    fn numbers(&self, name: &str) -> Result<Box<dyn Iterator<Item = f32> + '_>> {
        let offset = |at: usize| Some(self.header[name]["data_offsets"][at].as_u64()? as usize);
        let bytes = offset(0).zip(offset(1));
        let bytes = bytes.and_then(|(from, to)| self.data.get(from..to));
        // A bfloat16 is the upper half of a float.
        let float = |[low, high]: &[u8; 2]| f32::from_le_bytes([0, 0, *low, *high]);
        let halves = bytes.ok_or_else(|| lacks(name))?.as_chunks().0;
        Ok(Box::new(halves.iter().map(float)))
    }
}
