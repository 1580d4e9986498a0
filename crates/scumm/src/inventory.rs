//! A game's rooms, costumes, sounds and scripts, for `info` and `export`.

use std::rc::Rc;

use footlight_core::{
    AUDIO_RATE, Contents, Diagnostics, Files, Inventory, Part, Reach, Rgb, Summary, Time,
};
use scumm_bytecode::listing;
use scumm_scene::{Block, Error, Game, HEIGHT, Image, Kind, Room, WIDTH};

use crate::sound::library;

pub struct GameInventory {
    game: Rc<Game>,
    files: Rc<dyn Files>,
    index: String,
    /// Music that loops is cut off here.
    pub longest_sound: Time,
}

/// `None` once no more parts are wanted.
type Take<'a> = &'a mut dyn FnMut(String, Result<Contents, Error>) -> Option<()>;

impl GameInventory {
    pub fn open(files: Rc<dyn Files>, path: &str) -> Result<Self, Error> {
        let game = Rc::new(Game::open(&*files, path)?);
        Ok(Self { game, files, index: path.to_owned(), longest_sound: Time::from_seconds(180) })
    }

    fn parts(&self, take: Take) -> Option<()> {
        let game = &self.game;
        for number in game.numbers(Kind::Script) {
            take(format!("scripts/{number:03}"), game.script(number).map(|code| script(&code)))?;
        }
        for number in game.numbers(Kind::Room) {
            let folder = format!("rooms/{number:03}");
            match game.room(number as u8) {
                Ok(room) => room_parts(room, &folder, take)?,
                Err(error) => take(folder, Err(error))?,
            }
        }
        for number in game.numbers(Kind::Costume) {
            self.costume_parts(number, take)?;
        }
        for number in game.numbers(Kind::Sound) {
            let render = |_| {
                let library = library(&self.game, self.files.clone());
                let unheard = &mut Diagnostics::default();
                let frames = scumm_sound::render(library, number, self.longest_sound, unheard);
                Contents::Sound { hertz: AUDIO_RATE, channels: 2, samples: frames.into_flattened() }
            };
            take(format!("sounds/{number:03}"), game.sound(number).map(render))?;
        }
        Some(())
    }

    /// In the palette of the room that the costume is stored with.
    fn costume_parts(&self, number: u16, take: Take) -> Option<()> {
        let folder = format!("costumes/{number:03}");
        let with_room =
            self.game.costume(number).and_then(|it| Ok((it, self.game.room(it.room())?)));
        let (costume, room) = match with_room {
            Ok(found) => found,
            Err(error) => return take(folder, Err(error)),
        };
        for (limb, index) in costume.cels() {
            let cel =
                costume.cel(limb, index).map(|cel| cel.filter(|cel| cel.width * cel.height > 0));
            let Some(cel) = cel.transpose() else { continue };
            let picture =
                cel.map(|cel| Contents::Picture(costume.cel_picture(&cel, &room.palette)));
            take(format!("{folder}/limb-{limb:02}-cel-{index:03}"), picture)?;
        }
        Some(())
    }
}

fn script(code: &Block) -> Contents {
    Contents::Text { extension: "txt", text: listing(code.bytes()) }
}

fn picture(image: &Image, palette: &[Rgb]) -> Result<Contents, Error> {
    Ok(Contents::Picture(image.bitmap()?.to_picture(palette)))
}

fn room_parts(room: &Room, folder: &str, take: Take) -> Option<()> {
    if room.width > 0 && room.height > 0 {
        take(format!("{folder}/background"), picture(&room.background, &room.palette))?;
    }
    for (name, code) in [("entry", &room.entry_script), ("exit", &room.exit_script)] {
        if let Some(code) = code {
            take(format!("{folder}/{name}"), Ok(script(code)))?;
        }
    }
    for (number, code) in &room.local_scripts {
        take(format!("{folder}/script-{number:03}"), Ok(script(code)))?;
    }
    for object in &room.objects {
        let name = format!("{folder}/object-{:04}", object.number);
        for (state, image) in &object.images {
            take(format!("{name}-state-{state}"), picture(image, &room.palette))?;
        }
        let entries =
            object.verbs.iter().filter_map(|&(verb, _)| Some((verb, object.entry_point(verb)?)));
        if let Some((code, start)) =
            object.code.as_ref().zip(entries.clone().map(|entry| entry.1).min())
        {
            let verbs =
                entries.map(|(verb, at)| format!("# verb {verb} starts at {:04X}\n", at - start));
            let text = verbs.chain([listing(code.bytes().get(start..).unwrap_or_default())]);
            take(name, Ok(Contents::Text { extension: "txt", text: text.collect() }))?;
        }
    }
    Some(())
}

impl Inventory for GameInventory {
    fn files(&self, _: Reach) -> Vec<String> {
        vec![self.index.clone()]
    }

    fn summary(&self, _: &[String]) -> Summary {
        let kinds = [
            ("rooms", Kind::Room),
            ("scripts", Kind::Script),
            ("costumes", Kind::Costume),
            ("sounds", Kind::Sound),
            ("charsets", Kind::Charset),
        ];
        let counts = kinds.map(|(name, kind)| (name.into(), self.game.numbers(kind).len())).into();
        let mut damage = Vec::new();
        for number in self.game.numbers(Kind::Room) {
            damage.extend(self.game.room(number as u8).err().map(|error| error.to_string()));
        }
        Summary {
            stage: Some([WIDTH, HEIGHT].map(i32::unsigned_abs)),
            counts,
            damage,
            ..Summary::default()
        }
    }

    fn each_part(&self, _: &str, take: &mut dyn FnMut(Part) -> bool) {
        self.parts(&mut |name, contents| {
            let path = name.split('/').map(String::from).collect();
            take(Part { path, contents: contents.map_err(|error| error.to_string()) }).then_some(())
        });
    }
}
