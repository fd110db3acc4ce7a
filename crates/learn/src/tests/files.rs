use plyward_connect4::ConnectFour;
use plyward_game::prelude::*;
use plyward_kalah::Kalah;
use plyward_tictactoe::TicTacToe;
use search::alphabeta::Evaluator;

use super::{Heaps, trained};
use crate::{Network, Trainer};

fn refusal<G: TwoPlayer + Notation>(file: &[u8], options: &str) -> String {
    Network::<G>::from_bytes(file, &options.parse().unwrap()).unwrap_err().to_string()
}

fn with_right_checksum(mut file: Vec<u8>) -> Vec<u8> {
    file.truncate(file.len() - 4);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

#[test]
fn a_network_comes_back_whole_from_its_file() {
    let network = trained::<Kalah>("pits=4", 2);
    let read =
        Network::<Kalah>::from_bytes(&network.to_bytes(), &"pits=4".parse().unwrap()).unwrap();
    assert_eq!(read.trained.weights, network.trained.weights);
    assert_eq!(read.trained.progress, network.trained.progress);
}

#[test]
fn the_files_of_version_1_open_and_score_as_they_did() {
    fn scores<G: TwoPlayer + Notation>(file: &[u8], options: &str, moves: &str) -> Vec<Score> {
        let options = options.parse().unwrap();
        let mut accumulator = Network::<G>::from_bytes(file, &options).unwrap().accumulator();
        let mut game = G::start(&options).unwrap();
        let score_after = |mv| {
            game.play_text(mv).unwrap();
            accumulator.evaluate(&game)
        };
        moves.split(' ').map(score_after).collect()
    }
    let tictactoe = include_bytes!("../../tests/stored/network-1/tictactoe");
    assert_eq!(scores::<TicTacToe>(tictactoe, "", "5 2 1 9"), [-61, 293, -496, 498]);
    let kalah = include_bytes!("../../tests/stored/network-1/kalah");
    assert_eq!(scores::<Kalah>(kalah, "pits=3,seeds=2", "1 1"), [420, -583]);
}

#[test]
fn another_game_other_options_and_edited_rules_are_refused() {
    let file = trained::<Kalah>("pits=4", 1).to_bytes();
    assert_eq!(refusal::<ConnectFour>(&file, ""), "it was made for `kalah:pits=4`, not `connect4`");
    assert_eq!(refusal::<Kalah>(&file, ""), "it was made for `kalah:pits=4`, not `kalah`");
    assert!(refusal::<Kalah>(&file, "pits=4,seeds=3").contains("not `kalah:pits=4,seeds=3`"));
    let spelt_out =
        Network::<Kalah>::from_bytes(&file, &"pits=4,seeds=4".parse().unwrap()).unwrap();
    assert!(Trainer::new(&Options::default()).unwrap().continuing(&spelt_out).is_err());

    let file = trained::<Heaps<3>>("", 0).to_bytes();
    assert!(refusal::<Heaps<4>>(&file, "").contains("under other rules"));
}

#[test]
fn any_damage_is_refused() {
    let file = trained::<Kalah>("pits=1,seeds=2", 1).to_bytes();
    let refusal = |file: &[u8]| refusal::<Kalah>(file, "pits=1,seeds=2");
    for place in (0..100).chain((100..file.len()).step_by(211)) {
        let mut flipped = file.clone();
        flipped[place] ^= 2;
        let expected = match place {
            ..16 => "not a network",
            16 => "of version 3",
            _ => "checksum is wrong",
        };
        assert!(refusal(&flipped).contains(expected), "{place}");
        assert!(refusal(&file[..place]).contains(if place < 16 { expected } else { "damaged" }));
        if place > 20 {
            assert!(refusal(&with_right_checksum(file[..place].into())).contains("damaged"));
        }
    }
    assert!(refusal(&with_right_checksum([&file[..], &[0]].concat())).contains("damaged"));
}
