//! Who plays whom, in what order. Everything follows from a game's number.

use anyhow::{Context, Result};

use super::settings::Settings;
use crate::record::match_line::MatchLine;
use crate::shard::Shard;

/// In each round every pairing plays one opening, once with each side.
#[derive(Clone, Debug)]
pub struct Schedule {
    names: Vec<String>,
    /// In ascending order.
    pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1.
    pub number: u64,
    /// From 0. It chooses the opening.
    pub round: u64,
    /// Shared by the two games of a pairing in a round. From 0.
    pub pair: u64,
    pub pairing: usize,
    /// Whether the pairing's second engine has the side that starts.
    pub swapped: bool,
    /// The engine on each side.
    pub engines: [usize; 2],
}

impl Schedule {
    pub fn new(settings: &Settings) -> Self {
        let engines = settings.engines.len();
        let hosts = if settings.gauntlet { 1 } else { engines };
        let pairings = (0..hosts).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        let names = settings.engines.iter().map(|engine| engine.name.clone()).collect();
        Self { names, pairings, games_per_pairing: settings.games }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn games(&self) -> u64 {
        self.games_per_pairing * self.pairings.len() as u64
    }

    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let index = number.checked_sub(1).filter(|&index| index < self.games())?;
        let pairings = self.pairings.len() as u64;
        // An odd number of games ends in a round without the return games.
        let paired = self.games_per_pairing / 2 * 2 * pairings;
        let (pair, swapped) =
            if index < paired { (index / 2, index % 2 == 1) } else { (index - paired / 2, false) };
        let pairing = (pair % pairings) as usize;
        let [a, b] = self.pairings[pairing];
        let engines = if swapped { [b, a] } else { [a, b] };
        Some(Fixture { number, round: pair / pairings, pair, pairing, swapped, engines })
    }

    /// A stored game's place: by its round and players or, if it names no round, by its number.
    pub fn fixture_of(&self, game: &MatchLine) -> Result<Fixture> {
        let number = game.round.map_or(Some(game.game), |round| self.number(round, &game.players));
        (number.and_then(|number| self.fixture(number)))
            .filter(|fixture| fixture.engines.map(|it| &self.names[it]) == game.players.each_ref())
            .with_context(|| format!("game {} is not in this match's schedule", game.game))
    }

    /// The inverse of [`Self::fixture`], for a round that is counted from 1.
    fn number(&self, round: u64, players: &[String; 2]) -> Option<u64> {
        let [a, b] = players.each_ref().map(|name| self.names.iter().position(|it| it == name));
        let (a, b) = (a?, b?);
        let pairing = self.pairings.binary_search(&[a.min(b), a.max(b)]).ok()? as u64;
        let round =
            round.checked_sub(1).filter(|&round| round < self.games_per_pairing.div_ceil(2))?;
        let is_paired = round < self.games_per_pairing / 2;
        let place = if is_paired { 2 * pairing + u64::from(a > b) } else { pairing };
        Some(2 * round * self.pairings.len() as u64 + place + 1)
    }

    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> + Send {
        let all = (1..).map_while(|number| self.fixture(number));
        all.filter(move |fixture| fixture.shard(shard.count) == shard)
    }
}

impl Fixture {
    /// The one of `count` shards that plays it. Whole pairs of games are dealt to them in turn.
    pub fn shard(&self, count: u16) -> Shard {
        Shard { index: (self.pair % u64::from(count)) as u16 + 1, count }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_opening_is_played_with_each_side_and_an_odd_game_comes_last() {
        let schedule =
            Schedule { names: Vec::new(), pairings: vec![[0, 1], [0, 2]], games_per_pairing: 3 };
        let games: Vec<_> =
            schedule.fixtures(Shard::WHOLE).map(|game| (game.round, game.engines)).collect();
        let expected =
            [(0, [0, 1]), (0, [1, 0]), (0, [0, 2]), (0, [2, 0]), (1, [0, 1]), (1, [0, 2])];
        assert_eq!(games, expected);
    }

    #[test]
    fn shards_take_whole_pairs_in_turn() {
        let schedule = Schedule { names: Vec::new(), pairings: vec![[0, 1]], games_per_pairing: 9 };
        let numbers = |shard: &str| -> Vec<_> {
            schedule.fixtures(shard.parse().unwrap()).map(|game| game.number).collect()
        };
        assert_eq!(["1/3", "2/3", "3/3"].map(numbers), [&[1, 2, 7, 8][..], &[3, 4, 9], &[5, 6]]);
        for text in ["0/3", "4/3", "1/0", "1", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
