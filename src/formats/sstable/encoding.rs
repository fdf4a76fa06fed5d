//! Variable-length integers, and values that hold other values.

use crate::formats::cql::types::Type;

/// What a byte of a Data.db is spent on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Values,
    Clustering,
    PartitionKey,
    Time,
    /// Flags, lengths, element counts and the marks of unset columns.
    Framing,
}

impl Part {
    /// In the order of the variants, so that `part as usize` is an index into it.
    pub const ALL: [Self; 5] =
        [Self::Values, Self::Clustering, Self::PartitionKey, Self::Time, Self::Framing];
}

/// Seven bits a byte, up to eight bytes; anything larger takes nine.
pub fn vint_length(number: u64) -> usize {
    ((64 - (number | 1).leading_zeros() as usize).div_ceil(7)).min(9)
}

/// The first byte opens with a set bit for each byte that follows.
pub fn vint(number: u64, out: &mut Vec<u8>) {
    // Most are lengths under 128, and copying a slice costs a call in wasm.
    if let Ok(small @ ..0x80) = u8::try_from(number) {
        return out.push(small);
    }
    let (length, start) = (vint_length(number), out.len());
    out.extend_from_slice(&u128::from(number).to_be_bytes()[16 - length..]);
    out[start] |= (0xff00_u16 >> (length - 1)) as u8;
}

/// Appends a vint in zigzag form, which keeps small negative numbers short.
pub fn signed_vint(number: i64, out: &mut Vec<u8>) {
    vint(((number << 1) ^ (number >> 63)) as u64, out);
}

/// Builds a collection, tuple, user type or vector at the end of a buffer, in its frozen form.
pub struct Value<'o> {
    out: &'o mut Vec<u8>,
    /// Where a collection's element count goes, and the parts in one element.
    count: Option<(usize, usize)>,
    /// For a vector, whether its elements have a fixed length.
    is_packed: Option<bool>,
    pub parts: usize,
}

impl<'o> Value<'o> {
    /// Starts an empty value. A list, set or map opens with four bytes for its element count.
    pub fn new(kind: &Type, out: &'o mut Vec<u8>) -> Self {
        let count = match kind {
            Type::List(_) | Type::Set(_) => Some((out.len(), 1)),
            Type::Map(..) => Some((out.len(), 2)),
            _ => None,
        };
        if count.is_some() {
            out.extend([0; 4]);
        }
        let is_packed = matches!(kind, Type::Vector(..)).then(|| kind.is_fixed_length());
        Self { out, count, is_packed, parts: 0 }
    }

    /// Adds the element, key or field that `write` appends.
    pub fn push<E>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<(), E> {
        let start = self.out.len();
        if self.is_packed.is_none() {
            self.out.extend([0; 4]);
        }
        write(self.out)?;
        let length = self.out.len() - start;
        match self.is_packed {
            None => self.out[start..start + 4].copy_from_slice(&(length as u32 - 4).to_be_bytes()),
            Some(true) => {}
            Some(false) => {
                vint(length as u64, self.out);
                self.out[start..].rotate_right(vint_length(length as u64));
            }
        }
        self.parts += 1;
        if let Some((at, parts_in_one)) = self.count {
            self.out[at..at + 4]
                .copy_from_slice(&((self.parts / parts_in_one) as u32).to_be_bytes());
        }
        Ok(())
    }

    /// Adds a null field to a tuple or user type, which is stored as a length of -1.
    pub fn push_null(&mut self) {
        self.out.extend([0xff; 4]);
        self.parts += 1;
    }
}

/// The parts of a frozen collection or user type. A null field is `None`.
pub fn parts_of<'v>(
    kind: &Type,
    frozen: &'v [u8],
) -> impl Iterator<Item = Option<&'v [u8]>> + Clone {
    let mut rest =
        if matches!(kind, Type::User(_)) { frozen } else { frozen.get(4..).unwrap_or_default() };
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        rest = after;
        Some(
            usize::try_from(i32::from_be_bytes(*length))
                .ok()
                .and_then(|length| rest.split_off(..length)),
        )
    })
}
