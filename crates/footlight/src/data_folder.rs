//! Where Footlight keeps what is the user's: saves and settings.

use std::env;
use std::path::PathBuf;

/// `$FOOTLIGHT_DATA`, or Footlight's folder in the platform's data folder. It may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    variable("FOOTLIGHT_DATA").or_else(|| {
        if cfg!(windows) {
            Some(variable("APPDATA")?.join("Footlight"))
        } else if cfg!(target_os = "macos") {
            Some(env::home_dir()?.join("Library/Application Support/Footlight"))
        } else {
            let chosen = variable("XDG_DATA_HOME").filter(|path| path.is_absolute());
            Some(chosen.or_else(|| Some(env::home_dir()?.join(".local/share")))?.join("footlight"))
        }
    })
}
