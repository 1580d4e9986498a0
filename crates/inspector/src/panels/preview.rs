//! One asset: what there is to say of it, beside its picture, its text or its sound.

use egui::{Grid, Label, Rect, ScrollArea, Sense, Stroke, TextureHandle, Ui};
use footlight_runtime::inspection::{AssetId, Inspection, Preview, Waveform};

use crate::Link;
use crate::widgets::{BLUE, left_part, paint_within, texture};

const LONGEST_SIDE: u32 = 1024;
const LONGEST_TEXT: usize = 20_000;
/// A sound is drawn as so many peaks.
const PEAKS: usize = 200;

pub struct Chosen {
    pub id: AssetId,
    /// Scripts can change an asset at any time, so this is compared with a fresh one.
    preview: Preview,
    picture: Option<TextureHandle>,
    sound: Option<Peaks>,
}

struct Peaks {
    /// From 0 to 1.
    heights: Vec<f32>,
    facts: [(&'static str, String); 2],
}

impl Chosen {
    pub fn new(id: AssetId) -> Self {
        Self { id, preview: Preview::default(), picture: None, sound: None }
    }

    pub fn show(&mut self, ui: &mut Ui, title: &dyn Inspection) -> Option<Link> {
        let preview = title.preview(self.id);
        if preview != self.preview {
            self.picture = preview.picture.as_ref().and_then(|it| texture(ui, it, LONGEST_SIDE));
            self.sound = title.waveform(self.id).map(|sound| Peaks::of(&sound));
            self.preview = preview;
        }
        let link = left_part(ui, "facts", 0.4, |ui| {
            ScrollArea::both().auto_shrink(false).show(ui, |ui| self.show_facts(ui)).inner
        });
        if let Some(text) = &self.preview.text {
            let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
            egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.label(text))
            });
            return link;
        }
        let area = ui.allocate_exact_size(ui.available_size(), Sense::hover()).0.shrink(4.0);
        if let Some(picture) = &self.picture {
            paint_within(ui.painter(), area, picture);
        }
        self.sound.iter().for_each(|sound| sound.paint(ui, area));
        link
    }

    fn show_facts(&self, ui: &mut Ui) -> Option<Link> {
        ui.strong(&self.preview.kind);
        let of_sound = self.sound.iter().flat_map(|sound| &sound.facts);
        Grid::new("facts").spacing([12.0, 4.0]).show(ui, |ui| {
            for (name, fact) in of_sound.chain(&self.preview.facts) {
                ui.weak(*name);
                ui.add(Label::new(fact).extend());
                ui.end_row();
            }
        });
        self.preview.script.filter(|_| ui.button("Open script").clicked()).map(Link::Script)
    }
}

impl Peaks {
    fn of(Waveform { hertz, channels, samples }: &Waveform) -> Self {
        let peak = |stretch: &[i16]| {
            let loudest = stretch.iter().map(|sample| sample.unsigned_abs()).max();
            f32::from(loudest.unwrap_or(0)) / -f32::from(i16::MIN)
        };
        let seconds = samples.len() as f64 / *channels as f64 / f64::from(*hertz);
        let format = format!("{hertz} Hz, {}", if *channels == 1 { "mono" } else { "stereo" });
        Self {
            heights: samples.chunks(samples.len().div_ceil(PEAKS).max(1)).map(peak).collect(),
            facts: [("Length", format!("{seconds:.2} s")), ("Format", format)],
        }
    }

    fn paint(&self, ui: &Ui, area: Rect) {
        let (width, middle) = (area.width() / self.heights.len() as f32, area.center().y);
        for (index, height) in self.heights.iter().enumerate() {
            let (x, reach) =
                (area.left() + width * index as f32, height * area.height() / 2.0 + 0.5);
            ui.painter().vline(x, middle - reach..=middle + reach, Stroke::new(width, BLUE));
        }
    }
}
