//! Files with right checksums around whatever contents.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use xxhash_rust::xxh3::xxh3_64;

pub const STATE: &[u8] = b"Footlight state\n";
pub const RECORDING: &[u8] = b"Footlight replay";

/// A state or a recording of the first version.
pub fn seal(signature: &[u8], contents: &[u8]) -> Vec<u8> {
    let packed = compress_to_vec(contents, 1);
    [signature, &1_u32.to_le_bytes(), &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

pub fn unseal(signature: &[u8], file: &[u8]) -> Option<Vec<u8>> {
    let after_checksum = size_of::<u32>() + size_of::<u64>();
    decompress_to_vec(file.strip_prefix(signature)?.get(after_checksum..)?).ok()
}

/// A zip archive of one deflated file.
pub fn zip(name: &str, contents: &[u8]) -> Vec<u8> {
    let packed = compress_to_vec(contents, 1);
    let lengths = [packed.len(), contents.len()].map(|length| length as u32);
    zip_claiming(name, &packed, lengths, crc32fast::hash(contents))
}

/// The same, with whatever packed and unpacked lengths.
pub fn zip_claiming(name: &str, packed: &[u8], lengths: [u32; 2], checksum: u32) -> Vec<u8> {
    const VERSION_FLAGS_METHOD_DATE: &[u8] = b"\x14\0\0\0\x08\0\0\0\0\0";
    let numbers = [checksum, lengths[0], lengths[1], name.len() as u32].map(u32::to_le_bytes);
    let common = [VERSION_FLAGS_METHOD_DATE, numbers.as_flattened()].concat();
    let local = [b"PK\x03\x04", &common[..], name.as_bytes(), packed].concat();
    let directory = [b"PK\x01\x02\x14\0", &common[..], &[0; 14], name.as_bytes()].concat();
    let place = [directory.len(), local.len()].map(|number| (number as u32).to_le_bytes());
    [&local[..], &directory, b"PK\x05\x06\0\0\0\0\x01\0\x01\0", place.as_flattened(), &[0; 2]]
        .concat()
}
