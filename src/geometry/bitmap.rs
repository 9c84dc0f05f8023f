//! A set of the cells of one rectangle, with a bit for each.

/// The bits in a word.
const WORD: usize = u64::BITS as usize;

/// A set of cells. Every cell outside its rectangle is absent.
#[derive(Clone, Debug, Default)]
pub struct Bitmap {
    /// The top left cell of its rectangle.
    corner: [i32; 2],
    width: usize,
    height: usize,
    /// The bits, in reading order.
    words: Vec<u64>,
}

impl Bitmap {
    /// Makes an empty set for a rectangle with this top left cell, width and height.
    pub fn new(corner: [i32; 2], size: [i32; 2]) -> Self {
        let [width, height] = size.map(|side| side.max(0) as usize);
        Self { corner, width, height, words: vec![0; (width * height).div_ceil(WORD)] }
    }

    /// The number of a cell's bit, or `None` outside the rectangle.
    #[inline(always)]
    fn bit_of(&self, x: i32, y: i32) -> Option<usize> {
        // A negative offset becomes a huge one, so one comparison checks both ends.
        let column = x.wrapping_sub(self.corner[0]) as usize;
        let row = y.wrapping_sub(self.corner[1]) as usize;
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    #[inline(always)]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        self.bit_of(x, y).is_some_and(|bit| self.words[bit / WORD] >> (bit % WORD) & 1 == 1)
    }

    /// Adds a cell, if it is in the rectangle.
    #[inline(always)]
    pub fn add(&mut self, x: i32, y: i32) {
        if let Some(bit) = self.bit_of(x, y) {
            self.words[bit / WORD] |= 1 << (bit % WORD);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, x: i32, y: i32) {
        if let Some(bit) = self.bit_of(x, y) {
            self.words[bit / WORD] &= !(1 << (bit % WORD));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The first cell of the set in reading order. It saves time to know that none is above the row `from_y`.
    pub fn first_from(&self, from_y: i32) -> Option<[i32; 2]> {
        let first_word = (from_y - self.corner[1]).max(0) as usize * self.width / WORD;
        let index = first_word + self.words.get(first_word..)?.iter().position(|&word| word != 0)?;
        let bit = index * WORD + self.words[index].trailing_zeros() as usize;
        Some([self.corner[0] + (bit % self.width) as i32, self.corner[1] + (bit / self.width) as i32])
    }

    /// For each word, how many cells come before it. With that, [`rank`](Self::rank) need not count them all.
    pub fn count_before_words(&self) -> Box<[u32]> {
        let mut counts = Vec::with_capacity(self.words.len());
        let mut count = 0;
        for word in &self.words {
            counts.push(count);
            count += word.count_ones();
        }
        counts.into()
    }

    /// How many cells of the set come before this one in reading order, if it is in the set.
    #[inline]
    pub fn rank(&self, x: i32, y: i32, count_before_words: &[u32]) -> Option<usize> {
        let bit = self.bit_of(x, y)?;
        let up_to_cell = self.words[bit / WORD] << (WORD - 1 - bit % WORD);
        let is_in_set = up_to_cell >> (WORD - 1) == 1;
        is_in_set.then(|| (count_before_words[bit / WORD] + up_to_cell.count_ones() - 1) as usize)
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }
}
