//! The player as an inspector sees it.

pub mod members;
pub mod score;
pub mod scripts;
pub mod tables;
pub mod variables;

use director_formats::MemberId;
use footlight_core::inspection::AssetId;

use crate::cast::Casts;

fn asset_id(MemberId { cast_lib, number }: MemberId) -> AssetId {
    AssetId { group: cast_lib, number }
}

fn member_id(AssetId { group, number }: AssetId) -> MemberId {
    MemberId::new(group, number)
}

/// Its name, or for want of one its number.
fn member_label(casts: &Casts, id: MemberId) -> String {
    match casts.name_of(id) {
        Some(name) if !name.is_empty() => name.to_owned(),
        _ if casts.libraries.len() > 1 => format!("{}:{}", id.number, id.cast_lib),
        _ => id.number.to_string(),
    }
}
