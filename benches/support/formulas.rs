//! The formulas of the ladder, which the benchmark of rules boards climbs too.

pub const RUNGS: [usize; 10] = [8, 12, 16, 24, 32, 48, 64, 96, 128, 256];

/// A rung's files, each with its truth.
pub fn formulas(rung: usize) -> impl Iterator<Item = (String, bool)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/formulas");
    let path = move |truth, number| format!("{folder}/{truth}/n{rung:03}-{number}.qdimacs");
    itertools::iproduct!([true, false], 1..=3)
        .map(move |(truth, number)| (path(truth, number), truth))
}
