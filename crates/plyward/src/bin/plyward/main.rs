//! The `plyward` command: the bundled games under every search, and the engine protocols.

#[cfg(feature = "chess")]
mod bench;
#[cfg(feature = "chess")]
mod book;
#[cfg(feature = "go")]
mod gtp;
#[cfg(any(feature = "chess", feature = "go"))]
mod options;
#[cfg(feature = "chess")]
mod uci;
#[cfg(any(feature = "chess", feature = "shogi"))]
mod universal;
#[cfg(feature = "shogi")]
mod usi;

#[cfg(any(feature = "chess", feature = "go", feature = "shogi"))]
use plyward::cli::{lines, process};

#[cfg(feature = "games")]
const EXAMPLES: &[&str] = &[
    "show chess --moves \"e4 e5 Nf3\"",
    "perft chess --depth 5",
    "perft connect4 --depth 10 --table 16MiB",
    "search chess --time 500ms",
    "search chess --positions games.pgn --pick 1 --depth 8",
    "search go:size=9 --engine mcts --nodes 2000",
    "solve connect4 --position 44534453",
    "solve draughts --position B:WK32:BK1,K2 --engine retrograde --save kings.db",
    "solve cube --position \"R U F2 L' D\"",
    "solve sokoban --position \"#######|#@ $ .#|#######\"",
    "solve fifteen --position \"0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1\" --weight 1.5",
    "solve pig:players=3,goal=8",
    "count tictactoe",
    "count fifteen --depth 15",
    "count fifteen:size=3 --backward --farthest 2",
    "check kalah:pits=4",
    "match connect4 --first mcts:nodes=500 --second alphabeta:depth=4 --games 10",
    "match pig:players=3 --first maxn:depth=4 --second random --games 30",
    "play connect4 --depth 8",
    "train connect4 --time 5m --out best.network --plot curve.svg",
    "train connect4 --from best.network --generations 2",
    "compare tictactoe --policies always,depth --tables 2KiB,16KiB --report page.html",
    "compare connect4 --judge strength --policies always,depth --time 30s",
    "compare connect4 --depth 8 --salts 2 --record-trace trace.txt",
    "compare kalah --depth 6 --plies 4 --salts 2 --save sweep",
    "compare chess --depth 3 --layouts 3x8,3x16 --tables 4KiB --shadow",
    "audit tictactoe --among 1e9 --risk 0.001",
    "book chess --book mine.bin --build games.pgn",
    "book chess --book mine.bin --moves e4",
    "bench --json",
    "uci",
    "ugi draughts --table 256MiB",
    "usi",
    "gtp go:ko=situational --time 5s",
];

fn main() -> std::process::ExitCode {
    #[cfg(any(feature = "chess", feature = "shogi"))]
    match universal::greeting().as_deref() {
        #[cfg(feature = "chess")]
        Some("uci") => return universal::serve_greeted::<uci::UciDialect>(),
        #[cfg(feature = "shogi")]
        Some("usi") => return universal::serve_greeted::<usi::UsiDialect>(),
        _ => {}
    }
    let app = plyward::App::new();
    #[cfg(feature = "tictactoe")]
    let app = app.game::<plyward::games::tictactoe::TicTacToe>();
    #[cfg(feature = "connect4")]
    let app = app.game::<plyward::games::connect4::ConnectFour>();
    #[cfg(feature = "kalah")]
    let app = app.game::<plyward::games::kalah::Kalah>();
    #[cfg(feature = "draughts")]
    let app = app.game::<plyward::games::draughts::Draughts>();
    #[cfg(feature = "chess")]
    let app = app
        .game_with_protocol("uci", universal::connect::<uci::UciDialect>)
        .subcommand::<book::Book>()
        .subcommand::<bench::Bench>()
        .subcommand::<uci::Uci>();
    #[cfg(feature = "shogi")]
    let app = app
        .game_with_protocol("usi", universal::connect::<usi::UsiDialect>)
        .subcommand::<usi::Usi>();
    #[cfg(feature = "go")]
    let app = app.game_with_protocol("gtp", gtp::opponent::connect).subcommand::<gtp::Gtp>();
    #[cfg(feature = "pig")]
    let app = app.n_player::<plyward::games::pig::Pig>();
    #[cfg(feature = "fifteen")]
    let app = app
        .puzzle::<plyward::games::fifteen::Fifteen>()
        .puzzle::<plyward::games::fifteen::TwentyFour>();
    #[cfg(feature = "cube")]
    let app =
        app.puzzle::<plyward::games::cube::Cube>().puzzle::<plyward::games::cube::RubiksCube>();
    #[cfg(feature = "sokoban")]
    let app = app
        .puzzle::<plyward::games::sokoban::Sokoban>()
        .puzzle::<plyward::games::sokoban::LargeSokoban>();
    #[cfg(feature = "games")]
    let app = app.examples(EXAMPLES);
    app.run()
}
