//! Building a turn one choice at a time, as a person does on a board.

use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::{Pod, Slot, Slots};
use crate::octi::board::position::Position;
use crate::octi::board::square::{Direction, Directions, Square};
use crate::octi::movegen::part::{Part, Take};
use crate::octi::movegen::rulebook::Rulebook;
use crate::octi::notation::{Turn, replay};
use crate::octi::variant::Variant;

/// Something that the mover can do next. A pod is described as it stands before the choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Add {
        pod: Pod,
        hole: Direction,
        superprong: bool,
    },
    Reposition {
        pod: Pod,
        from: Direction,
        to: Direction,
    },
    Enter(Square),
    Liberate(Square),
    /// Lifts two or more pods of a stack; each must then move. A pod moves alone without this.
    Lift(Vec<Pod>),
    /// `free` is set where the step or jump begins a superprong's free move.
    Step {
        pod: Pod,
        to: Square,
        free: bool,
    },
    Jump {
        pod: Pod,
        over: Square,
        to: Square,
        victims: Vec<Pod>,
        free: bool,
    },
    /// Ends a chain that could go on. Any other chain ends by itself.
    Stop,
    Pass,
}

impl Action {
    /// The square of the pods that act.
    pub fn origin(&self) -> Option<Square> {
        match self {
            Self::Add { pod, .. }
            | Self::Reposition { pod, .. }
            | Self::Step { pod, .. }
            | Self::Jump { pod, .. } => Some(pod.square()),
            Self::Lift(pods) => pods.first().map(|pod| pod.square()),
            Self::Enter(_) | Self::Liberate(_) | Self::Stop | Self::Pass => None,
        }
    }
}

/// A pod on the board, and its part in the turn so far.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub pod: Pod,
    /// Its index in [`Position::stack`]. This tells apart like pods, of which one may have made a
    /// free move.
    pub place: usize,
    /// Its superprongs that have made their free move.
    pub spent: Directions,
    /// Whether it will be captured when the turn ends.
    pub is_marked: bool,
    /// Whether every choice concerns it: it is in a chain, or is the next lifted pod.
    pub is_moving: bool,
}

/// An [`Action`] that is open in some [`Draft`], and only good for that one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub action: Action,
    /// The [places](Piece::place) of the pods that act and of those that they capture, in order.
    pub actors: Vec<usize>,
    pub victims: Vec<usize>,
    parts: Vec<Part>,
}

/// A turn in the making. Every legal turn can be built, and every choice leads to one.
#[derive(Clone, Debug)]
pub struct Draft {
    rules: Rulebook,
    start: Node,
    node: Node,
    parts: Vec<Part>,
}

impl Draft {
    pub fn new(variant: Variant, position: &Position) -> Self {
        let (rules, node) = variant.set_up(position);
        Self { rules, start: node, node, parts: Vec::new() }
    }

    pub fn has_begun(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Empty once the turn is finished, and in a game that has been won or lost.
    pub fn choices(&self) -> Vec<Choice> {
        let is_closed = self.has_begun() || self.rules.winner(&self.node).is_some();
        if is_closed && !self.node.is_mid_turn() {
            return Vec::new();
        }
        let mut choices = Vec::new();
        for part in self.rules.parts(&self.node) {
            let child = self.rules.play(&self.node, part);
            if child.progress.phase == Phase::Marking {
                let marks = self.rules.parts(&child).into_iter();
                choices.extend(marks.filter_map(|mark| self.choice(vec![part, mark])));
            } else {
                choices.extend(self.choice(vec![part]));
            }
        }
        choices
    }

    /// Makes one of the current [`Self::choices`].
    pub fn choose(&mut self, choice: &Choice) {
        for &part in &choice.parts {
            if self.rules.check(&self.node, part).is_ok() {
                self.node = self.rules.play(&self.node, part);
                self.parts.push(part);
            }
        }
    }

    /// The turn, once it is finished.
    pub fn turn(&self) -> Option<Turn> {
        (self.has_begun() && !self.node.is_mid_turn())
            .then(|| Turn::new(&self.rules, &self.start, &self.parts))
    }

    /// The board to draw. In mid-turn, lifted pods are where they have got to and marked pods
    /// are still there.
    pub fn board(&self) -> &Position {
        &self.node.position
    }

    /// The pods of [`Self::board`], by square and then by place.
    pub fn pieces(&self) -> Vec<Piece> {
        let (node, progress) = (&self.node, &self.node.progress);
        let moving = match progress.phase {
            Phase::Chain | Phase::Marking => Some(progress.jumper),
            _ => progress.waiting.first(),
        };
        let piece = |slot| Piece {
            pod: node.pod(slot),
            place: place(node, slot),
            spent: node.pod(slot).superprongs - node.unspent(slot),
            is_marked: progress.marked.contains(slot),
            is_moving: moving == Some(slot),
        };
        let mut pieces: Vec<_> = node.position.on_board().map(piece).collect();
        pieces.sort_by_key(|piece| (piece.pod.square(), piece.place));
        pieces
    }

    /// What to choose, one after another, to make a legal turn.
    pub fn choices_of(variant: Variant, position: &Position, turn: &Turn) -> Option<Vec<Choice>> {
        let draft = Self::new(variant, position);
        let (parts, _) = replay(&draft.rules, &draft.start, &turn.script()).ok()?;
        let (mut node, mut actions, mut stack_pod) = (draft.start, Vec::new(), None);
        for (index, &part) in parts.iter().enumerate() {
            if let (Phase::Lifted, Part::Step { along, .. } | Part::Jump { along, .. }) =
                (node.progress.phase, part)
            {
                stack_pod = Some(along.pod.index());
            }
            let action = describe(&draft.rules, &node, &parts[index..]);
            actions.extend(action.map(|action| (stack_pod, action)));
            node = draft.rules.play_open_ended(&node, part);
        }
        // A draft moves the lifted pods in the order of their slots.
        actions.sort_by_key(|&(stack_pod, _)| stack_pod);
        draft.follow(&actions.into_iter().map(|(_, action)| action).collect::<Vec<_>>())
    }

    /// The choices that make `wanted`, less the stops that happen by themselves.
    fn follow(&self, wanted: &[Action]) -> Option<Vec<Choice>> {
        match wanted {
            [] => Some(Vec::new()),
            [Action::Stop, rest @ ..] if self.node.progress.phase != Phase::Chain => {
                self.follow(rest)
            }
            [action, rest @ ..] => {
                // Like pods that have made different free moves give equal actions.
                self.choices().iter().filter(|choice| choice.action == *action).find_map(|choice| {
                    let mut next = self.clone();
                    next.choose(choice);
                    Some([vec![choice.clone()], next.follow(rest)?].concat())
                })
            }
        }
    }

    /// `None` if the turn could not be finished after `parts`.
    fn choice(&self, parts: Vec<Part>) -> Option<Choice> {
        let after = parts.iter().fold(self.node, |node, &part| self.rules.play(&node, part));
        let action = describe(&self.rules, &self.node, &parts)?;
        let actors = match parts[0] {
            Part::Add { hole, .. } | Part::Reposition { hole, .. } => Slots::of(hole.pod),
            Part::Step { along, .. } | Part::Jump { along, .. } => Slots::of(along.pod),
            Part::Lift(lifted) => lifted,
            _ => Slots::EMPTY,
        };
        let [actors, victims] = [actors, victims(&self.rules, &self.node, &parts)].map(|slots| {
            let mut places: Vec<_> = slots.map(|slot| place(&self.node, slot)).collect();
            places.sort_unstable();
            places
        });
        let can_finish = !after.is_mid_turn() || self.rules.can_act(&after);
        can_finish.then_some(Choice { action, actors, victims, parts })
    }
}

/// A stack is in the order of its pods' names, and like pods are in the order of their slots.
fn place(node: &Node, slot: Slot) -> usize {
    let rank = |slot: Slot| (node.pod(slot).to_string(), slot.index());
    let stack = node.position.slots_on(node.pod(slot).square);
    stack.filter(|&other| other != slot && rank(other) < rank(slot)).count()
}

/// The pods that the first of `parts` captures.
fn victims(rules: &Rulebook, node: &Node, parts: &[Part]) -> Slots {
    match *parts {
        [Part::Jump { along, take: Take::All, .. }, ..] => {
            node.victims_on(rules.next(along.square, along.way))
        }
        [Part::Jump { .. }, Part::Mark(victims), ..] => victims,
        _ => Slots::EMPTY,
    }
}

/// The pods in an order that does not depend on their slots.
fn pods(node: &Node, slots: Slots) -> Vec<Pod> {
    let mut pods: Vec<Pod> = slots.map(|slot| node.pod(slot)).collect();
    pods.sort_by_key(|pod| pod.code());
    pods
}

/// The action that begins with the first of `parts`. A mark belongs to the jump before it.
fn describe(rules: &Rulebook, node: &Node, parts: &[Part]) -> Option<Action> {
    Some(match *parts.first()? {
        Part::Add { hole, superprong } => {
            Action::Add { pod: node.pod(hole.pod), hole: hole.way, superprong }
        }
        Part::Reposition { hole, from } => {
            Action::Reposition { pod: node.pod(hole.pod), from, to: hole.way }
        }
        Part::Enter(square) => Action::Enter(square),
        Part::Liberate(square) => Action::Liberate(square),
        Part::Lift(lifted) => Action::Lift(pods(node, lifted)),
        Part::Step { along, free } => {
            let to = rules.next(along.square, along.way);
            Action::Step { pod: node.pod(along.pod), to, free }
        }
        Part::Jump { along, free, .. } => {
            let over = rules.next(along.square, along.way);
            let victims = pods(node, victims(rules, node, parts));
            let to = rules.next(over, along.way);
            Action::Jump { pod: node.pod(along.pod), over, to, victims, free }
        }
        Part::Stop => Action::Stop,
        Part::Pass => Action::Pass,
        Part::Mark(_) => return None,
    })
}
