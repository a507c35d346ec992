//! Reads the little-endian values of a binary file.

use std::borrow::Cow;

use glam::{IVec2, UVec2, ivec2, uvec2};

/// The bytes that are still to be read.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

/// The bytes ended before the value did.
pub(super) struct CutShort;

impl From<CutShort> for String {
    fn from(_: CutShort) -> Self {
        "its data is cut short".into()
    }
}

impl<'a> Reader<'a> {
    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], CutShort> {
        self.0.split_off(..count).ok_or(CutShort)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], CutShort> {
        self.take(N)?.try_into().map_err(|_| CutShort)
    }

    pub(super) fn u8(&mut self) -> Result<u8, CutShort> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, CutShort> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16, CutShort> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, CutShort> {
        self.array().map(u32::from_le_bytes)
    }

    /// A width and a height of 16 bits each.
    pub(super) fn size(&mut self) -> Result<UVec2, CutShort> {
        Ok(uvec2(self.u16()?.into(), self.u16()?.into()))
    }

    /// Two signed numbers of 32 bits each.
    pub(super) fn point(&mut self) -> Result<IVec2, CutShort> {
        Ok(ivec2(self.u32()?.cast_signed(), self.u32()?.cast_signed()))
    }

    /// Text after a length of 16 bits.
    pub(super) fn string(&mut self) -> Result<Cow<'a, str>, CutShort> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?))
    }

    /// What follows a length that counts its own four bytes.
    pub(super) fn block(&mut self) -> Result<Self, CutShort> {
        let length = self.u32()?.checked_sub(4).ok_or(CutShort)?;
        self.take(length as usize).map(Self)
    }
}
