//! The Go engine, as GUIs and servers drive it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{command, run_with};

pub fn assert_dialogue(dialogue: &[(&str, &str)]) {
    let commands = String::from_iter(dialogue.iter().map(|(command, _)| format!("{command}\r\n")));
    let ran = run_with("gtp --nodes 200", commands);
    let answers = Vec::from_iter(ran.stdout.split_terminator("\n\n").map(str::trim_end));
    assert_eq!((ran.code, answers), (0, Vec::from_iter(dialogue.iter().map(|turn| turn.1))));
}

#[test]
fn gtp_answers_by_id_and_carries_on_after_a_bad_command() {
    assert_dialogue(&[
        ("\n# hello\n7 protocol_version # two", "=7 2"),
        ("8\tfrobnicate", "?8 unknown command"),
        ("boardsize 99", "? unacceptable size"),
        ("play purple a1", "? syntax error: `purple` is no colour"),
        ("komi", "? syntax error: wrong number of arguments"),
        ("undo", "? cannot undo"),
        ("time_settings 60 10 5", "="),
        ("komi 0.5", "="),
        ("fixed_handicap 2", "= C3 G7"),
        ("fixed_handicap 2", "? board not empty"),
        ("play w c3", "? illegal move"),
        ("final_score", "= B+80.5"),
        ("play W e5", "="),
        ("final_score", "= B+0.5"),
        ("undo", "="),
        ("final_score", "= B+80.5"),
        ("boardsize 1", "="),
        ("genmove b", "= pass"),
        ("quit", "="),
    ]);
}

/// The responses, which must all be successes, without their marks.
pub fn responses(line: &str, script: &str) -> Vec<String> {
    let stdout = run_with(line, script).stdout;
    let text = |response: &str| response.strip_prefix('=').expect(response).trim().to_owned();
    stdout.split_terminator("\n\n").map(text).collect()
}

/// The commands that set up a square board, which is drawn with `X`, `O` and `.`.
fn setup(rows: &str) -> String {
    let rows = Vec::from_iter(rows.split_whitespace());
    let mut script = format!("boardsize {}\n", rows.len());
    for (stone, colour) in [('O', 'w'), ('X', 'b')] {
        for (row, letters) in rows.iter().enumerate() {
            for (column, _) in letters.match_indices(stone) {
                script += &format!(
                    "play {colour} {}{}\n",
                    &"ABCDEFGHJ"[column..=column],
                    rows.len() - row
                );
            }
        }
    }
    script
}

fn last_response(script: &str) -> String {
    responses("gtp --nodes 1000 --table 4MiB", script).pop().unwrap()
}

fn stones(board: &str, status: &str) -> String {
    let listed = last_response(&format!("{}final_status_list {status}\n", setup(board)));
    let mut stones = Vec::from_iter(listed.split_whitespace());
    stones.sort();
    stones.join(" ")
}

const INVADED: &str = "...XO.. .O.XO.. ...XO.. ...XO.. ...XO.. ...XO.. ...XO..";

#[test]
fn a_seki_lives_and_a_group_with_one_large_eye_is_dead() {
    let seki = ".XXX.OX OOOOOOX XXXXXXX ....... XXXXXXX ....... .......";
    assert_eq!(stones(seki, "dead"), "");
    assert_eq!(stones(seki, "seki"), "A6 B6 B7 C6 C7 D6 D7 E6 F6 F7");
    assert_eq!(last_response(&format!("{}komi 0\nfinal_score\n", setup(seki))), "B+33");
    let nakade = ".X.OX.. OOOOX.. XXXXX.. ....... XXXXXXX ....... .......";
    assert_eq!(stones(nakade, "dead"), "A6 B6 C6 D6 D7");
    assert_eq!(stones(INVADED, "alive").split(' ').count(), 14);
}

#[test]
fn the_score_follows_the_komi_and_the_rules() {
    // Black has 7 stones and 21 points, White 7 and 14, and one white stone is a prisoner.
    for (settings, score) in [
        ("komi 6.3", "B+0.7"),
        ("komi 7", "0"),
        ("komi -0,5", "B+7.5"),
        ("komi 5000", "W+4993"),
        ("komi 6.5\nkgs-rules chinese", "B+0.5"),
        ("komi 6.5\nkgs-rules japanese and more", "B+1.5"),
    ] {
        assert_eq!(last_response(&format!("{}{settings}\nfinal_score\n", setup(INVADED))), score);
    }
    for (rules, score) in [
        ("chinese", "B+77.5"),
        ("aga", "B+78.5"),
        ("new_zealand", "B+80.5"),
        ("japanese", "B+77.5"),
    ] {
        let script = format!("kgs-rules {rules}\nkomi 0.5\nfixed_handicap 3\nfinal_score\n");
        assert_eq!(last_response(&script), score, "{rules}");
    }
}

#[test]
fn cleanup_captures_the_dead_stones_before_it_passes() {
    let board = format!("kgs-rules chinese\n{}komi 0.5\nplay w pass\n", setup(INVADED));
    assert_eq!(last_response(&format!("{board}genmove b\n")), "pass");
    let turns = "kgs-genmove_cleanup b\nplay w pass\nis_legal w B6\n".repeat(8);
    let answers = responses("gtp --nodes 1000", &(board + &turns));
    let turns = Vec::from_iter(answers[answers.len() - 24..].chunks(3));
    let first_pass = turns.iter().position(|turn| turn[0] == "pass").expect("it passes in the end");
    let mut played = Vec::from_iter(turns[..first_pass].iter().map(|turn| &turn[0]));
    played.retain(|vertex| ["A6", "B5", "B7", "C6"].contains(&vertex.as_str()));
    assert_eq!(played.len(), 4, "{turns:?}");
}

#[test]
fn every_time_system_gives_a_move() {
    for settings in [
        "kgs-time_settings none",
        "kgs-time_settings absolute 2",
        "kgs-time_settings byoyomi 0 1 5\ntime_left b 1 5",
        "kgs-time_settings canadian 0 5 25\ntime_left b 3 20",
        "time_settings 60 0 0\ntime_left b -3 0",
        "time_settings -1 0.5 1\ntime_left black -0.5 -1",
    ] {
        assert_eq!(last_response(&format!("{settings}\ngenmove b\n")).len(), 2, "{settings}");
    }
    assert!(
        run_with("gtp", "kgs-time_settings hourglass 5\n").stdout.starts_with("? syntax error")
    );
}

#[test]
fn a_rule_is_enforced_on_the_controller_only_if_it_was_chosen() {
    let ko = format!("{}play b c4\nplay w b4\n", setup(".XO.. XO.O. .XO.. ..... ....."));
    assert_eq!(last_response(&format!("{ko}is_legal b c4\n")), "0");
    assert_eq!(last_response(&format!("{ko}undo\nundo\nis_legal b c4\n")), "1");
    assert!(run_with("gtp go:ko=simple", &ko).stdout.ends_with("? illegal move\n\n"));
    let suicide = format!("{}play b b3\n", setup("X.O OOO ..."));
    assert_eq!(last_response(&format!("{suicide}play w a1\nundo\nis_legal w a3\n")), "1");
    assert!(run_with("gtp go:suicide=no", &suicide).stdout.ends_with("? illegal move\n\n"));
    let allowed = format!("{}kgs-rules new_zealand\nis_legal b b3\n", setup("X.O OOO ..."));
    assert_eq!(last_response(&allowed), "1");
}

#[test]
fn analysis_runs_until_the_next_command() {
    let mut engine =
        command("gtp --table 1MiB").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "3 lz-analyze B 2").unwrap();
    assert_eq!(lines.next().unwrap(), "=3");
    let visits = |line: String| -> u32 {
        let moves = line.split("info ").skip(1).map(|info| Vec::from_iter(info.split_whitespace()));
        let visits = (0..).zip(moves).map(|(order, words)| {
            let keys = Vec::from_iter(words[..13].iter().step_by(2).copied());
            assert_eq!(keys, ["move", "visits", "winrate", "prior", "lcb", "order", "pv"]);
            assert_eq!((words[13], words[11].parse()), (words[1], Ok(order)));
            assert!(words[5].parse::<u32>().unwrap() <= 10_000);
            words[3].parse::<u32>().unwrap()
        });
        visits.sum()
    };
    // That is more than the graph holds, so it is recycled on the way.
    let totals = Vec::from_iter(lines.by_ref().map(visits).take_while(|&total| total < 6000));
    assert!(totals.len() > 1 && totals.is_sorted(), "{totals:?}");
    writeln!(input, "4 name").unwrap();
    assert_eq!(lines.find(|line| !line.starts_with("info")).unwrap(), "");
    assert_eq!(lines.next().unwrap(), "=4 Plyward");
    writeln!(input, "lz-analyze interval 2").unwrap();
    drop(lines);
    assert!(engine.wait().unwrap().success());

    let response = last_response("lz-genmove_analyze b 50\n");
    let (info, played) = response.split_once("\nplay ").unwrap();
    assert!(info.starts_with(&format!("info move {played} ")), "{response}");
}
