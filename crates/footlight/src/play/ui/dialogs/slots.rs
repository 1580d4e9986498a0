//! A title's numbered save states.

use egui::{Button, Ui, vec2};

use super::{Answer, body, footer, main_button};
use crate::play::commands::TitleCommand;
use crate::play::store::{SLOTS, Slot, Store};
use crate::play::title::Title;
use crate::play::ui::card::{self, Card, GAP};

const COLUMNS: usize = 3;
const TALLEST_THUMBNAIL: f32 = 84.0;

pub struct Slots {
    /// Each with its number, and whether it holds anything.
    cards: Vec<(u8, bool, Card)>,
    chosen: u8,
}

impl Slots {
    pub fn of(store: &Store, title: &Title) -> Self {
        let slot = |number: u8| {
            let path = store.state_path(title.identity(), Slot::Numbered(number)).ok();
            let card = Card::of_state(&format!("Slot {number}"), path.as_deref(), "Empty");
            (number, path.is_some_and(|path| path.exists()), card.with_sign(number))
        };
        Self { cards: (1..=SLOTS).map(slot).collect(), chosen: title.slot }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Answer {
        let is_opened = body(ui, |ui| self.show_cards(ui));
        let is_full =
            self.cards.iter().any(|&(number, is_full, _)| number == self.chosen && is_full);
        let with = |command: TitleCommand| {
            vec![TitleCommand::ChooseSlot(self.chosen).into(), command.into()]
        };
        footer(ui, |ui| {
            let loads = match is_full {
                true => main_button(ui, "Load") || is_opened,
                false => ui.add_enabled(false, Button::new("Load")).clicked(),
            };
            let saves = ui.button(if is_full { "Save over it" } else { "Save here" }).clicked();
            let cancels = ui.button("Cancel").clicked();
            let loaded = loads.then(|| with(TitleCommand::LoadState));
            loaded.or(saves.then(|| with(TitleCommand::SaveState))).or(cancels.then(Vec::new))
        })
    }

    /// Says whether one was double-clicked.
    fn show_cards(&mut self, ui: &mut Ui) -> bool {
        let size = card::size_within(ui.available_width(), COLUMNS);
        let size = vec2(size.x, size.y.min(TALLEST_THUMBNAIL));
        let mut is_opened = false;
        ui.spacing_mut().item_spacing.x = GAP;
        for row in self.cards.chunks_mut(COLUMNS) {
            ui.horizontal(|ui| {
                for (number, _, card) in row {
                    let response = card.show(ui, size, *number == self.chosen);
                    is_opened |= response.double_clicked() && *number == self.chosen;
                    if response.clicked() {
                        self.chosen = *number;
                    }
                }
            });
        }
        is_opened
    }
}
