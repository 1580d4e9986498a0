//! The score chunk, in the layout of Director 4 or of Director 7 and later.

use std::collections::BTreeMap;

use super::Out;
use super::records::{LATER, Layout, VERSION_4, Writer, record_index};
use crate::project::Project;
use crate::timeline::{Channel, Span, Timeline};

const HEADER_LENGTH: u32 = 20;
const HAS_ENTRIES: i32 = -3;
const TABLE_OFFSET: u32 = 12;
const DEFAULT_CHANNELS: u16 = 150;

pub(crate) fn score(project: &Project, timeline: &Timeline) -> Vec<u8> {
    let writer = Writer { timeline, is_version_4: project.is_version_4() };
    if writer.is_version_4 {
        return writer.frames(&VERSION_4, &vec![0; timeline.spans.len()]);
    }
    // The frames, the order of the spans and an unused entry come first.
    let mut entries = vec![Vec::new(); 3];
    let ids: Vec<u32> =
        timeline.spans.iter().map(|span| writer.add_span(span, &mut entries)).collect();
    entries[0] = writer.frames(&LATER, &ids);
    entries[1] = Out::new().u32(ids.len() as u32).words(&ids).into();

    let count = entries.len() as u32;
    let data_length = entries.iter().map(Vec::len).sum::<usize>() as u32;
    let table = Out::new().words(&[count, count + 1, data_length]).offsets_and_items(&entries);
    let length = TABLE_OFFSET + table.len() as u32;
    Out::new().u32(length).i32(HAS_ENTRIES).u32(TABLE_OFFSET).bytes(&table).into()
}

pub(super) fn labels(labels: &BTreeMap<u16, Vec<u8>>) -> Out {
    let (mut table, mut names) = (Out::new().u16(labels.len() as u16), Out::new());
    for (&frame, name) in labels {
        table = table.u16(frame).u16(names.len() as u16);
        names = names.bytes(name);
    }
    table.u16(0).u16(names.len() as u16).bytes(&names)
}

impl Writer<'_> {
    /// Returns the number of the span's first entry.
    fn add_span(&self, span: &Span, entries: &mut Vec<Vec<u8>>) -> u32 {
        /// The path between key frames is straight: 1.0 in fixed point, and no other setting.
        const TWEENING: [u32; 6] = [0x1_0000, 1, 0, 0, 0, 0];
        let id = entries.len() as u32;
        let (mut behaviors, mut parameters) = (Out::new(), Vec::new());
        for (script, text) in &span.behaviors {
            let mut index = 0;
            if !text.is_empty() {
                index = id + 3 + parameters.len() as u32;
                parameters.push([&text[..], &[0]].concat());
            }
            behaviors = behaviors.bytes(&self.member(*script)).u32(index);
        }
        let (start, end) = ((*span.frames.start()).into(), (*span.frames.end()).into());
        let place = Out::new().words(&[start, end, 0, 0, record_index(span.channel).into()]);
        let name = if span.name.is_empty() { Vec::new() } else { [&span.name[..], &[0]].concat() };
        entries.extend([place.words(&TWEENING).into(), behaviors.into(), name]);
        entries.extend(parameters);
        id
    }

    fn frames(&self, layout: &Layout, span_ids: &[u32]) -> Vec<u8> {
        let spans = &self.timeline.spans;
        let highest = spans.iter().filter_map(|span| match span.channel {
            Channel::Sprite(number) => Some(number),
            _ => None,
        });
        let highest = highest.max().unwrap_or(0);
        let record_length = usize::from(layout.record_length);
        let mut before = vec![0; usize::from(layout.main_records + highest) * record_length];
        let mut stream = Out::new();
        for frame in 1..=self.timeline.length {
            let mut records = vec![0; before.len()];
            for (span, &id) in
                spans.iter().zip(span_ids).filter(|(span, _)| span.frames.contains(&frame))
            {
                for (offset, bytes) in self.pieces(span, id, frame) {
                    records[offset..offset + bytes.len()].copy_from_slice(&bytes);
                }
            }
            let mut changes = Out::new();
            let pairs = records.chunks(record_length).zip(before.chunks(record_length));
            for (index, (record, _)) in pairs.enumerate().filter(|(_, (new, old))| new != old) {
                changes = changes
                    .u16(layout.record_length)
                    .u16((index * record_length) as u16)
                    .bytes(record);
            }
            stream = stream.u16(changes.len() as u16 + 2).bytes(&changes);
            before = records;
        }
        let shown = if self.is_version_4 { 0 } else { highest.max(DEFAULT_CHANNELS) };
        (Out::new())
            .words(&[
                HEADER_LENGTH + stream.len() as u32,
                HEADER_LENGTH,
                self.timeline.length.into(),
            ])
            .u16(layout.version)
            .u16(layout.record_length)
            .u16(layout.records)
            .u16(shown)
            .bytes(&stream)
            .into()
    }
}
