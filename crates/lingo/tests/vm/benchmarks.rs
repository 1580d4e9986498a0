//! The programs that the VM's speed is measured with give the checksums of their Lua twins.

use crate::scenario::check_with;

#[test]
fn the_benchmarks_agree_with_lua() {
    for (name, size, checksum) in [
        ("intloop", 60000, "877599"),
        ("floats", 1, "25143"),
        ("fib", 2, "13533"),
        ("lists", 2, "26131"),
        ("strings", 60, "647923"),
        ("props", 500, "745624"),
    ] {
        let path = test_support::repository().join(format!("benches/lingo/{name}.ls"));
        let source = std::fs::read_to_string(path).unwrap();
        for version in [400, 1000] {
            check_with(version, &source, &format!("put bench({size})"), &[checksum]);
        }
    }
}
