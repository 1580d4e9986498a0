//! Custom menus.

use lingo::{Args, Error, HostRef, Kind, Result, Str, Value};

use super::{Function, Property, Topic, members};
use crate::Vm;
use crate::reference::{MENU, MENU_ITEM};
use crate::windows::menus::{Item, Menu, MenuBar};

const MENUS: &[Kind] = &[Kind::Host(MENU)];
const MENU_ITEMS: &[Kind] = &[Kind::Host(MENU_ITEM)];

macro_rules! of_item {
    ($name:literal, $field:ident, $convert:ident) => {
        Property::new($name, |vm, me| Ok(item(vm, me)?.$field.to_owned().into()))
            .set(|vm, me, value| {
                item(vm, me)?.$field = vm.$convert(value)?;
                Ok(())
            })
            .of(MENU_ITEMS)
    };
}

pub const TOPIC: Topic = Topic {
    name: "Menus",
    functions: &[
        Function::new("installMenu", 0..=1, install),
        Function::new("menu", 1..=1, |vm, args| {
            Ok(HostRef::new(MENU, menu_number(vm, &args[0])?, 0).into())
        }),
        Function::new("menuItem", 2..=2, |vm, args| {
            let owner = HostRef::new(MENU, menu_number(vm, &args[1])?, 0);
            let names: Vec<_> =
                menu(vm, owner.id)?.items.iter().map(|item| item.name.clone()).collect();
            Ok(HostRef::new(MENU_ITEM, number_among(vm, &args[0], names.iter())?, owner.id).into())
        }),
    ],
    properties: &[
        Property::new("number of menus", |vm, _| Ok(vm.host.windows.menus.list.len().into())),
        Property::new("name", |vm, me| Ok(menu(vm, vm.integer(me)?)?.name.clone().into()))
            .of(MENUS),
        Property::new("number of menuItems", |vm, me| {
            Ok(menu(vm, vm.integer(me)?)?.items.len().into())
        })
        .of(MENUS),
        of_item!("name", name, text),
        of_item!("checkMark", checked, truth),
        of_item!("enabled", enabled, truth),
        of_item!("script", script, text),
    ],
};

/// With no member, or 0, it takes the menus away.
fn install(vm: &mut Vm, args: Args) -> Result<Value> {
    let definition = match args.given(0).filter(|member| **member != Value::Int(0)) {
        Some(member) => {
            let text =
                members::named(vm, member, None)?.and_then(|id| vm.host.movie.casts.text(id));
            text.ok_or_else(members::not_found)?.string().clone()
        }
        None => Str::default(),
    };
    vm.host.windows.menus = MenuBar::parse(&definition, vm.host.windows.current());
    Ok(Value::Void)
}

/// From a number or a name. A name that none has gives 0.
fn number_among<'a>(
    vm: &Vm,
    value: &Value,
    mut names: impl Iterator<Item = &'a Str>,
) -> Result<i32> {
    let Some(wanted) = value.as_str() else { return vm.integer(value) };
    Ok(names.position(|name| name.eq_ignore_ascii_case(wanted)).map_or(0, |index| index as i32 + 1))
}

fn menu_number(vm: &Vm, value: &Value) -> Result<i32> {
    number_among(vm, value, vm.host.windows.menus.list.iter().map(|menu| &menu.name))
}

fn numbered<T>(list: &mut [T], number: i32) -> Option<&mut T> {
    list.get_mut(usize::try_from(number).ok()?.checked_sub(1)?)
}

fn menu(vm: &mut Vm, number: i32) -> Result<&mut Menu> {
    numbered(&mut vm.host.windows.menus.list, number).ok_or_else(|| Error::new("Menu not defined"))
}

fn item<'a>(vm: &'a mut Vm, me: &Value) -> Result<&'a mut Item> {
    let reference = me.as_host().ok_or_else(|| Error::expected("Menu item"))?;
    let items = &mut menu(vm, reference.scope)?.items;
    numbered(items, reference.id).ok_or_else(|| Error::new("Menu item not defined"))
}
