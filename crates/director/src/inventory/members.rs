//! A cast's members as files.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use director_formats::bitmap::Depth;
use director_formats::palette::{BuiltInPalette, Palette};
use director_formats::text::TextKind;
use director_formats::{
    Cast, DirectorFile, Member, MemberId, MemberKind, PaletteId, Result, ScriptKind,
};
use footlight_core::{Contents, Part};
use lingo::bytecode::Script;
use serde_json::{Value, json};

use super::{MovieInventory, score};
use crate::cast::{StoredCast, read_scripts_of};

/// A PICT file begins with so many bytes that mean nothing, which a cast leaves out.
const PICT_PADDING: usize = 512;
/// How far into its chunk a file may begin, after an Xtra's own header.
const LONGEST_XTRA_HEADER: usize = 32;
const SIGNATURES: [(&[u8], &str); 5] =
    [(b"FWS", "swf"), (b"CWS", "swf"), (b"GIF8", "gif"), (b"PFR1", "pfr"), (b"IFX\0", "w3d")];

pub struct Exporter<'a> {
    inventory: &'a MovieInventory,
    path: &'a str,
    file: &'a DirectorFile,
    cast_lib: u16,
    cast: &'a Arc<Cast>,
    scripts: BTreeMap<u32, Script>,
    /// Why any other script could not be read.
    script_faults: Vec<String>,
    /// The casts that a bitmap's palette may be in: by `castLib`, and the shared one.
    other_casts: Vec<OnceCell<Option<Arc<Cast>>>>,
    shared_cast: OnceCell<Option<Arc<Cast>>>,
}

impl<'a> Exporter<'a> {
    pub fn new(
        inventory: &'a MovieInventory,
        path: &'a str,
        file: &'a DirectorFile,
        cast_lib: u16,
        cast: &'a Arc<Cast>,
    ) -> Self {
        let (mut scripts, mut script_faults) = (BTreeMap::new(), Vec::new());
        for script in read_scripts_of(cast) {
            match script {
                Ok((number, script)) => scripts.extend([(number, script)]),
                Err(cause) => script_faults.push(cause),
            }
        }
        let other_casts = vec![OnceCell::new(); file.casts().len()];
        let shared_cast = OnceCell::new();
        Self {
            inventory,
            path,
            file,
            cast_lib,
            cast,
            scripts,
            script_faults,
            other_casts,
            shared_cast,
        }
    }

    /// The list of members, and then each of them. None is decoded before it is asked for.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let list = self.part("members".into(), Ok(score::json_file(&self.list())));
        let faults = self.script_faults.iter();
        std::iter::once(list)
            .chain(faults.map(|cause| self.part("scripts".into(), Err(cause.clone()))))
            .chain(self.cast.numbers().flat_map(|number| self.member(number)))
    }

    fn part(&self, name: String, contents: std::result::Result<Contents, String>) -> Part {
        let cast_name = &self.file.casts()[usize::from(self.cast_lib) - 1].name;
        let folder = format!("cast {} {cast_name}", self.cast_lib);
        Part { path: vec![folder.trim_end().to_owned(), name], contents }
    }

    pub fn member(&self, number: u32) -> Vec<Part> {
        let member = match self.cast.member(number) {
            Ok(Some(member)) => member,
            Ok(None) => return Vec::new(),
            Err(error) => return vec![self.part(format!("{number:04}"), Err(error.to_string()))],
        };
        let mut all = match self.media(member) {
            Ok(media) => media.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error.to_string())],
        };
        all.extend(self.script(member));
        let name = format!("{number:04} {}", member.name);
        all.into_iter().map(|contents| self.part(name.trim_end().to_owned(), contents)).collect()
    }

    /// Its source, and why any handler is only listed in it.
    fn script(&self, member: &Member) -> Vec<std::result::Result<Contents, String>> {
        if !member.script_text.trim().is_empty() {
            let is_javascript = self.scripts.get(&member.number).is_some_and(|it| it.is_javascript);
            return vec![Ok(text(if is_javascript { "js" } else { "ls" }, &member.script_text))];
        }
        let Some(script) = self.scripts.get(&member.number) else { return Vec::new() };
        let source = lingo_decompiler::decompile(script, member.version.0);
        let faults = source.handlers.iter().filter_map(|handler| {
            let (line, fault) = (handler.lines.start(), handler.fault?);
            Some(Err(format!("the handler at line {line} cannot be decompiled: {fault}")))
        });
        let file = (!source.text.is_empty()).then(|| Ok(text("ls", &source.text)));
        file.into_iter().chain(faults).collect()
    }

    /// A linked member's media is a file already.
    fn media(&self, member: &Member) -> Result<Vec<Contents>> {
        if let Some(styled) = self.cast.text(member)? {
            let is_styled = matches!(styled.kind, TextKind::RichText | TextKind::Text);
            let html = is_styled.then(|| text("html", &styled.html()));
            return Ok(std::iter::once(text("txt", styled.content.text())).chain(html).collect());
        }
        let contents = match member.kind {
            _ if member.linked_file.is_some() => None,
            MemberKind::Bitmap => self.picture(member)?,
            MemberKind::Sound => {
                let sound = member.sound()?;
                let (hertz, channels) = (sound.rate().hertz(), sound.channels() as u16);
                Some(Contents::Sound { hertz, channels, samples: sound.samples().to_vec() })
            }
            MemberKind::Palette => Some(palette_file(&member.palette()?)),
            MemberKind::FilmLoop => {
                Some(score::json_file(&score::frames(&member.film_loop_score(self.cast_lib)?)))
            }
            MemberKind::Picture => member.chunk(b"PICT")?.map(|chunk| Contents::Bytes {
                extension: "pct",
                bytes: [&[0; PICT_PADDING], &*chunk.bytes].concat(),
            }),
            _ => stored_file(member)?,
        };
        Ok(contents.into_iter().collect())
    }

    fn picture(&self, member: &Member) -> Result<Option<Contents>> {
        const OPAQUE: u32 = 0xFF00_0000;
        let header = member.bitmap_header()?;
        if header.rect.is_empty() {
            return Ok(None);
        }
        let palette = (self.palette(header.palette))
            .or_else(|| self.palette(self.file.config().palette))
            .unwrap_or_else(|| Palette::built_in(BuiltInPalette::SystemMac));
        let mut picture = member.bitmap()?.to_picture(&palette);
        if !(header.use_alpha && header.depth == Depth::ThirtyTwo) {
            picture.pixels_mut().iter_mut().for_each(|pixel| *pixel |= OPAQUE);
        }
        Ok(Some(Contents::Picture(picture)))
    }

    fn palette(&self, id: PaletteId) -> Option<Palette> {
        let MemberId { cast_lib, number } = match id {
            PaletteId::BuiltIn(number) => {
                return BuiltInPalette::from_number(number).map(Palette::built_in);
            }
            PaletteId::Member(id) => id,
        };
        let within = |cast: &Arc<Cast>| cast.member(number).ok()??.palette().ok();
        let cast = if cast_lib == 0 { Some(self.cast) } else { self.other_cast(cast_lib) };
        cast.and_then(within).or_else(|| within(self.shared_cast()?))
    }

    fn other_cast(&self, cast_lib: u16) -> Option<&Arc<Cast>> {
        let index = usize::from(cast_lib) - 1;
        let open = || self.inventory.cast(self.path, &self.file.casts()[index].source);
        self.other_casts.get(index)?.get_or_init(open).as_ref()
    }

    fn shared_cast(&self) -> Option<&Arc<Cast>> {
        let open = || {
            let path = self.inventory.shared_cast(self.path, self.file)?;
            self.inventory.open(&path).ok()?.first_cast().cloned()
        };
        self.shared_cast.get_or_init(open).as_ref()
    }

    fn list(&self) -> Value {
        let stored = StoredCast::new(self.path, self.cast_lib, self.cast.clone());
        let entry = |member: &Arc<Member>| {
            let kind = stored.member(member.number).map(|it| it.media.type_name());
            let mut entry = json!({ "number": member.number, "name": member.name, "type": kind });
            for (key, value) in details(member).into_iter().filter(|(_, value)| !value.is_null()) {
                entry[key] = value;
            }
            entry
        };
        self.cast.members().map(entry).collect()
    }
}

/// What a member's own files do not say. That which does not apply to it is null.
fn details(member: &Member) -> [(&'static str, Value); 8] {
    let header = member.bitmap_header().ok();
    let script_type = match member.kind {
        MemberKind::Script(ScriptKind::Score) => Some("score"),
        MemberKind::Script(ScriptKind::Movie) => Some("movie"),
        MemberKind::Script(ScriptKind::Parent) => Some("parent"),
        _ => None,
    };
    let registration = header.as_ref().map(|header| [header.registration.x, header.registration.y]);
    [
        ("comments", json!(Some(&member.comments).filter(|comments| !comments.is_empty()))),
        ("linked_file", json!(member.linked_file)),
        ("script_type", json!(script_type)),
        ("registration", json!(registration)),
        ("depth", json!(header.map(|header| header.depth.bits()))),
        ("loops", json!((member.kind == MemberKind::Sound).then_some(member.sound_loops))),
        ("shape", json!(member.shape().ok())),
        ("transition", json!(member.transition().ok())),
    ]
}

fn text(extension: &'static str, text: &str) -> Contents {
    Contents::Text { extension, text: text.replace("\r\n", "\n").replace('\r', "\n") }
}

/// Paint Shop Pro's format, which most editors read.
fn palette_file(palette: &Palette) -> Contents {
    let colors = palette.colors();
    let lines = colors.iter().map(|rgb| format!("{} {} {}\n", rgb.red, rgb.green, rgb.blue));
    text("pal", &format!("JASC-PAL\n0100\n{}\n{}", colors.len(), lines.collect::<String>()))
}

/// What an Xtra keeps for its member: a file of a known kind, or else just the bytes.
fn stored_file(member: &Member) -> Result<Option<Contents>> {
    let chunks = [member.chunk(b"XMED")?, member.chunk(b"ediM")?];
    let chunk = chunks.iter().flatten().map(|chunk| &*chunk.bytes).find(|bytes| !bytes.is_empty());
    let Some(bytes) = chunk.or(member.xtra_data().ok()).filter(|bytes| !bytes.is_empty()) else {
        return Ok(None);
    };
    let known = (0..bytes.len().min(LONGEST_XTRA_HEADER)).find_map(|start| {
        let found = SIGNATURES.iter().find(|(signature, _)| bytes[start..].starts_with(signature));
        found.map(|&(_, extension)| (start, extension))
    });
    let (start, extension) = known.unwrap_or((0, "bin"));
    Ok(Some(Contents::Bytes { extension, bytes: bytes[start..].to_vec() }))
}
