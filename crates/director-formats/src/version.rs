//! The release of Director that saved a file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A release number times 100: 404 is Director 4.0.4, 850 is 8.5 and 1000 is MX 2004.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(pub u16);

/// The lowest internal number that each release writes, newest first.
const RELEASES: [(u16, Version); 14] = [
    (1951, Version(1200)),
    (1922, Version(1150)),
    (1921, Version::D11),
    (1851, Version::D10),
    (1850, Version(900)),
    (1700, Version::D8_5),
    (1410, Version::D8),
    (1224, Version::D7),
    (1218, Version::D6),
    (1201, Version::D5),
    (1117, Version(404)),
    (1113, Version::D4),
    (1029, Version::D3_1),
    (1028, Version::D3),
];

impl Version {
    pub const D2: Self = Self(200);
    pub const D3: Self = Self(300);
    pub const D3_1: Self = Self(310);
    pub const D4: Self = Self(400);
    pub const D5: Self = Self(500);
    pub const D6: Self = Self(600);
    pub const D7: Self = Self(700);
    pub const D8: Self = Self(800);
    pub const D8_5: Self = Self(850);
    pub const D10: Self = Self(1000);
    pub const D11: Self = Self(1100);

    /// The release that writes this number in a configuration.
    pub fn from_internal(number: u16) -> Self {
        RELEASES.iter().find(|(lowest, _)| number >= *lowest).map_or(Self::D2, |release| release.1)
    }

    pub fn major(self) -> u16 {
        self.0 / 100
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major(), self.0 / 10 % 10)?;
        match self.0 % 10 {
            0 => Ok(()),
            patch => write!(formatter, ".{patch}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn internal_numbers_name_releases() {
        let name = |number| Version::from_internal(number).to_string();
        assert_eq!(name(0x45D), "4.0.4");
        assert_eq!(name(0x640), "8.0");
        assert_eq!(name(0x782), "11.5");
        assert_eq!([name(0x400), name(0x404), name(0x405)], ["2.0", "3.0", "3.1"]);
    }
}
