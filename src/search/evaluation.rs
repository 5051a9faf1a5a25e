//! What a position is worth to the player who is searching.

use std::sync::Arc;

use super::patterns::Patterns;
use super::pit_worth::PitWorth;
use crate::engine::{Ability, Engine, Fault, Shortcut, Stage, State, Storage};
use crate::rules::{Goal, PitSet, Player, Rules, limits};

/// A value, in hundredths of a seed.
pub type Value = i32;

pub const SEED: Value = 100;
/// Added to a certain win on score, where an estimate could otherwise outbid it.
const CERTAINTY: Value = 1 << 27;
/// A win that the scores did not decide.
pub const VICTORY: Value = 1 << 29;
pub const INFINITY: Value = VICTORY + 1;

/// A value as it is reported: a margin in seeds, or 1 or -1 where scores do not decide.
pub fn in_seeds(value: Value) -> i32 {
    let size = match value.abs() {
        VICTORY.. => 1,
        size @ CERTAINTY.. => (size - CERTAINTY) / SEED,
        size => (size + SEED / 2) / SEED,
    };
    size * value.signum()
}

/// Whether it is a win or a loss that the scores do not decide.
pub fn is_outright(value: Value) -> bool {
    value.abs() >= VICTORY
}

#[derive(Clone)]
pub struct Evaluation<'a> {
    engine: Engine<'a>,
    /// Every value is this player's. With more than two, the rest are taken to be in league.
    pub player: Player,
    /// -1 under misère.
    sign: Value,
    /// The final margin can differ from the present one by at most the seeds not yet scored.
    is_bounded_by_seeds: bool,
    /// The seeds already scored have no say in the rest of the game, and only shift its value.
    pub scores_only_shift: bool,
    pit_worth: PitWorth,
    /// They take the place of the rule file's weights.
    pub patterns: Option<Arc<Patterns<i16>>>,
}

impl<'a> Evaluation<'a> {
    pub fn new<S: Storage>(engine: Engine<'a>, root: &State<S>) -> Self {
        Self {
            engine,
            player: root.mover(),
            sign: if engine.rules.ending.misere { -1 } else { 1 },
            is_bounded_by_seeds: engine.shortcuts.scores_decide_and_only_rise(root),
            scores_only_shift: engine.shortcuts.scores_only_shift(root),
            pit_worth: PitWorth::new(engine.rules),
            patterns: None,
        }
    }

    pub fn rules(&self) -> &'a Rules {
        self.engine.rules
    }

    /// The value of a game or round that ends with this margin.
    #[inline]
    fn of_margin(&self, margin: i32) -> Value {
        let certainty = if self.scores_only_shift { 0 } else { CERTAINTY * margin.signum() };
        self.sign * (margin * SEED + certainty)
    }

    /// The value that is reported as `margin`.
    pub fn of_margin_to_report(&self, margin: i32) -> Value {
        match self.engine.rules.ending.goal {
            Goal::MostSeeds => self.of_margin(self.sign * margin),
            _ => VICTORY * margin.signum(),
        }
    }

    /// The least and the most that could be reported for a value between two different bounds.
    pub fn reportable_range<S: Storage>(
        &self,
        state: &State<S>,
        lower: Value,
        upper: Value,
    ) -> (i32, i32) {
        let rules = self.engine.rules;
        let (least, most) = (in_seeds(lower), in_seeds(upper));
        if rules.ending.goal != Goal::MostSeeds {
            return (least, most);
        }
        let debts = if self.engine.abilities.can(Ability::Pays) {
            rules.players() as u32 * limits::SEEDS
        } else {
            0
        };
        // At least 2, so that a margin of 1 and an outright win cannot close the range.
        let widest = (state.total_seeds(rules) + debts as i32).max(2);
        // An outright result lies beyond every margin, but is reported as 1 or -1.
        let lowest_win = if self.engine.shortcuts.has(Shortcut::ScoresDecide) { widest } else { 1 };
        match (is_outright(lower), is_outright(upper)) {
            (true, true) => (-widest, widest),
            (true, false) => (-widest, most.max(-lowest_win)),
            (false, true) => (least.min(lowest_win), widest),
            (false, false) => (least, most),
        }
    }

    /// The part of the value that the table leaves out, so that more positions share an entry.
    #[inline]
    pub fn shift<S: Storage>(&self, state: &State<S>) -> Value {
        if self.scores_only_shift {
            self.of_margin(state.margin(self.engine.rules, self.player))
        } else {
            0
        }
    }

    /// The exact value of a position in which nobody is to move.
    #[inline]
    pub fn of_ending<S: Storage>(&self, state: &State<S>) -> Value {
        let rules = self.engine.rules;
        match state.stage {
            Stage::Over(outcome) | Stage::RoundOver(outcome) if !outcome.is_by_score(rules) => {
                match outcome.winning_player() {
                    Some(winner) if winner == self.player => VICTORY,
                    None if rules.players() > 1 => 0,
                    _ => -VICTORY,
                }
            }
            _ => self.of_margin(state.margin(rules, self.player)),
        }
    }

    /// The least and the most that the game can still come to.
    #[inline]
    pub fn range<S: Storage>(&self, state: &State<S>) -> (Value, Value) {
        if !self.is_bounded_by_seeds {
            return (-VICTORY, VICTORY);
        }
        let rules = self.engine.rules;
        let (margin, left) = (state.margin(rules, self.player), state.unscored(rules) as i32);
        (self.of_margin(margin - self.sign * left), self.of_margin(margin + self.sign * left))
    }

    /// A guess at the value of an unfinished position.
    #[inline(always)]
    pub fn estimate<S: Storage>(&self, state: &State<S>) -> Result<Value, Fault> {
        let mut value = self.weighed(state);
        if let Some(seeds) = self.engine.scripted_value(state)? {
            let for_mover = (seeds.clamp(-1e6, 1e6) * f64::from(SEED)) as i64;
            value += if state.mover() == self.player { for_mover } else { -for_mover };
        }
        Ok(self.uncertain(value))
    }

    /// The same guess without the script's part, which is too slow for ordering moves.
    #[inline(always)]
    pub fn glance<S: Storage>(&self, state: &State<S>) -> Value {
        self.uncertain(self.weighed(state))
    }

    #[inline(always)]
    fn uncertain(&self, value: i64) -> Value {
        self.sign * value.clamp((1 - CERTAINTY).into(), (CERTAINTY - 1).into()) as Value
    }

    #[inline(always)]
    fn weighed<S: Storage>(&self, state: &State<S>) -> i64 {
        let (rules, weights) = (self.engine.rules, &self.engine.rules.weights);
        if let Some(patterns) = self.patterns.as_ref().filter(|_| S::IS_SIMPLE) {
            let gain =
                if state.is_open() { self.sign * patterns.gain(&self.engine, state) } else { 0 };
            let gain = if state.mover() == self.player { gain } else { -gain };
            return i64::from(SEED) * i64::from(state.margin(rules, self.player)) + i64::from(gain);
        }
        let own = self.holdings(state, self.player);
        if S::IS_SIMPLE {
            return own - self.holdings(state, self.player.other());
        }
        let others = rules.seats().filter(|&player| player != self.player);
        let lead = own - others.map(|player| self.holdings(state, player)).max().unwrap_or(0);
        if weights.next_round == 0 {
            return lead;
        }
        // A lead counts for more as the board empties, so whoever leads hurries the round on.
        let (margin, scored) =
            (i64::from(state.margin(rules, self.player)), i64::from(state.scored().max(0)));
        lead + i64::from(weights.next_round) * margin * scored
            / (scored + i64::from(state.unscored(rules))).max(1)
    }

    #[inline(always)]
    fn holdings<S: Storage>(&self, state: &State<S>, player: Player) -> i64 {
        let (weights, side) = (&self.engine.rules.weights, state.side(player));
        let in_sight = i64::from(weights.score) * i64::from(side.score)
            + self.pit_worth.of_player(state, player);
        if S::IS_SIMPLE {
            return in_sight;
        }
        in_sight
            + i64::from(weights.own_seeds) * i64::from(side.reserve)
            + i64::from(weights.claimed_seeds) * i64::from(state.pits.sum(side.claimed))
            + i64::from(weights.claimed_pits) * i64::from(side.claimed.len())
    }
}
