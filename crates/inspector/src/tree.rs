//! Variables, whose lists and objects can be opened.

use std::collections::BTreeMap;

use egui::{Rect, Shape, Stroke, Ui, vec2};
use footlight_runtime::inspection::{Inspection, Scope, Variable};

use crate::widgets::{BLUE, CODE, Rows, highlight, write};

/// So many parts of a value are fetched at first. Each request for more multiplies it.
const FIRST_PARTS: usize = 200;
const INDENT: f32 = 14.0;

/// What is open. It goes by names, which stay when other variables come and go.
#[derive(Default)]
pub struct Tree {
    open: BTreeMap<String, Tree>,
    /// How often more parts have been asked for.
    extensions: u32,
}

struct Row {
    /// The names that lead to its owner.
    owner: Vec<String>,
    /// `None` for the row that offers more of the owner's parts.
    variable: Option<Variable>,
    is_open: bool,
}

impl Tree {
    pub fn show(&mut self, ui: &mut Ui, title: &dyn Inspection, scope: Scope) {
        let mut rows = Vec::new();
        self.flatten(&|path, most| title.variables(scope, path, most), &[], &[], &mut rows);
        if rows.is_empty() {
            ui.weak("No variables");
        }
        Rows::new(("variables", scope == Scope::Globals), rows.len()).show(ui, |ui, index, row| {
            highlight(ui, row, false);
            paint(ui, row.rect, &rows[index]);
            if row.clicked() {
                self.click(&rows[index]);
                ui.ctx().request_repaint();
            }
        });
    }

    fn flatten(
        &self,
        fetch: &dyn Fn(&[usize], usize) -> Vec<Variable>,
        path: &[usize],
        owner: &[String],
        rows: &mut Vec<Row>,
    ) {
        let most = FIRST_PARTS.saturating_mul(4_usize.saturating_pow(self.extensions));
        for (index, variable) in fetch(path, most.saturating_add(1)).into_iter().enumerate() {
            let name = variable.name.clone();
            let open = self.open.get(&name).filter(|_| index < most);
            let variable = (index < most).then_some(variable);
            rows.push(Row { owner: owner.to_vec(), variable, is_open: open.is_some() });
            if let Some(open) = open {
                open.flatten(fetch, &[path, &[index]].concat(), &[owner, &[name]].concat(), rows);
            }
        }
    }

    fn click(&mut self, row: &Row) {
        let owner = row.owner.iter().try_fold(self, |tree, name| tree.open.get_mut(name));
        match (owner, &row.variable) {
            (Some(owner), None) => owner.extensions += 1,
            (Some(owner), Some(Variable { name, .. })) if row.is_open => {
                owner.open.remove(name);
            }
            (Some(owner), Some(Variable { name, parts: 1.., .. })) => {
                owner.open.insert(name.clone(), Self::default());
            }
            _ => {}
        }
    }
}

fn paint(ui: &Ui, area: Rect, row: &Row) {
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let area = area.with_min_x(area.left() + INDENT * (row.owner.len() + 1) as f32);
    let Some(Variable { name, value, parts }) = &row.variable else {
        write(painter, area, "Show more", CODE, visuals.weak_text_color());
        return;
    };
    if *parts > 0 {
        let middle = area.left_center() - vec2(INDENT * 0.4, 0.0);
        let corners = [vec2(-2.5, -4.0), vec2(3.5, 0.0), vec2(-2.5, 4.0)];
        let corners = corners.map(|it| middle + if row.is_open { -it.rot90() } else { it });
        painter.add(Shape::convex_polygon(corners.into(), visuals.text_color(), Stroke::NONE));
    }
    let rest = write(painter, area, name, CODE, BLUE);
    write(painter, rest.with_min_x(rest.left() + 4.0), value, CODE, visuals.text_color());
}
