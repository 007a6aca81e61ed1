//! A network as a file.
//!
//! The file starts with `gridnet`, or with `gridmap` for a spatial network, and one byte for the
//! version of the format. The rest is little-endian 16-bit numbers: three sizes, and then each weight
//! times 4096. The sizes are the counts of inputs, of first units and of second units, or those of
//! a [`Shape`]. The weights are in the order of [`Network::layers`] or [`spatial::Network::rows`].

use crate::Network;
use crate::spatial::{self, Shape};

const VERSION: u8 = 1;
const FIXED_POINT: f32 = 4096.0;

impl<const FIRST: usize, const SECOND: usize> Network<FIRST, SECOND> {
    /// The network in `bytes`, or `None` unless they are a whole file of one with these sizes.
    pub fn from_bytes(inputs: usize, bytes: &[u8]) -> Option<Self> {
        let mut network = Self::zero(inputs);
        read(bytes, &network.header(), network.layers())?;
        Some(network)
    }

    /// The network's file. Each weight is rounded, and kept between -8 and 8.
    pub fn into_bytes(mut self) -> Vec<u8> {
        write(self.header(), self.layers())
    }

    fn header(&self) -> Vec<u8> {
        header(b"gridnet", [self.inputs(), FIRST, SECOND])
    }
}

impl spatial::Network {
    /// The network in `bytes`, or `None` unless they are a whole file of one with this shape.
    pub fn from_bytes(shape: Shape, bytes: &[u8]) -> Option<Self> {
        let mut network = Self::zero(shape);
        read(bytes, &network.header(), network.rows())?;
        Some(network)
    }

    /// The network's file. Each weight is rounded, and kept between -8 and 8.
    pub fn into_bytes(mut self) -> Vec<u8> {
        write(self.header(), self.rows())
    }

    fn header(&self) -> Vec<u8> {
        let shape = self.shape();
        header(b"gridmap", [shape.inputs, shape.contexts, shape.passes])
    }
}

fn header(magic: &[u8], sizes: [usize; 3]) -> Vec<u8> {
    let sizes = sizes.map(|size| (size as u16).to_le_bytes());
    [magic, &[VERSION], sizes.as_flattened()].concat()
}

fn read<'a>(
    bytes: &[u8],
    header: &[u8],
    rows: impl IntoIterator<Item = &'a mut [f32]>,
) -> Option<()> {
    let mut numbers = bytes.strip_prefix(header)?;
    for weight in rows.into_iter().flatten() {
        let (&number, rest) = numbers.split_first_chunk()?;
        (*weight, numbers) = (f32::from(i16::from_le_bytes(number)) / FIXED_POINT, rest);
    }
    numbers.is_empty().then_some(())
}

fn write<'a>(mut header: Vec<u8>, rows: impl IntoIterator<Item = &'a mut [f32]>) -> Vec<u8> {
    let stored = |weight: &mut f32| ((*weight * FIXED_POINT).round() as i16).to_le_bytes();
    header.extend(rows.into_iter().flatten().flat_map(stored));
    header
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_the_right_sizes_is_read() {
        let mut weights = (-40..).map(|count: i16| f32::from(count) / 64.0);
        let network = Network::<4, 2>::from_fn(9, |_| weights.next().unwrap());
        let file = network.clone().into_bytes();
        assert_eq!(Network::from_bytes(9, &file), Some(network));
        assert_eq!(Network::<4, 2>::from_bytes(8, &file), None);
        assert_eq!(
            Network::<4, 2>::from_bytes(9, &[&file, &[0][..]].concat()),
            None
        );
        for length in 0..file.len() {
            assert_eq!(Network::<4, 2>::from_bytes(9, &file[..length]), None);
        }
    }
}
