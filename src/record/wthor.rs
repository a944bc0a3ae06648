//! WTHOR, the French federation's binary database: a `.wtb` file of games, beside a `.JOU` file of
//! players and a `.TRN` file of tournaments.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use nom::bytes::complete::take;
use nom::combinator::rest;
use nom::number::complete::{le_u16, le_u32, u8 as byte};
use nom::{IResult, Parser};

use super::decision::Decision;
use super::decode::{Bytes, decode};
use super::error::Cause;
use super::game_record::{Answer, Record};
use super::move_list::Step;
use super::replay::{self, Replay};
use crate::engine::Game;
use crate::reversi::{BoardSize, Colour, Move, Opening, Square};

pub const HEADER_BYTES: usize = 16;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

#[derive(Clone, Copy)]
pub struct Header {
    games: u32,
    names: u16,
    year: u16,
    size: u8,
    kind: u8,
    solve_depth: u8,
}

impl Header {
    /// Text never starts with a century, 19 or 20, which is a control character.
    pub fn could_start(bytes: &[u8]) -> bool {
        matches!(bytes.first(), Some(19..=21))
    }

    fn parse(bytes: &[u8]) -> IResult<&[u8], Self, ()> {
        (take(4_usize), le_u32, le_u16, le_u16, byte, byte, byte, byte)
            .map(|(_, games, names, year, size, kind, solve_depth, _)| {
                let size = if size == 0 { 8 } else { size };
                Self { games, names, year, size, kind, solve_depth }
            })
            .parse(bytes)
    }
}

/// The games of one `.wtb` file.
pub struct Games {
    source: BufReader<Bytes>,
    header: Header,
    size: BoardSize,
    read: u32,
    /// How many moves of each game are played.
    pub move_limit: usize,
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl Games {
    /// Takes names from the files in `folder`, where there are any.
    pub fn new(source: Bytes, folder: Option<&Path>) -> Result<Self, Cause> {
        let mut source = BufReader::new(source);
        let bytes = read_up_to(&mut source, HEADER_BYTES)?;
        let Ok((_, header)) = Header::parse(&bytes) else {
            return Err(Cause::malformed("the WTHOR header is cut off"));
        };
        if header.names > 0 && header.games == 0 {
            return Err(Cause::malformed("this WTHOR file holds names: give the .wtb beside it"));
        }
        if header.kind == 1 {
            return Err(Cause::Unsupported("a WTHOR file of solitaires".to_owned()));
        }
        let size = replay::board_size(&header.size.to_string())?;
        let names = |extension, width| folder.and_then(|it| names(it, extension, width));
        Ok(Self {
            source,
            header,
            size,
            read: 0,
            move_limit: usize::MAX,
            players: names("jou", PLAYER_BYTES).unwrap_or_default(),
            tournaments: names("trn", TOURNAMENT_BYTES).unwrap_or_default(),
        })
    }

    pub fn next(&mut self) -> Result<Option<Record>, Cause> {
        let length = 8 + usize::from(self.header.size).pow(2) - 4;
        let bytes = read_up_to(&mut self.source, length)?;
        let promised = self.header.games;
        if bytes.len() < length {
            let is_whole = bytes.is_empty() && self.read >= promised;
            self.read = promised;
            let cut_off = || format!("the file is cut off: its header promises {promised} games");
            return if is_whole { Ok(None) } else { Err(Cause::Malformed(cut_off())) };
        }
        self.read = self.read.saturating_add(1);
        self.game(&bytes).map(Some)
    }

    fn game(&self, bytes: &[u8]) -> Result<Record, Cause> {
        let (_, (tournament, black, white, discs, perfect_discs, moves)) =
            (le_u16::<_, ()>, le_u16, le_u16, byte, byte, rest)
                .parse(bytes)
                .map_err(Cause::malformed)?;
        let size = self.header.size;
        let mut replay = Replay::from_opening(self.size, Opening::Crossed);
        // Ten columns need a base above ten.
        let base = if size == 10 { 12 } else { 10 };
        for &code in moves.iter().take(self.move_limit).take_while(|&&code| code != 0) {
            let place = (code % base).checked_sub(1).zip((code / base).checked_sub(1));
            match place.and_then(|(column, row)| Square::new(column, row)) {
                Some(square) => replay.step(Step::Move(Move::Place(square)))?,
                None => return Err(replay.refuse(Step::Text(&code.to_string()), "no such square")),
            }
        }

        let mut record = Record::new(replay.game);
        for (tag, names, index) in [
            ("Event", &self.tournaments, tournament),
            ("Black", &self.players, black),
            ("White", &self.players, white),
        ] {
            record.tags.set(tag, names.get(usize::from(index)).map_or("", String::as_str));
        }
        record.tags.set("Date", &self.header.year.to_string());
        let squares = u16::from(size).pow(2);
        let white_discs = squares.checked_sub(discs.into());
        record.stated = white_discs.map(|white| Decision::by_discs(discs.into(), white));
        record.answer = self.answer(&record, 2 * i32::from(perfect_discs) - i32::from(squares));
        Ok(record)
    }

    fn answer(&self, record: &Record, black_margin: i32) -> Option<Answer> {
        // Files from before 2001 leave the depth out: it was 22.
        let empties = if self.header.solve_depth == 0 { 22 } else { self.header.solve_depth };
        let after = (usize::from(self.header.size).pow(2) - 4).checked_sub(empties.into())?;
        let history = match &record.game {
            Game::Reversi(history) => history,
            Game::Octi(_) => return None,
        };
        let mut positions = history.earlier().iter().chain([history.position()]);
        let position = positions.find(|position| position.empties() == u32::from(empties))?;
        let score = if position.mover() == Colour::Black { black_margin } else { -black_margin };
        Some(Answer { after, score, moves: Vec::new() })
    }
}

fn read_up_to(source: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    source.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn names(folder: &Path, extension: &str, width: usize) -> Option<Vec<String>> {
    let paths = fs::read_dir(folder).ok()?.filter_map(|entry| Some(entry.ok()?.path()));
    let is_wanted =
        |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let mut file =
        File::open(paths.filter(|path| is_wanted(path) && path.is_file()).min()?).ok()?;
    let bytes = read_up_to(&mut file, HEADER_BYTES + (width << 16)).ok()?;
    let records = bytes.get(HEADER_BYTES..).filter(|_| Header::could_start(&bytes))?.chunks(width);
    let lines = records.flat_map(|name| name.iter().take_while(|&&byte| byte >= b' ').chain(b"\n"));
    Some(decode(&lines.copied().collect::<Vec<_>>(), None).lines().map(str::to_owned).collect())
}
