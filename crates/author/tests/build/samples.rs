use std::fs;

use footlight_author::{build_path, scumm};
use test_support::repository;

#[test]
fn the_committed_sample_is_what_its_source_builds() {
    let source = repository().join("samples/encore");
    let built = build_path(&source).unwrap_or_else(|error| panic!("{error}"));
    assert!(
        built.movie == fs::read(source.with_extension("dir")).unwrap(),
        "rebuild it: cargo run -p footlight-author -- samples/encore -o samples/encore.dir"
    );
}

#[test]
fn the_committed_adventure_is_what_its_source_builds() {
    let folder = repository().join("samples/late-moon");
    let built = scumm::build_path(&folder.join("source")).unwrap_or_else(|error| panic!("{error}"));
    for (name, bytes) in built.files {
        assert!(
            bytes == fs::read(folder.join(name)).unwrap(),
            "rebuild it: cargo run -p footlight-author -- samples/late-moon/source -o samples/late-moon"
        );
    }
}
