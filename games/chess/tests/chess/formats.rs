//! PGN and Polyglot.

use plyward_chess::Chess;
use plyward_chess::pgn::{PgnGame, Reader};
use plyward_chess::polyglot::{Book, BookBuilder, BookError};
use plyward_game::{Notation, Random};

fn play(moves: &str) -> Chess {
    let mut game = Chess::default();
    game.play_text(moves).unwrap();
    game
}

fn read(file: impl AsRef<[u8]>) -> Vec<Result<PgnGame, String>> {
    Reader::new(file.as_ref()).map(|game| game.map_err(|error| error.to_string())).collect()
}

#[test]
fn polyglot_keys_are_the_published_ones() {
    let cases = [
        ("", 0x463b96181691fc9c),
        ("e4", 0x823c9b50fd114196),
        ("e4 d5", 0x0756b94461c50fb0),
        ("e4 d5 e5", 0x662fafb965db29d4),
        ("e4 d5 e5 f5", 0x22a48b5a8e47ff78),
        ("e4 d5 e5 f5 Ke2", 0x652a607ca3f242c1),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fdd303c946bdd9),
        ("a4 b5 h4 b4 c4", 0x3c8123ea7b067637),
        ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f9b829b279560),
        ("Nf3 Nf6 c4 Nc6 Qb3 e5 Qe3 e4 d4", 0x4d4c9437aef0f22c),
        ("c4 e5 d4 Nc6 Qd3 Nf6 Nf3 e4 Qe3", 0x51d54ae49248628d),
    ];
    for (moves, key) in cases {
        assert_eq!(play(moves).polyglot_key(), key, "{moves}");
    }
}

#[test]
fn spellings_of_one_game_agree() {
    let clean = "[White \"Ren\u{e9}\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n";
    let files = [
        clean.as_bytes().to_vec(),
        clean.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{}", clean.replace('\n', "\r")).into_bytes(),
        "% x\n[A \"a \"b\" [c]\"] [White \"Ren\u{e9}\" ]\n\n[B \"\"]\n{a (\n\n[%clk 1]}1.e4$1 1...e5!? (1...d5 (1...c5 *) 2.?? {)}) +- ; 2. d4\n2.g1f3 Nb8-c6 3.Bc4 Bc5 4.0-0".into(),
    ];
    for file in files {
        let [Ok(game)] = &read(&file)[..] else { panic!("{:?}", read(&file)) };
        assert_eq!(
            (game.tag("White"), game.end().fen()),
            (Some("Ren\u{e9}"), play("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O").fen())
        );
    }
}

#[test]
fn a_broken_game_is_reported_and_the_rest_are_read() {
    let cases = [
        ("1. e4 e5\n2. Ke3 Nc6 1-0", "line 3: move 2: `Ke3` is illegal"),
        ("1. e4 (1. d4 1-0", "never closed"),
        ("1. e4 {oops e5 1-0", "never closed"),
        ("1. e4) e5", "closes no variation"),
        ("[FEN \"8/8 w - -\"] *", "2 ranks"),
        ("[Variant \"Atomic\"]\n\n1. e4", "atomic"),
        ("[Site oops]\n1. e4 *", "not a tag"),
        ("1. e4 f5 2. Qh5+ -- *", "in check"),
    ];
    for (broken, cause) in cases {
        let games = read(format!(
            "[Event \"1\"]\n{broken}\n\n[Event \"2\"]\n[Site \"x\"]\n\n1. d4 {{fine}} Z0 2. c4 *\n\n1. e4 *"
        ));
        assert!(
            games.len() == 3 && games[0].as_ref().is_err_and(|error| error.contains(cause)),
            "{broken}: {games:?}"
        );
        assert_eq!(
            games[1].as_ref().unwrap().end().fen(),
            "rnbqkbnr/pppppppp/8/8/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2"
        );
    }
}

#[test]
fn a_written_game_keeps_its_text_and_reads_back() {
    let mut game =
        PgnGame::new(Chess::from_fen960("1r2k1r1/pppppppp/8/8/8/8/8/RK1R4 b Dgb - 3 9").unwrap());
    game.tags.push(("White".into(), "a\"] 1-0 {\\".into()));
    for text in ["O-O-O", "O-O"] {
        game.moves.push(Some(game.end().parse_move(text).unwrap()));
    }
    game.moves.push(None);
    let [Ok(copy)] = &read(game.to_string())[..] else { panic!("{game}") };
    assert_eq!(
        (copy.tag("White"), &copy.moves, copy.to_string()),
        (game.tag("White"), &game.moves, game.to_string())
    );
}

fn open(bytes: &[u8]) -> Result<Book, BookError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Book::open(&file)
}

fn listed(book: &Book, game: &Chess) -> Vec<(String, u16)> {
    book.entries(game).into_iter().map(|(mv, weight)| (game.san(mv), weight)).collect()
}

#[test]
fn a_built_book_weighs_results_and_names_its_damage() {
    let mut builder = BookBuilder::new(10);
    read("1. e4 e5 1-0 1. e4 c5 1/2-1/2 1. d4 * 1. g4 0-1")
        .iter()
        .for_each(|game| builder.add(game.as_ref().unwrap()));
    let bytes = builder.to_bytes();
    let start = Chess::default();
    let book = open(&bytes).unwrap();
    assert_eq!(listed(&book, &start), [("e4".into(), 3), ("d4".into(), 1), ("g4".into(), 0)]);
    let mut random = Random::new(1);
    let choices =
        Vec::from_iter((0..1000).map(|_| start.san(book.choose(&start, &mut random).unwrap())));
    assert!(
        (700..800).contains(&choices.iter().filter(|&san| san == "e4").count())
            && !choices.contains(&"g4".into())
    );
    assert_eq!(book.choose(&play("h4"), &mut random), None);

    assert!(matches!(open(&bytes[..bytes.len() - 1]), Err(BookError::Truncated(_))));
    assert!(matches!(open(&bytes.repeat(2)), Err(BookError::Unsorted(6))));
    assert_eq!(listed(&open(&[]).unwrap(), &start), []);
}

#[test]
fn e1h1_castles_only_when_a_king_moves_and_is_dropped_when_illegal() {
    let entries = |fen: &str| {
        let game = Chess::from_fen(fen).unwrap();
        listed(
            &open(&[&game.polyglot_key().to_be_bytes()[..], &[1, 7, 0, 5, 0, 0, 0, 0]].concat())
                .unwrap(),
            &game,
        )
    };
    assert_eq!(entries("k7/8/8/8/8/8/8/4K2R w K -"), [("O-O".into(), 5)]);
    assert_eq!(entries("k7/8/8/8/8/8/8/K3R3 w - -"), [("Rh1".into(), 5)]);
    assert_eq!(entries("k7/8/8/8/8/8/8/4K2R w - -"), []);
}

#[test]
fn an_open_book_outlives_its_file() {
    let mut builder = BookBuilder::new(2);
    builder.add(&Reader::new("1. e4 e5 *".as_bytes()).next().unwrap().unwrap());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, builder.to_bytes()).unwrap();
    let book = Book::open(&file).unwrap();
    std::fs::write(&file, "").unwrap();
    assert_eq!(book.entries(&Chess::default()).len(), 1);
}

#[test]
fn old_and_typeset_moves_are_read() {
    let clean = "e4 a6 e5 d5 exd6 Nf6 dxc7 e6 cxb8=Q Be7 Nf3 O-O Qxa8";
    for typed in [
        "1.e4 a6 2.e5 d5 3.exd6 e.p. ♞f6 4.d×c7± e6 5.cxb8(Q) ♝e7 6.♘f3 0–0 7.♕:a8+-",
        "1 e4 a6 2 e5 d5 3 ed ep nf6 4 d6xc7!?N e6 N 5 c7:b8/Q Be7 6 Ng1–f3 OO 7 Qa8 Black resigns.",
        "1. e4 1… a6 2. e5, d5 3. exd6e.p. 3. ... Nf6= 4. dxc7 $14 e6 5. cxb8♕ Be7 6. Nf3 0 - 0 7. Qxa8½-½",
    ] {
        assert_eq!(play(typed).fen(), play(clean).fen(), "{typed}");
    }
    for misread in ["1. N f3", "1. ♘ f3", "1. 5254", "1. e4 e5 1-0 2. Nf3", "1. e4 e5 1. d4"] {
        assert!(Chess::default().play_text(misread).is_err(), "{misread}");
    }
}

#[test]
fn every_spelling_of_a_result_ends_its_game() {
    for (typed, result) in [
        ("1 - 0", "1-0"),
        ("0–1", "0-1"),
        ("1:0", "1-0"),
        ("½ - ½", "1/2-1/2"),
        ("0.5-0.5", "1/2-1/2"),
        ("1/2", "1/2-1/2"),
    ] {
        let games = read(format!(
            "1. e4 e5{typed} {{agreed}} *\n\n[result \"{typed}\"] 1. d4 {typed}\n*****\n1. c4"
        ));
        let results = games.iter().map(|game| game.as_ref().unwrap().tag("Result"));
        assert!(results.eq([Some(result), Some(result), None]), "{typed}: {games:?}");
    }
    let castled = "[Result \"0-0\"] 1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0 0-0";
    assert_eq!(read(castled)[0].as_ref().unwrap().moves.len(), 8);
}

#[test]
fn what_is_passed_over_gets_a_warning() {
    let games = read(
        "From: a club (annual)\n\n[Event \"1\"]\n1. e4 {a e5 2. d4 {b} e5 3. Nf3 *\n[Event \"2\"]\n[Event \"3\"]\n1. d4 * Sent from home",
    );
    let warnings =
        Vec::from_iter(games.iter().map(|game| game.as_ref().unwrap().warnings.join("; ")));
    assert!(warnings[0].contains("move 2 is numbered 3") && warnings[0].contains("`From:`"));
    assert!(warnings[1].is_empty() && warnings[2].contains("line 7"), "{warnings:?}");
    assert!(
        read("1. e4 e5 1-0 2. Nf3")[1]
            .as_ref()
            .is_err_and(|error| error.contains("do not start at 1"))
    );
}

#[test]
fn a_stream_is_read_across_its_blocks() {
    let game = "[White \"Ren\u{e9} Fran\u{e7}ois\"]\r\n\r\n1. e4 {\r\n} e5 *\r\n";
    // The first block is plain ASCII, and the last game is on a line of several megabytes.
    let text = format!(
        "{}{}{}1. e4 e9",
        "%\r\n".repeat(30_000),
        game.repeat(3000),
        "{ } ".repeat(600_000)
    );
    let games = read(Vec::from_iter(text.chars().map(|letter| letter as u8)));
    assert!(
        games[..3000]
            .iter()
            .all(|game| game.as_ref().unwrap().tag("White") == Some("Ren\u{e9} Fran\u{e7}ois"))
    );
    assert!(games[3000].as_ref().unwrap_err().starts_with("line 42001: "), "{:?}", games[3000]);
}

#[test]
fn bare_games_on_lines_of_their_own_are_records() {
    let games = Chess::read_records(b"1. e4 e5 1-0\n1. d4\n1. c4 c5", &Default::default()).unwrap();
    let fens = games.into_iter().map(|game| game.unwrap().fen());
    assert!(fens.eq(["e4 e5", "d4", "c4 c5"].map(|moves| play(moves).fen())));
}
