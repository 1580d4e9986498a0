//! Image objects: pixels of their own, or a live view of a member's or the stage's.

use std::collections::BTreeMap;
use std::rc::Rc;

use director_formats::bitmap::Depth;
use director_formats::{MemberId, PaletteId};
use director_stage::{BitmapContent, Image, PixelFormat, Stroke};
use footlight_core::{Point, Rect, Time};
use lingo::{Error, HostRef, Result, Value};
use serde::{Deserialize, Serialize};

use crate::cast::{Bitmap, Media};
use crate::reference::{IMAGE, MASK, PICTURE};
use crate::title::MovieFile;
use crate::windows::WindowId;
use crate::{Director, Vm};

const LONGEST_SIDE: i32 = i16::MAX as i32;
const MOST_PIXELS: i64 = 1 << 25;
/// What all image objects, and the members that have been given one, may take together.
const MOST_BYTES: usize = 512 << 20;
/// What touching a pixel costs: a screenful takes about a millisecond.
const PIXEL_COST: Time = Time::from_flicks(2);

/// Every image, mask and picture that a script can reach.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Images {
    objects: BTreeMap<i32, Object>,
    /// The view that was last made of each member.
    views: BTreeMap<MemberId, i32>,
    made: i32,
    bytes: usize,
    /// [`made_for_members`], as of the last collection.
    #[serde(default, serialize_with = "footlight_core::saving::unhashed")]
    pub in_members: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct Object {
    /// For a view, the member as it was last seen, which is what remains if the member goes.
    bitmap: Bitmap,
    member: Option<(Rc<MovieFile>, MemberId)>,
}

/// Where the pixels of an image are.
#[derive(Clone, Copy)]
pub enum Place {
    Own(i32),
    Member(i32, MemberId),
    Stage(WindowId),
}

/// The number that no object has, which stands for the stage of the window in its scope.
const OF_A_STAGE: i32 = 0;

pub fn of_window(window: WindowId) -> Value {
    HostRef::new(IMAGE, OF_A_STAGE, window.into()).into()
}

impl Images {
    pub fn keep_only(&mut self, reachable: &[HostRef]) {
        let is_reachable = |id: i32| {
            let is_held = |kind| reachable.binary_search(&HostRef::new(kind, id, 0)).is_ok();
            [IMAGE, MASK, PICTURE].into_iter().any(is_held)
        };
        self.objects.retain(|&id, _| is_reachable(id));
        self.views.retain(|_, id| is_reachable(*id));
        let own = self.objects.values().filter(|object| object.member.is_none());
        self.bytes = own.map(|object| object.bitmap.memory()).sum();
    }

    pub fn bitmaps(&self) -> impl Iterator<Item = &Bitmap> {
        self.objects.values().map(|object| &object.bitmap)
    }

    fn insert(&mut self, object: Object) -> i32 {
        self.made = self.made.checked_add(1).unwrap_or(1);
        self.objects.insert(self.made, object);
        self.made
    }
}

/// The bytes of the members' pixels that come from no file.
pub fn made_for_members(host: &Director) -> usize {
    let movies = host.occupied_windows().into_iter().filter_map(|id| host.movie_in(id));
    let libraries =
        movies.flat_map(|movie| movie.casts.libraries.iter().chain(&movie.casts.shared));
    let bitmaps =
        libraries.flat_map(|it| it.edited()).filter_map(|member| member.media.as_bitmap());
    let made = bitmaps.filter(|bitmap| bitmap.image.origin().is_none());
    let distinct: BTreeMap<_, _> = made.map(|it| (it.image.key(), it.memory())).collect();
    distinct.into_values().fold(0, usize::saturating_add)
}

/// Refuses a size that no image may have. A negative side counts as 0.
pub fn checked_size(width: i32, height: i32) -> Result<(u32, u32)> {
    let (width, height) = (width.max(0), height.max(0));
    if width.max(height) > LONGEST_SIDE || i64::from(width) * i64::from(height) > MOST_PIXELS {
        return Err(Error::new(format_args!("An image of {width} by {height} is too large")));
    }
    Ok((width as u32, height as u32))
}

/// A new image, mask or picture, as `kind` says.
pub fn add(vm: &mut Vm, kind: u8, bitmap: Bitmap) -> Result<Value> {
    let images = &mut vm.host.images;
    let bytes = bitmap.memory();
    if images.bytes.saturating_add(images.in_members).saturating_add(bytes) > MOST_BYTES {
        return Err(Error::new("Out of memory: images take over 512 MB"));
    }
    images.bytes += bytes;
    let area = bitmap.image.rect();
    let id = images.insert(Object { bitmap, member: None });
    vm.heap.grow(bytes + size_of::<Object>());
    charge(vm, area);
    Ok(HostRef::new(kind, id, 0).into())
}

/// The image of a bitmap member.
pub fn view_of(vm: &mut Vm, member: MemberId) -> Option<Value> {
    let (bitmap, file) = (member_bitmap(vm, member)?, vm.host.movie.file.clone());
    let known = vm.host.images.views.get(&member).copied();
    let known = known.filter(|&id| matches!(place_of(vm, id), Place::Member(..)));
    let (images, object) = (&mut vm.host.images, Object { bitmap, member: Some((file, member)) });
    let id = match known {
        Some(id) => {
            images.objects.insert(id, object);
            id
        }
        None => images.insert(object),
    };
    images.views.insert(member, id);
    Some(HostRef::new(IMAGE, id, 0).into())
}

/// A copy that still names its palette when it is away from its cast.
pub fn member_bitmap(vm: &Vm, member: MemberId) -> Option<Bitmap> {
    let mut bitmap = vm.host.movie.casts.member(member)?.media.as_bitmap()?.clone();
    if let PaletteId::Member(MemberId { cast_lib: cast_lib @ 0, .. }) = &mut bitmap.palette {
        *cast_lib = member.cast_lib;
    }
    Some(bitmap)
}

fn place_of(vm: &Vm, id: i32) -> Place {
    let movie = &vm.host.movie;
    let is_bitmap = |id| movie.casts.member(id).is_some_and(|it| it.media.as_bitmap().is_some());
    match vm.host.images.objects.get(&id).and_then(|object| object.member.as_ref()) {
        Some((file, member)) if file.path == movie.file.path && is_bitmap(*member) => {
            Place::Member(id, *member)
        }
        _ => Place::Own(id),
    }
}

pub fn charge(vm: &mut Vm, area: Rect) {
    vm.charge(PIXEL_COST * (area.width().max(0) as u64 * area.height().max(0) as u64));
}

fn not_an_image() -> Error {
    Error::expected("Image")
}

impl Place {
    /// Of an image, a mask or a picture.
    pub fn of(vm: &Vm, value: &Value) -> Result<Self> {
        match value.as_host() {
            Some(HostRef { kind: IMAGE, id: OF_A_STAGE, scope }) => {
                Ok(Self::Stage(scope as WindowId))
            }
            Some(HostRef { kind: IMAGE | MASK | PICTURE, id, .. }) => Ok(place_of(vm, id)),
            _ => Err(not_an_image()),
        }
    }

    /// The pixels as they are now. They are shared until one side changes them.
    pub fn bitmap(self, vm: &mut Vm) -> Result<Bitmap> {
        match self {
            Self::Stage(window) => {
                let outline = self.outline(vm)?;
                let image = vm.host.movie_in_mut(window).stage.snapshot().map_err(Error::new)?;
                Ok(Bitmap { image, ..outline })
            }
            _ => self.outline(vm),
        }
    }

    /// As [`Self::bitmap`], but for the stage its pixels are not the real ones.
    pub fn outline(self, vm: &Vm) -> Result<Bitmap> {
        let bitmap = match self {
            Self::Own(id) => vm.host.images.objects.get(&id).map(|object| object.bitmap.clone()),
            Self::Member(_, member) => member_bitmap(vm, member),
            Self::Stage(window) => vm.host.movie_in(window).map(|movie| {
                let (rect, depth) = (movie.stage.rect(), movie.stage.depth().of_image());
                let image = Image::blank(rect.right as u32, rect.bottom as u32, depth);
                // The casts of another window are out of reach.
                let own_palette = (window != vm.host.windows.current()).then(|| movie.palette());
                Bitmap { own_palette, ..Bitmap::new(image, depth, movie.palette_id()) }
            }),
        };
        bitmap.ok_or_else(not_an_image)
    }

    pub fn format(self, vm: &Vm) -> Result<PixelFormat> {
        Ok(format_of(vm, &self.outline(vm)?))
    }

    /// `None` outside the image.
    pub fn value(self, vm: &mut Vm, point: Point) -> Result<Option<u32>> {
        if let Self::Stage(window) = self {
            return Ok(vm.host.movie_in_mut(window).stage.value(point));
        }
        let image = self.outline(vm)?.image;
        Ok(image.value(point).unwrap_or_else(|cause| {
            vm.diagnostics.warn(cause.to_owned());
            None
        }))
    }

    /// Changes the bitmap where it is kept. The stage has none, and is left as it is.
    pub fn edit<T>(self, vm: &mut Vm, change: impl FnOnce(&mut Bitmap) -> T) -> Option<T> {
        match self {
            Self::Own(id) => Some(change(&mut vm.host.images.objects.get_mut(&id)?.bitmap)),
            Self::Member(id, member) => {
                // While the view shares the member's pixels, a change would have to copy them.
                let mut view = vm.host.images.objects.remove(&id)?;
                let media = &mut vm.host.movie.casts.member_mut(member)?.media;
                let Media::Bitmap(bitmap) = media else { return None };
                drop(view.bitmap);
                let outcome = change(bitmap);
                view.bitmap = member_bitmap(vm, member)?;
                vm.host.images.objects.insert(id, view);
                Some(outcome)
            }
            Self::Stage(_) => None,
        }
    }

    /// A picture that cannot be decoded is reported, and nothing is drawn.
    pub fn paint(self, vm: &mut Vm, stroke: &Stroke) -> Result<()> {
        let (format, bounds) = self.outline(vm).map(|it| (format_of(vm, &it), it.image.rect()))?;
        charge(vm, stroke.area(bounds).unwrap_or_default());
        let outcome = match self {
            Self::Stage(window) => Some(vm.host.movie_in_mut(window).stage.paint(&format, stroke)),
            _ => self.edit(vm, |bitmap| Image::paint(&mut bitmap.image, &format, stroke)),
        };
        if let Some(Err(cause)) = outcome {
            vm.diagnostics.warn(cause);
        }
        Ok(())
    }
}

pub fn format_of(vm: &Vm, bitmap: &Bitmap) -> PixelFormat {
    PixelFormat {
        depth: Depth::from_bits(bitmap.depth).unwrap_or(Depth::ThirtyTwo),
        palette: vm.host.movie.palette_of(MemberId::new(1, 0), bitmap),
        use_alpha: bitmap.use_alpha,
    }
}

pub fn content_of(vm: &Vm, bitmap: &Bitmap) -> BitmapContent {
    let PixelFormat { palette, use_alpha, .. } = format_of(vm, bitmap);
    BitmapContent { use_alpha, ..BitmapContent::new(bitmap.image.clone(), palette) }
}
