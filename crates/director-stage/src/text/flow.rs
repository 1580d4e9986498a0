//! Breaks text into lines and places each character.

use std::ops::Range;

use director_formats::text::{
    Alignment, PARAGRAPH_END, ParagraphStyle, Tab, TabKind, TextKind, TextMember,
};
use media::font::{Fonts, is_full_width};

use super::bounded;
use super::pen::Pen;

/// Positions stop here, which leaves room to add any bounded distance to them.
const FARTHEST: i32 = 1 << 29;
const DEFAULT_TAB_WIDTH: i32 = 24;
/// A field keeps its first column free for the caret.
const FIELD_INSET: i32 = 1;
const LINE_FEED: char = '\n';
const VERTICAL_TAB: char = '\u{B}';
/// Japanese punctuation and small kana, which stay with the character before them.
const NEVER_FIRST: &str =
    "、。，．・：；？！ー々）」』】〕〉》］｝ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.)!?";
const NEVER_LAST: &str = "（「『【〔〈《［｛(";

/// A character in its place on its line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub character: char,
    pub pen: usize,
    pub left: i32,
    pub advance: i32,
}

impl Cell {
    pub fn right(self) -> i32 {
        self.left + self.advance
    }

    /// Blanks at the end of a line hang beyond its edge.
    fn is_blank(self) -> bool {
        self.character == ' ' || self.character.is_control()
    }
}

/// One line as it is shown, in text coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Includes the blank or the line end that it breaks at.
    pub characters: Range<usize>,
    pub left: i32,
    pub top: i32,
    pub baseline: i32,
    pub height: i32,
}

impl Line {
    pub fn bottom(&self) -> i32 {
        self.top + self.height
    }
}

/// There is always at least one line and one pen.
#[derive(Debug)]
pub(super) struct Flow {
    pub cells: Vec<Cell>,
    pub lines: Vec<Line>,
    pub pens: Vec<Pen>,
}

impl Flow {
    pub fn new(member: &TextMember, width: i32, fonts: &Fonts) -> Self {
        let pens: Vec<Pen> =
            member.content.styles().map(|(_, style)| Pen::new(style, member, fonts)).collect();
        let mut flow = Self { cells: measure(member, &pens), lines: Vec::new(), pens };
        let inset = match member.kind {
            TextKind::Field | TextKind::Button(_) => FIELD_INSET,
            TextKind::RichText | TextKind::Text => 0,
        };
        let (mut start, mut top) = (0, 0);
        loop {
            let length =
                flow.cells[start..].iter().position(|cell| cell.character == PARAGRAPH_END);
            let end = length.map_or(flow.cells.len(), |length| start + length + 1);
            let style = member.content.paragraph_at(start);
            let paragraph = Paragraph { style, inset, width, wraps: member.frame.word_wrap };
            top = flow.add_paragraph(&paragraph, start..end, top);
            if length.is_none() {
                return flow;
            }
            start = end;
        }
    }

    /// Returns the top of the next paragraph.
    fn add_paragraph(&mut self, paragraph: &Paragraph, range: Range<usize>, top: i32) -> i32 {
        let style = paragraph.style;
        let mut top = top + bounded(style.space_before).max(0);
        let mut start = range.start;
        loop {
            let edges = paragraph.edges(start == range.start);
            let end = start + paragraph.fill_line(&mut self.cells[start..range.end], &edges);
            let shift = paragraph.align(&mut self.cells[start..end], &edges, end == range.end);
            let (ascent, descent) = self.extent(start..end);
            let height = style.line_height.map_or(ascent + descent, bounded).max(1);
            let (left, baseline) = (edges.start + shift, top + height - descent);
            self.lines.push(Line { characters: start..end, left, top, baseline, height });
            top = (top + height).min(FARTHEST);
            if end == range.end {
                return top + bounded(style.space_after).max(0);
            }
            start = end;
        }
    }

    /// The greatest ascent and descent on a line. An empty one has those of the last style.
    fn extent(&self, range: Range<usize>) -> (i32, i32) {
        let metrics = || self.cells[range.clone()].iter().map(|cell| self.pens[cell.pen].metrics);
        let last = self.pens[self.pens.len() - 1].metrics;
        (
            metrics().map(|metrics| metrics.ascent).max().unwrap_or(last.ascent),
            metrics().map(|metrics| metrics.descent).max().unwrap_or(last.descent),
        )
    }
}

fn measure(member: &TextMember, pens: &[Pen]) -> Vec<Cell> {
    let mut changes = member.content.styles().map(|(start, _)| start).skip(1).peekable();
    let mut characters = member.content.text().chars().peekable();
    let mut cells: Vec<Cell> = Vec::new();
    let mut pen = 0;
    while let Some(mut character) = characters.next() {
        // A DOS line end breaks only once.
        if character == LINE_FEED
            && cells.last().is_some_and(|cell| cell.character == PARAGRAPH_END)
        {
            character = '\0';
        }
        pen += usize::from(changes.next_if_eq(&cells.len()).is_some());
        let advance = pens[pen].advance(character, characters.peek().copied());
        cells.push(Cell { character, pen, left: 0, advance });
    }
    cells
}

struct Paragraph<'a> {
    style: &'a ParagraphStyle,
    inset: i32,
    width: i32,
    wraps: bool,
}

impl Paragraph<'_> {
    fn edges(&self, is_first_line: bool) -> Range<i32> {
        let first_indent = if is_first_line { bounded(self.style.first_indent) } else { 0 };
        let left = (bounded(self.style.left_indent) + first_indent).max(0);
        self.inset + left..self.width - bounded(self.style.right_indent)
    }

    /// Places cells from the left edge, and says how many make up the line: at least one.
    fn fill_line(&self, cells: &mut [Cell], edges: &Range<i32>) -> usize {
        let mut left = edges.start;
        let mut last_break = None;
        for index in 0..cells.len() {
            if cells[index].character == '\t' {
                cells[index].advance = self.tab_advance(left, &cells[index + 1..]);
            }
            cells[index].left = left;
            let cell = cells[index];
            if index > 0 && breaks_between(cells[index - 1].character, cell.character) {
                last_break = Some(index);
            }
            if self.wraps && index > 0 && !cell.is_blank() && cell.right() > edges.end {
                return last_break.unwrap_or(index);
            }
            match cell.character {
                LINE_FEED | VERTICAL_TAB => return index + 1,
                ' ' | '\t' | '-' | '–' | '—' => last_break = Some(index + 1),
                _ => {}
            }
            left = cell.right().min(FARTHEST);
        }
        cells.len()
    }

    fn tab_advance(&self, left: i32, following: &[Cell]) -> i32 {
        let stops = self.style.tabs.iter().filter(|tab| bounded(tab.position) > left);
        let Some(&Tab { kind, position }) = stops.min_by_key(|tab| tab.position) else {
            return DEFAULT_TAB_WIDTH - left.rem_euclid(DEFAULT_TAB_WIDTH);
        };
        let width_until = |stop: char| {
            let cells = following.iter();
            cells
                .take_while(|cell| !cell.character.is_control() && cell.character != stop)
                .fold(0, |width, cell| (width + cell.advance).min(FARTHEST))
        };
        let before_stop = match kind {
            TabKind::Left => 0,
            TabKind::Centre => width_until('\t') / 2,
            TabKind::Right => width_until('\t'),
            TabKind::Decimal => width_until('.'),
        };
        (bounded(position) - before_stop - left).max(0)
    }

    /// Moves a line's cells to suit the alignment, and says how far its start moved.
    fn align(&self, cells: &mut [Cell], edges: &Range<i32>, is_last_line: bool) -> i32 {
        let visible = cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1);
        let right = cells[..visible].last().map_or(edges.start, |cell| cell.right());
        let spare = (edges.end - right).max(0);
        let shift = match self.style.alignment {
            Alignment::Centre => spare / 2,
            Alignment::Right => spare,
            Alignment::Justify if !is_last_line => {
                justify(cells, visible, spare);
                0
            }
            Alignment::Left | Alignment::Justify => 0,
        };
        cells.iter_mut().for_each(|cell| cell.left += shift);
        shift
    }
}

/// Japanese has no spaces, and breaks nearly anywhere.
fn breaks_between(before: char, after: char) -> bool {
    (is_full_width(before) || is_full_width(after))
        && !NEVER_LAST.contains(before)
        && !NEVER_FIRST.contains(after)
}

/// Shares `spare` pixels among the spaces of the first `visible` cells.
fn justify(cells: &mut [Cell], visible: usize, spare: i32) {
    let mut spaces = cells[..visible].iter().filter(|cell| cell.character == ' ').count() as i32;
    let mut given = 0;
    for cell in cells {
        cell.left += given;
        if cell.character == ' ' && spaces > 0 {
            let share = (spare - given) / spaces;
            cell.advance += share;
            given += share;
            spaces -= 1;
        }
    }
}
