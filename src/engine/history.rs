//! What a position does not hold: the positions before it, for repetition and the move limit.

use std::array::from_fn;

use super::Engine;
use super::outcome::EndReason;
use super::shortcuts::Shortcut;
use super::state::{Position, Stage, State};
use super::storage::Storage;
use crate::rules::{MayRepeat, PitSet, Rules};

const FILTER_WORDS: usize = 3;
/// With this many live entries the filter begins to fill, so any more are chained by bucket too.
const DEEP: u32 = 48;
const BUCKETS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct History {
    /// One entry a position. Left empty where the rules cannot repeat a position.
    entries: Vec<Entry>,
    /// The index of the latest deep entry in each bucket, or 0. Empty until there is one.
    buckets: Vec<u32>,
    /// The moves made since the history began.
    moves: u32,
    /// That number at the start of this round, and of each before it.
    round_start: u32,
    earlier_round_starts: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    fingerprint: u64,
    scored: i32,
    /// How many of the entries just before this one could still come round again.
    live: u32,
    /// The sum of those entries' fingerprints.
    live_sum: u64,
    /// For a deep entry, what its bucket held before it.
    link: u32,
    /// A Bloom filter of those fingerprints, which spares nearly every look through them.
    live_filter: [u64; FILTER_WORDS],
}

impl History {
    pub fn new<S: Storage>(engine: &Engine<'_>, start: &State<S>) -> Self {
        let mut history = Self::default();
        if engine.shortcuts.keeps_history(engine.rules, start) {
            history.entries.push(Entry::first(engine, start));
        }
        history
    }

    /// How many of the positions just before the latest could still come round again.
    pub fn live(&self) -> usize {
        self.entries.last().map_or(0, |entry| entry.live as usize)
    }

    /// The same round's history in storage `S`, given its [`Self::live`] positions and the latest.
    pub fn converted<S: Storage>(
        &self,
        engine: &Engine<'_>,
        positions: impl Iterator<Item = Position>,
    ) -> Self {
        let mut states = positions.map(|position| position.convert::<S>(engine.rules));
        let mut history = states.next().map(|first| Self::new(engine, &first)).unwrap_or_default();
        history.moves = self.moves_in_round();
        if !history.entries.is_empty() {
            for state in states {
                history.push(engine, &state);
            }
        }
        history
    }

    /// Adds the position after a move, and tells if it ends the round.
    #[inline(always)]
    pub(super) fn record<S: Storage>(
        &mut self,
        engine: &Engine<'_>,
        state: &State<S>,
    ) -> Option<EndReason> {
        self.moves += 1;
        let is_repeated = !self.entries.is_empty()
            && self.push(engine, state)
            && self.occurrences() >= engine.rules.ending.repetition
            && !may_repeat(engine.rules, state);
        match state.stage {
            Stage::Choosing if is_repeated => Some(EndReason::Repetition),
            Stage::Choosing if self.moves_in_round() >= engine.rules.ending.max_moves => {
                Some(EndReason::MoveLimit)
            }
            _ => None,
        }
    }

    /// Tells whether the position may have occurred before.
    #[inline(always)]
    fn push<S: Storage>(&mut self, engine: &Engine<'_>, state: &State<S>) -> bool {
        let mut entry = Entry::first(engine, state);
        let previous = self.entries[self.entries.len() - 1];
        // Seeds that are scored for good put every earlier position out of reach.
        if entry.scored == previous.scored || !engine.shortcuts.has(Shortcut::ScoresOnlyRise) {
            entry.live = previous.live + 1;
            entry.live_sum = previous.live_sum.wrapping_add(previous.fingerprint);
            entry.live_filter = from_fn(|word| previous.live_filter[word] | previous.bit(word));
        }
        self.entries.push(entry);
        if entry.live >= DEEP {
            self.link_latest();
        }
        entry.may_follow(&entry)
    }

    #[inline(never)]
    fn link_latest(&mut self) {
        self.buckets.resize(BUCKETS, 0);
        let index = self.entries.len() - 1;
        let bucket = &mut self.buckets[self.entries[index].bucket()];
        self.entries[index].link = std::mem::replace(bucket, index as u32);
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        let latest = self.entries.pop()?;
        if latest.live >= DEEP {
            self.buckets[latest.bucket()] = latest.link;
        }
        Some(latest)
    }

    /// How often the latest position has occurred.
    #[inline(never)]
    fn occurrences(&self) -> usize {
        let latest = &self.entries[self.entries.len() - 1];
        let first = self.entries.len() - 1 - latest.live as usize;
        let is_same = |entry: &&Entry| entry.fingerprint == latest.fingerprint;
        let live = &self.entries[first..];
        let Some((shallow, [first_deep, ..])) = live.split_at_checked(DEEP as usize) else {
            return live.iter().filter(is_same).count();
        };
        let linked = |entry: &&Entry| {
            (entry.link as usize > first).then(|| &self.entries[entry.link as usize])
        };
        let shallow = if first_deep.may_follow(latest) { shallow } else { &[] };
        std::iter::successors(Some(latest), linked).chain(shallow).filter(is_same).count()
    }

    /// Makes the latest position the first of a new round.
    pub(super) fn begin_round<S: Storage>(&mut self, engine: &Engine<'_>, state: &State<S>) {
        self.earlier_round_starts.push(std::mem::replace(&mut self.round_start, self.moves));
        if self.pop().is_some() {
            self.entries.push(Entry::first(engine, state));
        }
    }

    /// Goes back to `earlier`, without giving up any memory.
    pub fn rewind_to(&mut self, earlier: &Self) {
        self.entries.clone_from(&earlier.entries);
        self.buckets.clone_from(&earlier.buckets);
        self.earlier_round_starts.clone_from(&earlier.earlier_round_starts);
        (self.moves, self.round_start) = (earlier.moves, earlier.round_start);
    }

    /// Forgets the positions that cannot come round again. No move before it can then be undone.
    #[inline]
    pub fn forget_the_dead(&mut self) {
        self.earlier_round_starts.clear();
        if let [_, .., latest @ Entry { live: 0, .. }] = self.entries[..] {
            self.entries.clear();
            self.entries.push(latest);
            self.buckets.clear();
        }
    }

    /// Forgets the latest move.
    #[inline]
    pub fn undo(&mut self) {
        if self.moves_in_round() == 0 {
            self.round_start = self.earlier_round_starts.pop().unwrap_or(0);
        }
        self.moves -= 1;
        self.pop();
    }

    /// The moves recorded.
    pub fn len(&self) -> u32 {
        self.moves
    }

    #[inline]
    pub fn moves_in_round(&self) -> u32 {
        self.moves - self.round_start
    }

    /// A digest of the earlier positions that could still be repeated; 0 if there are none.
    #[inline]
    pub fn live_positions(&self) -> u64 {
        // Unmixed, it would commute with a fingerprint, and A after B would pass for B after A.
        self.entries.last().map_or(0, |entry| entry.live_sum.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

#[cold]
fn may_repeat<S: Storage>(rules: &Rules, state: &State<S>) -> bool {
    match rules.ending.may_repeat {
        MayRepeat::None => false,
        MayRepeat::EmptyRow => {
            let (mut players, in_play) =
                (state.still_in(rules, state.mover()), state.in_play(rules));
            players.any(|player| (state.side(player).owned & in_play).is_empty())
        }
    }
}

impl Entry {
    #[inline(always)]
    fn first<S: Storage>(engine: &Engine<'_>, state: &State<S>) -> Self {
        Self {
            fingerprint: engine.fingerprint(state, true),
            scored: state.scored(),
            live: 0,
            live_sum: 0,
            link: 0,
            live_filter: [0; _],
        }
    }

    /// False only if none of its live entries is `other`'s position.
    #[inline(always)]
    fn may_follow(&self, other: &Self) -> bool {
        (0..FILTER_WORDS)
            .fold(true, |all, word| all & (self.live_filter[word] & other.bit(word) != 0))
    }

    fn bucket(&self) -> usize {
        (self.fingerprint >> 32) as usize % BUCKETS
    }

    #[inline(always)]
    fn bit(&self, word: usize) -> u64 {
        1 << ((self.fingerprint >> (6 * word)) % 64)
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{Large, Unobserved};
    use crate::game::Variant;

    #[test]
    fn a_long_history_counts_as_a_look_through_it_does() {
        let text = "board = { pits = 6, seeds = 1 }\nturn.stuck = 'pass'\nend.repetition = 100";
        let game = Variant::from_toml("long", text).unwrap().start_from("1,0,0,1,0,0/0,1,0,0,0,0");
        let (game, mut random) = (game.unwrap(), fastrand::Rng::with_seed(1));
        let (engine, start, mut history) = game.compact::<Large>();
        let (mut line, mut deep_repeats) = (vec![start], 0);
        for _ in 0..2_000 {
            let mut state = line[line.len() - 1];
            match engine.random_move(&mut state, &mut random).unwrap() {
                Some(chosen) if line.len() == 1 || random.u8(..4) > 0 => {
                    engine.play(&mut state, &mut history, chosen, &mut Unobserved).unwrap();
                    line.push(state);
                }
                _ => {
                    line.pop();
                    history.undo();
                }
            }
            let latest = line[line.len() - 1];
            let seen = line.iter().filter(|&&state| state == latest).count();
            assert!(!latest.is_open() || history.occurrences() == seen);
            deep_repeats += usize::from(seen > 1 && line.len() > super::DEEP as usize);
        }
        assert!(deep_repeats > 200, "{deep_repeats}");
    }

    /// A proof that was filed under one history must not be found under another.
    #[test]
    fn two_ways_to_one_position_have_different_digests() {
        let oware = Variant::builtin("oware").unwrap();
        let after = |moves: [&str; 4]| {
            let mut game = oware.start_from("1,0,0,1,0,0/1,0,0,1,0,0 22,22 1").unwrap();
            moves.iter().for_each(|name| game.play(name).unwrap());
            (game.position(), game.compact::<Large>().2.live_positions())
        };
        let (one, other) = (after(["A", "a", "D", "d"]), after(["D", "d", "A", "a"]));
        assert_eq!(one.0, other.0);
        assert_ne!(one.1, other.1);
    }
}
