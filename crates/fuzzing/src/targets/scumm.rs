//! A SCUMM game as one input: its data, its index and the index's length, all deciphered.

use std::rc::Rc;

use ::scumm::GameInventory;
use footlight_runtime::{Inventory, MemoryFiles, Reach, Time, Title};
use test_support::Random;

use super::playing::under_the_monkey;
use crate::mutation::damage_file;
use crate::pick;

const INDEX: &str = "MONKEY2.000";
const DATA: &str = "MONKEY2.001";
const SCRIPT_TAGS: [&[u8]; 4] = [b"SCRP", b"LSCR", b"ENCD", b"VERB"];
const BLOCK_HEADER: usize = 8;

fn flipped(bytes: &[u8]) -> Vec<u8> {
    const KEY: u8 = 0x69;
    bytes.iter().map(|byte| byte ^ KEY).collect()
}

pub fn input(index: &[u8], data: &[u8]) -> Vec<u8> {
    [flipped(data), flipped(index), (index.len() as u32).to_be_bytes().to_vec()].concat()
}

fn files(bytes: &[u8]) -> Option<Rc<MemoryFiles>> {
    let (rest, length) = bytes.split_last_chunk()?;
    let (data, index) =
        rest.split_at(rest.len().checked_sub(u32::from_be_bytes(*length) as usize)?);
    let mut files = MemoryFiles::default();
    files.insert(INDEX, flipped(index));
    files.insert(DATA, flipped(data));
    Some(Rc::new(files))
}

pub fn resources(bytes: &[u8]) -> Option<()> {
    let mut inventory = GameInventory::open(files(bytes)?, INDEX).ok()?;
    inventory.longest_sound = Time::from_millis(100);
    let files = inventory.files(Reach::Linked);
    inventory.summary(&files);
    files.iter().for_each(|file| inventory.each_part(file, &mut |_| true));
    Some(())
}

pub fn machine(bytes: &[u8]) -> Option<()> {
    under_the_monkey(&Title::among(files(bytes)?, INDEX, None).ok()?)
}

/// Few of a game's scripts run at its start, so many are damaged.
pub fn damage_scripts(game: &[u8], random: &mut Random) -> Vec<u8> {
    let is_script = |&at: &usize| SCRIPT_TAGS.iter().any(|tag| game[at..].starts_with(tag));
    let starts: Vec<usize> = (0..game.len()).filter(is_script).collect();
    let mut game = game.to_vec();
    for _ in 0..starts.len() {
        let start = pick(random, &starts) + BLOCK_HEADER;
        let length = game[start - 4..].first_chunk().map_or(0, |it| u32::from_be_bytes(*it));
        let end = game.len().min(start + (length as usize).saturating_sub(BLOCK_HEADER));
        let damaged = damage_file(&game[start..end], random);
        game[start..][..damaged.len()].copy_from_slice(&damaged);
    }
    game
}
