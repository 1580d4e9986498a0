//! The reader, the compiler and the writer against the scripts of real movies.

mod collation;
#[path = "vm/host.rs"]
mod host;

use std::path::Path;

use director_formats::{Cast, DirectorFile};
use footlight_lingo::bytecode::{Format, Listing, Script, ScriptWriter, read_scripts};
use footlight_lingo::compiler::{compile_event_script, compile_script};
use footlight_lingo::{Rules, ScriptKey, Vm};
use host::TestHost;
use test_support::{Failed, corpus_test, director_files, run_tests};

fn main() {
    run_tests(vec![
        corpus_test("every_script_reads_and_survives_writing", every_script_survives_writing),
        corpus_test("a_shockwave_movie_has_the_scripts_of_its_original", shockwave_equals_original),
        corpus_test("source_compiles_to_what_director_made_of_it", source_compiles_as_in_director),
        corpus_test("every_handler_lowers", every_handler_lowers),
        corpus_test("characters_sort_as_in_director", collation::characters_sort_as_in_director),
        corpus_test(
            "characters_are_equal_as_in_director",
            collation::characters_are_equal_as_in_director,
        ),
    ])
}

struct Sample {
    place: String,
    format: Format,
    member: Option<u32>,
    source: String,
    script: Script,
}

fn samples_of_cast(path: &Path, cast: &Cast) -> Result<Vec<Sample>, Failed> {
    let Some(context) = cast.scripts()? else { return Ok(Vec::new()) };
    let (version, encoding) = (cast.version().0, cast.encoding());
    let format = Format { version, extended: context.is_extended, encoding };
    let mut chunks = Vec::new();
    for entry in &context.scripts {
        chunks.push((entry.id, &**entry.bytes.as_ref()?));
    }
    let mut samples = Vec::new();
    for (id, script) in read_scripts(&context.names, chunks, format)? {
        let member =
            context.scripts.iter().find(|entry| entry.id == id).and_then(|entry| entry.member);
        let place = format!("{}, script {id}", path.display());
        let script = script.map_err(|error| format!("{place}: {error}"))?;
        let owner = member.and_then(|number| cast.member(number).ok()?);
        let source = owner.map(|owner| owner.script_text.clone()).unwrap_or_default();
        samples.push(Sample { place, format, member, source, script });
    }
    Ok(samples)
}

fn samples(folder: &Path) -> Result<Vec<Sample>, Failed> {
    let mut samples = Vec::new();
    for (path, bytes) in director_files(folder) {
        let file =
            DirectorFile::open(bytes).map_err(|error| format!("{}: {error}", path.display()))?;
        for (_, cast) in file.internal_casts() {
            samples.extend(samples_of_cast(&path, cast)?);
        }
    }
    Ok(samples)
}

fn every_script_survives_writing(corpus: &Path) -> Result<(), Failed> {
    let samples = samples(corpus)?;
    assert!(samples.len() > 1800, "only {} scripts were found", samples.len());
    for Sample { place, format, script, .. } in samples {
        if script.is_javascript {
            continue;
        }
        let mut writer = ScriptWriter::new(format);
        let id = writer.add(&script, 1, false)?;
        let written = writer.finish()?;
        let chunks = (1..).zip(written.scripts.iter().map(Vec::as_slice));
        assert_eq!(read_scripts(&written.names, chunks, format)?[&id], Ok(script), "{place}");
    }
    Ok(())
}

fn shockwave_equals_original(corpus: &Path) -> Result<(), Failed> {
    let samples = samples(&corpus.join("games/spaced-penguin"))?;
    let scripts = |extension: &str| -> Vec<_> {
        let of_file = samples.iter().filter(|sample| sample.place.contains(extension));
        of_file.filter_map(|sample| Some((sample.member?, description(&sample.script)))).collect()
    };
    assert!(!scripts(".dir,").is_empty());
    assert_eq!(scripts(".dir,"), scripts(".dcr,"));
    Ok(())
}

/// All that a script holds, without the letter case of names: a cast keeps one spelling of each.
fn description(script: &Script) -> Vec<String> {
    // A factory's table of properties has unused places, which hold any name.
    let properties = script.factory_name.is_none().then_some(&script.properties);
    let mut lines = vec![
        format!("factory {:?}", script.factory_name),
        format!("properties {properties:?}"),
        format!("globals {:?}", script.globals),
    ];
    for handler in &script.handlers {
        lines.extend(Listing { script, handler }.to_string().lines().map(String::from));
        lines.push(format!("locals {:?}", handler.locals));
        lines.push(format!("globals {:?}", handler.globals));
        lines.extend(handler.code.iter().map(|instruction| format!("{instruction:?}")));
    }
    for line in lines.iter_mut().filter(|line| !line.starts_with("String(")) {
        *line = line.to_lowercase();
    }
    lines.extend(script.factories.iter().flat_map(description));
    lines
}

/// This handler's table of lines is longer than its source, which was edited after it was compiled.
const STALE: (&str, &str) = ("spaced_penguin.dir, script 3", "dAlert");

fn without_stale_code(mut script: Script, place: &str) -> Script {
    for handler in &mut script.handlers {
        if place.ends_with(STALE.0) && *handler.name == *STALE.1 {
            handler.code.clear();
        }
    }
    script
}

fn difference(sample: &Sample) -> Option<String> {
    let compile =
        if sample.script.has_loose_statements { compile_event_script } else { compile_script };
    let compiled = match compile(&sample.source, sample.format.version) {
        Ok(compiled) => description(&without_stale_code(compiled, &sample.place)),
        Err(error) => {
            let line = sample.source.split('\r').nth(error.line - 1);
            return Some(format!("{error}\n  {}", line.unwrap_or_default()));
        }
    };
    let stored = description(&without_stale_code(sample.script.clone(), &sample.place));
    let differs = |&index: &usize| stored.get(index) != compiled.get(index);
    let index = (0..stored.len().max(compiled.len())).find(differs)?;
    let lines =
        |all: &[String]| all.iter().skip(index).take(2).cloned().collect::<Vec<_>>().join(" |");
    Some(format!("\n  Director:  {}\n  Footlight: {}", lines(&stored), lines(&compiled)))
}

fn source_compiles_as_in_director(corpus: &Path) -> Result<(), Failed> {
    let mut samples = samples(corpus)?;
    samples.retain(|sample| !sample.source.is_empty() && !sample.script.is_javascript);
    assert!(samples.len() > 1200, "only {} scripts have their source", samples.len());
    let report = |sample: &Sample| Some(format!("{}: {}", sample.place, difference(sample)?));
    let differences: Vec<_> = samples.iter().filter_map(report).collect();
    if differences.is_empty() {
        return Ok(());
    }
    Err(format!("{}\n{} of {} differ", differences.join("\n"), differences.len(), samples.len())
        .into())
}

fn every_handler_lowers(corpus: &Path) -> Result<(), Failed> {
    let mut vm = Vm::new(TestHost::default(), Rules::new(1000, Default::default()));
    let mut handlers = 0;
    for Sample { place, script, .. } in samples(corpus)? {
        handlers += script.handlers.len();
        let script = vm.load_script(script.into(), "", &place, ScriptKey::default());
        vm.check_script(script)?;
    }
    assert!(handlers > 3000, "only {handlers} handlers were found");
    Ok(())
}
