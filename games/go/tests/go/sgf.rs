//! Reading and writing records.

use plyward_game::{Fact, Game, GameSummary, Notation, Player, TwoPlayer};
use plyward_go::{Go, KoRule};

fn read(file: impl AsRef<[u8]>, options: &str) -> Result<Go, String> {
    Go::from_sgf(file.as_ref(), &options.parse().unwrap(), usize::MAX)
        .map_err(|error| error.to_string())
}

fn stones(game: &Go) -> Vec<Fact> {
    game.facts().into_iter().map(|fact| fact.1).collect()
}

#[test]
fn a_setup_stone_is_no_handicap() {
    assert_eq!(read("(;SZ[19]AB[dd];B[pd];W[pp])", "").unwrap().mover(), Player::First);
    assert_eq!(read("(;SZ[19]AB[dd])", "").unwrap().mover(), Player::First);
    assert_eq!(read("(;SZ[19]HA[2];AB[dd][pp])", "").unwrap().mover(), Player::Second);
}

#[test]
fn suicide_follows_the_option_and_then_the_file() {
    let file = include_str!("multi-stone-suicide.sgf");
    assert_eq!(stones(&read(file, "").unwrap()), [Fact::Number(0), Fact::Number(3)]);
    assert_eq!(read(file, "suicide=no").unwrap_err(), "move 1: Black B5 is illegal: it is suicide");
}

#[test]
fn options_outrank_the_file_which_outranks_the_default() {
    let rules = |file, options| {
        read(file, options).map(|game| (game.rules().komi(), game.rules().ko())).unwrap()
    };
    assert_eq!(rules("(;)", ""), (7.5, KoRule::Positional));
    assert_eq!(rules("(;KM[6,5]RU[Japanese])", ""), (6.5, KoRule::Simple));
    assert_eq!(rules("(;KM[x]RU[Japanese])", "komi=0,ko=situational"), (0.0, KoRule::Situational));
    assert_eq!(rules("(;KM[375]AP[foxwq])", "").0, 7.5);
}

#[test]
fn spellings_of_one_game_agree() {
    let clean = read("(;SZ[9]AB[aa][ba][ab][bb];W[ee];B[];W[ff])", "").unwrap().identity();
    let spellings: [&[u8]; 5] = [
        b"From: someone (a friend)\r\n( ;SiZe [9]AddBlack[aa:bb]\r\n;White[ee](;B[tt](;W[ff])(;W[gg]))(;B[cc]))",
        b"(SZ[9:9]AB[aa][ba][ab][bb][cc];AE[cc];W[ee]C[a \\] b (;B[aa\\])\\\\];B[];W[ff])",
        // The second byte of this character is a backslash.
        b"(;CA[Shift_JIS]SZ[9]AB[aa:bb]C[\x83\x5c];W[ee];B[];W[ff])",
        b"(;SZ[9]AB[aa:bb]C[\x83\x5c];W[ee];B[];W[ff])",
        b"(;SZ[9]AB[aa:bb]C[caf\xe9];W[ee]C[\xe9];B[];W[ff])",
    ];
    for file in spellings {
        assert_eq!(read(file, "").unwrap().identity(), clean, "{}", String::from_utf8_lossy(file));
    }
}

#[test]
fn nesting_has_no_limit() {
    let file = format!("(;SZ[9]{};B[aa]{})", "(;C[]".repeat(50_000), ")".repeat(50_000));
    assert_eq!(stones(&read(file, "").unwrap())[0], Fact::Number(1));
}

#[test]
fn a_broken_game_is_named_and_the_next_is_read() {
    let cases = [
        ("(;B[aa];W[aa])", "move 2: White A19 is illegal: the point is occupied"),
        ("(;PB[\u{6771}KM[6.5];B[aa])", "`PB` runs on into `KM`"),
        ("(;SZ[9];B[jj])", "not a point of the 9x9 board"),
        ("(;SZ[53])", "from 1 to 52"),
        ("(;GM[3])", "not a game of Go"),
        ("(;\n;B;W[aa])", "line 2: the property `B` has no value"),
        ("(;b[aa])", "no property name"),
        ("(;SZ[2]AB[aa]AW[ab][ba])", "without a liberty"),
    ];
    for (file, cause) in cases {
        let games =
            Go::read_records(format!("{file}(;B[aa])").as_bytes(), &Default::default()).unwrap();
        assert!(
            games[0].as_ref().unwrap_err().to_string().contains(cause) && games[1].is_ok(),
            "{file}"
        );
    }
    for (file, cause) in [("(;B[aa]", "closing `)`"), ("(;C[", "never closed"), ("", "no SGF game")]
    {
        assert!(read(file, "").unwrap_err().contains(cause));
    }
}

#[test]
fn a_record_keeps_names_as_text_and_reads_back() {
    let start = read("(;SZ[5:4]KM[0.25]RU[NZ]AB[aa]AW[cc]PL[W])", "").unwrap();
    let mut summary = GameSummary::default();
    summary.names = [r"a];B[bb]C[\".into(), "b".into()];
    let moves = ["B2", "pass", "E1"].map(|text| start.parse_vertex(text).unwrap());
    let mut expected = start.clone();
    moves.iter().for_each(|&mv| _ = expected.make(mv));
    assert_eq!(
        read(start.record(&moves, &summary), "").unwrap().position_text(),
        expected.position_text()
    );
}

#[test]
fn a_ko_that_is_retaken_is_an_error_only_under_a_chosen_rule() {
    let file = "(;SZ[9]AB[bh][ci]AW[ah][bi];B[ai];W[bi])";
    let complaint = "move 2: White B1 is illegal: it retakes a ko";
    assert_eq!(read(file, "ko=simple").unwrap_err(), complaint);
    let options = Default::default();
    let record = Go::records(file.as_bytes(), &options).unwrap().next().unwrap().unwrap();
    assert!(record.warnings[0].starts_with(complaint));
    assert_eq!(stones(&record.position), [Fact::Number(2), Fact::Number(2)]);
}

#[test]
fn komi_is_read_in_the_unit_that_it_was_written_in() {
    for (root, komi) in [
        ("AP[foxwq]KM[50]", 0.5),
        ("AP[foxwq]KM[650]", 6.5),
        ("AP[GNU Go:3.8]KM[325]AP[foxwq]", 6.5),
        ("AP[foxwq]RU[Chinese]KM[350]", 7.0),
        ("AP[foxwq]KM[7]", 7.0),
        ("KM[750]", 7.5),
        ("KM[275]", 5.5),
        ("KM[2.75]", 5.5),
        ("KM[6½]", 6.5),
        ("KM[50]", 50.0),
        ("KM[350.5]", 350.5),
        ("RU[Chinese]KM[3.5]", 3.5),
        ("RU[koSIMPLEscoreAREAsui0]KM[3.75]", 3.75),
    ] {
        assert_eq!(read(format!("(;{root})"), "").unwrap().rules().komi(), komi, "{root}");
    }
}

#[test]
fn a_rule_set_is_known_by_a_word_of_its_name() {
    for (name, ko) in [
        ("japanese (territory)", KoRule::Simple),
        ("日本ルール", KoRule::Simple),
        ("New Zealand Rules", KoRule::Situational),
        ("Ing's SST", KoRule::Situational),
        ("House scoring", KoRule::Positional),
    ] {
        assert_eq!(read(format!("(;RU[{name}])"), "").unwrap().rules().ko(), ko, "{name}");
    }
}

#[test]
fn a_handicap_is_implied_only_if_white_starts_on_an_empty_board() {
    for (nodes, black) in [
        ("HA[3];W[qf]", 3),
        ("HA[2];B[aa];B[bb];W[qf]", 2),
        ("HA[2];AB[aa][bb];W[qf]", 2),
        ("HA[2];W[];B[aa]", 1),
    ] {
        assert_eq!(
            stones(&read(format!("(;{nodes})"), "").unwrap())[0],
            Fact::Number(black),
            "{nodes}"
        );
    }
}

#[test]
fn old_archives_and_converted_files_are_read() {
    let clean = read("(;SZ[9];B[ee];W[cc])", "").unwrap().identity();
    for file in [
        "(;SZ[9]C[fool [3k]: hello [all]!];B[EE]\\r\\n;W[c\nc])\u{1a}\0\0",
        "(;CA[Shift_JIS]SZ[9]C[あ];B[ee];W[cc])",
    ] {
        assert_eq!(read(file, "").unwrap().identity(), clean, "{file}");
    }
}

#[test]
fn a_file_without_a_game_is_one_error() {
    assert!(matches!(Go::read_records(b"D4", &Default::default()).unwrap()[..], [Err(_)]));
}
