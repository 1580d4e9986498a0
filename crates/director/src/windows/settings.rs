//! A window's look, kept in the property list that `displayTemplate` gives.
//!
//! Scripts change that list and the two inside it in place, as in
//! `w.titlebarOptions.visible = FALSE`, so they are the only record. `windowType` writes to them.

use std::rc::Rc;

use director_stage::Image;
use lingo::{Error, Result, Str, Value};

use super::{WindowId, foreign};
use crate::Vm;
use crate::reference::member_id;

pub const DEFAULT_TYPE: i32 = -1;
const TITLE_BAR: &str = "titlebarOptions";
const APPEARANCE: &str = "appearanceOptions";
pub const MASK: [&str; 2] = [APPEARANCE, "mask"];
pub(super) const DRAG_REGION: [&str; 2] = [APPEARANCE, "dragRegionMask"];

#[derive(Clone, Copy, Hash)]
pub struct Style {
    pub title_bar: bool,
    pub close_box: bool,
    pub zoom_box: bool,
    pub minimize_box: bool,
    pub resizable: bool,
    pub border: bool,
    pub floats: bool,
}

const PLAIN: Style = Style {
    title_bar: false,
    close_box: false,
    zoom_box: false,
    minimize_box: false,
    resizable: false,
    border: true,
    floats: false,
};
const MOVABLE: Style = Style { title_bar: true, close_box: true, ..PLAIN };
const DOCUMENT: Style = Style { zoom_box: true, resizable: true, ..MOVABLE };
const DEFAULT: Style = Style { minimize_box: true, ..DOCUMENT };

/// The values of `windowType`, which are those of the Macintosh's window definitions.
const TYPES: [(i32, Style); 10] = [
    (0, Style { resizable: true, ..MOVABLE }),
    (1, PLAIN),
    (2, PLAIN),
    (3, PLAIN),
    (4, MOVABLE),
    (5, Style { close_box: false, ..MOVABLE }),
    (8, DOCUMENT),
    (12, Style { zoom_box: true, ..MOVABLE }),
    (16, MOVABLE),
    (49, Style { floats: true, ..MOVABLE }),
];

fn record<const N: usize>(vm: &mut Vm, fields: [(&str, Value); N]) -> Value {
    let entries = fields.map(|(name, value)| (vm.symbol(name).into(), value));
    vm.heap.prop_list(entries.into())
}

pub(super) fn new(vm: &mut Vm, title: Str) -> Value {
    let [line, document] = ["line", "document"].map(|name| vm.symbol(name).into());
    let appearance = [
        ("mask", Value::Void),
        ("border", line),
        ("metal", Value::FALSE),
        ("dragRegionMask", Value::Void),
        ("shadow", Value::TRUE),
        ("liveresize", Value::FALSE),
    ];
    let title_bar = [
        ("icon", Value::Void),
        ("visible", Value::TRUE),
        ("closebox", Value::TRUE),
        ("minimizebox", Value::TRUE),
        ("maximizebox", Value::TRUE),
        ("sideTitlebar", Value::FALSE),
    ];
    let settings = [
        (APPEARANCE, record(vm, appearance)),
        ("dockingEnabled", Value::FALSE),
        ("resizable", Value::TRUE),
        ("title", title.into()),
        (TITLE_BAR, record(vm, title_bar)),
        ("systemTrayIcon", Value::FALSE),
        ("systemTrayTooltip", "".into()),
        ("type", document),
    ];
    record(vm, settings)
}

fn is_named(vm: &Vm, value: &Value, name: &str) -> bool {
    value.as_symbol().is_some_and(|symbol| vm.symbols.name(symbol).eq_ignore_ascii_case(name))
}

/// A setting by the names that lead to it, or void.
pub(super) fn get<'a>(vm: &'a Vm, id: WindowId, path: &[&str]) -> &'a Value {
    let entry = |list: &'a Value, name: &&str| {
        let Value::PropList(list) = list else { return None };
        let mut entries = vm.heap[*list].entries.iter();
        entries.find(|(key, _)| is_named(vm, key, name)).map(|(_, value)| value)
    };
    let found =
        vm.host.windows.get(id).and_then(|window| path.iter().try_fold(&window.settings, entry));
    found.unwrap_or(&Value::Void)
}

/// As [`get`], for a script, which may go on to put members of its own movie in the list.
pub fn hand_out(vm: &mut Vm, id: WindowId, path: &[&str]) -> Value {
    note_stylist(vm, id, path);
    get(vm, id, path).clone()
}

fn note_stylist(vm: &mut Vm, id: WindowId, path: &[&str]) {
    let current = vm.host.windows.current();
    if path.first().is_none_or(|name| name.eq_ignore_ascii_case(APPEARANCE)) {
        vm.host.windows.all.entry(id).and_modify(|window| window.styled_by = current);
    }
}

/// A property list is merged into the one that is there, so that it need not have every option.
pub fn set(vm: &mut Vm, id: WindowId, path: &[&str], value: &Value) -> Result<()> {
    note_stylist(vm, id, path);
    if let Value::PropList(_) = get(vm, id, path) {
        let Value::PropList(list) = value else { return Err(Error::expected("Property list")) };
        for (key, value) in vm.heap[*list].entries.clone() {
            let name = vm.text(&key)?;
            // A list that holds itself must not be followed for ever.
            if path.len() < 2 {
                set(vm, id, &[path, &[&name]].concat(), &value)?;
            }
        }
    } else if let [outer @ .., name] = path
        && let list @ Value::PropList(_) = get(vm, id, outer).clone()
    {
        let name = vm.symbol(name);
        vm.set_property(&list, name, value)?;
    }
    Ok(())
}

pub fn set_type(vm: &mut Vm, id: WindowId, number: i32) -> Result<()> {
    let style = TYPES.iter().find(|(own, _)| *own == number).map_or(DEFAULT, |(_, style)| *style);
    let kind = vm.symbol(if style.floats { "tool" } else { "document" });
    set(vm, id, &["type"], &kind.into())?;
    set(vm, id, &["resizable"], &style.resizable.into())?;
    let options = [
        ("visible", style.title_bar),
        ("closebox", style.close_box),
        ("minimizebox", style.minimize_box),
        ("maximizebox", style.zoom_box),
    ];
    options.into_iter().try_for_each(|(name, shows)| set(vm, id, &[TITLE_BAR, name], &shows.into()))
}

/// Tool windows and dialogs have a close box alone.
pub(super) fn style(vm: &Vm, id: WindowId) -> Style {
    let flag = |path: &[&str]| vm.truth(get(vm, id, path)).unwrap_or(false);
    let is_of_type = |name| is_named(vm, get(vm, id, &["type"]), name);
    let title_bar = flag(&[TITLE_BAR, "visible"]);
    let has_sizing_boxes = title_bar && !is_of_type("tool") && !is_of_type("dialog");
    Style {
        title_bar,
        close_box: title_bar && flag(&[TITLE_BAR, "closebox"]),
        zoom_box: has_sizing_boxes && flag(&[TITLE_BAR, "maximizebox"]),
        minimize_box: has_sizing_boxes && flag(&[TITLE_BAR, "minimizebox"]),
        resizable: title_bar && flag(&["resizable"]),
        border: title_bar || !is_named(vm, get(vm, id, &[APPEARANCE, "border"]), "none"),
        floats: is_of_type("tool"),
    }
}

/// The bitmap that [`MASK`] or [`DRAG_REGION`] names.
pub(super) fn mask(vm: &Vm, id: WindowId, path: &[&str]) -> Option<Rc<Image>> {
    let member = get(vm, id, path).as_host()?;
    let owner = foreign::window_of(member).unwrap_or(vm.host.windows.get(id)?.styled_by);
    let member = vm.host.movie_in(owner)?.casts.member(member_id(foreign::plain(member))?)?;
    Some(member.media.as_bitmap()?.image.clone())
}
