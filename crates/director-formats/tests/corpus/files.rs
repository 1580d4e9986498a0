//! Whole files: all of them open, and damaged ones are refused calmly.

use std::path::Path;

use footlight_director_formats::{
    CastSource, Compression, DirectorFile, Error, Member, MemberKind, Result, Score,
};
use test_support::{Failed, Random, Trial, corpus_test, director_files, files_below};

pub fn tests() -> Vec<Trial> {
    vec![
        corpus_test("files::every_file_decodes", every_file_decodes),
        corpus_test("files::compression_changes_nothing", compression_changes_nothing),
        corpus_test("files::compressed_sound_is_reported", compressed_sound_is_reported),
        corpus_test("files::macbinary_and_older_movies", macbinary_and_older_movies),
        corpus_test("files::projectors_are_named_and_hold_movies", projectors),
        corpus_test("files::truncation_is_named", truncation_is_named),
        corpus_test("files::damage_never_panics", damage_never_panics),
        corpus_test("files::damage_stays_in_its_member", damage_stays_in_its_member),
    ]
}

pub fn open(path: &Path) -> DirectorFile {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    DirectorFile::open(bytes).unwrap_or_else(|error| panic!("{path:?}: {error}"))
}

/// Decodes all that can be decoded, and returns the scores found.
fn decode_all(file: &DirectorFile) -> Result<Vec<Score>> {
    let mut scores = vec![file.score()?];
    for (cast_lib, cast) in file.internal_casts() {
        for number in cast.numbers() {
            let member = cast.member(number)?.expect("a listed member exists");
            decode_header(member)?;
            if member.kind == MemberKind::FilmLoop {
                scores.push(member.film_loop_score(cast_lib)?);
            }
        }
        for script in cast.scripts()?.into_iter().flat_map(|context| context.scripts) {
            script.bytes?;
        }
    }
    file.info()?;
    file.labels()?;
    Ok(scores)
}

fn decode_header(member: &Member) -> Result<()> {
    match member.kind {
        MemberKind::Shape => member.shape().map(drop),
        MemberKind::FilmLoop | MemberKind::Movie => member.film_loop().map(drop),
        MemberKind::Transition => member.transition().map(drop),
        MemberKind::DigitalVideo => member.digital_video().map(drop),
        MemberKind::Xtra(_) => member.xtra_data().map(drop),
        MemberKind::Unknown(code) => Err(Error::Damaged(format!("member type {code}"))),
        _ => Ok(()),
    }
}

/// Frames and spans are stored apart, so their agreement checks both readers.
fn check_spans(score: &Score, path: &Path) {
    for frame in 1..=score.frame_count() {
        let of_sprites = score.sprites(frame).filter_map(|(_, sprite)| sprite.span);
        for id in of_sprites.chain(score.main(frame).script_span) {
            let frames = score.span(id).map(|span| span.start_frame..=span.end_frame);
            assert!(frames.is_some_and(|frames| frames.contains(&frame)), "{path:?} {frame}");
        }
    }
}

fn every_file_decodes(corpus: &Path) -> std::result::Result<(), Failed> {
    let mut count = 0;
    for (path, bytes) in director_files(corpus) {
        let scores = DirectorFile::open(bytes).and_then(|file| decode_all(&file));
        for score in scores.map_err(|error| format!("{path:?}: {error}"))? {
            check_spans(&score, &path);
        }
        count += 1;
    }
    assert!(count >= 467, "only {count} files");
    Ok(())
}

fn compression_changes_nothing(corpus: &Path) -> std::result::Result<(), Failed> {
    let [plain, compressed] = ["dir", "dcr"].map(|extension| {
        open(&corpus.join("games/spaced-penguin/spaced_penguin").with_extension(extension))
    });
    assert!(compressed.container().is_afterburner() && !plain.container().is_afterburner());
    assert!(plain.score()?.sprites(1).count() > 0);
    assert!(plain.score()? == compressed.score()?, "the scores differ");
    assert_eq!(plain.labels()?, compressed.labels()?);
    let members = |file: &DirectorFile| -> Vec<_> {
        let members = file.internal_casts().flat_map(|(_, cast)| cast.members());
        members.map(|member| (member.number, member.kind.clone(), member.name.clone())).collect()
    };
    assert_eq!(members(&plain), members(&compressed));
    Ok(())
}

fn compressed_sound_is_reported(corpus: &Path) -> std::result::Result<(), Failed> {
    let file = open(&corpus.join("games/junkbot/junkbot2_13g_asp.dcr"));
    let container = file.container();
    let mut kinds = Vec::new();
    for (id, ..) in container.entries() {
        let chunk = container.chunk(id)?;
        if chunk.compression != Compression::None {
            kinds.push((chunk.tag.0, chunk.compression));
        }
    }
    kinds.dedup();
    assert_eq!(kinds, [(*b"snd ", Compression::ShockwaveAudio)]);
    assert!(file.casts().iter().all(|cast| matches!(cast.source, CastSource::Internal(_))));
    Ok(())
}

fn macbinary_and_older_movies(corpus: &Path) -> std::result::Result<(), Failed> {
    let folders = ["conformance/D2-mac", "conformance/D3-mac"];
    for path in folders.iter().flat_map(|folder| files_below(&corpus.join(folder))) {
        if !path.ends_with("README.md") {
            let file = open(&path);
            assert_eq!(
                file.version().major(),
                if path.starts_with(corpus.join(folders[0])) { 2 } else { 3 }
            );
            assert!(decode_all(&file)?[0].frame_count() > 0, "{path:?}");
        }
    }
    let path = corpus.join("games/mylk/MYLK.DXR");
    let movie = std::fs::read(&path)?;
    let mut wrapped = [&[0; 128][..], &movie, b"a resource fork"].concat();
    wrapped[1..3].copy_from_slice(b"\x01M");
    wrapped[83..87].copy_from_slice(&(movie.len() as u32).to_be_bytes());
    assert!(DirectorFile::open(wrapped)?.score()? == open(&path).score()?);
    Ok(())
}

fn projectors(corpus: &Path) -> std::result::Result<(), Failed> {
    let forms: [&[u8]; 4] = [b"MV93", b"39VM", b"FGDM", b"MDGF"];
    for path in files_below(&corpus.join("projectors")) {
        let bytes = std::fs::read(&path)?;
        let start = bytes.windows(12).position(|header| {
            matches!(&header[..4], b"RIFX" | b"XFIR") && forms.contains(&&header[8..])
        });
        let error = DirectorFile::open(bytes.clone()).unwrap_err();
        assert!(error.to_string().contains("projector"), "{path:?}: {error}");
        let movie = DirectorFile::open_at(bytes, start.ok_or(format!("{path:?}: no movie"))?);
        movie.and_then(|movie| decode_all(&movie)).map_err(|error| format!("{path:?}: {error}"))?;
    }
    Ok(())
}

const SMALL_FILES: [&str; 6] = [
    "conformance/D4-unit/T_EVNT01.DIR",
    "conformance/saving/filmloop_d5_mac.dir",
    "conformance/sortingorder/SortingOrder7.dir",
    "formats/mx2004/Behaviors/5spritesTest_With_Behavior.dir",
    "formats/mx2004/TestFilmLoop/FilmLoop1.dir",
    "formats/d11/temp.dcr",
];

fn truncation_is_named(corpus: &Path) -> std::result::Result<(), Failed> {
    let mut random = Random(1);
    for name in SMALL_FILES {
        let bytes = std::fs::read(corpus.join(name))?;
        for _ in 0..100 {
            let length = 4 + random.below(bytes.len() as u64 - 4) as usize;
            match DirectorFile::open(bytes[..length].to_vec()) {
                // Only unused space was lost.
                Ok(file) => drop(decode_all(&file)?),
                Err(error) => assert!(matches!(error, Error::Truncated { .. }), "{name}: {error}"),
            }
        }
    }
    Ok(())
}

fn damage_never_panics(corpus: &Path) -> std::result::Result<(), Failed> {
    let mut random = Random(2);
    let mut refused = 0;
    for name in SMALL_FILES.into_iter().chain(["conformance/D3-mac/palette2"]) {
        let original = std::fs::read(corpus.join(name))?;
        for _ in 0..1500 {
            let mut bytes = original.clone();
            for _ in 0..=random.below(30) {
                let value = [0, 0x7F, 0x80, 0xFF, random.below(256) as u8];
                let place = random.below(bytes.len() as u64) as usize;
                bytes[place] = value[random.below(5) as usize];
            }
            if let Err(error) = DirectorFile::open(bytes).and_then(|file| decode_all(&file)) {
                assert!(!error.to_string().contains(char::is_control), "{error:?}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100, "the damage reached almost nothing");
    Ok(())
}

fn damage_stays_in_its_member(corpus: &Path) -> std::result::Result<(), Failed> {
    let path = corpus.join("games/book/03matching.dir");
    let whole = open(&path);
    let container = whole.container();
    let header = container.chunk(container.find(b"CASt").ok_or("no member")?)?.bytes;
    let mut bytes = std::fs::read(&path)?;
    let start = bytes.windows(header.len()).position(|found| found == &*header).ok_or("lost")?;
    bytes[start + 4..start + 8].fill(0xFF);

    let damaged = DirectorFile::open(bytes)?;
    let cast = damaged.first_cast().ok_or("no cast")?;
    let errors: Vec<_> = cast.numbers().filter_map(|number| cast.member(number).err()).collect();
    assert!(matches!(&errors[..], [error] if error.to_string().starts_with("member ")));
    assert_eq!(cast.members().count() + 1, cast.numbers().count());
    Ok(())
}
