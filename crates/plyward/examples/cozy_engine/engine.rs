//! A small chess engine on cozy-chess, with a table of its own. It knows nothing of Plyward.

use std::collections::HashMap;

use cozy_chess::{Board, Move, Piece};

const MATE: i16 = 30_000;
const VALUES: [i16; 6] = [100, 320, 330, 500, 900, 0];

/// Where the engine keeps its entries, each packed in 64 bits.
pub trait Memory {
    fn get(&self, key: u64) -> Option<u64>;
    fn put(&mut self, key: u64, depth: u32, entry: u64);
}

impl Memory for HashMap<u64, u64> {
    fn get(&self, key: u64) -> Option<u64> {
        self.get(&key).copied()
    }

    fn put(&mut self, key: u64, _depth: u32, entry: u64) {
        self.insert(key, entry);
    }
}

#[derive(Clone, Copy)]
struct Entry {
    depth: u32,
    /// The bounds on the score.
    lower: i16,
    upper: i16,
    /// The squares of the best move.
    best: u16,
}

impl Entry {
    fn pack(self) -> u64 {
        let fields = [self.depth as u16, self.lower as u16, self.upper as u16, self.best];
        fields.into_iter().fold(0, |bits, field| bits << 16 | u64::from(field))
    }

    fn unpack(bits: u64) -> Self {
        let [depth, lower, upper, best] = [48, 32, 16, 0].map(|shift| (bits >> shift) as u16);
        Self { depth: depth.into(), lower: lower as i16, upper: upper as i16, best }
    }
}

fn squares(mv: Move) -> u16 {
    64 * mv.from as u16 + mv.to as u16
}

/// Sixteen different openings, six moves deep.
pub fn openings() -> Vec<Board> {
    let opening = |number: usize| {
        let mut board = Board::default();
        for ply in 0..12 {
            let moves = moves_of(&board);
            board.play(moves[(number * 7 + ply * 5 + number * ply) % moves.len()]);
        }
        board
    };
    (0..16).map(opening).collect()
}

/// Deepens to `depth`, and gives the nodes that it took.
pub fn search(board: &Board, depth: u32, memory: impl Memory) -> u64 {
    let mut search = Search { memory, nodes: 0 };
    for depth in 1..=depth {
        search.negamax(board, depth, -MATE, MATE);
    }
    search.nodes
}

struct Search<M> {
    memory: M,
    nodes: u64,
}

impl<M: Memory> Search<M> {
    fn negamax(&mut self, board: &Board, depth: u32, alpha: i16, beta: i16) -> i16 {
        self.nodes += 1;
        if depth == 0 {
            return evaluate(board);
        }
        let known = self.memory.get(board.hash()).map(Entry::unpack);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            if entry.lower >= beta || entry.lower == entry.upper {
                return entry.lower;
            } else if entry.upper <= alpha {
                return entry.upper;
            }
        }
        let mut moves = moves_of(board);
        if moves.is_empty() {
            return if board.checkers().is_empty() { 0 } else { -MATE + 1 };
        }
        moves.sort_by_key(|&mv| match known {
            Some(entry) if entry.best == squares(mv) => i16::MIN,
            _ => -board.piece_on(mv.to).map_or(0, |victim| VALUES[victim as usize]),
        });
        let mut best = (-MATE, moves[0]);
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            let score = -self.negamax(&child, depth - 1, -beta, -alpha.max(best.0));
            if score > best.0 {
                best = (score, mv);
            }
            if score >= beta {
                break;
            }
        }
        let (score, mv) = best;
        let lower = if score > alpha { score } else { -MATE };
        let upper = if score < beta { score } else { MATE };
        let entry = Entry { depth, lower, upper, best: squares(mv) };
        self.memory.put(board.hash(), depth, entry.pack());
        score
    }
}

fn moves_of(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_a_piece| {
        moves.extend(of_a_piece);
        false
    });
    moves
}

/// Material, and a little for each piece in the centre.
fn evaluate(board: &Board) -> i16 {
    let centre = cozy_chess::BitBoard(0x0000_3c3c_3c3c_0000);
    let worth = |colour| -> i16 {
        let own = board.colors(colour);
        let material =
            |piece: Piece| VALUES[piece as usize] * (board.pieces(piece) & own).len() as i16;
        Piece::ALL.into_iter().map(material).sum::<i16>() + 15 * (own & centre).len() as i16
    };
    worth(board.side_to_move()) - worth(!board.side_to_move())
}
