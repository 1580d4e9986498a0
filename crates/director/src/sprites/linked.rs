//! Media that a member keeps in a file of its own.

use director_formats::bitmap::Depth;
use director_formats::palette::Palette;
use director_formats::{MemberId, Platform};
use director_stage::{
    Destination, Image, ImageOrigin, SharedPalette, StageDepth, Stroke, Transfer,
};
use footlight_core::{FileError, Rgb};
use media::picture::PictureError;

use crate::cast::{Bitmap, Media};
use crate::title::LinkKind;
use crate::{Vm, images, video, windows};

/// Follows the links of the members that are about to be drawn. False if a file is on its way.
pub fn load_linked_media(vm: &mut Vm) -> bool {
    let movie = &vm.host.movie;
    let is_due = |id: &MemberId| {
        movie.casts.member(*id).is_some_and(|member| member.link.is_some() && !member.link_followed)
    };
    let members = movie.shown_members().into_iter().map(|(_, id)| id);
    let due: Vec<MemberId> = members.filter(is_due).collect();
    due.into_iter().all(|id| follow_link(vm, id)) && crate::flash::load_variables(vm)
}

/// Follows a member's link for a builtin, unless that has been done.
pub fn await_link(vm: &mut Vm, id: MemberId) -> lingo::Result<()> {
    let member = vm.host.movie.casts.member(id);
    let is_due = member.is_some_and(|member| member.link.is_some() && !member.link_followed);
    if !is_due || follow_link(vm, id) { Ok(()) } else { Err(lingo::Error::not_yet()) }
}

/// False if the file is on its way.
pub fn follow_link(vm: &mut Vm, id: MemberId) -> bool {
    let host = &vm.host;
    let Some(member) = host.movie.casts.member(id) else { return true };
    let link = member.link.clone().unwrap_or_default();
    if matches!(member.media, Media::Movie(_)) {
        return follow_movie_link(vm, id, &link);
    }
    let is_gif = matches!(member.media, Media::Gif(_));
    let is_picture = is_gif || member.media.as_bitmap().is_some();
    let found = crate::state::locate(vm, &link, LinkKind::Exact);
    let is_video = video::member(&host.movie.casts, id).is_some();
    let is_flash = crate::flash::member(&host.movie.casts, id).is_some();
    let read = |path: String| host.title.read(&path).map(|bytes| (path, bytes));
    let contents =
        found.and_then(|path| (is_picture || is_flash || is_video).then(|| read(path)).transpose());
    if contents == Err(FileError::NotYet) {
        return false;
    }
    let Some(member) = vm.host.movie.casts.member_mut(id) else { return true };
    member.link_followed = true;
    if let Media::Video(video) = &mut member.media {
        video.footage = None;
    }
    if let Media::Flash(flash) = &mut member.media {
        flash.has_failed = true;
    }
    let outcome = match contents {
        Ok(Some((path, bytes))) if is_gif => match &mut member.media {
            Media::Gif(gif) => gif.load(Some(path), &bytes),
            _ => Ok(()),
        },
        Ok(Some((path, bytes))) if is_flash => crate::flash::load(vm, id, path, &bytes),
        Ok(Some((path, bytes))) if is_video => video::load(vm, id, path, bytes),
        Ok(Some((path, bytes))) => load_picture(vm, id, path, &bytes),
        Ok(None) => Ok(()),
        Err(error) => Err(error.to_string()),
    };
    if let Err(cause) = outcome {
        vm.diagnostics.warn(format!("cannot open the linked file \"{link}\": {cause}"));
    }
    true
}

fn follow_movie_link(vm: &mut Vm, id: MemberId, link: &str) -> bool {
    match windows::linked::load(vm, id, link) {
        Err(error) if error.is_not_yet() => return false,
        Err(error) => {
            vm.diagnostics.warn(format!("cannot open the linked file \"{link}\": {error}"))
        }
        Ok(()) => {}
    }
    if let Some(member) = vm.host.movie.casts.member_mut(id) {
        member.link_followed = true;
    }
    true
}

fn load_picture(vm: &mut Vm, id: MemberId, path: String, bytes: &[u8]) -> Result<(), String> {
    let Some(old) = images::member_bitmap(vm, id) else { return Ok(()) };
    let mut new = match Bitmap::from_file(bytes, old.palette) {
        Err(PictureError::Unsupported(feature)) => {
            vm.diagnostics.unsupported(&feature);
            return Ok(());
        }
        decoded => decoded.map_err(|error| error.to_string())?,
    };
    new.image.set_origin(ImageOrigin::File(path));
    let has_colors = new.own_palette.is_some() && new.depth > Depth::One.bits();
    if has_colors && vm.host.movie.stage.depth() == StageDepth::Indexed {
        new = for_indexed_stage(vm, &new, &old)?;
    }
    if new.image.rect() == old.image.rect() {
        (new.registration, new.center_registration) = (old.registration, old.center_registration);
    }
    // A member that was linked when the movie was made knows whether to use an alpha channel.
    new.use_alpha &= old.use_alpha || old.image.rect().is_empty();
    if let Some(member) = vm.host.movie.casts.member_mut(id) {
        member.media = Media::Bitmap(new.with_settings_of(&old));
    }
    Ok(())
}

/// Such a stage draws indices as they are, so the file's must become those of the member's palette.
fn for_indexed_stage(vm: &Vm, file: &Bitmap, member: &Bitmap) -> Result<Bitmap, String> {
    let movie = &vm.host.movie;
    let mut source = images::content_of(vm, file);
    if movie.rules.linked_pictures_lose_red
        && movie.file.config.platform == Platform::Windows
        && member.depth == Depth::Sixteen.bits()
    {
        source.palette = SharedPalette::new(without_red(&source.palette));
    }
    let has_palette = member.depth <= Depth::Eight.bits() && !member.image.rect().is_empty();
    let palette = if has_palette { member.palette } else { movie.palette_id() };
    let rect = file.image.rect();
    let blank = Image::blank(file.image.width(), file.image.height(), Depth::Eight);
    let mut converted = Bitmap::new(blank, Depth::Eight, palette).centered();
    let copy = Stroke::Copy(Box::new(Transfer::new(source, rect, Destination::Rect(rect))));
    let format = images::format_of(vm, &converted);
    Image::paint(&mut converted.image, &format, &copy)?;
    Ok(converted)
}

/// Green and blue are rounded to 4 bits. A screenshot of all 256 entries decides this.
fn without_red(palette: &Palette) -> Palette {
    let rounded = |level: u8| level.checked_add(8).map_or(u8::MAX, |level| level & 0xF0);
    Palette::new(palette.colors().iter().map(|it| Rgb::new(0, rounded(it.green), rounded(it.blue))))
}
