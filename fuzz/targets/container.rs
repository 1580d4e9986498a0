#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (footlight_fuzzing::Target::named("container").unwrap().run)(bytes);
});
