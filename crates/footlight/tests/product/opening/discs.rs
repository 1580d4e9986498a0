//! Archives and disc images, and the drives that titles look in.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use footlight_runtime::{Choice, EngineKind, Entry, FileError, Files, MemoryFiles, Title};
use test_support::{Random, Trial, repository};

use super::making::{RAW_SECTOR, movie, needing_tools, projector, raw_sectors, saying};
use crate::scratch::{Scratch, trials};

pub fn tests() -> Vec<Trial> {
    let tests = trials![
        every_wrapping_gives_the_same_files,
        a_hybrid_disc_falls_back_on_its_macintosh_side,
        a_fragmented_file_is_read_whole,
        a_title_finds_its_disc_in_a_drive,
        a_title_changes_discs_by_itself,
        a_scumm_game_opens_from_a_disc_with_its_music,
        a_disc_is_read_in_place,
        a_scan_runs_each_movie_of_an_archive_with_no_clear_start,
        a_url_is_found_in_a_zip_with_its_settings,
        deep_nesting_is_refused,
        damage_never_panics,
    ];
    tests.into_iter().map(needing_tools).collect()
}

fn title(scratch: &Scratch, path: &str) -> Title {
    Title::at(&scratch.path(path), &Choice::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn noise(length: usize) -> Vec<u8> {
    let mut random = Random(1);
    (0..length).map(|_| random.below(256) as u8).collect()
}

fn every_wrapping_gives_the_same_files(scratch: &Scratch) {
    const NAME: &str = "Sounds/A-long-name.aiff";
    scratch.place("t/game.dir", saying("game"));
    scratch.place(&format!("t/{NAME}"), noise(9000));
    scratch.tools(
        "zip -qr plain.zip t; zip -qr0 -fz wide.zip t; genisoimage -J -o joliet.iso t;
         genisoimage -R -o rock.iso t; genisoimage -J -C 0,5000 -o session.iso t;
         genisoimage -hfs -part -J -o hybrid.iso t; zip -q iso.zip joliet.iso;
         zip -q twice.zip iso.zip; genisoimage -o zip.iso plain.zip",
    );
    let iso = scratch.read("joliet.iso");
    scratch.write("one.bin", raw_sectors(&iso, 1));
    scratch.write("Two.BIN", raw_sectors(&iso, 2));
    scratch.write("sheet", "FILE \"C:\\rips\\two.bin\" BINARY\r\n TRACK 01 MODE2/2352\r\n");
    let mut partitioned = scratch.read("hybrid.iso");
    partitioned[0x8000..0x8006].fill(0);
    scratch.write("partitioned.toast", partitioned);
    scratch.format_hfs("bare.hfs", 800);
    scratch.tools(&format!(
        "hmkdir Sounds; hcopy -r t/game.dir :; hcopy -r t/{NAME} :Sounds; humount"
    ));
    scratch.write("copy.image", [vec![0; 84], scratch.read("bare.hfs")].concat());

    let identity = title(scratch, "t").identity;
    let wrapped = "plain.zip wide.zip joliet.iso rock.iso session.iso hybrid.iso iso.zip twice.zip \
                   zip.iso one.bin Two.BIN sheet partitioned.toast bare.hfs copy.image";
    for path in wrapped.split(' ') {
        let title = title(scratch, path);
        assert_eq!(title.identity, identity, "{path}");
        let sound = title.files.read(&title.path.replace("game.dir", NAME));
        assert!(sound.is_ok_and(|sound| *sound == *noise(9000)), "{path}");
    }
    let kinds: Vec<_> =
        title(scratch, "twice.zip").wrappings.into_iter().map(|it| it.kind).collect();
    assert_eq!(kinds, ["zip archive", "zip archive", "ISO 9660 disc"]);
}

fn a_hybrid_disc_falls_back_on_its_macintosh_side(scratch: &Scratch) {
    scratch.place("t/mac.dir", saying("mac"));
    scratch.place("t/win.dir", saying("windows"));
    scratch.tools(
        "genisoimage -hfs -hide mac.dir -hide-hfs win.dir -o both.iso t;
         genisoimage -hfs -hide *.dir -hide-hfs win.dir -o mac.iso t",
    );
    assert_eq!(scratch.prints(&["both.iso"]), "#windows");
    assert_eq!(scratch.prints(&["both.iso", "--start", "mac.dir"]), "#mac");
    assert_eq!(scratch.prints(&["mac.iso"]), "#mac");
}

/// The volume is filled, and every other file deleted, so the new one needs many extents.
fn a_fragmented_file_is_read_whole(scratch: &Scratch) {
    let fillers: Vec<_> = (0..36).map(|index| format!("{}-{index}", index % 2)).collect();
    fillers.iter().for_each(|name| scratch.write(name, [0; 20_000]));
    scratch.write("long", noise(300_000));
    scratch.format_hfs("disc", 800);
    let fillers = fillers.join(" ");
    scratch.tools(&format!("hcopy -r movie.dir {fillers} :; hdel 0-*; hcopy -r long :; humount"));
    assert!(*title(scratch, "disc").files.read("long").unwrap() == *noise(300_000));
}

fn a_title_finds_its_disc_in_a_drive(scratch: &Scratch) {
    let looks = r#"
        repeat with drive in ["A:\", "C:\", "E:\", "GAME:", "F:\data\", "GAME:Data:"]
          put getNthFileNameInFolder(drive, 1)
        end repeat
        put the moviePath
        go to movie "E:\NEXT.DIR""#;
    scratch.place("t/DATA/START.DIR", movie(looks));
    scratch.place("t/DATA/NEXT.DIR", saying("wrong"));
    scratch.place("t/NEXT.DIR", saying("next"));
    scratch.tools("genisoimage -V GAME -o game.iso t");
    let found = r#""" "" "DATA" "DATA" "NEXT.DIR" "NEXT.DIR""#;
    for (path, folder) in [("game.iso", r"D:\DATA\"), ("t", r"C:\Title\DATA\")] {
        let printed = scratch.prints(&[path, "--start", "data/start.dir"]);
        assert_eq!(printed, format!("{found} \"{folder}\" #next"));
    }
}

fn a_title_changes_discs_by_itself(scratch: &Scratch) {
    let first = "put getNthFileNameInFolder(\"D:\\\", 1)\ngo to movie the moviePath & \"LEVEL2\"";
    scratch.place("t/CD1/START.DIR", movie(first));
    scratch.place("t/CD1/SAME.DIR", saying("first"));
    scratch.place("t/CD2/DISC2.ID", "");
    scratch.place("t/CD2/LEVEL2.DIR", movie("go to movie \"D:\\SAME\""));
    scratch.place("t/CD2/SAME.DIR", saying("second"));
    scratch.tools(
        "genisoimage -o game-disc1.iso t/CD1; genisoimage -o game-disc2.iso t/CD2;
         genisoimage -o a.iso t/CD1; zip -q both.zip game-disc1.iso game-disc2.iso",
    );
    let ways: [&[&str]; 5] = [
        &["t"],
        &["game-disc1.iso"],
        &["both.zip"],
        &["a.iso", "--disc", "game-disc2.iso"],
        &["t/CD1/START.DIR", "--disc", "t/CD2"],
    ];
    for way in ways {
        assert_eq!(scratch.prints(way), "\"DISC2.ID\" #second", "{way:?}");
    }
}

fn a_scumm_game_opens_from_a_disc_with_its_music(scratch: &Scratch) {
    scratch.copy_folder(&repository().join("samples/late-moon"), "t/game", str::to_owned);
    scratch.tools("zip -qr game.zip t; genisoimage -o game.iso t");
    let (data, music) = (raw_sectors(&scratch.read("game.iso"), 1), noise(3 * RAW_SECTOR));
    let sectors = data.len() / RAW_SECTOR;
    let start = format!("{}:{}:{}", sectors / 4500, sectors / 75 % 60, sectors % 75);
    scratch.write("game.bin", [data, music.clone()].concat());
    let tracks = format!("TRACK 1 MODE1/2352\nINDEX 1 0:0:0\nTRACK 2 AUDIO\nINDEX 1 {start}");
    scratch.write("game.cue", format!("FILE game.bin BINARY\n{tracks}"));
    let hash = |path| {
        scratch.prints(&[path, "--report", "report.json"]);
        scratch.json("report.json")["state_hash"].clone()
    };
    assert_eq!([hash("game.zip"), hash("game.iso")], [hash("t/game"), hash("t/game")]);
    let title = title(scratch, "game.cue");
    assert_eq!(title.engine, EngineKind::Scumm);
    let track = title.files.read("GAME/track1.wav").unwrap();
    assert!(track.ends_with(&music));
    assert_eq!(hound::WavReader::new(&*track).unwrap().duration(), 3 * 588);
}

/// One file, which counts the bytes that are taken from it.
struct Counted(Vec<u8>, Cell<usize>);

impl Files for Counted {
    fn read(&self, _: &str) -> Result<Arc<[u8]>, FileError> {
        panic!("the whole image was read")
    }

    fn list(&self, _: &str) -> Result<Vec<String>, FileError> {
        Ok(vec!["image".to_owned()])
    }

    fn entry(&self, _: &str) -> Result<Entry, FileError> {
        Ok(Entry::File { length: self.0.len() as u64 })
    }

    fn read_part(&self, _: &str, offset: u64, length: usize) -> Result<Vec<u8>, FileError> {
        self.1.set(self.1.get() + length);
        Ok(self.0[offset as usize..][..length].to_vec())
    }
}

fn a_disc_is_read_in_place(scratch: &Scratch) {
    scratch.place("t/game.dir", saying("game"));
    scratch.place("t/film.mov", vec![1; 8 << 20]);
    scratch.tools("genisoimage -hfs -o game.iso t");
    let image = Rc::new(Counted(scratch.read("game.iso"), Cell::new(0)));
    assert_eq!(Title::among(image.clone(), "image", None).unwrap().path, "GAME.DIR");
    assert!(image.1.get() < 1 << 20, "{} bytes were read", image.1.get());
}

fn a_scan_runs_each_movie_of_an_archive_with_no_clear_start(scratch: &Scratch) {
    scratch.place("t/one.dir", saying("one"));
    scratch.place("t/two.dir", saying("two"));
    scratch.tools("zip -qr a.zip t");
    scratch.place("all/a.zip", scratch.read("a.zip"));
    let output = scratch.footlight(&["scan", "all"]).stdout;
    let starts: Vec<_> = output.lines().map(|line| line.split_once("a.zip ").unwrap()).collect();
    assert!(starts.iter().all(|(result, _)| result.starts_with("runs")), "{output}");
    assert_eq!(Vec::from_iter(starts.iter().map(|it| it.1)), ["[t/one.dir]", "[t/two.dir]"]);
}

fn a_url_is_found_in_a_zip_with_its_settings(scratch: &Scratch) {
    scratch.place("content/example.com/one.dcr", saying("one"));
    scratch.place("content/example.com/two.dcr", saying("two"));
    scratch.place("content/example.com/two.footlight.toml", "lingo = 'put the moviePath'");
    scratch.tools("zip -qr a.zip content");
    let ended = scratch.footlight(&["run", "http://example.com/two.dcr", "--htdocs", "a.zip"]);
    ended.gave(0, "-- \"http://example.com/\"\n-- #two\n");
}

fn deep_nesting_is_refused(scratch: &Scratch) {
    scratch.tools("zip -q 0.zip movie.dir");
    (0..20).for_each(|depth| scratch.tools(&format!("zip -q0 {}.zip {depth}.zip", depth + 1)));
    scratch.footlight(&["run", "20.zip"]).gave(3, "").said("nested too deeply");
}

fn damage_never_panics(scratch: &Scratch) {
    scratch.place("t/d/game.exe", projector(&[("a.dir", saying("a"))], true));
    scratch.format_hfs("a.hfs", 800);
    scratch.tools(
        "hmkdir d; hcopy -r t/d/game.exe :d; hcopy -m :d:game.exe a.bin; humount;
         zip -qr a.zip t; genisoimage -J -no-pad -o a.iso t",
    );
    let mut random = Random(2);
    for name in ["t/d/game.exe", "a.zip", "a.iso", "a.hfs", "a.bin"] {
        let whole = scratch.read(name);
        let in_use: Vec<usize> = (0..whole.len()).filter(|&at| whole[at] != 0).collect();
        let opened = (0..300).filter(|round| {
            let mut bytes = whole.clone();
            let mut place = || in_use[random.below(in_use.len() as u64) as usize];
            for _ in 0..1 + round % 8 {
                bytes[place().saturating_sub(round % 3)] = [0, 0x7F, 0xFF, *round as u8][round % 4];
            }
            bytes.truncate(if round % 10 == 0 { place() } else { usize::MAX });
            let mut files = MemoryFiles::default();
            files.insert("file", bytes);
            Title::among(Rc::new(files), "file", None).is_ok()
        });
        assert!((1..300).contains(&opened.count()), "{name}");
    }
}
