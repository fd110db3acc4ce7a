//! Searches for magic multipliers and writes the attack tables of the sliding pieces.

use std::fmt::Write;

const ROOK: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const BISHOP: [(i32, i32); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

/// The squares reached from `square`; without `with_edges`, each ray stops one short of the edge.
fn sliding_attacks(
    square: i32,
    directions: [(i32, i32); 4],
    occupied: u64,
    with_edges: bool,
) -> u64 {
    let inside = |file: i32, rank: i32| (0..8).contains(&file) && (0..8).contains(&rank);
    let mut reached = 0;
    for (across, up) in directions {
        let (mut file, mut rank) = (square % 8 + across, square / 8 + up);
        while inside(file, rank) && (with_edges || inside(file + across, rank + up)) {
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + across, rank + up);
        }
    }
    reached
}

/// A multiplier that sends no two subsets of `mask` with different attacks to one index.
fn find_magic(square: i32, directions: [(i32, i32); 4], mask: u64) -> (u64, Vec<u64>) {
    let subsets = std::iter::successors(Some(mask), |&set| (set != 0).then(|| (set - 1) & mask));
    let cases =
        Vec::from_iter(subsets.map(|set| (set, sliding_attacks(square, directions, set, true))));
    let shift = 64 - mask.count_ones();
    let mut random = fastrand::Rng::with_seed(square as u64);
    // A slot notes the attempt that filled it, so the table need not be cleared between attempts.
    let mut slots: Vec<(u32, u64)> = vec![(0, 0); cases.len()];
    let mut attempt = 0;
    loop {
        let magic = random.u64(..) & random.u64(..) & random.u64(..);
        // A multiplier that leaves few high bits set seldom works, and is cheap to reject.
        if (mask.wrapping_mul(magic) >> 56).count_ones() < 6 {
            continue;
        }
        attempt += 1;
        let fits = cases.iter().all(|&(set, attacks)| {
            let slot = &mut slots[(set.wrapping_mul(magic) >> shift) as usize];
            let is_free = slot.0 != attempt || slot.1 == attacks;
            *slot = (attempt, attacks);
            is_free
        });
        if fits {
            return (magic, slots.iter().map(|slot| slot.1).collect());
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut source = String::new();
    let mut table: Vec<u64> = Vec::new();
    for (name, directions) in [("ROOK", ROOK), ("BISHOP", BISHOP)] {
        writeln!(source, "static {name}_MAGICS: [Magic; 64] = [")?;
        for square in 0..64 {
            let mask = sliding_attacks(square, directions, 0, false);
            let (magic, attacks) = find_magic(square, directions, mask);
            let shift = 64 - mask.count_ones();
            let offset = table.len();
            writeln!(
                source,
                "Magic {{ mask: {mask}, magic: {magic}, shift: {shift}, offset: {offset} }},"
            )?;
            table.extend(attacks);
        }
        writeln!(source, "];")?;
    }
    writeln!(source, "static SLIDER_ATTACKS: [u64; {}] = {table:?};", table.len())?;
    std::fs::write(std::path::Path::new(&std::env::var("OUT_DIR")?).join("magics.rs"), source)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
