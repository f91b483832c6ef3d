//! A DEFLATE writer (RFC 1951) for data made of runs, as the filtered rows of a flat picture are.
//!
//! It looks for no match but a repeat of the last byte, and fits one Huffman code to the whole input.

use simd_adler32::Adler32;

/// The symbols: 256 literals, the end of the block, and the lengths of matches.
const SYMBOLS: usize = 285;
const END: usize = 256;
const MIN_MATCH: usize = 3;
const LONGEST_RUN: usize = 1 + u8::MAX as usize;
const MAX_CODE_BITS: u32 = 15;
/// The code is fitted to one run in so many.
const SAMPLING: usize = 13;
/// How many bytes are searched for the ends of runs at once.
const BLOCK: usize = u64::BITS as usize;

/// A byte, and how many more of it follow.
#[derive(Clone, Copy)]
struct Run {
    byte: u8,
    repeats: u8,
}

/// Compresses lines of one length into a zlib stream.
pub(super) struct Deflater {
    /// A spare byte, the line, and padding to whole blocks.
    buffer: Vec<u8>,
    length: usize,
    /// Room for the runs of one line.
    found: Vec<Run>,
    runs: Vec<Run>,
    checksum: Adler32,
}

impl Deflater {
    pub fn new(length: usize) -> Self {
        let buffer = vec![0; 1 + length.next_multiple_of(BLOCK)];
        let found = vec![Run { byte: 0, repeats: 0 }; length];
        Self { buffer, length, found, runs: Vec::with_capacity(64 * length), checksum: Adler32::new() }
    }

    /// Adds the line that `write` fills in.
    pub fn line(&mut self, write: impl FnOnce(&mut [u8])) {
        let (line, padding) = self.buffer[1..].split_at_mut(self.length);
        write(line);
        self.checksum.write(line);
        let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return };
        // With its ends drawn out, the line has no change at its start or in the padding.
        padding.fill(last);
        self.buffer[0] = first;
        let line = &self.buffer[1..];
        let (found, mut count, mut start) = (self.found.as_mut_slice(), 0, 0);
        let mut end_run = |end: usize| {
            let byte = line[start];
            while end - start > LONGEST_RUN {
                found[count] = Run { byte, repeats: u8::MAX };
                (count, start) = (count + 1, start + LONGEST_RUN);
            }
            found[count] = Run { byte, repeats: (end - start - 1) as u8 };
            (count, start) = (count + 1, end);
        };
        for (index, (block, before)) in line.as_chunks().0.iter().zip(self.buffer.as_chunks().0).enumerate() {
            let mut changes = differences(block, before);
            while changes != 0 {
                end_run(index * BLOCK + changes.trailing_zeros() as usize);
                changes &= changes - 1;
            }
        }
        end_run(self.length);
        self.runs.extend_from_slice(&found[..count]);
    }

    pub fn finish(self) -> Vec<u8> {
        // Every symbol gets a code, since the sample may have missed it.
        let mut counts = [1; SYMBOLS];
        for run in self.runs.iter().step_by(SAMPLING) {
            if let Some((symbol, _)) = match_length(run.repeats) {
                counts[usize::from(run.byte)] += SAMPLING;
                counts[symbol] += SAMPLING;
            } else {
                counts[usize::from(run.byte)] += (1 + usize::from(run.repeats)) * SAMPLING;
            }
        }
        let codes = canonical(code_lengths(counts));
        // What a run starts with, by its byte and its repeats.
        let literals: [[Bits; MIN_MATCH + 1]; 256] = std::array::from_fn(|byte| {
            let code = codes[byte];
            [code, code.then(code), code.then(code).then(code), code]
        });
        let matches: [Bits; 256] = std::array::from_fn(|repeats| {
            let distance_one = Bits::new(0, 1);
            match_length(repeats as u8)
                .map_or(Bits::NONE, |(symbol, extra)| codes[symbol].then(extra).then(distance_one))
        });

        let mut writer = Writer::default();
        writer.extend(header(&codes));
        for runs in self.runs.chunks(1024) {
            writer.extend(runs.iter().map(|run| {
                let repeats = usize::from(run.repeats);
                literals[usize::from(run.byte)][repeats.min(MIN_MATCH)].then(matches[repeats])
            }));
        }
        writer.extend([codes[END]]);
        writer.bytes.truncate(writer.written.div_ceil(8));
        writer.bytes.extend(self.checksum.finish().to_be_bytes());
        writer.bytes
    }
}

/// A bit for each place where the blocks differ.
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
fn match_length(length: u8) -> Option<(usize, Bits)> {
    let excess = usize::from(length).checked_sub(MIN_MATCH)?;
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
    let (mut codes, mut next) = ([Bits::NONE; SYMBOLS], 0);
    for length in 1..=MAX_CODE_BITS {
        for (code, _) in codes.iter_mut().zip(lengths).filter(|&(_, wanted)| wanted == length) {
            *code = Bits::code(next, length);
            next += 1;
        }
        next *= 2;
    }
    codes
}

/// Opens the zlib stream and its only block.
fn header(codes: &[Bits; SYMBOLS]) -> Vec<Bits> {
    let (zlib, last_and_dynamic) = (Bits::new(0x0178, 16), Bits::new(0b101, 3));
    // How many codes there are beyond the fewest allowed: for symbols, distances and code lengths.
    let sizes = [Bits::new(SYMBOLS - 257, 5), Bits::new(1, 5), Bits::new(15, 4)];
    // Code lengths are plain 4-bit numbers, with no use of the three symbols that repeat them.
    let length_code = [0; 3].into_iter().chain([4; 16]).map(|length| Bits::new(length, 3));
    // The second distance is never used, but makes their code complete.
    let lengths = codes.iter().map(|code| code.count).chain([1, 1]).map(|length| Bits::code(length, 4));
    [zlib, last_and_dynamic].into_iter().chain(sizes).chain(length_code).chain(lengths).collect()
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

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    /// How many bits of `bytes` are in use.
    written: usize,
}

impl Writer {
    fn extend(&mut self, items: impl IntoIterator<Item = Bits, IntoIter: ExactSizeIterator>) {
        let (items, mut at) = (items.into_iter(), self.written / 8);
        self.bytes.resize(at + 8 * (items.len() + 1), 0);
        let bytes = self.bytes.as_mut_slice();
        let mut pending = Bits::new(bytes[at].into(), self.written as u32 % 8);
        // Storing a whole word each time spares a branch that could not be predicted.
        for bits in items {
            let Bits { value, count } = pending.then(bits);
            bytes[at..at + 8].copy_from_slice(&value.to_le_bytes());
            at += count as usize / 8;
            pending = Bits { value: value >> (count & !7), count: count % 8 };
        }
        self.written = 8 * at + pending.count as usize;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_lopsided_counts_get_a_complete_code_within_the_limit() {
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
