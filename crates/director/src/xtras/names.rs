//! Which of the Xtras that a movie asks for Footlight has.

use super::EXTENSIONS;

/// Xtras whose work is the player's own, each as [`plain`] spells it.
const BUILT_IN: &str = "
    aiffimportexport animatedgifasset animatedgif avi aviasset bmpagent bmpimportexport coreaudio
    coreaudiomix cursor cursorasset directsound dirtrans flashasset font fontasset gifagent
    gifexport gifimport ineturl jpegagent jpegexport jpegimport macromix mix mix32 mixservices
    mpeg3importexport netfile netmanage pictagent pictimportexport pngimportexport qt3asset
    qt3mix qt6asset quicktime quicktime6asset quicktimeasset soundcontrol soundimportexport
    sunauimportexport swadcmpr swadecompression swaimportexport swastreaming swastrm text
    textasset";

/// Words that tell which computer a file is for, and not what it does.
const PLATFORMS: [&str; 7] = ["ppc", "68k", "fat", "carbon", "osx", "x", "xtra"];

/// Without its extension, its platform, its spaces and its capitals.
fn plain(name: &str) -> String {
    let name = crate::title::file_name(name).to_lowercase();
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let words = stem.split(|letter: char| !letter.is_alphanumeric());
    let joined: String = words.filter(|word| !PLATFORMS.contains(word)).collect();
    joined.strip_suffix("xtra").unwrap_or(&joined).to_owned()
}

/// Whether Footlight does the work of an Xtra or an XObject, given its name or that of its file.
pub fn has_xtra(name: &str) -> bool {
    let name = plain(name);
    let written = EXTENSIONS.iter().flat_map(|own| own.aliases.iter().chain([&own.name]));
    BUILT_IN.split_whitespace().any(|own| own == name)
        || written.map(|own| plain(own)).any(|own| own == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_xtra_is_known_by_its_file_on_either_platform() {
        for name in
            ["NetLingo PPC Xtra", "NETLINGO.X32", "TextXtra.x32", "Buddy API Xtra", "FileXtra"]
        {
            assert!(has_xtra(name), "{name}");
        }
        for name in ["Shockwave 3D Asset.x32", "PrintOMatic", "Xtra", ""] {
            assert!(!has_xtra(name), "{name}");
        }
    }
}
