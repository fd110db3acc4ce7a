//! The examples at the end of each command's help.

const EXAMPLES: &[(&str, &[&str])] = &[
    ("show", &["show chess --moves \"e4 e5 Nf3\""]),
    ("perft", &["perft chess --depth 5", "perft connect4 --depth 10 --table 16MiB"]),
    ("search", &["search chess --time 500ms", "search go:size=9 --engine mcts --nodes 2000"]),
    ("solve", &["solve connect4 --position 44534453", "solve cube --position \"R U F2 L' D\""]),
    ("count", &["count tictactoe", "count fifteen --depth 15"]),
    ("check", &["check kalah:pits=4"]),
    ("match", &["match connect4 --first mcts:nodes=500 --second alphabeta:depth=4 --games 10"]),
    ("play", &["play connect4 --depth 8"]),
    (
        "compare",
        &[
            "compare tictactoe --policies always,depth --tables 2KiB,16KiB --report page.html",
            "compare kalah --depth 6 --plies 4 --salts 2 --save sweep",
            "compare chess --depth 3 --layouts 3x8,3x16 --tables 4KiB --shadow",
        ],
    ),
    ("merge", &["merge sweep --report page.html --csv runs.csv"]),
    ("audit", &["audit tictactoe --among 1e9 --risk 0.001"]),
    ("completions", &["completions bash"]),
];

/// Adds the examples to `command`. They speak of the bundled games.
pub(crate) fn add_to(command: clap::Command) -> clap::Command {
    EXAMPLES.iter().fold(command, |command, (name, lines)| {
        let lines = lines.iter().map(|line| format!("\n  plyward {line}"));
        let text = format!("Examples:{}", String::from_iter(lines));
        command.mut_subcommand(name, |subcommand| subcommand.after_help(text))
    })
}
