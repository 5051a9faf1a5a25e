//! Every assumption that lets the engine or the search skip a rule, worked out once from the rules.
//!
//! The rules are taken apart here field by field and value by value, with no catch-all pattern. So
//! a new key, value, hook or ability does not compile until it says which shortcuts it rules out.
//! `tools::routes` holds each shortcut against the plain route, which takes none.
#![deny(clippy::wildcard_enum_match_arm, unused_variables)]

use super::cycles::FIRST_WATCHED_LAP;
use super::hooks::{Abilities, Ability, Hook};
use super::inquiry;
use super::paths;
use super::state::{Stage, State};
use super::storage::Storage;
use crate::rules::language::phase::Extent;
use crate::rules::{
    Again, Board, CannotFeed, Capture, Captures, Chain, Choosable, ClaimedBy, ClaimedSeeds,
    Condition, Ending, Endless, Feed, FillFrom, Forced, Goal, GrandSlam, KeepDirection, Kind,
    Leftovers, Marking, Matching, MayRepeat, MoveRule, Moves, Origin, Path, Phase, Phases, PitSet,
    Quantity, Recalls, Recipient, Refill, Relay, Remainder, Rounds, Rules, Side, SowFrom, Sowing,
    Starter, Stores, Stuck, Tally, Target, Test, Then, Trigger, Turn, limits,
};
use crate::support::listed::listed;
use Shortcut::*;

listed! {
    /// Something that holds of every game under some rules, and saves work. Each comes after
    /// those that it rests on.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Shortcut {
        /// Two players with a side each, and no key for claims, big stones or dropping out.
        SimpleKeys,
        /// No script either, and no pit changes hands. See [`Storage::IS_SMALL`].
        SmallStorage,
        /// No condition either, and no rounds. See [`Storage::IS_SIMPLE`].
        SimpleStorage,
        /// No debt brings more seeds onto the board than the game has, so counts may fit in bytes.
        NoDebts,
        /// Only captures and `skip_if` have a say as each seed falls, so a lap that is out of their
        /// reach can be looked up.
        TabledLaps,
        /// `skip_if` asks only of places, marks and claims, and no falling seed changes those. So a
        /// lap that passes over pits is a longer lap, less their seeds.
        SteadyPlaces,
        /// Every lap goes forward, and starts after its origin.
        ForwardLaps,
        /// Each move starts by lifting its pit, and binds no later move to its direction.
        SimpleStarts,
        /// No capture or mark comes with the lifting of a pit.
        SimpleLifts,
        /// No condition has a say in whether a lap is sown, or which way.
        SimpleLaps,
        /// No condition is put once a move is over, and nothing of the move is kept.
        SimpleTurns,
        /// Feeding and grand slams aside, only conditions look at a move to know that it is legal.
        NoTrialsButSlams,
        /// Nor is a grand slam illegal.
        NoTrials,
        /// A move is one lap, whose captures add to no pit and take only those within their
        /// counts. So the table of laps clears most moves of being a grand slam.
        SlamsByTable,
        /// A move that has passed the filters that compare moves can be left untested until it is wanted.
        LazyMoves,
        /// A move that has come round to where it was will go on doing so.
        CyclesOfLaps,
        /// A condition is put to many pits at once, where its tests allow.
        PitsAtOnce,
        /// Hooks run as bytecode, which hands whatever it cannot do to the interpreter.
        CompiledHooks,
        /// A move that lands without a capture leaves nothing to do but to hand on the turn, and
        /// to find the next moves. Of a game with phases, it speaks of the main game and the late ones.
        QuietMoves,
        /// No condition has to be put to such a move, and nothing of it is kept.
        SimpleQuietMoves,
        /// No position comes round again, since every move scores or carries seeds towards a store.
        NoRepetition,
        /// No seed that is scored is ever given back.
        ScoresOnlyRise,
        /// The highest score wins.
        ScoresDecide,
        /// The seeds already scored have no say in the rest of the game, and only shift its value.
        ScoresOnlyShift,
        /// To turn the board round and change seats changes nothing.
        SameFromBothSeats,
        /// Two players, and play that cannot go round for ever. Seeds only leave the board, so the
        /// positions with the fewest can be solved first.
        EndgameTables,
        /// The seeds as seen from the mover's seat are all that a position's worth depends on.
        DirectSolver,
    }
}

impl Shortcut {
    fn rests_on(self) -> &'static [Self] {
        match self {
            SmallStorage => &[SimpleKeys],
            SimpleStorage => &[SmallStorage, SimpleStarts, SimpleLifts, SimpleLaps, SimpleTurns],
            NoTrials => &[NoTrialsButSlams],
            SlamsByTable => &[SimpleStarts, SimpleLifts],
            QuietMoves => &[SimpleKeys, TabledLaps],
            SimpleQuietMoves => &[QuietMoves],
            ScoresOnlyShift => &[ScoresOnlyRise, ScoresDecide],
            SameFromBothSeats => &[SimpleStorage],
            EndgameTables => &[ScoresOnlyRise],
            DirectSolver => &[SameFromBothSeats, NoRepetition, ScoresOnlyShift],
            SimpleKeys | SimpleStarts | SimpleLifts | SimpleLaps | SimpleTurns | NoDebts
            | TabledLaps | SteadyPlaces | ForwardLaps | NoTrialsButSlams | NoRepetition
            | LazyMoves | CyclesOfLaps | PitsAtOnce | CompiledHooks | ScoresOnlyRise
            | ScoresDecide => &[],
        }
    }
}

/// The shortcuts that some rules allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortcuts {
    allowed: u32,
    /// Under [`NoRepetition`], a round has at most this many moves for each seed in play.
    moves_a_seed: u32,
    /// A repetition can happen, and counts.
    minds_repetition: bool,
    /// A bit for each capture that can apply only to pits that hold its one count of seeds.
    found_by_count: u64,
    /// A bit for each capture that takes no pit but those whose seeds are within its counts.
    taken_by_count: u64,
    /// A bit for each capture that may bring another pit within its own counts or marks.
    making_sites: u64,
}

impl Shortcuts {
    /// The plain route.
    pub const NONE: Self = Self {
        allowed: 0,
        moves_a_seed: u32::MAX,
        minds_repetition: true,
        found_by_count: 0,
        taken_by_count: 0,
        making_sites: !0,
    };

    pub fn of(rules: &Rules, abilities: Abilities) -> Self {
        let Phases { all, main } = &rules.phases;
        let mut shortcuts = Self::with_phases(rules, all, abilities);
        // The openings have no say once everyone has left them, nor has a late phase until it begins.
        if !all.is_empty() {
            let alone = |rules: &Rules| Self::with_phases(rules, &[], abilities);
            let (main_game, late) = (alone(rules), &all[usize::from(*main)..]);
            let is_quiet = late.iter().all(|phase| alone(&phase.rules).has(QuietMoves));
            let quiet = u32::from(is_quiet) << QuietMoves as u32
                | u32::from(late.is_empty()) << SimpleQuietMoves as u32;
            shortcuts.allowed |= main_game.allowed & quiet;
        }
        shortcuts
    }

    fn with_phases(rules: &Rules, phases: &[Phase], abilities: Abilities) -> Self {
        let mut shortcuts = Self { allowed: !0, making_sites: 0, ..Self::NONE };
        shortcuts.classify(rules);
        phases.iter().for_each(|phase| shortcuts.classify_phase(phase));
        shortcuts.classify_script(abilities);
        match paths::moves_a_seed(rules).filter(|_| shortcuts.has(NoRepetition)) {
            Some(moves) => shortcuts.moves_a_seed = moves,
            None => shortcuts.rule_out(&[NoRepetition]),
        }
        for shortcut in Shortcut::ALL {
            let is_unfounded = !shortcut.rests_on().iter().all(|&other| shortcuts.has(other));
            shortcuts.rule_out_if(is_unfounded, &[shortcut]);
        }
        if shortcuts.has(SameFromBothSeats) && !paths::is_the_same_from_both_seats(rules) {
            shortcuts.rule_out(&[SameFromBothSeats, DirectSolver]);
        }
        shortcuts
    }

    #[inline(always)]
    pub fn has(&self, shortcut: Shortcut) -> bool {
        self.allowed >> shortcut as u32 & 1 == 1
    }

    /// Whether games from `state` need their earlier positions.
    pub fn keeps_history<S: Storage>(&self, rules: &Rules, state: &State<S>) -> bool {
        self.minds_repetition && !(self.has(NoRepetition) && is_as_laid_out(rules, state))
    }

    /// Whether endgame tables are sound for `state`, which is `moves` into its round. They take no
    /// account of the limit of moves, so that must be far off.
    pub fn has_endgame_tables<S: Storage>(
        &self,
        rules: &Rules,
        state: &State<S>,
        moves: u32,
    ) -> bool {
        self.has(EndgameTables)
            && (self.has(NoRepetition) || self.minds_repetition)
            && (!S::IS_SMALL || is_as_laid_out(rules, state))
            && !state.may_swap
            && state.stage != Stage::Picking
            && moves < limits::MOVES_A_ROUND / 2
    }

    /// Whether, from `state` on, the highest score wins and no scored seed is ever given back.
    pub fn scores_decide_and_only_rise<S: Storage>(&self, state: &State<S>) -> bool {
        self.has(ScoresDecide)
            && self.has(ScoresOnlyRise)
            && !state.may_swap
            && state.stage != Stage::Picking
    }

    pub fn scores_only_shift<S: Storage>(&self, state: &State<S>) -> bool {
        self.has(ScoresOnlyShift) && !state.may_swap
    }

    /// Whether the direct solver is sound for `state`, which is `moves` into its round.
    pub fn solves_directly<S: Storage>(&self, rules: &Rules, state: &State<S>, moves: u32) -> bool {
        let seeds = state.unscored(rules);
        self.has(DirectSolver)
            && !state.may_swap
            && !state.is_opening
            && i16::try_from(seeds).is_ok()
            && seeds.saturating_mul(self.moves_a_seed).saturating_add(moves)
                < rules.ending.max_moves
    }

    /// The seeds that a pit must hold for the capture to apply, if there is just one such number.
    #[inline(always)]
    pub fn count_that_finds(&self, capture: &Capture) -> Option<u32> {
        (self.found_by_count >> capture.index & 1 == 1).then_some(*capture.count.bounds.start())
    }

    /// Whether a pit is out of the capture's reach if its seeds are outside the capture's counts.
    #[inline(always)]
    pub fn takes_by_count(&self, capture: &Capture) -> bool {
        self.taken_by_count >> capture.index & 1 == 1
    }

    /// Whether to make the capture at one pit could make it apply to another.
    #[inline(always)]
    pub fn makes_sites(&self, capture: &Capture) -> bool {
        self.making_sites >> capture.index & 1 == 1
    }

    /// The same and `shortcut` too, to show that a wrong one is found out.
    #[cfg(test)]
    pub fn wrongly_with(self, shortcut: Shortcut) -> Self {
        Self { allowed: self.allowed | 1 << shortcut as u32, moves_a_seed: 0, ..self }
    }

    fn rule_out(&mut self, shortcuts: &[Shortcut]) {
        self.rule_out_if(true, shortcuts);
    }

    fn rule_out_if(&mut self, holds: bool, shortcuts: &[Shortcut]) {
        for &shortcut in shortcuts {
            self.allowed &= !(u32::from(holds) << shortcut as u32);
        }
    }

    fn classify(&mut self, rules: &Rules) {
        let Rules {
            id,
            name,
            about,
            board,
            moves,
            sowing,
            captures,
            turn,
            ending,
            rounds,
            phases,
            every_capture,
            recalls,
            weights,
            memory,
            lasting_memory,
            values,
            text,
            options,
            tests,
            scripts,
            parts,
            paths,
            document,
            platform,
        } = rules;
        is_no_rule((id, name, about, weights, text, options, tests, paths, document, platform));
        // Their keys and scripts are among the rest.
        is_no_rule(parts);
        // Each way to spread them would need tables of its own.
        self.rule_out_if(values.cells > 0, &[EndgameTables]);
        self.rule_out_if(memory.len() > *lasting_memory, &[QuietMoves]);
        // Any script can read the scores, and its positions can be typed with any field.
        self.rule_out_if(!scripts.is_empty(), &[SmallStorage, ScoresOnlyShift]);
        self.rule_out_if(!scripts.is_empty(), &[SteadyPlaces, SlamsByTable]);
        self.classify_board(board);
        self.classify_moves(moves);
        self.classify_sowing(sowing);
        self.classify_captures(captures, board);
        self.classify_turn(turn);
        self.classify_ending(ending);
        rounds.iter().for_each(|rounds| self.classify_rounds(rounds));
        is_no_rule(every_capture);
        let Recalls { sown, taken, last_move } = recalls;
        self.rule_out_if(*sown || *taken, &[SimpleTurns, QuietMoves]);
        self.rule_out_if(*last_move, &[SimpleTurns, SimpleQuietMoves]);
        is_classified_apart(phases);
    }

    fn classify_phase(&mut self, phase: &Phase) {
        let Phase { name, extent, changes_laps, rules } = phase;
        let Extent { moves, turns, until, starts_when, each_player, in_rounds } = extent;
        is_no_rule(name);
        is_followed_by_every_route((moves, turns, each_player, in_rounds));
        self.rule_out(&[SimpleTurns, QuietMoves, LazyMoves]);
        self.classify_conditions([until, starts_when], &[]);
        // A phase that sows otherwise has a table of its own, or goes without.
        let tables = self.allowed & (u32::from(*changes_laps) << TabledLaps as u32);
        self.classify(rules);
        self.allowed |= tables;
    }

    /// Rules out `shortcuts`, and whatever its tests do, for each of these conditions that is set.
    fn classify_conditions<const N: usize>(
        &mut self,
        conditions: [&Option<Condition>; N],
        shortcuts: &[Shortcut],
    ) {
        for condition in conditions.into_iter().flatten() {
            self.rule_out(shortcuts);
            self.classify_condition(condition);
        }
    }

    fn classify_condition(&mut self, condition: &Condition) {
        let Condition { tests, reads_the_origin, sieve } = condition;
        is_no_rule((reads_the_origin, sieve));
        for test in tests {
            self.rule_out(&[SimpleStorage]);
            test.inner().iter().for_each(|inner| self.classify_condition(inner));
            match test {
                Test::Number(Quantity::Score | Quantity::EnemyScore, counts) => {
                    is_followed_by_every_route(counts);
                    self.rule_out(&[ScoresOnlyShift]);
                }
                Test::Number(Quantity::Lap, counts) => {
                    self.rule_out_if(
                        !counts.is_steady_from(FIRST_WATCHED_LAP.into()),
                        &[CyclesOfLaps],
                    );
                }
                // The rest read only the pits, the move so far, and what `Recalls` has kept.
                Test::Number(
                    Quantity::LapSeeds
                    | Quantity::Hand
                    | Quantity::Captured
                    | Quantity::Claims
                    | Quantity::InPlay
                    | Quantity::Round,
                    counts,
                )
                | Test::Count(counts) => is_followed_by_every_route(counts),
                Test::Side(side) => is_followed_by_every_route(side),
                Test::Pits(pits) => is_followed_by_every_route(pits),
                Test::ClaimedBy(claimant) => is_followed_by_every_route(claimant),
                Test::LastMove(part) => is_followed_by_every_route(part),
                Test::Matches(target) => is_followed_by_every_route(target),
                Test::Direction(way) => is_followed_by_every_route(way),
                Test::Marked(wanted)
                | Test::Sown(wanted)
                | Test::Taken(wanted)
                | Test::WouldCapture(wanted)
                | Test::ReachedEnemy(wanted) => is_followed_by_every_route(wanted),
                Test::Near(target, inner) => is_no_rule((target, inner)),
                Test::LandsIn(inner)
                | Test::SomePit(inner)
                | Test::NoPit(inner)
                | Test::Unless(inner) => is_no_rule(inner),
                Test::Any(inner) => is_no_rule(inner),
            }
        }
    }

    fn classify_board(&mut self, board: &Board) {
        let Board {
            geometry,
            seeds,
            random_start,
            reserves,
            scores,
            owned,
            neutral,
            stones,
            stone_worth,
            marked,
            labels,
            is_shared,
            style,
        } = board;
        is_no_rule((labels, is_shared, style));
        is_followed_by_every_route((seeds, scores, random_start, stone_worth));
        is_left_to_the_script(marked);
        self.rule_out_if(reserves.iter().any(|&seeds| seeds > 0), &[SimpleStorage]);
        is_derived_from_the_paths(owned);
        self.rule_out_if(geometry.players != 2, &[SimpleKeys, EndgameTables]);
        self.rule_out_if(!geometry.has_sides() || !board.shared_pits().is_empty(), &[SimpleKeys]);
        self.rule_out_if(geometry.players > 2, &[ScoresOnlyShift]);
        self.rule_out_if(!neutral.is_empty() || !stones.is_empty(), &[SimpleKeys]);
    }

    fn classify_moves(&mut self, moves: &Moves) {
        let Moves {
            kind,
            rules,
            forced,
            sow_whole_store,
            scripted_words,
            word_places,
            from,
            min_seeds,
            opening,
            must_capture,
            feed,
            cannot_feed,
            words,
            starting_words,
        } = moves;
        is_asked_of_each_position(opening);
        is_left_to_the_script((words, scripted_words));
        is_no_rule(word_places);
        self.rule_out(match kind {
            Kind::Sow => &[],
            Kind::Place | Kind::Enter | Kind::Pick => {
                &[SimpleStarts, QuietMoves, SimpleTurns, ForwardLaps, NoRepetition]
            }
        });
        self.rule_out_if(
            *sow_whole_store,
            &[SimpleStarts, QuietMoves, ForwardLaps, NoRepetition, ScoresOnlyRise],
        );
        for MoveRule { name, condition, keeps, is_soft } in rules {
            is_no_rule(name);
            is_followed_by_every_route(keeps);
            self.classify_condition(condition);
            self.rule_out_if(*is_soft, &[LazyMoves]);
        }
        self.rule_out(match forced {
            None => &[],
            Some(Forced::First | Forced::Last | Forced::Fullest | Forced::Next) => {
                &[SimpleStorage, NoTrialsButSlams, LazyMoves]
            }
        });
        self.rule_out(match from {
            Choosable::Own => &[],
            Choosable::Any => &[QuietMoves],
        });
        self.rule_out_if(*min_seeds == 0 || *starting_words != 0, &[QuietMoves, NoRepetition]);
        self.rule_out_if(*must_capture, &[NoTrialsButSlams, QuietMoves]);
        // No move is quiet that leaves a row without a playable pit.
        let (Feed::None | Feed::Reach | Feed::LeaveSeeds | Feed::LeaveMove) = feed;
        let (CannotFeed::Stuck | CannotFeed::AnyMove) = cannot_feed;
    }

    fn classify_sowing(&mut self, sowing: &Sowing) {
        let Sowing {
            starts,
            is_clockwise,
            path,
            tracks,
            stores,
            origin,
            relay,
            relay_side,
            reverse,
            relay_if,
            may_stop_if,
            reverse_if,
            may_reverse_if,
            keep_direction,
            skip_if,
            per_pit,
            mark,
            has_further_laps,
            max_laps,
            endless,
        } = sowing;
        is_no_rule((is_clockwise, has_further_laps));
        self.classify_conditions([relay_if], &[SimpleLaps]);
        // The bound on a round's moves does not count answers.
        self.classify_conditions([may_stop_if], &[SimpleLaps, NoRepetition]);
        self.classify_conditions(
            [reverse_if, may_reverse_if],
            &[SimpleLaps, ForwardLaps, NoRepetition],
        );
        // It passes over no store, so it only carries seeds further towards one.
        self.classify_conditions([skip_if], &[SimpleStorage, SimpleQuietMoves]);
        self.rule_out_if(!skip_if.iter().all(inquiry::is_of_places), &[SteadyPlaces]);
        self.rule_out_if(per_pit.is_some(), &[SimpleStorage, TabledLaps, NoRepetition]);
        self.rule_out(match keep_direction {
            None => &[],
            Some(KeepDirection::Own | KeepDirection::Same | KeepDirection::Opposite) => {
                &[SimpleStarts, QuietMoves]
            }
        });
        self.rule_out(match mark {
            None => &[],
            Some(Marking::Chosen) => &[SimpleStorage, SlamsByTable, QuietMoves],
            Some(Marking::Lifted) => &[SimpleLifts, QuietMoves],
        });
        is_derived_from_the_paths(tracks);
        is_followed_by_every_route(max_laps);
        self.rule_out_if(!starts[1].is_empty(), &[ForwardLaps]);
        match path {
            Path::Board | Path::Own => {}
            Path::Listed(numbers) => is_derived_from_the_paths(numbers),
            Path::Script => self.rule_out(&[NoRepetition]),
        }
        let (Stores::None | Stores::Own | Stores::All) = stores;
        self.rule_out(match origin {
            Origin::Sown | Origin::Skipped => &[],
            Origin::KeepsFirst => &[ForwardLaps],
        });
        self.rule_out(match relay {
            Relay::None => &[],
            Relay::Landing | Relay::NextPit => &[QuietMoves, SlamsByTable],
        });
        let (Side::Either | Side::Own | Side::Enemy) = relay_side;
        self.rule_out_if(*reverse, &[ForwardLaps, NoRepetition]);
        self.rule_out(match endless {
            Endless::Stop => &[],
            Endless::Illegal => &[NoTrialsButSlams, QuietMoves],
        });
    }

    fn classify_captures(&mut self, captures: &Captures, board: &Board) {
        let Captures {
            all,
            before_sowing,
            on_lift,
            on_drop,
            on_landing,
            beyond_gap,
            after_sowing,
            outline,
            claimed_seeds,
            has_claims,
            bans_grand_slams,
        } = captures;
        is_no_rule((before_sowing, on_lift, outline));
        is_no_rule((on_landing, beyond_gap, after_sowing, has_claims, bans_grand_slams));
        let changes_places = |it: &Capture| !(it.mark.is_empty() && it.claim.is_empty());
        self.rule_out_if(on_drop.iter().any(changes_places), &[SteadyPlaces]);
        // Both need claims, which are classified where they are made.
        let (ClaimedSeeds::Stay | ClaimedSeeds::Scored) = claimed_seeds;
        all.iter().for_each(|capture| self.classify_capture(capture, board));
    }

    fn classify_capture(&mut self, capture: &Capture, board: &Board) {
        let Capture {
            name,
            index,
            when,
            at,
            condition,
            chain_if,
            chain_length,
            into,
            bonus,
            bonus_from,
            is_optional,
            mark,
            sow_from,
            count,
            side,
            pits,
            claimed_by,
            facing,
            behind,
            only_if,
            take,
            at_most,
            chain,
            chain_in_row,
            grand_slam,
            to,
            claim,
            then,
        } = capture;
        is_no_rule(name);
        is_left_to_the_script(only_if);
        // These only narrow where a capture applies, and every route tries it in full there.
        is_followed_by_every_route((pits, facing, behind));
        let (Side::Either | Side::Own | Side::Enemy) = side;
        let (ClaimedBy::Nobody
        | ClaimedBy::Mover
        | ClaimedBy::Enemy
        | ClaimedBy::Anyone
        | ClaimedBy::AnyoneOrNobody) = claimed_by;
        self.classify_condition(condition);
        self.classify_conditions([chain_if, bonus_from], &[]);
        self.rule_out(match chain {
            Chain::None | Chain::Backward | Chain::Forward | Chain::OverGaps | Chain::All => &[],
            Chain::Both => &[SimpleStorage],
        });
        is_followed_by_every_route((chain_in_row, chain_length));
        self.rule_out_if(*at != Target::Pit, &[SimpleStorage, QuietMoves]);
        self.rule_out_if(
            into.is_some() || *bonus > 0 || *is_optional,
            &[SimpleStorage, NoRepetition],
        );
        self.rule_out_if(into.is_some(), &[SlamsByTable]);
        // Its answer is a pit, which is not to be sown.
        self.rule_out_if(*bonus > 0, &[QuietMoves]);
        self.rule_out_if(!mark.is_empty() || take.contains(&Target::Column), &[SimpleStorage]);
        self.rule_out(match sow_from {
            SowFrom::Pit => &[],
            SowFrom::Next | SowFrom::Origin | SowFrom::Outer => &[SimpleStorage],
            SowFrom::RowStart | SowFrom::NearEnd | SowFrom::EitherEnd => {
                &[SimpleStorage, ForwardLaps]
            }
        });
        let (Recipient::Mover | Recipient::Owner | Recipient::Enemy) = to;

        self.rule_out(match when {
            Trigger::Landing => &[],
            // No move is quiet that lifts a count that it could capture.
            Trigger::Lift => &[SimpleLifts, NoRepetition],
            Trigger::BeforeSowing => &[SimpleLifts, QuietMoves, NoRepetition],
            Trigger::Drop | Trigger::Passing | Trigger::BeyondGap | Trigger::AfterSowing => {
                &[QuietMoves]
            }
        });
        self.rule_out(match grand_slam {
            GrandSlam::Captures | GrandSlam::NoCapture => &[],
            GrandSlam::SparesFirst | GrandSlam::SparesLast => &[SimpleStorage],
            GrandSlam::Illegal => &[NoTrials],
        });
        self.rule_out_if(!claim.is_empty(), &[SimpleKeys]);
        self.rule_out(match then {
            Then::Stop | Then::Continue | Then::MoveAgain => &[],
            Then::Resow => &[NoRepetition, SlamsByTable],
            Then::Relay => &[SimpleStorage, NoRepetition, SlamsByTable],
            Then::Win | Then::Lose => &[ScoresDecide],
        });

        let is_the_pit_itself = |target: &Target| match target {
            Target::Pit | Target::Nothing => true,
            Target::Facing
            | Target::Behind
            | Target::Next
            | Target::Previous
            | Target::Origin
            | Target::Landing
            | Target::Outer
            | Target::Column
            | Target::Nearest => false,
        };
        let counts_seeds = board.stones.is_empty();
        let is_found = counts_seeds && count.only().is_some_and(|it| it > 0);
        let is_taken = counts_seeds
            && claim.is_empty()
            && chain_if.is_none()
            && take.iter().all(is_the_pit_itself);
        let only_empties = counts_seeds && at_most.is_none() && into.is_none() && mark.is_empty();
        self.making_sites |= u64::from(!only_empties || count.contains(0)) << index;
        self.found_by_count |= u64::from(is_found) << index;
        self.rule_out_if(!is_taken, &[SlamsByTable]);
        self.taken_by_count |= u64::from(is_taken) << index;
    }

    fn classify_turn(&mut self, turn: &Turn) {
        let Turn { again, again_if, max_moves, stuck, pie_rule } = turn;
        is_asked_of_each_position(pie_rule);
        // The quiet moves' table is recorded from the loop.
        self.rule_out(match again {
            Again::Never | Again::OwnStore | Again::AnyStore => &[],
            Again::Always => &[SimpleTurns, QuietMoves],
        });
        self.classify_conditions([again_if], &[SimpleTurns]);
        self.rule_out_if(
            again_if.as_ref().is_some_and(|it| !it.needs_a_capture()),
            &[SimpleQuietMoves],
        );
        self.rule_out_if(max_moves.is_some(), &[QuietMoves, DirectSolver]);
        self.rule_out(match stuck {
            Stuck::End | Stuck::Pass => &[],
            Stuck::Lose => &[ScoresDecide],
        });
    }

    fn classify_ending(&mut self, ending: &Ending) {
        let Ending {
            goal,
            misere,
            majority,
            target,
            empty_row,
            seeds_at_most,
            over_if,
            lose_if,
            leftovers,
            leftovers_on,
            repetition,
            may_repeat,
            max_moves,
        } = ending;
        is_followed_by_every_route((misere, empty_row));
        self.rule_out_if(*max_moves < limits::MOVES_A_ROUND, &[EndgameTables]);
        self.classify_conditions([over_if], &[SimpleTurns, SimpleQuietMoves]);
        self.classify_conditions([lose_if], &[SimpleTurns, SimpleQuietMoves, ScoresDecide]);
        self.rule_out(match goal {
            Goal::MostSeeds => &[],
            Goal::Outlast | Goal::EmptyRow => &[ScoresDecide],
        });
        self.rule_out_if(*majority || target.is_some(), &[ScoresOnlyShift]);
        self.rule_out_if(seeds_at_most.is_some(), &[QuietMoves]);
        let by_ending = leftovers_on.each().into_iter().filter_map(|by_ending| by_ending.1);
        for leftovers in by_ending.chain([*leftovers]) {
            self.rule_out(match leftovers {
                Leftovers::Owner
                | Leftovers::Nobody
                | Leftovers::Claimant
                | Leftovers::Mover
                | Leftovers::Enemy
                | Leftovers::Capturer
                | Leftovers::LastCapturer
                | Leftovers::EmptySide => &[],
                Leftovers::Starter => &[SameFromBothSeats],
                // The scores say who gets an odd seed.
                Leftovers::Split => &[ScoresOnlyShift],
            });
        }
        self.minds_repetition = *repetition != usize::MAX;
        // Every route that keeps a history asks the position itself.
        let (MayRepeat::None | MayRepeat::EmptyRow) = may_repeat;
    }

    fn classify_rounds(&mut self, rounds: &Rounds) {
        let Rounds {
            refill,
            starter,
            seeds_a_pit,
            fill_from,
            remainder,
            mark_remainder,
            winner_matches,
            fewest_pits,
            drop_out,
            tally,
            play_to,
            limit,
        } = rounds;
        is_followed_by_every_route((seeds_a_pit, mark_remainder, fewest_pits, play_to, limit));
        // These act between rounds, where a search stops. One that starts among picks knows it.
        let (FillFrom::First | FillFrom::Last | FillFrom::Ends | FillFrom::Chosen) = fill_from;
        let (Starter::InTurn
        | Starter::Winner
        | Starter::Loser
        | Starter::LastMover
        | Starter::FirstPlayer) = starter;
        let (Remainder::Score | Remainder::Board) = remainder;
        let (None
        | Some(Matching::Pits | Matching::Seeds | Matching::Facing | Matching::Remainder)) =
            winner_matches;
        let (None | Some(Tally::Wins | Tally::WinsInARow | Tally::Margins | Tally::Seeds)) = tally;
        self.rule_out(&[SimpleStorage, ScoresOnlyShift]);
        self.rule_out_if(*drop_out, &[SimpleKeys]);
        self.rule_out(match refill {
            Refill::Closing | Refill::Open | Refill::Even | Refill::Fresh | Refill::Script => &[],
            Refill::Territory => &[SmallStorage, NoRepetition],
        });
    }

    fn classify_script(&mut self, abilities: Abilities) {
        for hook in Hook::ALL.into_iter().filter(|&hook| abilities.has(hook)) {
            self.rule_out(match hook {
                // No quiet move captures, or ends a round.
                Hook::Setup | Hook::Evaluate | Hook::AfterCapture | Hook::AfterRound => &[],
                Hook::BeforeTurn | Hook::AfterLap | Hook::AfterAnswer | Hook::AfterMove => {
                    &[QuietMoves]
                }
                Hook::Directions => &[ForwardLaps, NoRepetition],
                Hook::RankMove | Hook::AllowMove => &[NoTrialsButSlams],
                // These can end a move that has sown nothing.
                Hook::BeforeMove | Hook::BeforeLap => &[NoRepetition, QuietMoves],
                Hook::BeforeDrop => &[TabledLaps],
            });
        }
        if abilities.has(Hook::AfterCapture) {
            self.making_sites = !0;
        }
        for ability in Ability::ALL.into_iter().filter(|&ability| abilities.can(ability)) {
            self.rule_out(match ability {
                Ability::Captures
                | Ability::NamesScores
                | Ability::Claims
                | Ability::Closes
                | Ability::Marks
                | Ability::Stops
                | Ability::TriesMoves
                | Ability::Says => &[],
                Ability::CountsLaps | Ability::Prints => &[CyclesOfLaps],
                Ability::Transfers if abilities.can(Ability::NamesScores) => {
                    &[NoRepetition, ScoresOnlyRise]
                }
                Ability::Transfers | Ability::Drops | Ability::GivesPits | Ability::Asks => {
                    &[NoRepetition]
                }
                Ability::Sows => &[ForwardLaps, NoRepetition],
                Ability::Pays => &[NoDebts, NoRepetition, ScoresOnlyRise],
                Ability::Declares => &[ScoresDecide],
            });
        }
    }
}

/// A position that was typed may share out the pits as no rule does.
fn is_as_laid_out<S: Storage>(rules: &Rules, state: &State<S>) -> bool {
    let mut sides = rules.board.owned.iter().zip(state.sides.as_ref());
    sides.all(|(owned, side)| *owned == side.owned.widen())
}

// Why a field rules nothing out. Naming one here counts as using it.

/// It is for people to read, or follows from fields that are classified.
fn is_no_rule<T>(_fields: T) {}

/// No shortcut passes by the code that reads it.
fn is_followed_by_every_route<T>(_fields: T) {}

/// It does nothing without a script, whose hooks and abilities are classified.
fn is_left_to_the_script<T>(_fields: T) {}

/// The shortcuts that it touches look at the position for it.
fn is_asked_of_each_position<T>(_fields: T) {}

/// [`Shortcuts::of`] classifies it.
fn is_classified_apart<T>(_fields: T) {}

/// `paths` works out what follows from it.
fn is_derived_from_the_paths<T>(_fields: T) {}
