//! Checking a typed turn by playing it.
//!
//! The text may leave open which pod it means, so every reading is played side by side. Those
//! that break a rule drop out, and those that meet are merged. Seven unnamed pods have at most
//! 5,040 readings.

use super::syntax::{self, Clause, Description, Hop, Path, Script, Subject};
use super::turn::Turn;
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::{Slot, Slots};
use crate::octi::board::position::Position;
use crate::octi::board::square::{Direction, Square};
use crate::octi::movegen::legality::{Illegality, ensure};
use crate::octi::movegen::listing::Keys;
use crate::octi::movegen::part::{Hole, Part, Take};
use crate::octi::movegen::rulebook::Rulebook;
use crate::text::excerpt;

/// Far more than any turn needs. It keeps the lists that are parsed small.
const MAX_LENGTH: usize = 4_096;
const MAX_CHOICES_SHOWN: usize = 8;

const EXAMPLES: &str = "a turn looks like e3+ne (add a prong), @e3 (enter a pod), @@e3 (liberate \
    one), e3-e4 (step), e3-e5x-g7 (jump, capture, jump), e3#1-e4,e3#2-f3 (two pods of a stack) \
    or e3-e4/@c3 (free move, then action)";

/// Why a turn was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TurnError {
    /// The text cannot be read from this point on.
    #[error("cannot read {0:?}: {EXAMPLES}")]
    Malformed(String),
    /// The text stops where the action should be.
    #[error("the action is missing: {EXAMPLES}")]
    NoAction,
    /// The turn breaks the rule described.
    #[error("{0}")]
    Illegal(String),
    /// The text fits several results: some of the turns that it could mean, and how many do.
    #[error("name the pod, as this could mean {}", list(.0, *.1))]
    Ambiguous(Vec<Turn>, usize),
    /// A team has already won.
    #[error("the game is over")]
    GameOver,
}

fn list(shown: &[Turn], count: usize) -> String {
    let listed = shown.iter().map(Turn::to_string).collect::<Vec<_>>().join(" or ");
    match count.saturating_sub(shown.len()) {
        0 => listed,
        more => format!("{listed} or {more} more"),
    }
}

/// [`replay`] for a turn as text.
pub fn read_turn(
    rules: &Rulebook,
    node: &Node,
    text: &str,
) -> Result<(Vec<Part>, Position), TurnError> {
    if text.len() > MAX_LENGTH {
        return Err(TurnError::Malformed(excerpt(text)));
    }
    let script = syntax::script(&text.trim().to_ascii_lowercase()).map_err(|rest| match rest {
        "" => TurnError::NoAction,
        _ => TurnError::Malformed(excerpt(rest)),
    })?;
    replay(rules, node, &script)
}

/// The parts of the turn that `script` means, and where it leads. Every chain has its stop.
pub fn replay(
    rules: &Rulebook,
    node: &Node,
    script: &Script,
) -> Result<(Vec<Part>, Position), TurnError> {
    if rules.winner(node).is_some() {
        return Err(TurnError::GameOver);
    }
    let start = Reading {
        node: *node,
        parts: Vec::new(),
        pod: Slot::from_index(0),
        has_just_picked: false,
    };
    let mut replay = Replay { rules, start: &node.position, readings: vec![start] };
    replay.script(script).map_err(|fault| TurnError::Illegal(fault.to_string()))?;
    let spell = |reading: &Reading| Turn::new(rules, node, &reading.parts);
    match &replay.readings[..] {
        [only] => Ok((only.parts.clone(), only.node.position.sorted())),
        all => Err(TurnError::Ambiguous(
            all.iter().take(MAX_CHOICES_SHOWN).map(spell).collect(),
            all.len(),
        )),
    }
}

/// One way to understand the text so far.
#[derive(Clone)]
struct Reading {
    node: Node,
    parts: Vec<Part>,
    /// The pod that the text is speaking of.
    pod: Slot,
    has_just_picked: bool,
}

impl Reading {
    fn then(&self, rules: &Rulebook, part: Part) -> Result<Self, Illegality> {
        rules.check(&self.node, part)?;
        let parts = [&self.parts[..], &[part]].concat();
        Ok(Self {
            node: rules.play_open_ended(&self.node, part),
            parts,
            pod: self.pod,
            has_just_picked: false,
        })
    }

    fn hole(&self, way: Direction) -> Hole {
        Hole { pod: self.pod, square: self.node.pod(self.pod).square, way }
    }
}

struct Replay<'a> {
    rules: &'a Rulebook,
    start: &'a Position,
    /// Never empty.
    readings: Vec<Reading>,
}

impl Replay<'_> {
    fn script(&mut self, script: &Script) -> Result<(), Illegality> {
        for paths in &script.free_moves {
            let [path] = &paths[..] else { return Err(Illegality::FreeStackMove) };
            self.path(path, true)?;
        }
        let rules = self.rules;
        match script.action {
            Clause::Add { subject, hole, superprong } => {
                self.pick(subject)?;
                self.play(|reading| Part::Add { hole: reading.hole(hole), superprong })
            }
            Clause::Reposition { subject, hole, from } => {
                self.pick(subject)?;
                self.play(|reading| Part::Reposition { hole: reading.hole(hole), from })
            }
            Clause::Enter(square) => self.play(|_| Part::Enter(square)),
            Clause::Liberate(square) => self.play(|_| Part::Liberate(square)),
            Clause::LiberateOrEnter(square) => self.play(|reading| {
                let liberates = rules.check(&reading.node, Part::Liberate(square)).is_ok();
                if liberates { Part::Liberate(square) } else { Part::Enter(square) }
            }),
            Clause::Pass => self.play(|_| Part::Pass),
            Clause::Move(ref paths) => {
                if let [first, _, ..] = &paths[..] {
                    let square = first.subject.square;
                    let is_one_stack = paths.iter().all(|path| path.subject.square == square);
                    ensure(is_one_stack, Illegality::SeveralSquares)?;
                    self.lift(square, paths.len())?;
                }
                paths.iter().try_for_each(|path| self.path(path, false))
            }
        }
    }

    fn lift(&mut self, square: Square, count: usize) -> Result<(), Illegality> {
        let rules = self.rules;
        self.branch(Illegality::TooFewPods(square), |reading| {
            let stack = reading.node.standing_on(square) & reading.node.ready();
            let choices = stack.subsets().filter(|pods| pods.len() == count);
            choices.map(|pods| reading.then(rules, Part::Lift(pods))).collect()
        })
    }

    fn pick(&mut self, Subject { square, description }: Subject) -> Result<(), Illegality> {
        ensure(self.rules.variant.has_square(square), Illegality::NoSuchSquare(square))?;
        let description =
            description.resolve(self.start, square).ok_or(Illegality::NoSuchPod(square))?;
        self.branch(Illegality::NoSuchPod(square), |reading| {
            let Node { position, progress, .. } = &reading.node;
            let own = position.slots_of(position.seat());
            let pods = if progress.phase == Phase::Lifted { progress.waiting } else { own };
            let pods = pods & position.slots_on(square);
            let is_bare = |&pod: &Slot| position.pod(pod).prongs.is_empty();
            let means_bare = description == Description::BareIfAny
                && (pods - progress.marked).any(|pod| is_bare(&pod));
            pods.filter(|pod| description.fits(position.pod(*pod)) && (!means_bare || is_bare(pod)))
                .map(|pod| Ok(Reading { pod, has_just_picked: true, ..reading.clone() }))
                .collect()
        })
    }

    fn path(&mut self, path: &Path, free: bool) -> Result<(), Illegality> {
        self.pick(path.subject)?;
        let rules = self.rules;
        let mut from = path.subject.square;
        for (index, hop) in path.hops.iter().enumerate() {
            ensure(rules.variant.has_square(hop.to), Illegality::NoSuchSquare(hop.to))?;
            let mut ways = Direction::ALL.into_iter();
            if let Some(way) = ways.clone().find(|&way| rules.next(from, way) == hop.to) {
                ensure(path.hops.len() == 1, Illegality::StepInChain)?;
                ensure(hop.victims.is_none(), Illegality::StepCaptures)?;
                return self.play(|reading| Part::Step { along: reading.hole(way), free });
            }
            let way = ways.find(|&way| rules.next(rules.next(from, way), way) == hop.to);
            let way = way.ok_or(Illegality::OutOfReach(from, hop.to))?;
            self.jump(hop, rules.next(from, way), way, free && index == 0)?;
            from = hop.to;
        }
        self.play(|_| Part::Stop)
    }

    fn jump(
        &mut self,
        hop: &Hop,
        over: Square,
        way: Direction,
        free: bool,
    ) -> Result<(), Illegality> {
        let rules = self.rules;
        let resolve = |name: &Description| {
            name.resolve(self.start, over).ok_or(Illegality::NoSuchVictim(over))
        };
        let victims: Option<Vec<_>> =
            hop.victims.as_ref().map(|names| names.iter().map(resolve).collect()).transpose()?;
        self.branch(Illegality::NoSuchVictim(over), |reading| {
            let jump =
                |take| reading.then(rules, Part::Jump { along: reading.hole(way), free, take });
            let all = reading.node.victims_on(over);
            match (victims.as_deref(), jump(Take::Nothing)) {
                (None, plain) | (_, plain @ Err(_)) => vec![plain],
                (Some([]), plain) => vec![if all.is_empty() { plain } else { jump(Take::All) }],
                (Some(names), _) => all
                    .subsets()
                    .filter(|&victims| are_named(&reading.node, victims, names))
                    .map(|victims| {
                        if victims == all {
                            return jump(Take::All);
                        }
                        jump(Take::Some)?.then(rules, Part::Mark(victims))
                    })
                    .collect(),
            }
        })
    }

    fn play(&mut self, part: impl Fn(&Reading) -> Part) -> Result<(), Illegality> {
        let rules = self.rules;
        self.branch(Illegality::OutOfPlace, |reading| vec![reading.then(rules, part(reading))])
    }

    /// Replaces each reading by its legal continuations. If there are none, the error is the
    /// fault of the likeliest reading, or `otherwise`.
    fn branch(
        &mut self,
        otherwise: Illegality,
        continuations: impl Fn(&Reading) -> Vec<Result<Reading, Illegality>>,
    ) -> Result<(), Illegality> {
        let (mut seen, mut readings, mut faults) = (Keys::default(), Vec::new(), Vec::new());
        for continuation in self.readings.iter().flat_map(continuations) {
            match continuation {
                // Picking a pod changes no node, so those readings are merged one part later.
                Ok(next) if next.has_just_picked || seen.insert(next.node.key()) => {
                    readings.push(next);
                }
                Ok(_) => {}
                Err(fault) => faults.push(fault),
            }
        }
        // A pod that lacks the prong is unlikely to be the one that was meant.
        let is_wrong_pod = |fault: &Illegality| {
            matches!(fault, Illegality::NoProng(..) | Illegality::NoFreeMove(..))
        };
        ensure(
            !readings.is_empty(),
            faults.into_iter().min_by_key(is_wrong_pod).unwrap_or(otherwise),
        )?;
        self.readings = readings;
        Ok(())
    }
}

/// Whether `names` has one name for each of `pods`.
fn are_named(node: &Node, mut pods: Slots, names: &[Description]) -> bool {
    pods.len() == names.len()
        && names.iter().all(|name| {
            let found = pods.into_iter().find(|&pod| name.fits(node.pod(pod)));
            found.inspect(|&pod| pods = pods.without(pod)).is_some()
        })
}
