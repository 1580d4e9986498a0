//! Every walkthrough, handed from process to process at random instants.

use std::fs;
use std::path::Path;

use test_support::{Random, Trial, corpus_test, files_below, repository};

use crate::case::OPTIONS;
use crate::scratch::Scratch;

const HANDOVERS: usize = 3;
const WAVE_HEADER: usize = 44;

pub fn tests() -> Vec<Trial> {
    let folders = ["samples", "walkthroughs"].map(|it| repository().join("tests/cases").join(it));
    let files = folders.iter().flat_map(|folder| files_below(folder));
    files.filter(|file| file.ends_with(OPTIONS)).map(|file| test(&file)).collect()
}

fn test(case: &Path) -> Trial {
    let options: toml::Table = fs::read_to_string(case).unwrap().parse().unwrap();
    let input = case.with_file_name("input.txt");
    let name = case.parent().and_then(Path::file_name).unwrap().display();
    let name = format!("time_machine::processes::{name}");
    let mut arguments = vec!["--keep-going".to_owned()];
    for key in ["seconds", "frames", "seed", "max_fps", "speed"] {
        arguments.extend(options.get(key).map(|it| format!("--{}={it}", key.replace('_', "-"))));
    }
    arguments.extend(input.exists().then(|| format!("--input={}", input.display())));
    let text = |key: &str| Some(options.get(key)?.as_str()?.to_owned());
    let (in_corpus, sample) = (text("corpus"), text("sample").unwrap_or_default());
    let check = move |title: &Path| {
        hand_over(title.to_str().unwrap(), &arguments);
        Ok(())
    };
    match in_corpus {
        Some(title) => corpus_test(name, move |corpus| check(&corpus.join(title))),
        None => Trial::test(name, move || check(&repository().join("samples").join(sample))),
    }
}

/// Each process carries the recording of the straight run on from the last one's state.
fn hand_over(title: &str, options: &[String]) {
    let scratch = Scratch::new();
    let run = |options: &[&str]| {
        let outputs =
            ["--audio=a.wav", "--screenshot=end.png", "--with-windows", "--report=report"];
        let ended = scratch.footlight(&[&["run", title], &outputs[..], options].concat());
        assert!(ended.status <= 1 && !ended.stderr.contains("diverged"), "{}", ended.stderr);
        (ended.stdout, scratch.read("a.wav").split_off(WAVE_HEADER))
    };
    let ending = || (scratch.json("report")["state_hash"].clone(), scratch.picture("end.png"));
    let options: Vec<_> = options.iter().map(String::as_str).chain(["--record=r"]).collect();
    let (straight, straight_ending) = (run(&options), ending());

    let micros = scratch.json("report")["time_ms"].as_u64().unwrap() * 1000;
    let mut random = Random(micros);
    let limit = || format!("--seconds={}", random.below(micros / HANDOVERS as u64) as f64 / 1e6);
    let limits = std::iter::repeat_with(limit).take(HANDOVERS).map(Some).chain([None]);
    let (mut output, mut audio) = (String::new(), Vec::new());
    for (index, limit) in limits.enumerate() {
        let mut options = vec!["--replay=r", "--save-state=s"];
        options.extend((index > 0).then_some("--load-state=s").into_iter().chain(limit.as_deref()));
        let (printed, heard) = run(&options);
        output += &printed;
        audio.extend(heard);
    }
    let (hash, picture) = ending();
    assert_eq!((output, hash), (straight.0, straight_ending.0));
    assert!(picture == straight_ending.1, "the last picture differs");
    let difference = audio.iter().zip(&straight.1).position(|(own, other)| own != other);
    assert_eq!((audio.len(), difference), (straight.1.len(), None), "the sound differs");
}
