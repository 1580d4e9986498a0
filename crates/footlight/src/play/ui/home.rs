//! What the window shows while no title is open.

use egui::{Button, CentralPanel, Context, CursorIcon, Frame, RichText, ScrollArea, Ui, vec2};

use super::card::{self, Card, GAP};
use super::theme::{self, ACCENT, BACKDROP};
use crate::play::commands::Command;
use crate::play::store::{Recent, Slot, Store};

const COLUMNS: usize = 4;
const MOST_SHOWN: usize = 2 * COLUMNS;
const WIDEST: f32 = 580.0;
const HEADING_HEIGHT: f32 = 125.0;
const ROW_HEIGHT: f32 = 150.0;

#[derive(Default)]
pub struct Home {
    cards: Vec<(Recent, Card)>,
}

impl Home {
    pub fn show(&mut self, context: &Context, store: &Store, commands: &mut Vec<Command>) {
        let recent = store.preferences.recent.iter().take(MOST_SHOWN);
        if !recent.clone().eq(self.cards.iter().map(|(recent, _)| recent)) {
            self.cards = recent.map(|recent| (recent.clone(), card_of(recent, store))).collect();
        }
        CentralPanel::default().frame(Frame::new().fill(BACKDROP)).show(context, |ui| {
            let height = HEADING_HEIGHT + ROW_HEIGHT * self.cards.len().div_ceil(COLUMNS) as f32;
            let above = ((ui.available_height() - height) / 2.0).max(GAP).round();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add_space(above);
                ui.vertical_centered(|ui| invite(ui, commands));
                self.show_recent(ui, commands);
            });
        });
    }

    fn show_recent(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let size = card::size_within((ui.available_width() - 2.0 * GAP).min(WIDEST), COLUMNS);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for row in self.cards.chunks_mut(COLUMNS) {
            ui.horizontal(|ui| {
                let width = (size.x + GAP) * row.len() as f32 - GAP;
                ui.add_space(((ui.available_width() - width) / 2.0).round());
                for (recent, card) in row {
                    let response =
                        card.show(ui, size, false).on_hover_cursor(CursorIcon::PointingHand);
                    if response.on_hover_text(recent.path.display().to_string()).clicked() {
                        commands.push(Command::OpenRecent(recent.clone()));
                    }
                }
            });
        }
    }
}

fn invite(ui: &mut Ui, commands: &mut Vec<Command>) {
    ui.label(RichText::new("Footlight").font(theme::bold(30.0)).color(ACCENT));
    ui.weak("Drop a Director or Shockwave title, or a SCUMM game, here");
    ui.add_space(4.0);
    if ui.add(Button::new("Open…").min_size(vec2(0.0, 28.0))).clicked() {
        commands.push(Command::Browse);
    }
    ui.add_space(GAP);
}

fn card_of(recent: &Recent, store: &Store) -> Card {
    let state = store.state_path(&recent.identity, Slot::Resume).ok();
    Card::of_state(&recent.name, state.as_deref(), "From the beginning")
}
