//! What the network is shown.

use crate::vector::BLOCK;

/// The number of every cell that is outside the region. Its state is always 0.
pub(crate) const OUTSIDE: u32 = 0;
/// The number of the cell that fills up the last block of a line. Nothing reads its state.
pub(crate) const SPARE: u32 = 1;
/// The cells of the region are numbered from here.
pub(crate) const FIRST: u32 = 2;

/// A region of a grid, and the facts that hold for its cells and for the whole.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// The region's cells as `[row, col]`.
    cells: Vec<[usize; 2]>,
    /// The blocks of the rows from the top, and those of the columns from the left.
    pub(crate) lines: [Vec<Block>; 2],
    /// Each a cell's number and one of its inputs.
    pub(crate) inputs: Vec<(u32, u16)>,
    pub(crate) contexts: Vec<usize>,
    /// The number of each cell of the grid and of a border round it, row by row.
    numbers: Vec<u32>,
    stride: usize,
}

/// Cells of one line, by their numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub cells: [u32; BLOCK],
    /// Their three neighbours in the line before, and in the line after.
    pub beside: [[[u32; BLOCK]; 3]; 2],
}

impl Picture {
    /// Starts afresh, with `cells` of a grid that has `rows` and `cols` as the region.
    pub fn reset(&mut self, [rows, cols]: [usize; 2], cells: impl IntoIterator<Item = [usize; 2]>) {
        self.inputs.clear();
        self.contexts.clear();
        self.cells.clear();
        self.cells.extend(cells);
        self.stride = cols + 2;
        self.numbers.clear();
        self.numbers.resize((rows + 2) * self.stride, OUTSIDE);
        for (number, &[row, col]) in (FIRST..).zip(&self.cells) {
            self.numbers[(row + 1) * self.stride + col + 1] = number;
        }
        self.lay_out(0, [rows, cols], [self.stride, 1]);
        self.lay_out(1, [cols, rows], [1, self.stride]);
    }

    /// Cuts `count` lines of `length` into blocks. `across` and `along` are steps in `numbers`.
    fn lay_out(&mut self, axis: usize, [count, length]: [usize; 2], [across, along]: [usize; 2]) {
        let (numbers, blocks) = (&self.numbers, &mut self.lines[axis]);
        blocks.clear();
        for line in 1..=count {
            let places = (1..=length).map(|place| line * across + place * along);
            for (rank, at) in places.filter(|&at| numbers[at] != OUTSIDE).enumerate() {
                if rank % BLOCK == 0 {
                    blocks.push(Block {
                        cells: [SPARE; _],
                        beside: [[[OUTSIDE; _]; _]; _],
                    });
                }
                let last = blocks.len() - 1;
                let block = &mut blocks[last];
                block.cells[rank % BLOCK] = numbers[at];
                for (beside, middle) in block.beside.iter_mut().zip([at - across, at + across]) {
                    for (tap, at) in beside
                        .iter_mut()
                        .zip([middle - along, middle, middle + along])
                    {
                        tap[rank % BLOCK] = numbers[at];
                    }
                }
            }
        }
    }

    /// The region's cells, in the order in which they were given. Values come in that order too.
    pub fn cells(&self) -> &[[usize; 2]] {
        &self.cells
    }

    /// Says that `input` holds for the cell with this `rank` in [`cells`](Self::cells).
    #[inline(always)]
    pub fn add_input(&mut self, rank: usize, input: usize) {
        self.inputs.push((FIRST + rank as u32, input as u16));
    }

    /// Says that `context` holds for the whole picture.
    pub fn add_context(&mut self, context: usize) {
        self.contexts.push(context);
    }

    /// The blocks of the pass with this `number`, and whether it goes through them from the last.
    pub(crate) fn route(&self, number: usize) -> (&[Block], bool) {
        (&self.lines[number % 2], number % 4 >= 2)
    }
}
