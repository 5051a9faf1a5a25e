//! Which moves are legal, and why the others are not.

use super::Engine;
use super::event::Unobserved;
use super::hooks::Hook;
use super::inquiry::Inquiry;
use super::legal::{Legal, Move};
use super::play::Play;
use super::scene::{Fault, HooksOn, Scene};
use super::shortcuts::Shortcut;
use super::state::{MoveSoFar, Stage, State};
use super::storage::Storage;
use crate::rules::{CannotFeed, Choosable, Endless, Feed, Kind, PitSet, Player, Word};

/// The rule that forbids a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Closed,
    Neutral,
    NotYours,
    Claimed,
    OffPath,
    TooFewSeeds,
    NotAnOpening,
    WrongDirection,
    /// The one at this index of the rules for moves.
    Rule(u8),
    NotForced,
    NoReserve,
    Outranked,
    GrandSlam,
    MustFeed,
    MustCapture,
    Endless,
    Forbidden,
    NotOffered,
}

/// What a move would do, learnt by making it on a copy.
struct Trial {
    is_endless: bool,
    is_banned_slam: bool,
    has_captured: bool,
    reached_enemy: bool,
    leaves_enemy_seeds: bool,
}

impl Engine<'_> {
    /// The moves open to the mover at the start of a move.
    #[inline(always)]
    pub(super) fn legal_moves<S: Storage>(
        &self,
        state: &mut State<S>,
    ) -> Result<Legal<S::Set>, Fault> {
        let phased = self.in_phase(state);
        phased.as_ref().unwrap_or(self).narrow_down(state, |_, _| {})
    }

    /// The answers on offer, less those that break a rule, unless all of them do.
    pub(super) fn legal_answers<S: Storage>(
        &self,
        state: &State<S>,
    ) -> Result<Legal<S::Set>, Fault> {
        let bans_endless = self.rules.sowing.endless == Endless::Illegal;
        if !bans_endless && !self.rules.captures.bans_grand_slams {
            return Ok(state.legal);
        }
        let lawful = state.legal.filtered(|answer| -> Result<bool, Fault> {
            let trial = self.trial(state, answer)?;
            Ok(!(trial.is_banned_slam || bans_endless && trial.is_endless))
        })?;
        Ok(if lawful.is_empty() { state.legal } else { lawful })
    }

    /// Why `wanted`, which is not legal in `state`, is not.
    pub fn refusal<S: Storage>(&self, state: &State<S>, wanted: Move) -> Result<Refusal, Fault> {
        let mut reason = None;
        if matches!(wanted, Move::Sow(..)) {
            self.explain_moves(state, |refusal, left| {
                reason = reason.or((!left.contains(wanted)).then_some(refusal));
            })?;
        }
        Ok(reason.unwrap_or(Refusal::NotOffered))
    }

    /// Tells `after` what is left as each rule is applied, if a move is to be chosen.
    pub fn explain_moves<S: Storage>(
        &self,
        state: &State<S>,
        after: impl FnMut(Refusal, &Legal<S::Set>),
    ) -> Result<(), Fault> {
        if state.stage == Stage::Choosing {
            self.begin_move();
            let engine = Self { is_lazy: false, ..self.in_phase(state).unwrap_or(*self) };
            engine.narrow_down(&mut state.clone(), after)?;
        }
        Ok(())
    }

    /// Starts from every move, and tells `after` what is left as each rule is applied.
    #[inline(always)]
    fn narrow_down<S: Storage>(
        &self,
        state: &mut State<S>,
        mut after: impl FnMut(Refusal, &Legal<S::Set>),
    ) -> Result<Legal<S::Set>, Fault> {
        let (rules, mover) = (self.rules, state.mover());
        let all = !S::Set::default();
        let mut legal =
            Legal { pits: [all; 2], words: rules.moves.starting_words, ..Legal::default() };
        let mut keep = |refusal: Refusal, pits: S::Set| {
            legal.keep_pits(pits);
            after(refusal, &legal);
        };
        keep(Refusal::Closed, !state.closed());
        keep(Refusal::Neutral, state.owned());
        keep(
            Refusal::NotYours,
            if rules.moves.from == Choosable::Own { state.side(mover).owned } else { all },
        );
        keep(Refusal::Claimed, !state.claimed());
        let kind = if S::IS_SIMPLE { Kind::Sow } else { rules.moves.kind };
        if kind != Kind::Pick {
            keep(Refusal::OffPath, S::Set::narrow(&rules.sowing.tracks.pits_of(mover)));
        }
        if kind != Kind::Place {
            keep(
                Refusal::TooFewSeeds,
                state.pits.at_least(rules.moves.min_seeds, rules.geometry().total),
            );
        }
        if kind.uses_the_reserve() && state.side(mover).reserve == 0 {
            keep(Refusal::NoReserve, S::Set::default());
        }
        if state.is_opening
            && let Some(opening) = &rules.moves.opening
        {
            keep(Refusal::NotAnOpening, S::Set::narrow(opening));
        }

        let must_feed = rules.moves.feed != Feed::None && self.is_enemy_starved(state);
        legal = self.narrow_candidates(state, legal.pits[0], must_feed, after)?;
        legal.swap = state.may_swap && mover == Player::SECOND;
        Ok(legal)
    }

    /// The moves that are left of the pits that the mover could lift.
    #[inline(always)]
    pub(super) fn narrow_candidates<S: Storage>(
        &self,
        state: &mut State<S>,
        candidates: S::Set,
        must_feed: bool,
        mut after: impl FnMut(Refusal, &Legal<S::Set>),
    ) -> Result<Legal<S::Set>, Fault> {
        let (rules, mover) = (self.rules, state.mover());
        let starting = |way: usize| candidates & S::Set::narrow(&rules.sowing.starts[way]);
        let pits = [starting(0), starting(1)];
        let mut legal = Legal { pits, words: rules.moves.starting_words, ..Legal::default() };
        if let Some(hooks) = self.hook::<S>(Hook::Directions) {
            legal.pits = self.scripted_directions(hooks, state, candidates, legal.pits)?;
        }
        let is_simple = |shortcut| S::IS_SIMPLE || self.shortcuts.has(shortcut);
        if !(is_simple(Shortcut::SimpleStarts) && is_simple(Shortcut::SimpleLaps)) {
            legal.pits = self.turned(state, legal.pits);
            if let Some(place) = rules.moves.word_places[Word::Store as usize] {
                legal.set(Move::Word(place), rules.moves.sow_whole_store && state.score(mover) > 0);
            }
        }
        legal.two_way = legal.pits[0] & legal.pits[1];
        after(Refusal::WrongDirection, &legal);

        if must_feed || !self.shortcuts.has(Shortcut::NoTrials) && self.needs_trials(state, legal) {
            // Hooks and trials read the names of moves from the position.
            state.legal = legal;
            legal = self.narrow_by_trying(state, must_feed, &mut after)?;
        } else if !S::IS_SIMPLE && !rules.moves.rules.is_empty() {
            legal = self.narrow_by_rules(state, legal, 0..rules.moves.rules.len(), &mut after);
        }
        Ok(legal)
    }

    /// False if grand slams are all that there is to try, and none of these moves can be one.
    #[inline(always)]
    fn needs_trials<S: Storage>(&self, state: &State<S>, legal: Legal<S::Set>) -> bool {
        !self.shortcuts.has(Shortcut::NoTrialsButSlams) || self.may_slam(state, legal)
    }

    #[inline(never)]
    fn may_slam<S: Storage>(&self, state: &State<S>, legal: Legal<S::Set>) -> bool {
        let inquiry = Inquiry { engine: self, state, so_far: &MoveSoFar::idle() };
        !inquiry.moves_that_may_slam(legal).is_empty()
    }

    #[inline(always)]
    fn is_enemy_starved<S: Storage>(&self, state: &State<S>) -> bool {
        let moves = &self.rules.moves;
        let enough = if moves.feed == Feed::LeaveMove { moves.min_seeds } else { 1 };
        let fed = state.pits.at_least(enough, self.rules.geometry().total) & !state.claimed();
        (fed & state.enemy_pits(state.mover())).is_empty()
    }

    #[inline(never)]
    fn scripted_directions<S: Storage>(
        &self,
        hooks: &dyn HooksOn<S>,
        state: &mut State<S>,
        candidates: S::Set,
        mut pits: [S::Set; 2],
    ) -> Result<[S::Set; 2], Fault> {
        let mut so_far = MoveSoFar::idle();
        let mut scene = Scene::new(self, state, &mut so_far);
        for pit in candidates.pits() {
            scene.pit = Some(pit);
            if let Some([forward, backward]) = hooks.directions(&mut scene)? {
                pits[0].set(pit, forward);
                pits[1].set(pit, backward);
            }
        }
        Ok(pits)
    }

    /// The rules that have to look at each move on its own.
    #[inline(never)]
    fn narrow_by_trying<S: Storage>(
        &self,
        state: &mut State<S>,
        must_feed: bool,
        after: &mut impl FnMut(Refusal, &Legal<S::Set>),
    ) -> Result<Legal<S::Set>, Fault> {
        let (rules, mut legal) = (self.rules, state.legal);
        // The hard rules are listed before the soft ones.
        let listed = if S::IS_SIMPLE { &[][..] } else { &rules.moves.rules };
        let hard = listed.iter().take_while(|rule| !rule.is_soft).count();
        if hard > 0 {
            legal = self.narrow_by_rules(state, legal, 0..hard, after);
        }
        if let Some(hooks) = self.hook::<S>(Hook::RankMove) {
            state.legal = legal;
            legal = self.highest_ranked(hooks, state)?;
            after(Refusal::Outranked, &legal);
        }
        let passing = |legal: Legal<S::Set>, test: &dyn Fn(Trial) -> bool| {
            legal.filtered(|candidate| self.trial(state, candidate).map(test))
        };
        if rules.captures.bans_grand_slams {
            let inquiry = Inquiry { engine: self, state, so_far: &MoveSoFar::idle() };
            for candidate in inquiry.moves_that_may_slam(legal) {
                legal.set(candidate, !self.trial(state, candidate)?.is_banned_slam);
            }
            after(Refusal::GrandSlam, &legal);
        }
        if must_feed {
            let feeding = passing(legal, &|trial| match rules.moves.feed {
                Feed::Reach => trial.reached_enemy,
                _ => trial.leaves_enemy_seeds,
            })?;
            if !feeding.is_empty() || rules.moves.cannot_feed == CannotFeed::Stuck {
                legal = feeding;
            }
            after(Refusal::MustFeed, &legal);
        }
        if rules.moves.must_capture {
            let capturing = passing(legal, &|trial| trial.has_captured)?;
            if !capturing.is_empty() {
                legal = capturing;
            }
            after(Refusal::MustCapture, &legal);
        }
        if rules.sowing.endless == Endless::Illegal || self.abilities.has(Hook::AllowMove) {
            for candidate in legal {
                if let Some(refusal) = self.last_filters(state, candidate)? {
                    legal.remove(candidate);
                    after(refusal, &legal);
                } else if self.is_lazy {
                    return Ok(Legal { is_provisional: true, ..legal });
                }
            }
        }
        if hard < listed.len() {
            legal = self.narrow_by_rules(state, legal, hard..listed.len(), after);
        }
        if let Some(forced) = rules.moves.forced.filter(|_| !S::IS_SIMPLE) {
            legal.keep_pits(self.forced_pits(state, forced, legal.pits[0] | legal.pits[1]));
            after(Refusal::NotForced, &legal);
        }
        Ok(legal)
    }

    #[inline]
    fn highest_ranked<S: Storage>(
        &self,
        hooks: &dyn HooksOn<S>,
        state: &mut State<S>,
    ) -> Result<Legal<S::Set>, Fault> {
        let (all, mut so_far) = (state.legal, MoveSoFar::idle());
        let mut scene = Scene::new(self, state, &mut so_far);
        let none = Legal { two_way: all.two_way, ..Legal::default() };
        let (mut highest, mut best) = (i64::MIN, none);
        for candidate in all {
            *scene.so_far = MoveSoFar::of(candidate, &all);
            let rank = hooks.rank_move(&mut scene)?;
            if rank > highest {
                (highest, best) = (rank, none);
            }
            best.set(candidate, rank == highest);
        }
        Ok(best)
    }

    /// The filters whose verdict on a move does not depend on the other moves.
    #[inline]
    fn last_filters<S: Storage>(
        &self,
        state: &mut State<S>,
        candidate: Move,
    ) -> Result<Option<Refusal>, Fault> {
        if self.rules.sowing.endless == Endless::Illegal && self.trial(state, candidate)?.is_endless
        {
            return Ok(Some(Refusal::Endless));
        }
        let Some(hooks) = self.hook::<S>(Hook::AllowMove) else { return Ok(None) };
        let mut so_far = MoveSoFar::of(candidate, &state.legal);
        let is_allowed = hooks.allow_move(&mut Scene::new(self, state, &mut so_far))?;
        Ok((!is_allowed).then_some(Refusal::Forbidden))
    }

    /// Whether one of a [provisional](Legal::is_provisional) set's moves is legal.
    fn is_confirmed<S: Storage>(&self, state: &mut State<S>, chosen: Move) -> Result<bool, Fault> {
        let is_known = chosen == Move::Swap || state.legal.into_iter().next() == Some(chosen);
        Ok(is_known || self.last_filters(state, chosen)?.is_none())
    }

    /// Works out all the legal moves, if a lazy engine has left some untested.
    #[inline(always)]
    pub fn complete<S: Storage>(&self, state: &mut State<S>) -> Result<(), Fault> {
        if state.legal.is_provisional {
            self.begin_move();
            let legal = state.legal.filtered(|candidate| self.is_confirmed(state, candidate))?;
            state.legal = Legal { is_provisional: false, ..legal };
        }
        Ok(())
    }

    /// Any legal move, each as likely as the others. Of untested moves, it tests only those drawn.
    #[inline(always)]
    pub fn random_move<S: Storage>(
        &self,
        state: &mut State<S>,
        random: &mut fastrand::Rng,
    ) -> Result<Option<Move>, Fault> {
        if state.legal.is_provisional {
            return self.draw_until_legal(state, random);
        }
        Ok(state.legal.random(random))
    }

    #[inline(never)]
    fn draw_until_legal<S: Storage>(
        &self,
        state: &mut State<S>,
        random: &mut fastrand::Rng,
    ) -> Result<Option<Move>, Fault> {
        while let Some(chosen) = state.legal.random(random) {
            if self.is_confirmed(state, chosen)? {
                return Ok(Some(chosen));
            }
            state.legal.remove(chosen);
        }
        Ok(None)
    }

    /// The position and the record after the sowing of the move that `so_far` stands for.
    pub fn try_out<S: Storage>(
        &self,
        mut state: State<S>,
        so_far: &MoveSoFar,
    ) -> Result<(State<S>, MoveSoFar), Fault> {
        let chosen = so_far
            .chosen_word
            .map_or(Move::Sow(so_far.chosen_pit, so_far.chosen_direction), Move::Word);
        let mut observer = Unobserved;
        let mut play = Play::new(self, &mut state, &mut observer);
        play.sow_as_a_trial(chosen)?;
        let so_far = play.so_far;
        Ok((state, so_far))
    }

    #[inline]
    fn trial<S: Storage>(&self, state: &State<S>, candidate: Move) -> Result<Trial, Fault> {
        let (mut copy, mut observer) = (*state, Unobserved);
        let mut play = Play::new(self, &mut copy, &mut observer);
        play.sow_as_a_trial(candidate)?;
        Ok(Trial {
            is_endless: play.is_endless,
            is_banned_slam: play.is_banned_slam,
            has_captured: play.has_captured,
            reached_enemy: play.so_far.reached_enemy,
            leaves_enemy_seeds: !self.is_enemy_starved(&copy),
        })
    }
}

impl<S: Storage> Play<'_, S, Unobserved> {
    /// One copy of the loop for all trials.
    #[inline(never)]
    fn sow_as_a_trial(&mut self, chosen: Move) -> Result<(), Fault> {
        self.sow(chosen)
    }
}
