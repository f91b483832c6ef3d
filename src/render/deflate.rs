//! A DEFLATE writer (RFC 1951) for data made of runs, as the filtered rows of a flat picture are.
//!
//! It looks only for repeats of the previous byte, and fits one Huffman code to each block. Blocks stand alone, so one can
//! be kept and used in another stream.
//!
//! Filtering and compressing a whole board of ten guesses as one block takes 0.57 ms and gives 62 kB, against 0.74 ms and 101 kB
//! with `fdeflate` 0.3, and 1.17 ms and 80 kB with `zlib-rs` 0.6 at level 1 (1.86 ms and 58 kB at level 2).
//! Each time is thread CPU time in a release build on an AMD EPYC, from the best of nine batches of 30 runs.

use simd_adler32::Adler32;

/// The symbols: 256 literals, the end of the block, and the lengths of matches.
const SYMBOLS: usize = 285;
const END: usize = 256;
const MIN_MATCH: usize = 3;
/// A literal and a match.
const LONGEST_RUN: usize = 256;
const MAX_CODE_BITS: u32 = 15;
/// The Huffman code is fitted to a sample: one line out of this many.
const SAMPLE_STEP: usize = 13;
/// How many bytes are searched for the ends of runs at once.
const BLOCK: usize = u64::BITS as usize;

/// Some compressed lines, which end on a whole byte.
pub(super) struct Block {
    pub bytes: Box<[u8]>,
    /// The Adler-32 and the length of the lines before compression.
    checksum: u32,
    length: usize,
}

/// The zlib stream of some blocks.
pub(super) fn join<'a>(blocks: impl Iterator<Item = &'a Block> + Clone) -> Vec<u8> {
    const MODULUS: u64 = 65_521;
    const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
    const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
    let mut stream = Vec::with_capacity(blocks.clone().map(|block| block.bytes.len()).sum::<usize>() + 8);
    stream.extend(ZLIB_HEADER);
    // A block's two sums began at 1 and 0, and not at those of the blocks before it.
    let (mut low, mut high) = (1, 0);
    for Block { bytes, checksum, length } in blocks {
        stream.extend_from_slice(bytes);
        let before = (low + MODULUS - 1) % MODULUS;
        high = (high + u64::from(checksum >> 16) + before * *length as u64) % MODULUS;
        low = (before + u64::from(checksum & 0xffff)) % MODULUS;
    }
    stream.extend(EMPTY_LAST_BLOCK);
    stream.extend(((high << 16 | low) as u32).to_be_bytes());
    stream
}

/// Compresses `count` lines of `length` bytes. `length` must not be 0. `write` fills in the line with a given
/// index, and may be called twice for the same line.
pub(super) fn compress(count: usize, length: usize, write: impl Fn(usize, &mut [u8])) -> Block {
    let mut line = Line::new(length);
    // Every symbol gets a code, since the sample may have missed it.
    let mut counts = [1; SYMBOLS];
    for index in (0..count).step_by(SAMPLE_STEP) {
        write(index, line.bytes());
        line.for_each_run(|byte, repeats| {
            if let Some((symbol, _)) = match_length(repeats) {
                counts[usize::from(byte)] += SAMPLE_STEP;
                counts[symbol] += SAMPLE_STEP;
            } else {
                counts[usize::from(byte)] += (1 + repeats) * SAMPLE_STEP;
            }
        });
    }
    let codes = canonical(code_lengths(counts));
    // A short run is written as literals. A longer run is one literal and a match.
    let literals: [[Bits; MIN_MATCH + 1]; 256] = std::array::from_fn(|byte| {
        let code = codes[byte];
        [code, code.then(code), code.then(code).then(code), code]
    });
    let matches: [Bits; LONGEST_RUN] = std::array::from_fn(|repeats| {
        let distance_one = Bits::new(0, 1);
        match_length(repeats)
            .map_or(Bits::NONE, |(symbol, extra)| codes[symbol].then(extra).then(distance_one))
    });

    let (mut stream, mut checksum) = (Vec::with_capacity(count * length / 16), Adler32::new());
    // No byte of a line, or length in the header, takes more than two bytes to write.
    let mut scratch = vec![0; 2 * length.max(SYMBOLS) + 16];
    let mut writer = Writer { scratch: &mut scratch, used: 0, pending: Bits::NONE };
    for bits in header(&codes) {
        writer.write(bits);
    }
    for index in 0..count {
        writer.drain(&mut stream);
        write(index, line.bytes());
        checksum.write(line.bytes());
        line.for_each_run(|byte, repeats| {
            writer.write(literals[usize::from(byte)][repeats.min(MIN_MATCH)].then(matches[repeats]));
        });
    }
    // An empty stored block has three bits of header, and its length then starts on a whole byte.
    writer.write(codes[END].then(Bits::new(0, 3)).then(Bits::new(0, 7)));
    writer.drain(&mut stream);
    stream.extend([0x00, 0x00, 0xff, 0xff]);
    Block { bytes: stream.into(), checksum: checksum.finish(), length: count * length }
}

struct Line {
    /// A spare byte, then whole blocks that hold the line and at least one byte more.
    buffer: Vec<u8>,
    length: usize,
}

impl Line {
    fn new(length: usize) -> Self {
        Self { buffer: vec![0; 1 + (length + 1).next_multiple_of(BLOCK)], length }
    }

    fn bytes(&mut self) -> &mut [u8] {
        &mut self.buffer[1..=self.length]
    }

    /// Calls `visit` with the byte of each run, and how many more of it follow.
    #[inline(always)]
    fn for_each_run(&mut self, mut visit: impl FnMut(u8, usize)) {
        // The only change outside the line is the one that ends its last run.
        let last = self.buffer[self.length];
        self.buffer[0] = self.buffer[1];
        self.buffer[1 + self.length..].fill(!last);
        let (line, mut start) = (&self.buffer[1..], 0);
        for (index, (block, before)) in line.as_chunks().0.iter().zip(self.buffer.as_chunks().0).enumerate() {
            let mut changes = differences(block, before);
            while changes != 0 {
                let end = index * BLOCK + changes.trailing_zeros() as usize;
                let mut repeats = end - start - 1;
                if repeats < LONGEST_RUN {
                    changes &= changes - 1;
                } else {
                    std::hint::cold_path();
                    repeats = LONGEST_RUN - 1;
                }
                visit(line[start], repeats);
                start += 1 + repeats;
            }
        }
    }
}

/// A bit for each place where the blocks differ.
#[inline]
fn differences(one: &[u8; BLOCK], other: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the low bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; BLOCK];
    for (flag, (one, other)) in flags.iter_mut().zip(one.iter().zip(other)) {
        *flag = u8::from(one != other);
    }
    let words = flags.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    if words.clone().fold(0, |any, word| any | word) == 0 {
        return 0;
    }
    words.rev().fold(0, |bits, word| bits << 8 | word.wrapping_mul(GATHER) >> 56)
}

/// The symbol and the extra bits of a match, unless `length` is too short for one.
fn match_length(length: usize) -> Option<(usize, Bits)> {
    let excess = length.checked_sub(MIN_MATCH)?;
    let extra = (excess | 4).ilog2() - 2;
    Some((END + 1 + 4 * extra as usize + (excess >> extra), Bits::new(excess % (1 << extra), extra)))
}

/// Huffman's algorithm. The counts are evened out until no code is too long.
fn code_lengths(counts: [usize; SYMBOLS]) -> [u32; SYMBOLS] {
    const NODES: usize = 2 * SYMBOLS - 1;
    let mut symbols: [usize; SYMBOLS] = std::array::from_fn(|symbol| symbol);
    symbols.sort_by_key(|&symbol| counts[symbol]);
    let mut least = counts.iter().sum::<usize>() >> MAX_CODE_BITS;
    loop {
        // The leaves come first and the branches after them, each in order of weight.
        let mut weights = [usize::MAX; NODES];
        weights[..SYMBOLS].copy_from_slice(&symbols.map(|symbol| counts[symbol].max(least)));
        let (mut parents, mut leaf, mut branch) = ([0; NODES], 0, SYMBOLS);
        for node in SYMBOLS..NODES {
            let children = [(); 2].map(|()| {
                let next =
                    if leaf < SYMBOLS && weights[leaf] <= weights[branch] { &mut leaf } else { &mut branch };
                std::mem::replace(next, *next + 1)
            });
            weights[node] = weights[children[0]] + weights[children[1]];
            children.into_iter().for_each(|child| parents[child] = node);
        }
        let mut depths = [0; NODES];
        (0..NODES - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
        if depths.iter().all(|&depth| depth <= MAX_CODE_BITS) {
            let mut lengths = [0; SYMBOLS];
            symbols.into_iter().zip(depths).for_each(|(symbol, depth)| lengths[symbol] = depth);
            return lengths;
        }
        least = 2 * least + 1;
    }
}

/// The codes that a decoder derives from these lengths.
fn canonical(lengths: [u32; SYMBOLS]) -> [Bits; SYMBOLS] {
    let mut next = [0; MAX_CODE_BITS as usize + 2];
    lengths.iter().for_each(|&length| next[length as usize + 1] += 1);
    (1..next.len()).for_each(|length| next[length] = 2 * (next[length] + next[length - 1]));
    lengths.map(|length| {
        next[length as usize] += 1;
        Bits::code(next[length as usize] - 1, length)
    })
}

/// Opens a block.
fn header(codes: &[Bits; SYMBOLS]) -> Vec<Bits> {
    let dynamic = Bits::new(0b100, 3);
    // How many codes there are beyond the fewest allowed: for symbols, distances and code lengths.
    let sizes = [Bits::new(SYMBOLS - 257, 5), Bits::new(1, 5), Bits::new(15, 4)];
    // Code lengths are plain 4-bit numbers, with no use of the three symbols that repeat them.
    let length_code = [0; 3].into_iter().chain([4; 16]).map(|length| Bits::new(length, 3));
    // The second distance is never used, but makes their code complete.
    let lengths = codes.iter().map(|code| code.count).chain([1, 1]).map(|length| Bits::code(length, 4));
    [dynamic].into_iter().chain(sizes).chain(length_code).chain(lengths).collect()
}

/// Up to 56 bits, to be written from the lowest.
#[derive(Clone, Copy)]
struct Bits {
    value: u64,
    count: u32,
}

impl Bits {
    const NONE: Self = Self::new(0, 0);

    const fn new(value: usize, count: u32) -> Self {
        Self { value: value as u64, count }
    }

    /// A Huffman code, which is written from its highest bit.
    fn code(code: u32, count: u32) -> Self {
        Self { value: (code.reverse_bits() >> (u32::BITS - count)).into(), count }
    }

    fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value << self.count, count: self.count + next.count }
    }
}

struct Writer<'a> {
    scratch: &'a mut [u8],
    used: usize,
    /// The bits that do not yet fill a byte.
    pending: Bits,
}

impl Writer<'_> {
    /// Storing a whole word each time avoids a branch that the CPU cannot predict.
    #[inline]
    fn write(&mut self, bits: Bits) {
        let Bits { value, count } = self.pending.then(bits);
        self.scratch[self.used..][..8].copy_from_slice(&value.to_le_bytes());
        self.used += count as usize / 8;
        self.pending = Bits { value: value >> (count & !7), count: count % 8 };
    }

    #[inline]
    fn drain(&mut self, stream: &mut Vec<u8>) {
        stream.extend_from_slice(&self.scratch[..std::mem::take(&mut self.used)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_uneven_counts_get_a_complete_code_within_the_limit() {
        for ratio in [1.0, 1.3, 1.62, 2.0f64] {
            let lengths = code_lengths(std::array::from_fn(|symbol| {
                ratio.powi(if symbol < 30 { symbol as i32 } else { 0 }) as usize
            }));
            assert!(lengths.iter().all(|length| (1..=MAX_CODE_BITS).contains(length)));
            let room: u32 = lengths.iter().map(|length| 1 << (MAX_CODE_BITS - length)).sum();
            assert_eq!(room, 1 << MAX_CODE_BITS);
        }
    }
}
