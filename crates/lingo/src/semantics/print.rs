//! Values as the Message window shows them.

use super::number::{format_component, format_float};
use super::walk::Walk;
use crate::{Color, Date, Object, Result, Str, Transform, Value, View};

/// As `put` shows it, without the leading dashes.
pub fn literal(view: View, value: &Value) -> Result<String> {
    let mut printer = Printer { view, text: String::new() };
    printer.value(value, &mut Walk::default())?;
    Ok(printer.text)
}

struct Printer<'a> {
    view: View<'a>,
    text: String,
}

impl Printer<'_> {
    fn value(&mut self, value: &Value, walk: &mut Walk) -> Result<()> {
        let heap = &self.view.world.heap;
        let text = match value {
            Value::List(list) => return self.items("[", &heap[*list].items, "]", walk),
            Value::Point(list) => return self.items("point(", &heap[*list].items, ")", walk),
            Value::Rect(list) => return self.items("rect(", &heap[*list].items, ")", walk),
            Value::PropList(list) => return self.entries(&heap[*list].entries, walk),
            Value::Void => "<Void>".into(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => format_float(*number, self.view.settings.float_precision),
            Value::Str(text) => format!("\"{text}\""),
            Value::Symbol(symbol) => format!("#{}", self.view.symbols.name(*symbol)),
            Value::Color(color) => self.color(heap[*color]),
            Value::Date(date) => {
                let Date { year, month, day, .. } = heap[*date];
                format!("date( {year}, {month}, {day} )")
            }
            Value::Vector(vector) => format!("vector( {} )", self.floats(&heap[*vector].0, ", ")),
            Value::Transform(transform) => self.transform(&heap[*transform]),
            Value::Script(object) | Value::Instance(object) => object_text(&heap[*object]),
            Value::Chunk(_) => "<Prop Ref>".into(),
            Value::Host(host) => self.view.host.print(self.view.world, *host),
        };
        self.push(&text)
    }

    fn push(&mut self, text: &str) -> Result<()> {
        Str::check_length(self.text.len() + text.len())?;
        self.text.push_str(text);
        Ok(())
    }

    fn items(&mut self, open: &str, items: &[Value], close: &str, walk: &mut Walk) -> Result<()> {
        self.push(open)?;
        walk.descend(items.len(), |walk| {
            items.iter().enumerate().try_for_each(|(index, item)| {
                self.push(if index == 0 { "" } else { ", " })?;
                self.value(item, walk)
            })
        })?;
        self.push(close)
    }

    fn entries(&mut self, entries: &[(Value, Value)], walk: &mut Walk) -> Result<()> {
        self.push(if entries.is_empty() { "[:" } else { "[" })?;
        walk.descend(entries.len(), |walk| {
            entries.iter().enumerate().try_for_each(|(index, (key, value))| {
                self.push(if index == 0 { "" } else { ", " })?;
                self.value(key, walk)?;
                self.push(": ")?;
                self.value(value, walk)
            })
        })?;
        self.push("]")
    }

    fn floats(&self, numbers: &[f64], separator: &str) -> String {
        let precision = self.view.settings.float_precision;
        let format = |number: &f64| format_component(*number, precision);
        numbers.iter().map(format).collect::<Vec<_>>().join(separator)
    }

    fn color(&self, color: Color) -> String {
        let name = if self.view.rules.rgb_prints_as_color { "color" } else { "rgb" };
        match color {
            Color::Rgb([red, green, blue]) => format!("{name}( {red}, {green}, {blue} )"),
            Color::PaletteIndex(index) => format!("paletteIndex( {index} )"),
        }
    }

    fn transform(&self, transform: &Transform) -> String {
        let columns: Vec<_> = transform.0.chunks(4).map(|axis| self.floats(axis, ",")).collect();
        format!("transform({})", columns.join(", "))
    }
}

/// Director shows a count of references after an instance's name. It is 2 for one in a variable.
fn object_text(object: &Object) -> String {
    let (name, address) = (object.name(), object.address());
    match (object.is_factory(), object.script) {
        (true, None) => format!("<Factory:{name}>"),
        (true, Some(_)) => format!("<Object:#{name} {address:x}>"),
        (false, None) => format!("(script \"{name}\")"),
        (false, Some(_)) => format!("<offspring \"{name}\" 2 {address:x}>"),
    }
}
