//! A network as a file.
//!
//! The file starts with `gridmap` and one byte for the version of the format. The rest is
//! little-endian 16-bit numbers: the three of its [`Shape`], and then each weight times 4096, in the
//! order of [`Network::rows`].

use crate::{Network, Shape};

const MAGIC: &[u8] = b"gridmap\x01";
const FIXED_POINT: f32 = 4096.0;

impl Network {
    /// The network in `bytes`, or `None` unless they are a whole file of one with this shape.
    pub fn from_bytes(shape: Shape, bytes: &[u8]) -> Option<Self> {
        let mut network = Self::zero(shape);
        let mut numbers = bytes.strip_prefix(&header(shape)[..])?;
        for weight in network.rows().flatten() {
            let (&number, rest) = numbers.split_first_chunk()?;
            (*weight, numbers) = (f32::from(i16::from_le_bytes(number)) / FIXED_POINT, rest);
        }
        numbers.is_empty().then_some(network)
    }

    /// The network's file. Each weight is rounded, and kept between -8 and 8.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let stored = |weight: &mut f32| ((*weight * FIXED_POINT).round() as i16).to_le_bytes();
        let mut file = header(self.shape());
        file.extend(self.rows().flatten().flat_map(stored));
        file
    }
}

fn header(shape: Shape) -> Vec<u8> {
    let sizes = [shape.inputs, shape.contexts, shape.passes];
    [
        MAGIC,
        sizes.map(|size| (size as u16).to_le_bytes()).as_flattened(),
    ]
    .concat()
}
