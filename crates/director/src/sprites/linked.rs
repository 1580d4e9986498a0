//! Media that a member keeps in a file of its own.

use director_formats::MemberId;
use director_stage::Image;
use footlight_core::{FileError, Point};
use media::picture::{decode_jpeg, decode_png};

use crate::Vm;
use crate::cast::{Media, Member};
use crate::title::LinkKind;

const JPEG: &[u8] = b"\xFF\xD8";
const PNG: &[u8] = b"\x89PNG";

/// Follows the links of the members that are about to be drawn. False if a file is on its way.
pub fn load_linked_media(vm: &mut Vm) -> bool {
    let movie = &vm.host.movie;
    let is_due = |id: &MemberId| {
        movie.casts.member(*id).is_some_and(|member| member.link.is_some() && !member.link_followed)
    };
    let members = movie.channels.sprites().filter_map(|(_, channel)| channel.sprite.member);
    let due: Vec<MemberId> = members.filter(is_due).collect();
    due.into_iter().all(|id| follow_link(vm, id))
}

/// False if the file is on its way.
pub fn follow_link(vm: &mut Vm, id: MemberId) -> bool {
    let host = &vm.host;
    let Some(member) = host.movie.casts.member(id) else { return true };
    let link = member.link.clone().unwrap_or_default();
    let is_picture = member.media.as_bitmap().is_some();
    let found = crate::state::locate(vm, &link, LinkKind::Exact);
    let contents = found.and_then(|path| is_picture.then(|| host.title.read(&path)).transpose());
    if contents == Err(FileError::NotYet) {
        return false;
    }
    let Some(member) = vm.host.movie.casts.member_mut(id) else { return true };
    member.link_followed = true;
    let outcome = match contents {
        Ok(Some(bytes)) => load_picture(member, &bytes, &mut vm.world.diagnostics),
        Ok(None) => Ok(()),
        Err(error) => Err(error.to_string()),
    };
    if let Err(cause) = outcome {
        vm.diagnostics.warn(format!("cannot open the linked file \"{link}\": {cause}"));
    }
    true
}

fn load_picture(
    member: &mut Member,
    bytes: &[u8],
    diagnostics: &mut footlight_core::Diagnostics,
) -> Result<(), String> {
    let Media::Bitmap(bitmap) = &mut member.media else { return Ok(()) };
    let picture = if bytes.starts_with(JPEG) {
        decode_jpeg(bytes)
    } else if bytes.starts_with(PNG) {
        decode_png(bytes)
    } else {
        diagnostics.unsupported("linked picture that is neither JPEG nor PNG");
        return Ok(());
    };
    let picture = picture.map_err(|error| error.to_string())?;
    if (picture.width(), picture.height()) != (bitmap.image.width(), bitmap.image.height()) {
        bitmap.registration = Point::new(picture.width() as i32 / 2, picture.height() as i32 / 2);
    }
    bitmap.image = Image::new(director_formats::bitmap::Bitmap::from_picture(&picture));
    bitmap.depth = 32;
    Ok(())
}
