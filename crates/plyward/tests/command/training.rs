//! `train`, and the engines that take its networks.

use std::path::Path;

use serde_json::Value;

use crate::{Ran, command, finish};

fn run_in(folder: &Path, line: &str, input: &str) -> Ran {
    let mut command = command(line);
    command.current_dir(folder);
    finish(command, input.as_bytes())
}

fn objects_in(folder: &Path, line: &str) -> Vec<Value> {
    let ran = run_in(folder, &format!("{line} --json"), "");
    assert_eq!(ran.code, 0, "{line}: {}", ran.stderr);
    ran.objects()
}

fn assert_refused_in(folder: &Path, line: &str, input: &str, cause: &str) {
    let ran = run_in(folder, line, input);
    assert!(ran.code == 2 && ran.stderr.contains(cause), "{line} on {input}: {}", ran.stderr);
}

#[test]
fn a_short_training_outplays_monte_carlo_search_from_the_rules_alone() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let generations =
        objects_in(here, "train connect4 --generations 28 --threads 2 --plot curve.svg");
    assert!((1..=28).eq(generations.iter().map(|it| it["generation"].as_u64().unwrap())));
    let curve = std::fs::read_to_string(here.join("curve.svg")).unwrap();
    assert_eq!(curve.matches("<circle").count(), 28);
    for engine in ["alphabeta:nodes=500", "mcts:nodes=50"] {
        let sides = format!("--first {engine},network=connect4.network --second mcts");
        let line = format!("match connect4 {sides} --nodes 50 --opening-plies 4 --table 64KiB");
        let score = &objects_in(here, &line)[0];
        assert!(score["elo_low"].as_f64().unwrap() > 0.0, "{engine}: {score}");
    }
}

#[test]
fn every_bundled_game_for_two_can_be_trained_and_searched() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["tictactoe", "kalah", "draughts", "chess", "shogi", "go"] {
        objects_in(folder.path(), &format!("train {game} --generations 1 --out net"));
        for engine in ["alphabeta", "mcts"] {
            let line =
                format!("search {game} --engine {engine}:network=net --nodes 300 --table 1MiB");
            assert!(objects_in(folder.path(), &line)[0]["best"].is_string(), "{line}");
        }
    }
    let search = "search go --engine mcts:network=net --nodes 9 --table 1MiB --position";
    objects_in(folder.path(), &format!("{search} (;SZ[9]KM[7.5])"));
    for other in ["SZ[7]", "SZ[7]KM[7.5]", "SZ[27:3]KM[7.5]", "SZ[9]KM[0.5]", "SZ[9]KM[7.5]RU[NZ]"]
    {
        let line = format!("{search} (;{other})");
        assert_refused_in(folder.path(), &line, "", "other options than this position");
    }
    assert_refused_in(folder.path(), "train pig", "", "not a two-player game without chance");
}

#[test]
fn a_seed_gives_the_same_file_and_the_clock_only_decides_where_to_stop() {
    let folder = tempfile::tempdir().unwrap();
    let train = |flags: &str| {
        let line = format!("train kalah:pits=3 --threads 1 --generations 4 --out net {flags}");
        objects_in(folder.path(), &line);
        std::fs::read(folder.path().join("net")).unwrap()
    };
    assert!(train("--seed 5") == train("--seed 5 --time 1h") && train("--seed 5") != train(""));
}

#[test]
fn no_file_is_lost_to_a_training() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let best = objects_in(here, "train kalah --generations 1");
    let before = std::fs::read(here.join("kalah.network")).unwrap();
    for (line, cause) in [
        ("train kalah", "kalah.network exists"),
        ("train kalah:pits=4 --from kalah.network", "kalah.network: it was made for `kalah`"),
        ("train kalah --from kalah.network --plot ./kalah.network", "would overwrite"),
        ("train kalah --from kalah.network --out new --plot kalah.network", "would overwrite"),
        ("train kalah --out new --plot ./new", "would overwrite"),
        ("train kalah --positions kalah.network --out kalah.network", "would overwrite"),
        ("train kalah --out no/folder", "cannot write no/folder"),
        ("search kalah --engine alphabeta:network=absent", "cannot read the network `absent`"),
        ("compare kalah --engine alphabeta:network=kalah.network", "unknown option `network`"),
    ] {
        assert_refused_in(here, line, "", cause);
    }
    let ran = run_in(here, "train kalah --out kalah.network --time 0s", "");
    assert!(ran.code == 1 && ran.stderr.contains("no generation was completed"), "{}", ran.stderr);
    assert!(std::fs::read(here.join("kalah.network")).unwrap() == before);
    assert_eq!(std::fs::read_dir(here).unwrap().count(), 1);

    let later = objects_in(here, "train kalah --from kalah.network --generations 1");
    assert_eq!(later[0]["generation"], 2);
    assert!(later[0]["positions"].as_u64() > best[0]["positions"].as_u64());

    let before = std::fs::read(here.join("kalah.network")).unwrap();
    objects_in(here, "train kalah --out kalah.network --generations 2 --seed 1");
    assert!(std::fs::read(here.join("kalah.network.old")).unwrap() == before);
}

#[test]
fn scored_positions_give_one_network_however_they_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let fit = |game: &str, flags: &str, file: &str| {
        let line =
            format!("train {game} --positions - --generations 1 --threads 1 --out net {flags}");
        let ran = run_in(folder.path(), &line, file);
        assert_eq!(ran.code, 0, "{file}: {}", ran.stderr);
        std::fs::read(folder.path().join("net")).unwrap()
    };
    let clean = fit("connect4", "", "4453;2\n441;-0.5\n1234;1\n");
    for file in [
        "4453 2\n441 -0.5\n1234 1\n",
        "\u{feff}# scores\r\n4453\t+2\r\n\r\n441\t\u{2212}0.5 # poor\r\n1234\t1",
        "id,moves,depth,score\na,4453,9,2\nb,441,9,-0.5\nc,1234,9,\"1\"\n",
        "Moves;Eval\n4453;2\n441;-0,5\n1234;1\n",
        "4453 ; 2 ; depth 8\n441 ; -0.5 ; depth 8\n1234 ; 1 ; depth 9\n",
        "4453;200\n441;-50\n1234;100\n",
    ] {
        assert!(fit("connect4", "", file) == clean, "{file}");
    }
    assert!(fit("connect4", "--scores-for first --scale 1", "4453;2\n441;0.5\n1234;1\n") == clean);
    let results = fit("connect4", "", "4453;win\n441;loss\n123;draw\n");
    for (flags, file) in [
        ("", "moves,result\n4453,1-0\n441,1-0\n123,1/2-1/2\n"),
        ("", "4453;#3\n441;-M2\n123;0\n"),
        ("--points", "4453;1\n441;0\n123;0.5\n"),
        ("--points --scores-for first", "4453 [1.0]\n441 [1.0]\n123 [0.5]\n"),
    ] {
        assert!(fit("connect4", flags, file) == results, "{file}");
    }
    assert!(fit("connect4", "--scale 5", "4453;2\n441;-0.5\n1234;1\n") != clean);
    let board = "4k3/8/8/8/8/8/4P3/4K3 b - -";
    let fit_after_board = |rest: &str| fit("chess", "--scale 99", &format!("{board}{rest}\n"));
    let clean = fit_after_board(" 0 1;90");
    for rest in
        [" ce 90; id \"pawn\";", " 0 1,90", " 0 1, 90", " 0 1 90", " 0 1 90,0", ",90", " [90]"]
    {
        assert!(fit_after_board(rest) == clean, "{rest}");
    }
    assert!(fit_after_board(" ce -90; id \"pawn\";") == fit_after_board(" 0 1;-90"));
    assert!(fit_after_board(" c9 \"1-0\";") == fit_after_board(" 0 1;loss"));
}

#[test]
fn a_score_is_never_guessed() {
    let folder = tempfile::tempdir().unwrap();
    for (game, file, cause) in [
        ("connect4", "4453;2\n441\n", "input:2: no score follows"),
        ("connect4", "4453;2\n441;good\n", "input:2: the score `good` is no number"),
        ("connect4", "4453;2\n441;NaN\n", "input:2: the score `NaN` is no number"),
        ("connect4", "4453;2\n441;1,500\n", "thousands or decimals"),
        ("connect4", "4453;2;14\n441;1;12\n", "input:1: there are several numbers"),
        ("connect4", "moves,depth\n4453,2\n441,5\n", "has no score"),
        ("connect4", "4453;1\n441;0.5\n", "add --points"),
        ("connect4", "moves,score\n4453,2\n441,\n", "input:3: the score is missing"),
        ("connect4", "4453;2\n448;1\n", "input:2: "),
        ("connect4", "# none\n", "holds no position"),
        ("chess", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n", "no score follows"),
        ("chess", "4k3/8/8/8/8/8/4P3/4K3 w - - 7\n", "no score follows"),
        ("chess", "4k3/8/8/8/8/8/4P3/4K3 w - - 7,5\n", "no score follows"),
        // A spreadsheet writes a negative number so.
        ("connect4", "4453;-2\n441;(5)\n", "input:2: the score `(5)` is no number"),
        ("draughts", "B:W21,22:B1,2\n", "no score follows"),
    ] {
        assert_refused_in(folder.path(), &format!("train {game} --positions -"), file, cause);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
