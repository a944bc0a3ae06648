//! Playing Octi against itself, with and without each modifier.

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::games::{PlayedGame, Ply};
use crate::engine::{Control, Engine, Game, Goal, Limits, Move, Report};
use crate::game::tree::Tree;
use crate::game::{Rules, value};
use crate::isa::Portable;
use crate::octi::{OctiTree, Position, Turn, Variant};
use crate::train::GAMES_PER_BATCH;
use crate::train::random_moves::RandomMoves;

/// The share of games with no modifier. The rest have any choice of them.
const PLAIN_SHARE: f64 = 0.75;
/// Keeps a position with many stacks from costing as much as a whole game.
const NODES_PER_TURN: u64 = 800;
const NODES_PER_PROOF: u64 = 3 * NODES_PER_TURN;
/// A longer game is cut off, and its last score stands for its result.
const MOST_TURNS: usize = 200;
/// So is one in which both sides mark time for this many turns.
const MOST_QUIET_TURNS: u32 = 50;
/// Most games also end at this lead. A share are played out, to teach how wins are finished.
const DECISIVE_LEAD: i32 = 1_400;
const PLAYED_OUT_SHARE: f64 = 0.1;
/// After this many quiet turns both sides avoid a draw. Most games of `octi` are decided in a
/// stand-off, so that is where there is most to learn.
const STAND_OFF_TURNS: u32 = 2;
const CONTEMPT: i32 = 200;
const RANDOM_MOVES: RandomMoves =
    RandomMoves { close_chance: 0.008, clear_lead: 400, leader_chance: 0.04 };

/// How the games are played.
pub struct SelfPlay {
    pub game: Variant,
    pub depth: u32,
}

impl crate::train::SelfPlay for SelfPlay {
    fn play(&self, engine: &mut Engine, random: &mut StdRng) -> anyhow::Result<Vec<u8>> {
        let variants: Vec<_> = self.game.with_any_modifiers().collect();
        let mut text = String::new();
        for _ in 0..GAMES_PER_BATCH {
            let choices = if random.random_bool(PLAIN_SHARE) { 1 } else { variants.len() as u32 };
            let variant = variants[random.random_range(0..choices) as usize];
            text += &self.play_game(variant, engine, random)?.to_string();
        }
        Ok(text.into())
    }
}

impl SelfPlay {
    /// Plays until the game ends, or the search sees how it will.
    fn play_game(
        &self,
        variant: Variant,
        engine: &mut Engine,
        random: &mut StdRng,
    ) -> anyhow::Result<PlayedGame> {
        let mut game = Game::new(crate::engine::Variant::Octi(variant));
        let limits = Limits {
            depth: Some(self.depth),
            nodes: Some(NODES_PER_TURN),
            goal: Goal::Practice,
            ..Limits::default()
        };
        let random_turns = random.random_range(2..=5 * variant.seats() as u32) as usize;
        let is_played_out = random.random_bool(PLAYED_OUT_SHARE);
        let mut plies = Vec::new();
        engine.new_game();
        while let Game::Octi(history) = &game
            && history.outcome().is_none()
            && plies.len() < MOST_TURNS
            && history.position().quiet_turns() < MOST_QUIET_TURNS
        {
            let report = press(engine, &game, &limits);
            let Some(Move::Octi(best)) = report.best_move() else {
                anyhow::bail!("the search found no turn in {}", game.position());
            };
            let score = report.best().score.value();
            let plays_at_random =
                random.random_bool(RANDOM_MOVES.chance(score, plies.len() < random_turns));
            let stray =
                plays_at_random.then(|| random_turn(variant, history.position(), random)).flatten();
            let turn = stray.unwrap_or_else(|| best.clone());
            plies.push(Ply { score, is_random: turn != *best, turn: turn.to_string() });
            if value::is_forced(score) {
                prove_backwards(engine, game, &mut plies);
                break;
            } else if !is_played_out && score.abs() > DECISIVE_LEAD {
                break;
            }
            game.play(&turn.into())?;
        }
        Ok(PlayedGame { variant, plies })
    }
}

/// The search of a player that will not mark time.
pub fn press(engine: &mut Engine, game: &Game, limits: &Limits) -> Report {
    let contempt = match game {
        Game::Octi(history) if history.position().quiet_turns() >= STAND_OFF_TURNS => CONTEMPT,
        _ => 0,
    };
    engine.search_with_contempt(contempt, game, limits, &Control::new(), |_| {})
}

/// Carries the forced result of the last position back through the game, as far as it can be proved.
/// Each search finds the proof of the position after it in the table.
fn prove_backwards(engine: &mut Engine, mut game: Game, plies: &mut [Ply]) {
    let limits = Limits::nodes(NODES_PER_PROOF).with_goal(Goal::Practice);
    for ply in plies.iter_mut().rev().skip(1) {
        let played = game.undo();
        let report = engine.analyze(&game, &limits);
        let score = report.best().score.value();
        if !value::is_forced(score) {
            break;
        }
        (ply.score, ply.is_random) = (score, report.best_move() != played.as_ref());
    }
}

/// Chooses part by part, since turns can be too many to list. It may run into a dead end.
fn random_turn(variant: Variant, position: &Position, random: &mut StdRng) -> Option<Turn> {
    let tree = OctiTree::new(variant, Portable);
    let start = tree.node(position);
    let (mut node, mut parts) = (start, Vec::new());
    while parts.is_empty() || tree.is_mid_turn(&node) {
        let part = *tree.all_parts(&node).choose(random)?;
        node = tree.play(&node, part);
        parts.push(part);
    }
    Some(tree.turn(&start, &parts))
}
