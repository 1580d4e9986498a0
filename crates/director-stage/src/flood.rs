//! Finds the pixels that are joined to some others.

/// For each pixel, whether it can be reached from a seed through open pixels, with no diagonal
/// step. `is_open` is given a pixel's place among the rows.
pub(crate) fn flood(
    (width, height): (usize, usize),
    mut seeds: Vec<(usize, usize)>,
    is_open: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut reached = vec![false; width * height];
    while let Some((x, y)) = seeds.pop() {
        let is_open = |x: usize, y: usize| !reached[y * width + x] && is_open(y * width + x);
        if !is_open(x, y) {
            continue;
        }
        let left = (0..x).rfind(|&x| !is_open(x, y)).map_or(0, |wall| wall + 1);
        let right = (x..width).find(|&x| !is_open(x, y)).unwrap_or(width);
        for row in [y.wrapping_sub(1), y + 1].into_iter().filter(|&row| row < height) {
            let starts_run = |&x: &usize| is_open(x, row) && (x == left || !is_open(x - 1, row));
            seeds.extend((left..right).filter(starts_run).map(|x| (x, row)));
        }
        reached[y * width..][left..right].fill(true);
    }
    reached
}
