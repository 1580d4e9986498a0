//! A score laid out frame by frame, so that it can be changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Label, MainChannels, Score, Span, SpanId, Sprite};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Draft {
    /// From frame 1.
    pub frames: Vec<DraftFrame>,
    spans: BTreeMap<SpanId, Span>,
    channel_count: u16,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DraftFrame {
    pub main: MainChannels,
    pub sprites: BTreeMap<u16, Sprite>,
    pub label: Option<String>,
}

impl Draft {
    pub fn of(score: &Score, labels: &[Label]) -> Self {
        let frames = (1..=score.frame_count()).map(|frame| DraftFrame {
            main: score.main(frame),
            sprites: score.sprites(frame).map(|(channel, sprite)| (channel, *sprite)).collect(),
            label: labels.iter().find(|label| label.frame == frame).map(|label| label.name.clone()),
        });
        Self {
            frames: frames.collect(),
            spans: score.spans.clone(),
            channel_count: score.channel_count,
        }
    }

    /// The span's frames are those of the cells that are then given its id.
    pub fn add_span(&mut self, span: Span) -> SpanId {
        let id = SpanId(self.spans.keys().next_back().map_or(1, |last| last.0.saturating_add(1)));
        self.spans.insert(id, span);
        id
    }

    pub fn labels(&self) -> Vec<Label> {
        let label = |(frame, draft): (u32, &DraftFrame)| {
            Some(Label { frame, name: draft.label.clone()?, comment: String::new() })
        };
        (1..).zip(&self.frames).filter_map(label).collect()
    }

    pub fn score(&self) -> Score {
        let mut score = Score { channel_count: self.channel_count, ..Score::default() };
        for (frame, draft) in (1..).zip(&self.frames) {
            score.main.set_from(frame, draft.main);
            for &channel in draft.sprites.keys() {
                score.channels.entry(channel).or_default();
            }
            for (&channel, runs) in &mut score.channels {
                if runs.set_from(frame, draft.sprites.get(&channel).copied()) {
                    score.changes.push(channel);
                }
            }
            score.change_ends.push(score.changes.len());
            let of_sprites = draft.sprites.values().filter_map(|sprite| sprite.span);
            for id in of_sprites.chain(draft.main.script_span) {
                let Some(span) = self.spans.get(&id) else { continue };
                let first = || Span { start_frame: frame, ..span.clone() };
                score.spans.entry(id).or_insert_with(first).end_frame = frame;
            }
        }
        score
    }
}
