use plyward_game::{Player, TextError};

use crate::{Go, GoMove};

impl Go {
    /// The star points for a fixed handicap of `stones`, as GTP lays them out; `None` if this
    /// board has no such handicap.
    pub fn handicap_points(&self, stones: usize) -> Option<Vec<GoMove>> {
        let size = self.rules.columns;
        let most = if size % 2 == 1 && size >= 9 { 9 } else { 4 };
        if size != self.rules.rows || size < 7 || !(2..=most).contains(&stones) {
            return None;
        }
        let near = if size >= 13 { 3 } else { 2 };
        let mid = size / 2;
        let far = size - 1 - near;
        let outer = [
            (near, far),
            (far, near),
            (near, near),
            (far, far),
            (near, mid),
            (far, mid),
            (mid, far),
            (mid, near),
        ];
        let centre = (stones >= 5 && stones % 2 == 1).then_some((mid, mid));
        let places = outer.into_iter().take(stones - usize::from(centre.is_some())).chain(centre);
        places.map(|(column, row)| self.point(column, row)).collect()
    }

    /// How many stones Black had set up or played before White's first turn, if that is two or more.
    pub fn handicap(&self) -> usize {
        let setup = self.history.setup.as_deref().map_or(&[][..], |setup| &setup.0);
        let first_turn = self.history.moves.first().map_or(self.state.turn, |mv| mv.0);
        // Stones of both colours, or with Black to move, set a problem.
        if setup.iter().any(|stone| stone.1 == Player::Second)
            || !setup.is_empty() && first_turn == Player::First
        {
            return 0;
        }
        let played = self
            .history
            .moves
            .iter()
            .take_while(|mv| mv.0 == Player::First && mv.1 != GoMove::PASS);
        // More moves in a row than any handicap has are a GUI's way to set up a position.
        let played = Some(played.count()).filter(|&stones| stones <= 9).unwrap_or(0);
        Some(setup.len() + played).filter(|&stones| stones >= 2).unwrap_or(0)
    }

    /// Puts black stones on an empty board and gives White the move. An error changes nothing.
    ///
    /// ```
    /// use plyward_game::{Player, TwoPlayer};
    ///
    /// let mut game = plyward_go::Go::default();
    /// let points = game.handicap_points(2).unwrap();
    /// game.place_handicap(&points).unwrap();
    /// assert_eq!(game.mover(), Player::Second);
    /// ```
    pub fn place_handicap(&mut self, points: &[GoMove]) -> Result<(), TextError> {
        if self.board.empty_points().len() != self.rules.area() {
            return Err(TextError::new("board not empty"));
        }
        let mut game = self.clone();
        for &point in points {
            if !game.board.is_empty(point.point()) || game.board.empty_points().len() == 1 {
                return Err(TextError::new("bad vertex list"));
            }
            game.board.place(point.point(), Player::First);
        }
        game.state.turn = Player::Second;
        game.restart_history();
        *self = game;
        Ok(())
    }
}
