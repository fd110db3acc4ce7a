//! The ways to lay positions out in a file, for the bundled games and for games with no hooks.

use std::fmt;

use plyward::games::{chess::Chess, connect4::ConnectFour, cube::Cube, fifteen::Fifteen};
use plyward::games::{go::Go, kalah::Kalah, tictactoe::TicTacToe};
use plyward::prelude::*;
use plyward::runtime::Reader;

/// Each entry as `text|name`, as `error`, or with `?` after a warning.
fn entries<G: Notation>(options: &str, file: &str) -> Vec<String> {
    let reader = Reader::of::<G>(options.parse().unwrap());
    let entries = reader.file(file.as_bytes()).unwrap().map(|entry| match entry.position {
        Ok(position) => {
            let name = position.name().map_or(String::new(), |name| format!("|{name}"));
            format!("{}{name}{}", position.text(), if entry.warnings.is_empty() { "" } else { "?" })
        }
        Err(_) => "error".into(),
    });
    entries.collect()
}

fn assert_read<G: Notation>(options: &str, cases: &[(&str, &[&str])]) {
    let wrong = cases.iter().filter_map(|&(file, expected)| {
        let found = entries::<G>(options, file);
        (found != expected).then(|| format!("{file:?} gives {found:?}, not {expected:?}"))
    });
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// `<A>` and `<B>` stand for two FENs, `<a>` for the first as EPD, and `<E4>` and `<D4>` for those
/// after 1. e4 e5 and 1. d4 d5.
fn assert_chess(cases: &[(&str, &str)]) {
    let spelt = |text: &str| {
        text.replace("<A>", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
            .replace("<a>", "6k1/5ppp/8/8/8/8/8/R3K3 w - -")
            .replace("<B>", "7k/8/5K2/8/8/8/8/R7 w - - 3 40")
            .replace("<E4>", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")
            .replace("<D4>", "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2")
    };
    let spelt = Vec::from_iter(cases.iter().map(|(file, read)| (spelt(file), spelt(read))));
    let split = Vec::from_iter(spelt.iter().map(|(_, read)| Vec::from_iter(read.split(" & "))));
    let cases = spelt.iter().zip(&split).map(|((file, _), read)| (file.as_str(), &read[..]));
    assert_read::<Chess>("", &Vec::from_iter(cases));
}

#[test]
fn tables_give_their_positions_and_names() {
    assert_chess(&[
        ("id,FEN,Rating\nx,<A>,600\ny,<B>,900", "<A>|x & <B>|y"),
        ("Rating;fen;Name\n600;<A>;\"x; y\"\n;;\n900;<B>;\n", "<A>|x; y & <B>"),
        ("sep=\t\n# exported\n\nFEN \tid\n<A>\tx\n\n<B>\ty", "<A>|x & <B>|y"),
        ("id, note, fen\nx, \"a, b\", \"<A>\"", "<A>|x"),
        ("x,<A>,a1a8,600\ny,<B>,f6g6 h8g8,900", "<A>|x & <B>|y"),
        ("<A>,mate in one\n<B>,mate in two", "<A>|mate in one & <B>|mate in two"),
        ("<A>\t+25\n<B>\t-0.5", "<A> & <B>"),
        ("Stellung,Wert\n<A>,25\n<B>,3", "<A> & <B>"),
        ("#,FEN\n#1,<A>\n2,<B>", "<A>|#1 & <B>|2"),
        ("FEN\n<A>\n<B>", "<A> & <B>"),
        ("Report,\n,\nid,FEN\nx,<A>", "<A>|x?"),
        ("id,FEN\nx,<A>\nid,FEN\ny,<B>", "<A>|x & <B>|y"),
        (
            "eco,name,pgn\nC20,King's Pawn,1. e4 e5\nD00,Queen's Pawn,1. d4 d5",
            "<E4>|King's Pawn & <D4>|Queen's Pawn",
        ),
        ("id,fen,moves\n1,8/8/8/8/8/8/8/8 w - -,e4 e5", "error"),
        ("x,8/8/8/8/8/8/8/8 w - -,e4 e5", "error"),
        ("Board,pgn\n1,1. e4 e5", "<E4>"),
        ("name,white,black\nKing,e4,e5\nQueen,d4,d5", "<E4>|King & <D4>|Queen"),
        ("| id | FEN |\n|---|:--|\n| x | <A> |", "<A>|x"),
        ("<A>,#+1\n<B>,+56", "<A> & <B>"),
        ("e4;e5;Nf3", "error"),
        ("Moves,FEN\ne4 e5,<A>", "<A>"),
        ("id,FEN\nx,8/8\ny,<B>\nTotal,", "error & <B>|y & error"),
        ("FEN,name\n<A>,\"open\n<B>,y\n", "error"),
        ("name,moves\nx,e4,e5", "error"),
        ("e4,e5,Nf9", "error"),
    ]);
    assert_read::<ConnectFour>(
        "",
        &[
            ("id\tmoves\n1\t4453\n2\t3344", &["4453|1", "3344|2"]),
            ("position,score\n4453,-2\n44,1", &["4453", "44"]),
            ("name,moves\nx,4.453E+03\ny,44.0\nTotal,4457", &["4453|x", "44|y", "error"]),
            ("id,seq\n1,4453\n2,3 2", &["4453|1", "3 2|2"]),
            ("id,c1,c2,c3\n1,4,4,5", &["4 4 5|1"]),
            ("4;4;5;3\n4;1", &["error", "4"]),
            ("columns score\n4453 -2", &["4453"]),
            ("4453,11\n99,12", &["4453", "error"]),
        ],
    );
    assert_read::<Kalah>(
        "pits=2",
        &[("name, board\nx, \"1,2/0 2,1/0 north\"", &["1,2/0 2,1/0 north|x"])],
    );
    assert_read::<Fifteen>(
        "size=2",
        &[
            ("id,tiles\n7,\"1,2,0,3\"", &["1 2 0 3|7"]),
            ("id,a,b,c,d\n7,1,2,0,3", &["1 2 0 3|7"]),
            ("1;2;0;3\n1;0;3;2", &["1 2 0 3", "1 0 3 2"]),
        ],
    );
    assert_read::<Cube>(
        "",
        &[
            (
                "No.;Time;Comment;Scramble;Date;P.1\n1;9.87;;R U';2024-01-02 10:00:00;9.87",
                &["R U'|1"],
            ),
            ("\"12.34\";\"R U'\";\"2024-01-02\"", &["R U'|12.34"]),
            ("Puzzle,Scramble\n\"222\";\"R U'\"", &["R U'"]),
        ],
    );
}

#[test]
fn only_comments_scores_and_operations_may_follow_a_position() {
    assert_chess(&[
        ("<A> ; easy\n<A> # easy\n<A> // easy\n<A> {easy}", "<A>|easy & <A> & <A> & <A>"),
        (
            "<a> bm Ra8#; id \"x\";\n<a> bm Ra8\n<a> c9 \"1-0\";\n<A> ;D1 15 ;D2 90",
            "<A>|x & <A> & <A> & <A>",
        ),
        ("<A> 25\n<a> +25\n<A> [0.5]\n<A> | 25 | 1.0\n<a> 1/2-1/2", "<A> & <A> & <A> & <A> & <A>"),
        (
            "<A> a1a8\n<a> c4 e5;\n<a> 1. Ra8\n<A> <B>\n<A> is a mate\n600",
            "error & error & error & error & error & error",
        ),
    ]);
    assert_read::<TicTacToe>(
        "",
        &[(
            "X........ 0\nX........ draw\nX........ 5 best\nX........ XO.......",
            &["X........", "X........", "error", "error"],
        )],
    );
    assert_read::<Kalah>(
        "",
        &[(
            "1,2/0 2,1/0 north -2\n1,2/0 2,1/0 north now\n4,4/0 4/0 south",
            &["1,2/0 2,1/0 north", "error", "error"],
        )],
    );
    assert_read::<ConnectFour>(
        "",
        &[
            (
                "4453 2 1234 5.6\n4 4 5 3\n4 4 5 3 -2\n4 -1\n4453 # x",
                &["4453", "4 4 5 3", "4 4 5 3", "4", "4453"],
            ),
            ("3 2\n44 12 33\n4 4 5 33\n4453 22\n4453 best\n4453.5\n3.21646E+07", &["error"; 7]),
            ("44,1\n,4\n#N/A,4\n1 2", &["44", "error", "error", "1"]),
        ],
    );
}

#[test]
fn numbers_name_their_lines() {
    assert_chess(&[
        ("1. <A>\n2) <B>\n3: <A>\n4 <B>", "<A>|1 & <B>|2 & <A>|3 & <B>|4"),
        ("1. e4 e5 ; open\n1. d4 d5 ; closed", "<E4>|open & <D4>|closed"),
        ("Open: 1. e4 e5\nE1. d4 d5\ne4 e9 ; note: d4", "<E4>|Open & <D4>|E1 & error"),
        ("1. e4 e5\n2. e4 e5", "<E4>|1 & <E4>|2"),
        (
            "1. Nf3 Nf6 Ng1 Ng8 e4 e5\n2. d4 d5",
            "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 4|1 & <D4>|2",
        ),
        ("1. e4 $1\n1... e5", "<E4>"),
        ("1. 1. e4 e5\n2. 1. d4 d5", "<E4>|1 & <D4>|2"),
        ("e4 e5 1-0\nd2d4 d7d5\n-----\nstartpos moves e2e4 e7e5", "<E4> & <D4> & <E4>"),
    ]);
    assert_read::<Fifteen>(
        "size=2",
        &[
            // The first line alone could be tiles and a length.
            ("3 1 2 0 3\n4 1 0 3 2", &["1 2 0 3|3", "1 0 3 2|4"]),
            ("3 1 2 0 3\n1 0 3 2 9", &["3 1 2 0", "1 0 3 2"]),
            ("3 1 2 0 3", &["3 1 2 0?"]),
            ("7 1 2 0 3 1\n1 2 0 3 4 5", &["1 2 0 3|7", "error"]),
        ],
    );
    assert_read::<ConnectFour>("", &[("1. 4453\n2. 3344 -1", &["4453|1", "3344|2"])]);
    let timer = "Generated on 2024-01-02\navg of 3: 9.87\n\nTime List:\n1. (9.87)   R U   @2024-01-02 10:00\n\
        2. DNF(1:02.50) R F\n3. 12.34+[no skip] U F\n";
    assert_read::<Cube>("", &[(timer, &["R U|1?", "R F|2", "U F|3"])]);
    assert!(
        matches!(&entries::<Chess>("", "1. e4 e5\n2. d4 d5")[..], [game] if game.ends_with('?'))
    );
}

#[test]
fn go_games_may_be_the_items_of_a_list() {
    let after = |nodes: &str| {
        format!("(;GM[1]FF[4]SZ[9]KM[7.5]RU[koPOSITIONALscoreAREAtaxNONEsui0]{nodes}")
    };
    let [one, two] = [";B[ee])", ";B[ee];W[cg])"].map(after);
    assert_read::<Go>(
        "",
        &[
            (
                "# (;SZ[9];B[aa])\n1. (;SZ[9];B[ee])\nE5 C3\n(;SZ[9];B[ee]) moves C3",
                &[&format!("{one}|1"), &two, &two],
            ),
            ("name,sgf\nx,\"(;SZ[9];B[ee])\"", &[&format!("{one}|x")]),
            ("(;SZ[9];B[ee]) ; x\n(;SZ[9];B[ee]) and so on", &[&format!("{one}|x"), "error"]),
            ("(;SZ[9];B[ee]);W[cg])", &[&format!("{one}?")]),
            ("From: x\n\n(;SZ[9]\n;B[ee])", &[&one]),
        ],
    );
}

#[test]
fn rows_make_a_grid() {
    let [first, second] = ["1 2 3 4 5 6 7 0 8", "1 2 3 4 0 6 7 5 8"];
    assert_read::<Fifteen>(
        "size=3",
        &[
            ("1 2 3\n4 5 6\n7 _ 8\n\n 1  2  3\n 4  .  6\n 7  5  8 ; 2\n", &[first, second]),
            ("123456708\n123406758 2", &[first, second]),
            ("1,2,3\n4,5,6\n7,0,8\n1;2;3\n4;0;6\n7;5;8", &[first, second]),
            ("[[1, 2, 3],\n [4, 5, 6],\n [7, 0, 8]]\n1 2 3 4 0 6 7 5 8", &[first, second]),
            (
                "Easy one\n1 2 3\n4 5 6\n7 0 8\n2.\n1 2 3\n4 0 6\n7 5 8",
                &[&format!("{first}|Easy one"), &format!("{second}|2")],
            ),
            ("1 2 3\n4 5 6\n7 7 8\n1 2 3\n4 0 6\n7 5 8", &["error", second]),
            ("1 2 3\n4 5 6\n\n7 0 8", &["error"; 3]),
        ],
    );
    assert_read::<Fifteen>("size=3x2", &[("1 2\n3 4\n5 0", &["error"; 2])]);
    assert_read::<TicTacToe>(
        "",
        &[("X..\n.O.\n...\n\nX . .\n. . .\n. . .", &["X...O....", "X........"])],
    );
}

/// A walk along cells that are numbered from 1. With `HAS_TEXT`, it is written as rows of a maze.
#[derive(Clone, Default)]
struct Walk<const HAS_TEXT: bool>(u64);

impl<const HAS_TEXT: bool> Hashed for Walk<HAS_TEXT> {
    fn key(&self) -> u64 {
        self.0
    }
    fn recomputed_key(&self) -> u64 {
        self.0
    }
}

impl<const HAS_TEXT: bool> Game for Walk<HAS_TEXT> {
    type Move = u8;
    type Moves = ArrayVec<u8, 9>;
    type Undo = ();
    type Identity = u64;

    fn generate(&self, moves: &mut Self::Moves) {
        moves.extend((1..=9).filter(|cell| self.0 >> cell & 1 == 0));
    }
    fn make(&mut self, cell: u8) {
        self.0 ^= 1 << cell;
    }
    fn unmake(&mut self, cell: u8, (): ()) {
        self.make(cell);
    }
    fn identity(&self) -> u64 {
        self.0
    }
}

impl<const HAS_TEXT: bool> fmt::Display for Walk<HAS_TEXT> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:b}", self.0)
    }
}

impl Notation for Walk<false> {
    const NAME: &str = "walk";

    fn move_text(&self, cell: u8) -> String {
        cell.to_string()
    }
}

impl Notation for Walk<true> {
    const NAME: &str = "maze";

    fn move_text(&self, cell: u8) -> String {
        cell.to_string()
    }
    fn position_text(&self) -> Option<String> {
        Some((1..=9).map(|cell| if self.0 >> cell & 1 == 0 { '.' } else { '#' }).collect())
    }
    fn parse_position(text: &str, _: &Options) -> Result<Self, TextError> {
        assert_ne!(text, "careless", "a parser may panic on what its author never expected");
        if text.len() != 9 || text.contains(|cell| !"#.".contains(cell)) {
            return Err(TextError::new("expected nine of # and ."));
        }
        Ok(Self(text.match_indices('#').map(|(cell, _)| 2 << cell).sum()))
    }
}

#[test]
fn a_game_without_hooks_gets_every_layout() {
    assert_read::<Walk<false>>(
        "",
        &[
            ("1 2 3 # x\n1. 1 2 2. 3\n1 2 -1\n1 2 ; 3", &["1 2 3", "1. 1 2 2. 3", "1 2", "1 2"]),
            ("1. 4 5\n2. 6 7", &["4 5|1", "6 7|2"]),
            ("Walk,Name\n4 5,x\n6 7,y", &["4 5|x", "6 7|y"]),
            ("x\t4 5\ny\t6 7", &["4 5|x", "6 7|y"]),
            // A number that is illegal as a move is neither a name nor a score.
            ("1 1 2\n1 2 2\n12 1 2\n1 2 x\n1\t4 5", &["error"; 5]),
        ],
    );
    assert_read::<Walk<true>>(
        "",
        &[
            ("# two mazes\n###\n#..\n###\n\n..#\n...\n#..", &["####..###", "..#...#.."]),
            ("#.#.#.#.# ; x\n# .........\n##.......", &["#.#.#.#.#|x", "##......."]),
            ("name,board\ncareless,..#...#..", &["..#...#..|careless"]),
            ("board,name\n#.#.#.#.#,x", &["#.#.#.#.#|x"]),
            ("1 ..#...#.. 12\n2 3\n..#...#.. moves 1", &["..#...#..|1", ".##......", "#.#...#.."]),
        ],
    );
}
