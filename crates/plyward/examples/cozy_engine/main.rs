//! All that it takes to compare policies in an engine of one's own.
mod engine;
use plyward::{lab::Comparison, lab::EngineTable, tt::AtDepth, tt::Cache};
impl engine::Memory for &EngineTable {
    fn get(&self, key: u64) -> Option<u64> {
        self.probe(key).map(|entry| entry.bits)
    }
    fn put(&mut self, key: u64, depth: u32, entry: u64) {
        self.store(key, AtDepth::new(depth, entry));
    }
}
fn main() -> Result<(), plyward::lab::LabError> {
    let search = |board: &_, table: &EngineTable| engine::search(board, 5, table);
    Comparison::builtin().run_engine(&engine::openings(), search).map(|found| println!("{found}"))
}
