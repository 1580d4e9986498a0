//! Real Sorenson videos with compressed headers, against ffmpeg's decoding of every frame.

use footlight_video::{FrameReader, Video};
use test_support::{corpus_test, run_tests};

/// The length and Adler-32 of `ffmpeg -i NAME -vsync 0 -pix_fmt yuv410p -f rawvideo -`.
const VIDEOS: [(&str, usize, u32); 13] = [
    ("LOOP1.MOV", 22_781_250, 0x2FDAC425),
    ("LOOP10.MOV", 7_695_000, 0xD5323660),
    ("LOOP11.MOV", 5_062_500, 0xBF250101),
    ("LOOP2.MOV", 20_520_000, 0xC721122E),
    ("LOOP3.MOV", 4_353_750, 0x720012D0),
    ("LOOP4.MOV", 7_391_250, 0x30925A39),
    ("LOOP5.MOV", 10_023_750, 0x2D4C946F),
    ("LOOP6.MOV", 2_328_750, 0x90C70ABF),
    ("LOOP7.MOV", 2_733_750, 0x68611B63),
    ("LOOP8.MOV", 1_822_500, 0xAD3D2AFF),
    ("LOOP9.MOV", 10_125_000, 0x10453146),
    ("Loop12.mov", 19_237_500, 0xE7CF05B4),
    ("MISHAMOV.MOV", 11_542_500, 0x69EEA0E7),
];

fn adler32(bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let (low, high) = bytes.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % MODULUS;
        (low, (high + low) % MODULUS)
    });
    high << 16 | low
}

fn main() {
    let tests = VIDEOS.map(|(name, length, checksum)| {
        corpus_test(name, move |corpus| {
            let bytes = std::fs::read(corpus.join("titles/rave-kontrol/300").join(name))?;
            let (video, mut reader) = (Video::open(bytes.into())?, FrameReader::default());
            let mut planes = Vec::new();
            for time in video.tracks[0].sample_times(false) {
                let frame = video.frame_at(time, |_| true).ok_or("a frame is missing")?;
                planes.extend(reader.planes(&video, &frame)?);
            }
            assert_eq!((planes.len(), adler32(&planes)), (length, checksum));
            Ok(())
        })
    });
    run_tests(tests.into())
}
