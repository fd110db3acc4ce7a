use std::hint::black_box;

use plyward_chess::polyglot::Book;
use plyward_chess::{Chess, pgn};
use plyward_connect4::ConnectFour;
use plyward_cube::{Cube, RubiksCube};
use plyward_draughts::Draughts;
use plyward_fifteen::{Fifteen, TwentyFour};
use plyward_game::{NPlayer, Notation, Options, Puzzle, Random, TwoPlayer};
use plyward_go::Go;
use plyward_kalah::Kalah;
use plyward_lab::trace::{Recording, Size};
use plyward_lab::{Findings, Shape, Shard};
use plyward_pig::Pig;
use plyward_runtime::Reader;
use plyward_shogi::Shogi;
use plyward_sokoban::Sokoban;
use plyward_tictactoe::TicTacToe;
use tt::policy::{Always, Builtin};
use tt::{ByteSize, Table, Wide};

/// A parser, and good inputs to start from.
#[derive(Debug)]
pub struct Target {
    /// Its name for `fuzz/run`.
    pub name: &'static str,
    /// The inputs.
    pub seeds: &'static [&'static [u8]],
    /// Parses, and uses whatever was accepted.
    pub run: fn(&[u8]),
}

/// Every target. A position is written `options|position|moves`.
pub static TARGETS: &[Target] = &[
    Target {
        name: "fen",
        seeds: &[
            b"|r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1|a4 bxa3 O-O hxg2 Nxf7 g2f1q",
            b"chess960=yes|bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9|e4",
            b"|8/P7/8/2k5/3Pp3/8/8/4K3 b - d3 bm exd3; id \"a\"; hmvc 7; fmvn 9;|exd3 a8=N",
            "|position startpos moves 1.e4 {x} (1.d4) ♞f6 2.e5!? -- $1|3.exf6ep 0–0 1-0".as_bytes(),
        ],
        run: |bytes| written(bytes, played::<Chess>),
    },
    Target {
        name: "pgn",
        seeds: &[
            b"[Event \"a \\\"b\\\"\"]\n[Result \"1-0\"]\n\n1. e4 {good} e5!? (1... c5 $1 (1... e6)) 2. Nf3 -- ; no\n3. Bc4 Nf6 4. 0-0 1-0\n\n1. d4 *",
            b"\xef\xbb\xbf%skip\r\n[Variant \"Chess960\"]\r\n[FEN \"4k3/P7/8/8/8/8/8/1R2K3 w B - 0 1\"]\r\n\r\n1. O-O-O Kf7 2. a8=Q 1/2-1/2",
            "From: x\n[result \"0-0\"]\n0-0\n-----\n1. e4 {open\n\n[Site \"\"]\n1.♘f3 1… d5½ - ½\n1. d4\n1. c4".as_bytes(),
        ],
        run: |bytes| {
            for game in pgn::Reader::new(bytes).flatten() {
                let again = pgn::Reader::new(game.to_string().as_bytes()).next();
                assert_eq!(again.and_then(Result::ok).map(|game| game.end().fen()), Some(game.end().fen()));
            }
            Chess::read_records(bytes, &Options::default()).into_iter().flatten().flatten().for_each(played);
        },
    },
    Target {
        name: "book",
        seeds: &[b"\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\x1c\x00\x02\0\0\0\0\x46\x3b\x96\x18\x16\x91\xfc\x9c\x02\xdb\x00\x01\0\0\0\0"],
        run: |bytes| {
            let file = tempfile::NamedTempFile::new().expect("a scratch file");
            std::fs::write(&file, bytes).expect("room for it");
            let (book, game) = (Book::open(&file).ok(), Chess::default());
            let chosen = book.and_then(|book| book.choose(&game, &mut Random::new(0)));
            assert!(chosen.is_none_or(|mv| plyward_game::Game::is_legal(&game, mv)));
        },
    },
    Target {
        name: "sgf",
        seeds: &[
            b"(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[6.5]RU[NZ]HA[2]AB[cc][gg]AW[aa:ab]PL[W]C[a\\]b];W[ee](;B[];W[tt])(;B[dd]))",
            b"(;SZ[3:2]RU[koSIMPLEscoreAREAsui1];B[aa];W[ba];B[bb];W[ab];AE[ab];B[ca])(;CA[Shift_JIS]PB[\x95\x5c];B[pd])",
            b"(;AP[foxwq]KM[375]HA[4]RU[Japanese Rules]GN[a [b]: c];W[QF])(;SZ[7]AB[cb][bc][cd]AW[db][cc][ec][dd];B[dc];W[cc])",
        ],
        run: |bytes| Go::read_records(bytes, &Options::default()).into_iter().flatten().flatten().for_each(played),
    },
    Target {
        name: "sfen",
        seeds: &[
            b"|l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1|G*3c 4c3d+",
            b"|position sfen 7nk/P8/7G1/9/9/9/9/9/9 b N17P moves 9b9a+ 2a3c|P*1b",
            b"|startpos moves 7g7f 3c3d # x|8h2b+",
        ],
        run: |bytes| written(bytes, played::<Shogi>),
    },
    Target {
        name: "sok",
        seeds: &[
            include_bytes!("../../crates/plyward/tests/input/levels-with-notes.sok"),
            b"; 1\n'a'\n ####\n##+ #\n# $*#\n#   #\n#####\n-----\n2. 40#|#@$.35-#|8(#38-#|)40#\n",
            b"7*|7*|2*pb.2*|7*|7*\0R 2(l r) 1. d3-e3",
        ],
        run: |bytes| {
            let mut parts = bytes.splitn(2, |&byte| byte == 0);
            let [file, moves] = std::array::from_fn(|_| parts.next().unwrap_or_default());
            let options = Options::default();
            for record in Sokoban::records(file, &options).into_iter().flatten().flatten() {
                let mut level = record.position;
                let _ = level.play_text(&String::from_utf8_lossy(moves));
                let text = level.position_text().expect("it has a notation");
                let again = Sokoban::parse_position(&text, &options).map(|again| again.to_string());
                assert_eq!(again, Ok(level.to_string()));
                attempted(level);
            }
        },
    },
    Target {
        name: "positions",
        seeds: &[
            b"|X.O.X....|9",
            b"|4453 -1|1 7",
            b"pits=3,seeds=2|4,0,1/2 3,1,4/0 north|1 2",
            b"size=5x4,komi=-0.25,ko=simple,suicide=yes|(;SZ[5:4];B[bb])|c3 pass A1",
            b"size=3,goal=blank-first|1 2 3 / 4 _ 5 / 6 7 8|U L",
            b"size=5x2|1,2,3,4,5,6,7,8,0,9 ; 1|R",
            b"metric=quarter|R U' F2 L D B'|U",
            b"|(9.87) 1. x (R U')2 y2 // z|(F)*3 R3",
            b"eval=1|[FEN \"W:WK22,25-27:B1,11,18.\"]|22x8 1-5",
            b"players=3,goal=20|12,3,19/7/2/rolling 0.5|6 hold roll",
        ],
        run: |bytes| {
            written(bytes, played::<TicTacToe>);
            written(bytes, played::<ConnectFour>);
            written(bytes, played::<Kalah>);
            written(bytes, played::<Draughts>);
            written(bytes, played::<Go>);
            written(bytes, rolled::<Pig>);
            written(bytes, attempted::<Fifteen>);
            written(bytes, attempted::<TwentyFour>);
            written(bytes, attempted::<Cube>);
            written(bytes, attempted::<RubiksCube>);
        },
    },
    Target {
        name: "lists",
        seeds: &[
            b"0sep=;\nid;FEN;Rating\n\"a;b\";6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1;600\n#2;1. e4 e5;\n",
            b"01. e4 e5 ; x\n1. d4 d5 1-0\n3) 7k/8/5K2/8/8/8/8/R7 w - - bm Kg6; id \"y\";",
            b"1moves\tscore\n4453\t-2\n44 53\n1. 4 4 2. 5 # x",
            b"2Easy\n1 2 3\n4 5 6\n7 _ 8\n\n2 1,2,3,4,0,6,7,5,8 2\n1;2;3;4;5;6;0;7;8",
            b"3Time List:\n1. DNF(9.87)[x] R U' @2024-01-02\n2. x (R U)2 4 // y",
            b"4# a against b from X...O....: 1-0, c\n2 3\nX..\n.O.\n...\nX........ draw {x}",
            b"5name, board\nx, \"1,2/0 2,1/0 north\"\n-----\n3 1",
            b"61. D4 E5\nstartpos moves A1 +3\nx: (;SZ[9];B[ee]) moves C3\n# (;)\n2. (;) ; y",
        ],
        run: |bytes| {
            let Some((game, file)) = bytes.split_first() else { return };
            let readers: [fn(Options) -> Reader; 7] = [
                Reader::of::<Chess>,
                Reader::of::<ConnectFour>,
                |options| Reader::of::<Fifteen>(options.with("size", 3)),
                Reader::of::<Cube>,
                Reader::of::<TicTacToe>,
                Reader::of::<Kalah>,
                Reader::of::<Go>,
            ];
            let reader = readers[usize::from(game % 8) % readers.len()](Options::default());
            for entry in reader.file(file).into_iter().flatten() {
                assert!(!entry.score(&reader, None).is_ok_and(f64::is_nan));
                black_box(entry.position.map(|position| position.text()).ok());
            }
        },
    },
    Target {
        name: "text",
        seeds: &[b"\xff\xfea\0\r\0\n\0", b"caf\xe9\r\n\x1a", b"\x1b$B8k\x1b(B", "\u{feff}碁\r".as_bytes()],
        run: |bytes| {
            // The second copy lies across the end of the first block.
            let padding = vec![b' '; (1 << 16) - bytes.len().min(1 << 16) / 2];
            for file in [bytes, &[&padding, bytes].concat()] {
                assert!(!plyward_game::text::decode(file).is_ok_and(|text| text.contains('\r')));
            }
        },
    },
    Target {
        name: "settings",
        seeds: &[b"1.5 GiB", b"64kB", b"3x16", b"2/3", b"a=1, b=no"],
        run: |bytes| {
            let text = String::from_utf8_lossy(bytes);
            black_box(text.parse::<ByteSize>().map(|size| size.to_string()).ok());
            black_box(text.parse::<Shape>().map(Shape::false_hit_rate).ok());
            black_box(text.parse::<Shard>().map(|shard| shard.to_string()).ok());
            if let Ok(options) = text.parse::<Options>() {
                assert!(options.to_string().parse::<Options>().is_ok());
            }
        },
    },
    Target {
        name: "trace",
        seeds: &[b"# plyward trace, version 1\nsearch\nstore,a,3,40\nstore,0xB,1,2\nprobe,a,3\n#clear\nprobe;-b;-1\n"],
        run: |bytes| {
            let mut recording = Recording::new(0);
            let read = recording.read(&String::from_utf8_lossy(bytes));
            if let Ok(mut trace) = read.and_then(|()| recording.finish()) {
                let size = Size::new(2, 2).expect("one bucket");
                let hits = trace.replay(Builtin::Thrift, size).expect("it is in memory").hits;
                assert!(hits <= trace.optimal(size).expect("it is in memory").hits);
            }
        },
    },
    Target {
        name: "table",
        seeds: &[include_bytes!("../../crates/tt/tests/format-1.table")],
        run: |bytes| {
            let mut table = Table::<u64, _, Wide>::salted(64, Always, 5).expect("one bucket");
            black_box(table.load("nim", bytes).is_ok());
        },
    },
    Target {
        name: "results",
        seeds: &[
            include_bytes!("../../crates/plyward/tests/format-1.jsonl"),
            include_bytes!("../../crates/plyward/tests/format-2.jsonl"),
        ],
        run: |bytes| {
            if let Ok(findings) = Findings::from_json_lines(&String::from_utf8_lossy(bytes)) {
                black_box([findings.to_html(), findings.to_csv(), findings.to_json_lines(), findings.to_string()]);
                black_box(findings.require_complete().is_ok());
            }
        },
    },
];

fn written<G: Notation>(bytes: &[u8], then: fn(G)) {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.splitn(3, '|');
    let [options, position, moves] = std::array::from_fn(|_| parts.next().unwrap_or(""));
    let Ok(options) = options.parse::<Options>() else { return };
    for mut game in [
        G::start(&options),
        G::parse_position(position, &options),
        G::parse_line(position, &options),
    ]
    .into_iter()
    .flatten()
    {
        let _ = game.play_text(moves);
        then(game);
    }
}

/// An accepted position can be drawn, written and played from.
fn used<G: Notation>(game: &mut G) {
    black_box((game.to_string(), game.facts(), game.position_text(), game.identity()));
    for &mv in game.moves().iter().take(40) {
        assert_eq!(game.parse_move(&game.move_text(mv)), Ok(mv));
        let undo = game.make(mv);
        assert_eq!(game.key(), game.recomputed_key());
        game.unmake(mv, undo);
    }
}

fn played<G: TwoPlayer + Notation>(mut game: G) {
    used(&mut game);
    black_box((game.is_over(), if game.has_moves() { game.evaluate() } else { game.result() }));
}

fn rolled<G: NPlayer + Notation>(mut game: G) {
    used(&mut game);
    let value = if game.has_moves() { game.evaluate(0) } else { Some(game.payoff(0)) };
    assert!(value.is_none_or(f64::is_finite));
}

fn attempted<P: Puzzle + Notation>(mut puzzle: P) {
    used(&mut puzzle);
    black_box((puzzle.lower_bound(), puzzle.why_unsolvable()));
}
