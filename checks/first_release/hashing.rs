use plyward_cli::zobrist::rolling::NtHash;
use plyward_cli::zobrist::{Below, Key, Multiset, collisions, keys};

keys!(static STONES: (bool, Below<9>) = "my-game/stones");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut key = Key::EMPTY;
    key.toggle(&STONES, (true, Below::new(4)));
    assert_eq!(key, STONES.key_of([(true, Below::new(4))]));

    assert_ne!(Multiset::from_iter([7, 7]), Multiset::EMPTY);
    assert_eq!(NtHash::new(5)?.canonical(b"GATTACA")?.len(), 3);
    assert_eq!(collisions::bits_needed(1e8, 0.01), Some(59));
    Ok(())
}
