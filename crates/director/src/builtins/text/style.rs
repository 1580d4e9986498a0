//! How text looks. Each property applies to a whole member, or to any chunk of it.

use std::ops::Range;

use director_formats::Color;
use director_formats::text::{
    Alignment, CharacterStyle, Effect, LinkState, ParagraphStyle, Tab, TabKind, TextKind,
};
use lingo::{Error, HostRef, Result, Symbol, Value};

use super::{fonts, links, read, write};
use crate::Vm;
use crate::builtins::values::{self, Names};
use crate::builtins::{Property, Topic, fallback};
use crate::cast::Text;
use crate::reference::MEMBERS;

const WHOLE: Range<usize> = 0..usize::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Font,
    Size,
    Effects,
    ColorIndex,
    Color,
    CharSpacing,
    Hyperlink,
    HyperlinkState,
    HyperlinkRange,
    Hyperlinks,
    Alignment,
    LineHeight,
    FixedLineSpace,
    LeftIndent,
    RightIndent,
    FirstIndent,
    TopSpacing,
    BottomSpacing,
    Tabs,
    TabCount,
}

macro_rules! styles {
    ($($name:literal $style:ident $since:literal,)*; $($fixed_name:literal $fixed:ident,)*) => {
        const STYLES: Names<Style> =
            Names(&[$(($name, Style::$style),)* $(($fixed_name, Style::$fixed),)*]);

        pub const TOPIC: Topic = Topic {
            name: "Text styles",
            functions: &[],
            properties: &[$(
                Property::new($name, |vm, me| Style::$style.get(vm, me, WHOLE))
                    .set(|vm, me, value| Style::$style.set(vm, me, WHOLE, value))
                    .of(MEMBERS)
                    .since($since),
            )* $(
                Property::new($fixed_name, |vm, me| Style::$fixed.get(vm, me, WHOLE))
                    .of(MEMBERS)
                    .since(700),
            )*],
        };
    };
}

styles! {
    "font" Font 500,
    "textFont" Font 400,
    "fontSize" Size 500,
    "textSize" Size 400,
    "fontStyle" Effects 500,
    "textStyle" Effects 400,
    "foreColor" ColorIndex 400,
    "color" Color 700,
    "charSpacing" CharSpacing 700,
    "hyperlink" Hyperlink 700,
    "hyperlinkState" HyperlinkState 700,
    "alignment" Alignment 500,
    "textAlign" Alignment 400,
    "lineHeight" LineHeight 500,
    "textHeight" LineHeight 400,
    "fixedLineSpace" FixedLineSpace 700,
    "leftIndent" LeftIndent 700,
    "rightIndent" RightIndent 700,
    "firstIndent" FirstIndent 700,
    "topSpacing" TopSpacing 700,
    "bottomSpacing" BottomSpacing 700,
    "tabs" Tabs 700,
    ; // These cannot be set.
    "tabCount" TabCount,
    "hyperlinkRange" HyperlinkRange,
    "hyperlinks" Hyperlinks,
}

const EFFECTS: Names<Effect> = Names(&[
    ("bold", Effect::Bold),
    ("italic", Effect::Italic),
    ("underline", Effect::Underline),
    ("outline", Effect::Outline),
    ("shadow", Effect::Shadow),
    ("condense", Effect::Condense),
    ("extend", Effect::Extend),
    ("strikeout", Effect::Strikeout),
    ("superscript", Effect::Superscript),
    ("subscript", Effect::Subscript),
]);

const ALIGNMENTS: Names<Alignment> = Names(&[
    ("left", Alignment::Left),
    ("center", Alignment::Centre),
    ("right", Alignment::Right),
    ("full", Alignment::Justify),
]);

const LINK_STATES: Names<LinkState> = Names(&[
    ("normal", LinkState::Normal),
    ("active", LinkState::Active),
    ("visited", LinkState::Visited),
]);

const TABS: Names<TabKind> = Names(&[
    ("left", TabKind::Left),
    ("center", TabKind::Centre),
    ("right", TabKind::Right),
    ("decimal", TabKind::Decimal),
]);

pub fn chunk_property(
    vm: &mut Vm,
    owner: HostRef,
    range: Range<usize>,
    name: Symbol,
) -> Result<Value> {
    match STYLES.find(vm.symbols.name(name)) {
        Some(style) => style.get(vm, &owner.into(), range),
        None => fallback::property(vm, Some(owner), name),
    }
}

pub fn set_chunk_property(
    vm: &mut Vm,
    owner: HostRef,
    range: Range<usize>,
    name: Symbol,
    value: &Value,
) -> Result<()> {
    match STYLES.find(vm.symbols.name(name)) {
        Some(style) => style.set(vm, &owner.into(), range, value),
        None => fallback::set_property(vm, Some(owner), name, value),
    }
}

impl Style {
    /// Of the first character.
    fn get(self, vm: &mut Vm, me: &Value, range: Range<usize>) -> Result<Value> {
        match (self, fonts::font(vm, me)) {
            (Self::Font, Some(font)) => Ok(font.name.as_str().into()),
            (Self::Effects, Some(font)) => {
                let effects = [(Effect::Bold, font.bold), (Effect::Italic, font.italic)];
                let names = effect_names(|effect| effects.contains(&(effect, true)));
                symbols(vm, &names)
            }
            _ => read(vm, me, STYLES.name(self), |vm, text| self.value_of(vm, text, range)),
        }
    }

    fn value_of(self, vm: &mut Vm, text: &Text, range: Range<usize>) -> Result<Value> {
        let (content, position) = (&text.get().content, range.start);
        let (style, paragraph) = (content.style_at(position), content.paragraph_at(position));
        // Text members answer in symbols, and fields in strings.
        let in_symbols = text.get().kind == TextKind::Text;
        Ok(match self {
            Self::Font => style.font.as_str().into(),
            Self::Size => style.size.into(),
            Self::Effects => {
                let names = effect_names(|effect| style.effects.has(effect));
                if in_symbols { symbols(vm, &names)? } else { names.join(",").into() }
            }
            Self::ColorIndex => values::color_index(vm, Color::Rgb(style.colour))?,
            Self::Color => values::from_color(vm, Color::Rgb(style.colour))?,
            Self::CharSpacing => style.spacing.into(),
            Self::Hyperlink => style.link.as_deref().unwrap_or_default().into(),
            Self::HyperlinkState => values::symbol(vm, LINK_STATES.name(style.link_state))?,
            Self::HyperlinkRange => links::from_range(vm, links::around(content, position))?,
            Self::Hyperlinks => links::within(vm, content, range)?,
            Self::Alignment if in_symbols => {
                values::symbol(vm, ALIGNMENTS.name(paragraph.alignment))?
            }
            Self::Alignment => ALIGNMENTS.name(paragraph.alignment).into(),
            Self::LineHeight => {
                let layout = text.layout(&vm.host.movie.casts.resources.fonts);
                layout.lines()[layout.line_of(position)].height.into()
            }
            Self::FixedLineSpace => paragraph.line_height.unwrap_or(0).into(),
            Self::LeftIndent => paragraph.left_indent.into(),
            Self::RightIndent => paragraph.right_indent.into(),
            Self::FirstIndent => paragraph.first_indent.into(),
            Self::TopSpacing => paragraph.space_before.into(),
            Self::BottomSpacing => paragraph.space_after.into(),
            Self::Tabs => from_tabs(vm, &paragraph.tabs)?,
            Self::TabCount => paragraph.tabs.len().into(),
        })
    }

    fn set(self, vm: &mut Vm, me: &Value, range: Range<usize>, value: &Value) -> Result<()> {
        let change = self.change_to(vm, value)?;
        write(vm, me, STYLES.name(self), |text| match change {
            Change::Characters(change) if self == Self::HyperlinkState => {
                text.content.change_style(links::around(&text.content, range.start), change);
            }
            Change::Characters(change) => text.content.change_style(range, change),
            Change::Paragraphs(change) => text.content.change_paragraphs(range, change),
        })
    }

    fn change_to(self, vm: &mut Vm, value: &Value) -> Result<Change> {
        let number = || vm.integer(value);
        Ok(match self {
            Self::Font => characters(vm.text(value)?.to_string(), |style| &mut style.font),
            Self::Size => characters(number()?, |style| &mut style.size),
            Self::Effects => characters(effects(vm, value)?.collect(), |style| &mut style.effects),
            Self::ColorIndex | Self::Color => {
                characters(values::rgb(vm, value)?, |style| &mut style.colour)
            }
            Self::CharSpacing => characters(number()?, |style| &mut style.spacing),
            Self::Hyperlink => {
                let link = vm.text(value)?.to_string();
                characters((!link.is_empty()).then_some(link), |style| &mut style.link)
            }
            Self::HyperlinkState => {
                characters(LINK_STATES.parse(vm, value)?, |style| &mut style.link_state)
            }
            Self::Alignment => {
                let alignment = ALIGNMENTS.find(&vm.text(value)?).unwrap_or(Alignment::Left);
                paragraphs(alignment, |style| &mut style.alignment)
            }
            Self::LineHeight | Self::FixedLineSpace => {
                paragraphs(Some(number()?).filter(|&height| height > 0), |style| {
                    &mut style.line_height
                })
            }
            Self::LeftIndent => paragraphs(number()?, |style| &mut style.left_indent),
            Self::RightIndent => paragraphs(number()?, |style| &mut style.right_indent),
            Self::FirstIndent => paragraphs(number()?, |style| &mut style.first_indent),
            Self::TopSpacing => paragraphs(number()?, |style| &mut style.space_before),
            Self::BottomSpacing => paragraphs(number()?, |style| &mut style.space_after),
            Self::Tabs => paragraphs(tabs(vm, value)?, |style| &mut style.tabs),
            Self::TabCount | Self::HyperlinkRange | Self::Hyperlinks => {
                return Err(Error::new(format!(
                    "Cannot set this property: #{}",
                    STYLES.name(self)
                )));
            }
        })
    }
}

enum Change {
    Characters(Box<dyn Fn(&mut CharacterStyle)>),
    Paragraphs(Box<dyn Fn(&mut ParagraphStyle)>),
}

fn characters<T: Clone + 'static>(value: T, field: fn(&mut CharacterStyle) -> &mut T) -> Change {
    Change::Characters(Box::new(move |style| *field(style) = value.clone()))
}

fn paragraphs<T: Clone + 'static>(value: T, field: fn(&mut ParagraphStyle) -> &mut T) -> Change {
    Change::Paragraphs(Box::new(move |style| *field(style) = value.clone()))
}

fn effect_names(has: impl Fn(Effect) -> bool) -> Vec<&'static str> {
    let set = EFFECTS.0.iter().filter(|(_, effect)| has(*effect));
    let mut names: Vec<&str> = set.map(|(name, _)| *name).collect();
    names.extend(names.is_empty().then_some("plain"));
    names
}

fn symbols(vm: &mut Vm, names: &[&str]) -> Result<Value> {
    let symbols: Vec<Symbol> = names.iter().map(|name| vm.symbol(name)).collect();
    values::list(vm, symbols)
}

fn from_tabs(vm: &mut Vm, tabs: &[Tab]) -> Result<Value> {
    let record = |tab: &Tab| {
        let kind = values::symbol(vm, TABS.name(tab.kind))?;
        values::record(vm, [("type", kind), ("position", tab.position.into())])
    };
    let records = tabs.iter().map(record).collect::<Result<Vec<_>>>()?;
    values::list(vm, records)
}

fn tabs(vm: &mut Vm, list: &Value) -> Result<Vec<Tab>> {
    let names = ["type", "position"].map(|name| vm.symbol(name));
    let mut tabs = Vec::new();
    for record in values::items(vm, list)? {
        let [kind, position] = names.map(|name| vm.property(&record, name));
        let kind = TABS.find(&vm.text(&kind?)?).unwrap_or(TabKind::Left);
        tabs.push(Tab { kind, position: vm.integer(&position?)? });
    }
    tabs.sort_by_key(|tab| tab.position);
    Ok(tabs)
}

/// From `"bold, italic"` or `[#bold, #italic]`. Any other word, such as `plain`, adds nothing.
fn effects(vm: &Vm, value: &Value) -> Result<impl Iterator<Item = Effect> + use<>> {
    let text = vm.text(value)?;
    let words = text.split(|character: char| !character.is_alphabetic());
    Ok(words.filter_map(|word| EFFECTS.find(word)).collect::<Vec<_>>().into_iter())
}
