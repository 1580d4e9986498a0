//! Input that is meant to do harm. The tests take turns, within one gigabyte.

mod forgeries;
mod long_runs;
mod mutations;
mod runaways;

use libtest_mimic::Arguments;

/// A test for each function.
macro_rules! trials {
    ($($test:ident,)*) => {{
        let module = module_path!().trim_start_matches("hostile::");
        vec![$(test_support::Trial::test(format!("{module}::{}", stringify!($test)), || {
            $test();
            Ok(())
        })),*]
    }};
}

pub(crate) use trials;

fn main() {
    footlight_fuzzing::limit_memory().expect("a limit can be lowered");
    let tests = [mutations::tests(), runaways::tests(), forgeries::tests(), long_runs::tests()];
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, tests.into_iter().flatten().collect()).exit()
}
