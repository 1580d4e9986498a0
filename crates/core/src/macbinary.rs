//! MacBinary, which carries a Macintosh file's type and two forks on other systems.

const HEADER_LENGTH: usize = 128;
const ZEROS: [usize; 3] = [0, 74, 82];
const NAME_LENGTH: usize = 1;
const TYPE: usize = 65;
const DATA_LENGTH: usize = 83;

#[derive(Clone, Copy, Debug)]
pub struct MacBinary<'a> {
    pub file_type: [u8; 4],
    /// As much of it as the file holds.
    pub data_fork: &'a [u8],
}

impl<'a> MacBinary<'a> {
    /// Where the data fork starts.
    pub const DATA_START: usize = HEADER_LENGTH;

    /// The first version of the format has no signature, so other files may pass for it.
    pub fn parse(file: &'a [u8]) -> Option<Self> {
        let (header, forks) = file.split_first_chunk::<HEADER_LENGTH>()?;
        let is_plausible =
            ZEROS.iter().all(|&at| header[at] == 0) && (1..64).contains(&header[NAME_LENGTH]);
        let length = u32::from_be_bytes(*header[DATA_LENGTH..].first_chunk()?);
        let data_fork = forks.get(..length as usize).unwrap_or(forks);
        is_plausible.then_some(Self { file_type: *header[TYPE..].first_chunk()?, data_fork })
    }
}
