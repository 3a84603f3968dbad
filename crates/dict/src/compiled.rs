//! The compiled form of a dictionary.
//!
//! All numbers are little-endian. After the eight bytes of [`MAGIC`] come five `u32`: the version,
//! and the counts of letters, edges, rarity levels and rated words. Then the letters as `u32` code
//! points, the rarity levels as bytes, and two runs of bit-packed values, each padded to a byte:
//! the edges (ends-word bit, last bit, letter, target) and each word's level. A CRC-32 of all that
//! ends the file. Letters, targets and levels take as few bits as their counts allow.
//!
//! Version 2 has, before the CRC-32, the count of offensive words and their numbers, all as `u32`.
//! A dictionary without such words is written as version 1, which every release reads.

use crate::alphabet::Alphabet;
use crate::graph::{Edge, MAX_WORDS};
use crate::spelling::is_ligature;
use crate::{Builder, Dictionary, Error, Letter, is_letter};

const MAGIC: &[u8; 8] = b"\x89LUDICT\n";
const CUT_OFF: Error = Error::Damaged("it is cut off");

impl Dictionary {
    /// Whether `bytes` begin as a compiled dictionary does, rather than as text.
    pub fn is_compiled(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The compiled form, which every later release can read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut levels = self.rarities.clone();
        levels.sort_unstable();
        levels.dedup();
        let counts = [self.alphabet().len(), self.nodes.len(), levels.len(), self.rarities.len()];
        let widths = Widths::new(counts);

        let version = if self.offensive.is_empty() { 1 } else { 2 };
        let mut bytes = MAGIC.to_vec();
        let letters = self.alphabet().iter().map(|&c| u32::from(c));
        let numbers = [version].into_iter().chain(counts.map(|count| count as u32)).chain(letters);
        bytes.extend(numbers.flat_map(u32::to_le_bytes));
        bytes.extend(&levels);
        let edges = self.edges().map(|edge| {
            let rest = u64::from(edge.target) << widths.letter | u64::from(edge.letter.0);
            rest << 2 | u64::from(edge.is_last) << 1 | u64::from(edge.ends_word)
        });
        pack(&mut bytes, widths.edge, edges);
        let level_of = |rarity: &u8| levels.partition_point(|level| level < rarity) as u64;
        pack(&mut bytes, widths.level, self.rarities.iter().map(level_of));
        if version == 2 {
            let offensive: Vec<u32> = self.offensive_ids().map(|id| id.0).collect();
            bytes.extend((offensive.len() as u32).to_le_bytes());
            bytes.extend(offensive.into_iter().flat_map(u32::to_le_bytes));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are no compiled dictionary, a damaged one, or one of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(Error::NotCompiled)?);
        let version = reader.number()?;
        if !matches!(version, 1 | 2) {
            return Err(Error::Version(version));
        }
        let counts = [reader.number()?, reader.number()?, reader.number()?, reader.number()?];
        let counts @ [letters, edges, levels, rated] = counts.map(|count| count as usize);
        if letters > Alphabet::MAX_LETTERS || rated > MAX_WORDS as usize {
            return Err(Error::Damaged("it has too many letters or words"));
        }
        let widths = Widths::new(counts);
        let letters = reader.unpack(32, letters)?;
        let levels = reader.take(levels)?;
        let edges = reader.unpack(widths.edge, edges)?;
        let rated = reader.unpack(widths.level, rated)?;
        let offensive = if version == 2 { reader.number()? } else { 0 };
        let offensive = reader.unpack(32, offensive as usize)?;
        let checksum = reader.number()?;
        if !reader.0.is_empty() || checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
            return Err(Error::Damaged("its checksum is wrong"));
        }

        let chars: Option<Vec<char>> =
            letters.map(|code| char::from_u32(code as u32).filter(|&c| is_letter(c))).collect();
        let chars = chars.filter(|chars| chars.is_sorted_by(|a, b| a < b));
        let alphabet = Alphabet::new(chars.ok_or(Error::Damaged("its alphabet is wrong"))?);
        let rarities =
            rated.map(|level| levels.get(level as usize).copied().unwrap_or(0)).collect();
        let edges = edges.map(|bits| Edge {
            ends_word: bits & 1 != 0,
            is_last: bits & 2 != 0,
            letter: Letter((bits >> 2 & ((1 << widths.letter) - 1)) as u16),
            target: (bits >> 2 >> widths.letter) as u32,
        });
        let mut dictionary = Self::from_edges(alphabet, edges, rarities)?;
        for number in offensive {
            let id = dictionary.word_id(number as usize);
            dictionary.mark_offensive(id.ok_or(Error::Damaged("a mark is on no word"))?);
        }
        if version == 1 && dictionary.alphabet().iter().any(|&c| is_ligature(c)) {
            return dictionary.without_ligatures();
        }
        Ok(dictionary)
    }

    /// A file of version 1 may hold `ĳ` as one letter, under which no word could be looked up.
    fn without_ligatures(&self) -> Result<Self, Error> {
        let mut builder = Builder::new();
        for (number, word) in self.words().enumerate() {
            let rarity = self.rarities.get(number).copied().unwrap_or(0);
            builder.insert_with_rarity(&word, rarity).map_err(|_| Error::TooLarge)?;
        }
        builder.build()
    }
}

/// The bits that each packed value takes.
#[derive(Clone, Copy)]
struct Widths {
    letter: usize,
    edge: usize,
    level: usize,
}

impl Widths {
    fn new([letters, edges, levels, _]: [usize; 4]) -> Self {
        let bits = |most: usize| most.max(1).ilog2() as usize + 1;
        let letter = bits(letters.saturating_sub(1));
        Self { letter, edge: 2 + letter + bits(edges), level: bits(levels.saturating_sub(1)) }
    }
}

fn pack(bytes: &mut Vec<u8>, width: usize, values: impl Iterator<Item = u64>) {
    let (mut pending, mut bits) = (0, 0);
    for value in values {
        pending |= value << bits;
        bits += width;
        while bits >= 8 {
            bytes.push(pending as u8);
            (pending, bits) = (pending >> 8, bits - 8);
        }
    }
    if bits > 0 {
        bytes.push(pending as u8);
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or(CUT_OFF)
    }

    fn number(&mut self) -> Result<u32, Error> {
        Ok(u32::from_le_bytes(self.take(4)?.try_into().map_err(|_| CUT_OFF)?))
    }

    fn unpack(
        &mut self,
        width: usize,
        count: usize,
    ) -> Result<impl ExactSizeIterator<Item = u64> + use<'a>, Error> {
        let bytes = self.take(count.checked_mul(width).ok_or(CUT_OFF)?.div_ceil(8))?;
        Ok((0..count).map(move |index| {
            let rest = &bytes[index * width / 8..];
            let word = rest.first_chunk().copied().unwrap_or_else(|| {
                std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0))
            });
            u64::from_le_bytes(word) >> (index * width % 8) & ((1 << width) - 1)
        }))
    }
}
