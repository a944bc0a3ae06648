//! Random moves in self-play.
//!
//! A search meets mostly positions after bad moves, but they matter only in close games, so it is
//! the leader who plays them.

/// How often one game's self-play has a random move.
pub struct RandomMoves {
    /// The chance in a close game, after its opening.
    pub close_chance: f64,
    /// A lead beyond which a game is no longer close.
    pub clear_lead: i32,
    /// The chance for a side with such a lead.
    pub leader_chance: f64,
}

impl RandomMoves {
    /// The chance of a random move in place of the best.
    pub fn chance(&self, score: i32, is_opening: bool) -> f64 {
        match (score / self.clear_lead, is_opening) {
            (..0, _) => 0.0,
            (_, true) => 1.0,
            (0, false) => self.close_chance,
            (1.., false) => self.leader_chance,
        }
    }
}
