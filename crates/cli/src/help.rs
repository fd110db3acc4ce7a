//! The parts of the help that depend on which games and policies a program has.

use plyward_runtime::{GameInfo, Runtime};

/// For a program that gives none of its own. `GAME` stands for a game's name, where one is needed.
const GENERAL_EXAMPLES: &[&str] = &[
    "show GAME --positions positions.txt",
    "perft GAME --depth 5",
    "search GAME --time 500ms",
    "search GAME --engine mcts --nodes 2000",
    "solve GAME --time 1m",
    "count GAME --depth 5",
    "check GAME",
    "match GAME --first mcts:nodes=500 --second alphabeta:depth=4 --games 10",
    "play GAME --time 2s",
    "train GAME --time 5m --out best.network --plot curve.svg",
    "ugi GAME --engine mcts --table 256MiB",
    "compare GAME --policies always,depth --tables 2KiB,16KiB --report page.html",
    "compare GAME --salts 2 --save sweep",
    "compare GAME --salts 1 --policies always,depth --record-trace trace.txt",
    "replay trace.txt --policies always,depth,thrift --entries 300,3000",
    "merge sweep --report page.html --csv runs.csv",
    "audit GAME --among 1e9 --risk 0.001",
    "completions bash",
];

pub(crate) fn game_names(runtime: &Runtime) -> String {
    Vec::from_iter(runtime.games().iter().map(|game| game.name)).join(", ")
}

/// Adds the program's heuristics, protocols and policies to the help of the flags that name them.
pub(crate) fn describe_games(mut definition: clap::Command, runtime: &Runtime) -> clap::Command {
    let games = runtime.games();
    let heuristics = |game: &GameInfo| match game.heuristics {
        [] => String::new(),
        names => format!("; for {}: {}", game.name, names.join(", ")),
    };
    let protocol =
        |game: &GameInfo| Some(format!("; for {}, {}:COMMAND", game.name, game.protocol?));
    let additions = [
        ("heuristic", games.iter().map(heuristics).collect()),
        ("first", games.iter().filter_map(protocol).collect()),
        (
            "policy",
            format!(
                ": {} [default: {}]",
                runtime.policies().join(", "),
                tt::policy::Builtin::default()
            ),
        ),
    ];
    for command in definition.get_subcommands_mut() {
        *command = std::mem::take(command).mut_args(|flag| {
            match additions.iter().find(|(name, _)| flag.get_id() == name) {
                Some((_, addition)) => {
                    let help = format!("{}{addition}", flag.get_help().unwrap_or_default());
                    flag.help(help)
                }
                None => flag,
            }
        });
    }
    definition
}

/// Ends each command's help with its examples, and the program's with its games.
pub(crate) fn add_examples(
    mut definition: clap::Command,
    program: &str,
    runtime: &Runtime,
    own: &[&str],
) -> clap::Command {
    let game = if runtime.games().len() == 1 { "" } else { " GAME" };
    let examples_of = |command: &str| {
        let is_of_command = |line: &&&str| line.split(' ').next() == Some(command);
        let mut lines =
            Vec::from_iter(own.iter().filter(is_of_command).map(|&line| line.to_owned()));
        if lines.is_empty() {
            let general = GENERAL_EXAMPLES.iter().filter(is_of_command);
            lines.extend(general.map(|line| line.replace(" GAME", game)));
        }
        Vec::from_iter(lines.iter().map(|line| format!("\n  {program} {line}")))
    };
    for command in definition.get_subcommands_mut() {
        let examples = examples_of(command.get_name());
        if !examples.is_empty() {
            *command =
                std::mem::take(command).after_help(format!("Examples:{}", examples.concat()));
        }
    }
    definition.after_help(format!(
        "Games: {}\n\nEach command's --help has examples, such as:{}",
        game_names(runtime),
        examples_of("compare").first().map_or("", String::as_str)
    ))
}
