//! A position as numbers for a learner, seen from one seat: its pits and its player come first.
//!
//! After the counts come the [fields](position_fields) that the rules have, under the same names.

use std::ops::Range;

use super::position_fields;
use super::script_fields::{MEMORY, VALUE};
use crate::engine::{Engine, MoveSoFar, Place, Position, Question, Stage, State, Storage};
use crate::rules::{Direction, Pit, PitSet, Pits, Player, Rules, Slot};

/// Writes one field. It is told which slot of memory or which value, if the field is one.
type Writer = fn(&mut View<'_>, &Position, usize);

/// What the observations of some rules hold, and where.
#[derive(Debug)]
pub struct ObservationLayout {
    writers: Vec<(Writer, usize)>,
    pub fields: Vec<(String, Range<usize>)>,
}

impl ObservationLayout {
    pub fn new(engine: &Engine<'_>) -> Self {
        let rules = engine.rules;
        let mut layout = Self { writers: Vec::new(), fields: Vec::new() };
        layout.add("pits".to_owned(), rules.geometry().total);
        layout.add("scores".to_owned(), rules.players());
        layout.add("to-move".to_owned(), rules.players());
        layout.add("seat".to_owned(), 1);
        for key in position_fields::keys(engine) {
            let Some((write, index)) = writer(rules, &key) else { continue };
            let mut numbers = Vec::new();
            let mut view = View { rules, seat: Player::FIRST, numbers: &mut numbers };
            write(&mut view, &Position::laid_out(rules), index);
            layout.writers.push((write, index));
            layout.add(key, numbers.len());
        }
        layout
    }

    fn add(&mut self, name: String, size: usize) {
        self.fields.push((name, self.size()..self.size() + size));
    }

    pub fn size(&self) -> usize {
        self.fields.last().map_or(0, |(_, place)| place.end)
    }

    /// Appends what `seat` sees to `numbers`.
    pub fn observe<S: Storage>(
        &self,
        rules: &Rules,
        state: &State<S>,
        seat: Player,
        numbers: &mut Vec<f32>,
    ) {
        let mut view = View { rules, seat, numbers };
        view.for_each_pit(|pit| state.pits.get(pit) as f32);
        view.for_each_player(|player| state.score(player) as f32);
        view.player(state.is_open().then(|| state.mover()));
        view.number(seat.index() as f32);
        if !self.writers.is_empty() {
            let position = state.convert(rules);
            self.writers.iter().for_each(|&(write, index)| write(&mut view, &position, index));
        }
    }
}

/// `None` for a result, which is no part of an observation.
fn writer(rules: &Rules, key: &str) -> Option<(Writer, usize)> {
    if let Some(name) = key.strip_prefix(MEMORY) {
        return Some((memory, rules.memory.iter().position(|(other, _)| other == name)?));
    }
    if let Some(name) = key.strip_prefix(VALUE) {
        return Some((value, rules.values.index_of(name)?));
    }
    let write: Writer = match key {
        "round" => |view, it, _| view.number(it.round),
        "owned" => |view, it, _| view.players().for_each(|seat| view.pits(it.side(seat).owned)),
        "claimed" => |view, it, _| view.players().for_each(|seat| view.pits(it.side(seat).claimed)),
        "closed" => |view, it, _| view.pits(it.closed),
        "stones" => |view, it, _| view.pits(it.stones),
        "marked" => |view, it, _| view.pits(it.marked),
        "reserve" => |view, it, _| view.for_each_player(|player| it.side(player).reserve),
        "moves-made" => |view, it, _| view.number(it.moves_made),
        "opening" => |view, it, _| view.number(it.is_opening),
        "may-swap" => |view, it, _| view.number(it.may_swap),
        "ask" => answers,
        "move" => move_so_far,
        "phase" => |view, it, _| {
            for player in view.players() {
                view.one_of(view.rules.phases.places().len(), Some(it.phase_of(player).into()));
            }
        },
        "phase-moves" => {
            |view, it, _| view.for_each_player(|player| it.course().phase_moves[player.index()])
        }
        "directions" => |view, it, _| {
            view.for_each_player(|player| it.course().direction_of(player).map_or(0, sign));
        },
        "last-move" => |view, it, _| {
            view.pit(it.course().last_origin);
            view.pit(it.course().last_landing);
        },
        "question" => question,
        "sown" => |view, it, _| view.pits(it.sown),
        "taken" => |view, it, _| view.pits(it.taken),
        "starter" => |view, it, _| view.player(Some(it.starter(view.rules))),
        "tally" => |view, it, _| view.for_each_player(|player| it.tally(player)),
        "out" => |view, it, _| view.for_each_player(|player| it.is_out(player)),
        "picking" => |view, it, _| view.number(it.stage == Stage::Picking),
        "after-capture" => |view, it, _| {
            view.pit(it.course().capture.map(|(_, pit)| pit));
            view.capture(it.course().capture.map(|(rule, _)| rule));
        },
        "over" | "winner" => return None,
        _ => unreachable!("the field `{key}` has no place in an observation"),
    };
    Some((write, 0))
}

fn sign(direction: Direction) -> i8 {
    if direction == Direction::Forward { 1 } else { -1 }
}

fn memory(view: &mut View<'_>, position: &Position, slot: usize) {
    match view.rules.values.holds_a_pit(slot) {
        true => view.pit(position.recall_pit(view.rules, slot)),
        false => view.number(position.recall(view.rules, slot)),
    }
}

fn value(view: &mut View<'_>, position: &Position, value: usize) {
    let rules = view.rules;
    let at = |place| position.value(rules, place, value);
    view.for_each_pit(|pit| at(Place::pit(pit)));
    view.for_each_player(|player| at(Place::score(player)));
    view.for_each_player(|player| at(Place::reserve(player)));
    view.number(at(Place::Hand));
}

fn answers(view: &mut View<'_>, position: &Position, _: usize) {
    let is_asked = matches!(position.stage, Stage::Asked(_));
    let offered = if is_asked { position.legal } else { Default::default() };
    view.pits(offered.pits[0]);
    (0..view.rules.moves.words.len()).for_each(|word| view.number(offered.words >> word & 1));
}

fn move_so_far(view: &mut View<'_>, position: &Position, _: usize) {
    let (so_far, start) = match position.stage {
        Stage::Asked(so_far) => (so_far, None),
        _ => (MoveSoFar::idle(), Some(view.numbers.len())),
    };
    // Every field is named, so that a new one cannot be forgotten.
    let MoveSoFar {
        chosen_pit,
        chosen_direction,
        chosen_word,
        is_two_way,
        origin,
        direction,
        lap_seeds,
        landing,
        laps,
        hand,
        questions,
        captured,
        capturers,
        last_capturer,
        reached_enemy,
        earned_move,
    } = so_far;
    [hand, laps, lap_seeds, questions, captured].into_iter().for_each(|it| view.number(it));
    [is_two_way, reached_enemy, earned_move].into_iter().for_each(|it| view.number(it));
    [chosen_direction, direction].into_iter().for_each(|it| view.number(sign(it)));
    view.one_of(view.rules.moves.words.len(), chosen_word.map(usize::from));
    view.pit(Some(chosen_pit));
    view.pit(Some(origin));
    view.for_each_pit(|pit| landing == Slot::Pit(pit));
    view.for_each_player(|player| landing == Slot::Store(player));
    view.for_each_player(|player| capturers >> player.index() & 1);
    view.player((capturers != 0).then_some(last_capturer));
    if let Some(start) = start {
        view.numbers[start..].fill(0.0);
    }
}

fn question(view: &mut View<'_>, position: &Position, _: usize) {
    const KINDS: usize = 6;
    let (kind, pit, rule, left) = match position.course().question {
        None => (None, None, None, 0),
        Some(Question::GoOn { pit }) => (Some(0), Some(pit), None, 0),
        Some(Question::Way { pit, lifts }) => (Some(2 - usize::from(lifts)), Some(pit), None, 0),
        Some(Question::End { pit }) => (Some(3), Some(pit), None, 0),
        Some(Question::Take { rule, pit }) => (Some(4), Some(pit), Some(rule), 0),
        Some(Question::Bonus { rule, pit, left }) => (Some(5), Some(pit), Some(rule), left),
    };
    view.one_of(KINDS, kind);
    view.pit(pit);
    view.capture(rule);
    view.number(left);
}

/// Writes numbers in the order in which `seat` counts pits and players.
struct View<'a> {
    rules: &'a Rules,
    seat: Player,
    numbers: &'a mut Vec<f32>,
}

impl View<'_> {
    fn players(&self) -> impl Iterator<Item = Player> + use<> {
        let (seat, players) = (self.seat.index(), self.rules.players());
        (seat..players).chain(0..seat).map(Player::at)
    }

    fn number(&mut self, number: impl Into<f32>) {
        self.numbers.push(number.into());
    }

    fn one_of(&mut self, choices: usize, chosen: Option<usize>) {
        (0..choices).for_each(|choice| self.number(Some(choice) == chosen));
    }

    fn for_each_pit<N: Into<f32>>(&mut self, number: impl Fn(Pit) -> N) {
        let geometry = self.rules.geometry();
        let first = geometry.pits_before(self.seat);
        for indexes in [first..geometry.total, 0..first] {
            self.numbers.extend(indexes.map(|index| number(Pit::at(index)).into()));
        }
    }

    fn for_each_player<N: Into<f32>>(&mut self, number: impl Fn(Player) -> N) {
        self.players().for_each(|player| self.number(number(player)));
    }

    fn pits(&mut self, pits: Pits) {
        self.for_each_pit(|pit| pits.contains(pit));
    }

    fn pit(&mut self, chosen: Option<Pit>) {
        self.for_each_pit(|pit| Some(pit) == chosen);
    }

    fn player(&mut self, chosen: Option<Player>) {
        self.for_each_player(|player| Some(player) == chosen);
    }

    fn capture(&mut self, chosen: Option<u8>) {
        self.one_of(self.rules.every_capture.len(), chosen.map(usize::from));
    }
}
