//! The stage: its colour, its palette, and its place on the screen.

use footlight_core::Rect;
use lingo::{Result, Value};

use super::windows::in_window;
use super::{Property, Topic, option, values};
use crate::Vm;
use crate::reference::{MOVIE, SYSTEM, WINDOWS};
use crate::windows::{SCREEN, STAGE};

pub const TOPIC: Topic = Topic {
    name: "Stage",
    functions: &[],
    properties: &[
        Property::new("stageColor", |vm, _| values::color_index(vm, vm.host.movie.stage_color))
            .set(set_color),
        Property::new("bgColor", |vm, me| {
            in_window(vm, me, |vm| values::from_color(vm, vm.host.movie.stage_color))
        })
        .set(|vm, me, color| in_window(vm, me, |vm| set_color(vm, me, color)))
        .of(WINDOWS)
        .since(700),
        Property::new("stageLeft", |vm, _| Ok(on_screen(vm).left.into())),
        Property::new("stageTop", |vm, _| Ok(on_screen(vm).top.into())),
        Property::new("stageRight", |vm, _| Ok(on_screen(vm).right.into())),
        Property::new("stageBottom", |vm, _| Ok(on_screen(vm).bottom.into())),
        Property::new("deskTopRectList", |vm, _| {
            let screen = values::from_rect(vm, SCREEN)?;
            values::list(vm, [screen])
        })
        .facade(SYSTEM)
        .since(500),
        Property::new("paletteMapping", |vm, _| Ok(vm.host.movie.remap_palettes.into()))
            .set(|vm, _, value| {
                vm.host.movie.remap_palettes = vm.truth(value)?;
                Ok(())
            })
            .facade(MOVIE)
            .since(500),
        option!("colorDepth", color_depth).facade(SYSTEM),
        option!("centerStage", center_stage).facade(MOVIE),
        option!("fixStageSize", fix_stage_size).facade(MOVIE),
        option!("switchColorDepth", switch_color_depth).facade(crate::reference::PLAYER),
        option!("fullColorPermit", full_color_permit),
        option!("imageDirect", image_direct),
    ],
};

fn on_screen(vm: &Vm) -> Rect {
    vm.host.window_rect(STAGE)
}

fn set_color(vm: &mut Vm, _: &Value, value: &Value) -> Result<()> {
    vm.host.movie.stage_color = values::color(vm, value)?;
    vm.host.movie.stage.repaint_all();
    Ok(())
}
