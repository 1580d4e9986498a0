//! Text with its styles, and the edits that keep the two in step.

use std::ops::Range;

use footlight_core::Picture;
use serde::{Deserialize, Serialize};

use super::runs::Runs;
use super::style::{CharacterStyle, LinkState, ParagraphStyle};

pub const PARAGRAPH_END: char = '\r';

/// Positions count characters from 0, and those beyond the end mean the end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StyledText {
    text: String,
    characters: Runs<CharacterStyle>,
    paragraphs: Runs<ParagraphStyle>,
    saved_picture: Option<Picture>,
}

impl StyledText {
    pub fn new(text: &str, style: CharacterStyle, paragraph: ParagraphStyle) -> Self {
        Self::with_runs(text.to_owned(), [(0, style)], [(0, paragraph)])
    }

    pub(super) fn with_runs(
        text: String,
        characters: impl IntoIterator<Item = (usize, CharacterStyle)>,
        paragraphs: impl IntoIterator<Item = (usize, ParagraphStyle)>,
    ) -> Self {
        let length = text.chars().count();
        Self {
            text,
            characters: Runs::new(characters, length),
            paragraphs: Runs::new(paragraphs, length),
            saved_picture: None,
        }
    }

    pub(super) fn with_picture(self, saved_picture: Option<Picture>) -> Self {
        Self { saved_picture, ..self }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn character_count(&self) -> usize {
        self.text.chars().count()
    }

    /// The text as Director drew it when it saved a rich text member, with coverage for alpha.
    /// Any edit discards it.
    pub fn saved_picture(&self) -> Option<&Picture> {
        self.saved_picture.as_ref()
    }

    pub fn style_at(&self, position: usize) -> &CharacterStyle {
        self.characters.at(position)
    }

    /// Each character style with its first position. There is always one at 0.
    pub fn styles(&self) -> impl Iterator<Item = (usize, &CharacterStyle)> {
        self.characters.starts()
    }

    /// The characters of each hyperlink, in order.
    pub fn links(&self) -> Vec<Range<usize>> {
        let ends = self.styles().map(|(start, _)| start).skip(1).chain([self.character_count()]);
        let mut links: Vec<Range<usize>> = Vec::new();
        let mut before = &None;
        for ((start, style), end) in self.styles().zip(ends) {
            match (&style.link, links.last_mut()) {
                (Some(_), Some(last)) if style.link == *before => last.end = end,
                (Some(_), _) if start < end => links.push(start..end),
                _ => {}
            }
            before = &style.link;
        }
        links
    }

    pub fn paragraph_at(&self, position: usize) -> &ParagraphStyle {
        self.paragraphs.at(position)
    }

    /// Replaces everything, keeping the styles of the first character.
    pub fn set_text(&mut self, text: &str) {
        if text != self.text {
            let style = self.style_at(0).clone();
            let style = CharacterStyle { link: None, link_state: LinkState::Normal, ..style };
            *self = Self::new(text, style, self.paragraph_at(0).clone());
        }
    }

    /// The new text looks like the first character it replaces, or else like the one before it.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let range = self.clamp(range);
        let model = if range.is_empty() { range.start.saturating_sub(1) } else { range.start };
        let style = self.style_at(model).clone();
        let paragraph = self.paragraph_at(range.start).clone();
        self.text.replace_range(self.byte_at(range.start)..self.byte_at(range.end), text);

        let (inserted, length) = (text.chars().count(), self.character_count());
        self.characters.splice(range.clone(), [(0, style)], inserted, length);
        self.paragraphs.splice(range.clone(), [(0, paragraph)], inserted, length);
        // A paragraph that swallowed the start of another gives its style to the rest of that one.
        let seam = self.whole_paragraphs(range.start + inserted..range.start + inserted);
        let joined = self.paragraph_at(seam.start).clone();
        self.paragraphs.change(seam, length, |paragraph| paragraph.clone_from(&joined));
        self.saved_picture = None;
    }

    pub fn change_style(&mut self, range: Range<usize>, change: impl Fn(&mut CharacterStyle)) {
        let (range, length) = (self.clamp(range), self.character_count());
        self.characters.change(range, length, |style| {
            let (font, size) = (style.font.clone(), style.size);
            change(style);
            if style.font != font || style.size != size {
                style.saved_metrics = None;
            }
        });
        self.saved_picture = None;
    }

    /// Changes every paragraph that `range` touches.
    pub fn change_paragraphs(&mut self, range: Range<usize>, change: impl Fn(&mut ParagraphStyle)) {
        let (range, length) = (self.whole_paragraphs(self.clamp(range)), self.character_count());
        self.paragraphs.change(range, length, change);
        self.saved_picture = None;
    }

    fn clamp(&self, range: Range<usize>) -> Range<usize> {
        let end = range.end.min(self.character_count());
        range.start.min(end)..end
    }

    fn byte_at(&self, position: usize) -> usize {
        self.text.char_indices().nth(position).map_or(self.text.len(), |(byte, _)| byte)
    }

    fn whole_paragraphs(&self, range: Range<usize>) -> Range<usize> {
        let last = range.end.saturating_sub(1).max(range.start);
        let mut start = 0;
        for (position, _) in self.text.chars().enumerate().filter(|&(_, c)| c == PARAGRAPH_END) {
            if position >= last {
                return start..position + 1;
            }
            if position < range.start {
                start = position + 1;
            }
        }
        start..self.character_count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Alignment, LineMetrics};

    fn plain(text: &str) -> StyledText {
        StyledText::new(text, CharacterStyle::default(), ParagraphStyle::default())
    }

    fn sizes(text: &StyledText) -> Vec<(usize, i32)> {
        text.styles().map(|(start, style)| (start, style.size)).collect()
    }

    #[test]
    fn styles_stay_with_their_characters() {
        let mut text = plain("één two three");
        text.change_style(4..7, |style| style.size = 20);
        text.replace(0..3, "1");
        assert_eq!((text.text(), sizes(&text)), ("1 two three", vec![(0, 12), (2, 20), (5, 12)]));
        text.replace(5..5, "!!");
        assert_eq!(sizes(&text), [(0, 12), (2, 20), (7, 12)]);
        text.replace(1..8, "");
        assert_eq!(text, plain("1three"));
    }

    #[test]
    fn an_emptied_text_keeps_its_style_for_what_is_typed_next() {
        let mut text = plain("ab");
        text.change_style(0..1, |style| style.size = 20);
        text.replace(0..usize::MAX, "");
        assert_eq!(sizes(&text), [(0, 20)]);
        text.change_style(0..usize::MAX, |style| style.size = 30);
        text.set_text("new");
        assert_eq!(sizes(&text), [(0, 30)]);
    }

    #[test]
    fn paragraphs_change_and_join_as_wholes() {
        let mut text = plain("ab\rcd\ref");
        text.change_paragraphs(4..5, |paragraph| paragraph.alignment = Alignment::Right);
        let right = |text: &StyledText| -> Vec<usize> {
            (0..8).filter(|&at| text.paragraph_at(at).alignment == Alignment::Right).collect()
        };
        assert_eq!(right(&text), [3, 4, 5]);
        text.replace(3..3, "x");
        assert_eq!(right(&text), [3, 4, 5, 6]);
        text.replace(2..3, "");
        assert_eq!(text, plain("abxcd\ref"));
    }

    #[test]
    fn saved_metrics_last_until_the_font_changes() {
        let saved_metrics = Some(LineMetrics { ascent: 12, descent: 4 });
        let style = CharacterStyle { saved_metrics, ..CharacterStyle::default() };
        let mut text = StyledText::new("a", style, ParagraphStyle::default());
        text.change_style(0..1, |style| style.spacing = 1);
        assert_eq!(text.style_at(0).saved_metrics, saved_metrics);
        text.change_style(0..1, |style| style.size = 24);
        assert_eq!(text.style_at(0).saved_metrics, None);
    }
}
