//! A game as an inspector sees it.

mod resources;
mod tables;
mod variables;

use footlight_core::inspection::{
    Asset, AssetId, Inspection, Listing, Preview, Scope, Script, ScriptId, Subjects, Table,
    Variable,
};

use crate::machine::Machine;

impl Inspection for Machine {
    fn subjects(&self) -> Subjects {
        let (assets, example) = ("Resources", "print var 1");
        Subjects { has_score: false, has_lines: false, assets, tables: tables::NAMES, example }
    }

    /// The room's scripts are listed with the game's.
    fn edition(&self) -> u64 {
        self.room_resource().into()
    }

    fn overhear(&mut self, is_on: bool) {
        self.diagnostics.overhear(is_on);
    }

    fn table(&mut self, name: &str) -> Table {
        tables::named(self, name)
    }

    fn assets(&self) -> Vec<Asset> {
        resources::assets(&self.game)
    }

    fn preview(&self, asset: AssetId) -> Preview {
        resources::preview(&self.game, asset)
    }

    fn scripts(&self) -> Vec<Script> {
        resources::scripts(self)
    }

    fn listing(&self, script: ScriptId) -> Option<Listing> {
        resources::listing(self, script)
    }

    fn variables(&self, scope: Scope, path: &[usize], most: usize) -> Vec<Variable> {
        let all = (scope == Scope::Globals).then(|| variables::at(self, path));
        all.into_iter().flatten().take(most).collect()
    }
}

/// A game's text has codes among its letters.
fn legible(text: &[u8]) -> String {
    let text = text.split(|&byte| byte == 0).next().unwrap_or_default();
    text.escape_ascii().to_string().replace("\\'", "'")
}
