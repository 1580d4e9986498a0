//! The framing of a score chunk: its table of entries and its stream of frame changes.

use footlight_core::Reader;

use super::early;
use super::layout::Layout;
use crate::{Error, Result};

/// Stands where older scores have the offset of their first frame.
const HAS_ENTRIES: i32 = -3;
/// A change's offset is 16 bits, which bounds the records of a frame.
const FRAME_CAPACITY: usize = 1 << 16;
/// Far more than Director allows; it bounds the work that a small compressed file can ask for.
const MOST_FRAMES: u32 = 1 << 20;
const MOST_CELLS: usize = 1 << 22;
const MOST_CHANNELS: u16 = 1000;

/// From Director 6 a score is a list: the frames first, then the details of each span.
pub(super) struct Entries<'a> {
    count: u32,
    offsets: Reader<'a>,
    data: Reader<'a>,
}

impl<'a> Entries<'a> {
    /// `None` for a score of Director 4 or 5.
    pub fn parse(bytes: &'a [u8]) -> Result<Option<Self>> {
        let mut header = Reader::big_endian(bytes).at(4);
        if header.i32()? != HAS_ENTRIES {
            return Ok(None);
        }
        let table = header.u32()? as usize;
        let mut table = header.at(table);
        let (count, offset_count, _data_length) = (table.u32()?, table.u32()?, table.u32()?);
        let offsets = Reader::big_endian(table.bytes((offset_count as usize).saturating_mul(4))?);
        Ok(Some(Self { count, offsets, data: Reader::big_endian(table.rest()) }))
    }

    /// Empty if there is no such entry.
    pub fn get(&self, index: u32) -> Result<&'a [u8]> {
        if index >= self.count {
            return Ok(&[]);
        }
        let mut offsets = self.offsets.at((index as usize).saturating_mul(4));
        let (start, end) = (offsets.u32()?, offsets.u32()?);
        Ok(self.data.at(start as usize).bytes(end.saturating_sub(start) as usize)?)
    }
}

/// Replays frames over one buffer of channel records.
pub(super) struct Frames<'a> {
    stream: Reader<'a>,
    layout: Layout,
    record_length: usize,
    channel_count: u16,
    records: Vec<u8>,
    frames_read: u32,
    cells_read: usize,
}

impl<'a> Frames<'a> {
    pub fn parse(bytes: &'a [u8], has_spans: bool) -> Result<Self> {
        let mut header = Reader::big_endian(bytes);
        let (length, first_frame) = (header.u32()? as usize, header.u32()? as usize);
        // The frame count is often left at 0, so the frames are counted as they come.
        let (_frame_count, _version) = (header.u32()?, header.u16()?);
        let (record_length, records, shown) = (header.u16()?, header.u16()?, header.u16()?);
        let layout = Layout::of(record_length, has_spans).ok_or_else(|| {
            Error::damaged(format!("its channels are {record_length} bytes long"))
        })?;
        let channel_count = match layout {
            Layout::Director7 if shown != 0 => shown,
            _ => records.saturating_sub(layout.main_records()),
        };
        let stream = Reader::big_endian(header.at(0).bytes(length)?).at(first_frame);
        Ok(Self::new(stream, layout, record_length, channel_count))
    }

    /// The only header is the length.
    pub fn parse_early(bytes: &'a [u8]) -> Result<Self> {
        let mut header = Reader::big_endian(bytes);
        let length = (header.u32()? as usize).saturating_sub(header.position());
        let stream = Reader::big_endian(header.bytes(length)?);
        Ok(Self::new(stream, Layout::Director2, early::RECORD_LENGTH, early::CHANNELS))
    }

    fn new(stream: Reader<'a>, layout: Layout, record_length: u16, channel_count: u16) -> Self {
        Self {
            stream,
            layout,
            record_length: record_length.into(),
            channel_count: channel_count.min(MOST_CHANNELS),
            records: vec![0; FRAME_CAPACITY + usize::from(record_length)],
            frames_read: 0,
            cells_read: 0,
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn channel_count(&self) -> u16 {
        self.channel_count
    }

    /// Applies the next frame, if there is one, and returns the sprite channels that it wrote to.
    pub fn advance(&mut self) -> Result<Option<Vec<u16>>> {
        if self.stream.rest().is_empty() {
            return Ok(None);
        }
        let length = usize::from(self.stream.u16()?).saturating_sub(2);
        let mut changes = Reader::big_endian(self.stream.bytes(length)?);
        let mut touched = Vec::new();
        while !changes.rest().is_empty() {
            let [length, start] = match self.layout {
                Layout::Director2 => changes.array()?.map(|words: u8| usize::from(words) * 2),
                _ => [changes.u16()?, changes.u16()?].map(usize::from),
            };
            let end = start + length;
            if end > FRAME_CAPACITY {
                return Err(Error::damaged("a frame writes past its last channel"));
            }
            self.records[start..end].copy_from_slice(changes.bytes(length)?);
            let records = start / self.record_length..end.div_ceil(self.record_length);
            touched.extend(records.filter_map(|record| self.channel_of(record)));
        }
        touched.sort_unstable();
        touched.dedup();
        self.frames_read += 1;
        self.cells_read += touched.len();
        if self.frames_read > MOST_FRAMES || self.cells_read > MOST_CELLS {
            return Err(Error::damaged("it is larger than any that Director makes"));
        }
        Ok(Some(touched))
    }

    fn channel_of(&self, record: usize) -> Option<u16> {
        let channel = (record as u16).checked_sub(self.layout.main_records())? + 1;
        (channel <= MOST_CHANNELS).then_some(channel)
    }

    pub fn main_records(&self) -> &[u8] {
        &self.records[..usize::from(self.layout.main_records()) * self.record_length]
    }

    /// `channel` is one that [`Self::advance`] returned.
    pub fn sprite_record(&self, channel: u16) -> &[u8] {
        let start = usize::from(channel - 1 + self.layout.main_records()) * self.record_length;
        &self.records[start..start + self.record_length]
    }
}
