//! What Flash movies and vector shapes have in common.

use ::flash::Spot;
use director_formats::cast::{OriginMode, Quality, ScaleMode};
use footlight_core::{Output, Rect};
use lingo::{Args, Result, Value};

use super::controls::convert;
use super::{Subject, Table, field, property};
use crate::Vm;
use crate::builtins::values::{self, Names};

macro_rules! setting {
    ($($rest:tt)+) => { field!(settings, change_settings, $($rest)+) };
}

pub(super) use setting;

/// One coordinate of the origin, which setting puts in force, or of the view point.
macro_rules! coordinate {
    ($name:literal, $field:ident[$index:literal] $(, $mode:expr)?) => {
        property($name, |vm, it| Ok(it.settings(vm)?.view.$field[$index].into())).set(|vm, it, value| {
            let part = vm.float(value)?;
            it.change_settings(vm, |own| {
                own.view.$field[$index] = part;
                $(own.view.origin_mode = $mode;)?
            })
        })
    };
}

#[rustfmt::skip]
pub const TABLE: Table = Table {
    applies: |_| true,
    methods: &[
        ("showProps", show_properties),
        ("flashToStage", |vm, it, args| convert(vm, it, &args[0], false)),
        ("stageToFlash", |vm, it, args| convert(vm, it, &args[0], true)),
    ],
    properties: &[
        setting!("broadcastProps", broadcasts, truth),
        setting!("directToStage", direct_to_stage, truth),
        setting!("imageEnabled", image, truth),
        setting!("obeyScoreRotation", obeys_score_rotation, truth),
        setting!("static", is_static, truth),
        setting!("quality", quality, names QUALITIES),
        setting!("antiAlias", quality,
            |vm, own| Ok(matches!(own, Quality::High | Quality::AutoHigh).into()),
            |value| if vm.truth(value)? { Quality::High } else { Quality::Low }),
        setting!("scale", view.scale, float),
        setting!("rotation", view.rotation, float),
        setting!("scaleMode", view.scale_mode, names SCALE_MODES),
        setting!("originMode", view.origin_mode, names ORIGIN_MODES),
        setting!("viewScale", view.view_scale, float),
        setting!("viewPoint", view.view_point, |vm, own| from_pair(vm, own), |value| pair(vm, value)?),
        property("originPoint", |vm, it| from_pair(vm, it.settings(vm)?.view.origin)).set(|vm, it, value| {
            let origin = pair(vm, value)?;
            it.change_settings(vm, |own| (own.view.origin, own.view.origin_mode) = (origin, OriginMode::Point))
        }),
        coordinate!("originH", origin[0], OriginMode::Point),
        coordinate!("originV", origin[1], OriginMode::Point),
        coordinate!("viewH", view_point[0]),
        coordinate!("viewV", view_point[1]),
        property("flashRect", |vm, it| values::from_rect(vm, it.member(vm)?.settings.rect)),
        property("defaultRect", |vm, it| values::from_rect(vm, default_rect(vm, it)?))
            .set(|vm, it, value| fix_rect(vm, it, Some(values::rect(vm, value)?))),
        property("defaultRectMode", |vm, it| {
            values::symbol(vm, RECT_MODES.name(it.member(vm)?.settings.fixed_rect.is_some()))
        })
        .set(|vm, it, value| {
            fix_rect(vm, it, RECT_MODES.parse(vm, value)?.then_some(default_rect(vm, it)?))
        }),
        property("centerRegPoint", |vm, it| Ok(it.member(vm)?.settings.center_registration.into()))
            .set(|vm, it, value| {
                let (is_centered, member) = (vm.truth(value)?, it.member_mut(vm)?);
                member.settings.registration = member.registration();
                member.settings.center_registration = is_centered;
                Ok(())
            }),
    ],
};

const QUALITIES: Names<Quality> = Names(&[
    ("high", Quality::High),
    ("low", Quality::Low),
    ("autoHigh", Quality::AutoHigh),
    ("autoLow", Quality::AutoLow),
]);

const SCALE_MODES: Names<ScaleMode> = Names(&[
    ("showAll", ScaleMode::ShowAll),
    ("noBorder", ScaleMode::NoBorder),
    ("exactFit", ScaleMode::ExactFit),
    ("noScale", ScaleMode::NoScale),
    ("autoSize", ScaleMode::AutoSize),
]);

const ORIGIN_MODES: Names<OriginMode> = Names(&[
    ("center", OriginMode::Center),
    ("topLeft", OriginMode::TopLeft),
    ("point", OriginMode::Point),
]);

const RECT_MODES: Names<bool> = Names(&[("flash", false), ("fixed", true)]);

fn pair(vm: &Vm, value: &Value) -> Result<[f64; 2]> {
    values::point(vm, value).map(|point| [point.x.into(), point.y.into()])
}

fn from_pair(vm: &mut Vm, [x, y]: [f64; 2]) -> Result<Value> {
    values::from_point(vm, Spot::new(x, y).rounded())
}

fn default_rect(vm: &Vm, it: Subject) -> Result<Rect> {
    let settings = &it.member(vm)?.settings;
    Ok(settings.fixed_rect.unwrap_or(settings.rect))
}

fn fix_rect(vm: &mut Vm, it: Subject, rect: Option<Rect>) -> Result<()> {
    it.member_mut(vm)?.settings.fixed_rect = rect;
    Ok(())
}

fn show_properties(vm: &mut Vm, it: Subject, _: Args) -> Result<Value> {
    let properties: Vec<_> = it.tables(vm).flat_map(|table| table.properties).collect();
    for property in properties {
        let value = (property.get)(vm, it)?;
        let line = format!("{}: {}", property.name, vm.literal(&value)?);
        vm.diagnostics.emit(Output::Print(line));
    }
    Ok(Value::Void)
}
