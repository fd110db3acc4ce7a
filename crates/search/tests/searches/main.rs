//! One binary for every test, so that each search is compiled once for each game.

mod alphabeta;
mod arena;
mod common;
mod dfpn;
mod draws;
mod expected_values;
mod history;
mod hooks;
mod limits;
mod maze;
mod mcts;
mod n_player;
mod own_search;
mod perft;
mod puzzle_batches;
mod puzzle_hooks;
mod puzzle_solvers;
mod puzzles;
mod retrograde;
mod solver;
mod state_spaces;
mod superko;
mod tokens;
mod web;
mod whole_games;
mod wide_moves;
