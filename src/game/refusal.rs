//! Finds the move that a name means, or says why there is none.

use super::{Error, Game, IllegalMove};
use crate::engine::{Hook, Move, Refusal, Stage, Storage};
use crate::notation::moves::{self, Named};
use crate::rules::language::labels::Labels;
use crate::rules::{Direction, Pit, PitSet, Player};
use crate::support::{english, printable};

/// The mistakes that a rule file can have its own message for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    EmptyPit,
    Store,
    Other,
}

impl Game {
    pub(crate) fn find_move(&self, name: &str) -> Result<Move, Error> {
        if let Some(chosen) = self.legal_move_named(name) {
            return Ok(chosen);
        }
        let (rules, state) = (self.rules(), self.state());
        let refuse =
            |mistake: Mistake, reason: String| Err(IllegalMove::new(mistake, reason).into());
        if !state.is_open() {
            return refuse(Mistake::Other, "the game is over".to_owned());
        }
        let (pit, direction) = match moves::read(rules, state.mover(), name) {
            Some(Named::Other(word)) if state.legal.contains(word) => return Ok(word),
            Some(Named::Other(word)) => {
                return Err(self.refusal_of_word(word)?.into());
            }
            Some(Named::Store) => {
                return refuse(
                    Mistake::Store,
                    format!("{} cannot be played", english::a(&rules.text.store.one)),
                );
            }
            None => {
                let reason = format!("`{}` is not a move", printable::excerpt(name));
                return Err(self.with_choices(reason).into());
            }
            Some(Named::Pit(pit, direction)) => (pit, direction),
        };

        let ways =
            Direction::BOTH.into_iter().filter(|&way| direction.is_none_or(|named| named == way));
        let candidates: Vec<Move> = ways.map(|way| Move::Sow(pit, way)).collect();
        let legal: Vec<Move> = candidates
            .iter()
            .copied()
            .filter(|&candidate| state.legal.contains(candidate))
            .collect();
        match legal[..] {
            [only] if direction.is_some() || !state.legal.two_way.contains(pit) => return Ok(only),
            [] => {}
            _ => {
                let names = english::list(legal.iter().map(|&chosen| self.name_of(chosen)), "or");
                return refuse(Mistake::Other, format!("say which way to sow: {names}"));
            }
        }
        let engine = self.variant.muted_engine();
        let mut refused = (Refusal::WrongDirection, candidates[0]);
        for candidate in candidates {
            if refused.0 == Refusal::WrongDirection {
                refused = (engine.refusal(state, candidate)?, candidate);
            }
        }
        Err(self.refusal_of_pit(refused.0, pit, refused.1)?.into())
    }

    /// Why `name` is refused, without the list of what could be played instead.
    pub(crate) fn why_not(&self, name: &str) -> Result<Option<String>, Error> {
        match self.find_move(name) {
            Ok(_) => Ok(None),
            Err(Error::Move(illegal)) => Ok(Some(illegal.for_an_author())),
            Err(other) => Err(other),
        }
    }

    fn refusal_of_word(&self, word: Move) -> Result<IllegalMove, Error> {
        let mut first = None;
        self.variant.muted_engine().explain_moves(self.state(), |refusal, left| {
            first = first.or((!left.contains(word)).then_some(refusal));
        })?;
        let name = format!("`{}`", self.name_of(word));
        match first {
            Some(Refusal::Outranked) => self.refusal_by_script(Hook::RankMove, word, &name),
            Some(Refusal::Forbidden) => self.refusal_by_script(Hook::AllowMove, word, &name),
            _ => Ok(self.with_choices(format!("{name} cannot be played now"))),
        }
    }

    /// In the hook's words for this move, or else those of its comment.
    fn refusal_by_script(
        &self,
        hook: Hook,
        wanted: Move,
        name: &str,
    ) -> Result<IllegalMove, Error> {
        let own = self.variant.muted_engine().scripts_reason(self.state(), hook, wanted)?;
        let doc = self.variant.script().and_then(|script| script.hook_doc(hook));
        let how = if matches!(wanted, Move::Sow(..)) { " like that" } else { "" };
        let refused = format!("{name} cannot be played{how} now");
        Ok(match own.into_iter().chain(doc).find(|words| !words.is_empty()) {
            Some(words) => IllegalMove::new(
                Mistake::Other,
                format!("{refused}: {}", words.trim_end_matches('.')),
            ),
            None => IllegalMove { silent_hook: Some(hook), ..self.with_choices(refused) },
        })
    }

    fn refusal_of_pit(
        &self,
        refusal: Refusal,
        pit: Pit,
        wanted: Move,
    ) -> Result<IllegalMove, Error> {
        let state = self.state();
        let rules = self.variant.engine().rules_of(state, state.mover());
        let (seeds, text) = (state.pits.get(pit), &rules.text);
        let name = format!("{} {}", text.pit.one, rules.label(state.mover(), pit));
        let alone = |reason: String| IllegalMove::new(Mistake::Other, reason);
        Ok(match refusal {
            Refusal::Closed => alone(format!("{name} is closed")),
            Refusal::Neutral => alone(format!("{name} belongs to nobody, and is never played")),
            Refusal::NotYours
                if rules.board.labels == Labels::Letters && !rules.board.has_outposts() =>
            {
                let case = if state.mover() == Player::FIRST { "capital" } else { "small" };
                alone(format!("{name} is not yours; yours have {case} letters"))
            }
            Refusal::NotYours => self.with_choices(format!("{name} is not yours")),
            Refusal::Claimed => alone(format!(
                "{name} is {}, and cannot be played",
                english::a(&text.claimed_pit.one)
            )),
            Refusal::OffPath => alone(format!("{name} is not on your path")),
            Refusal::TooFewSeeds if seeds == 0 => {
                IllegalMove::new(Mistake::EmptyPit, format!("{name} is empty"))
            }
            Refusal::TooFewSeeds => alone(format!(
                "{name} has only {}, and a move needs {}",
                text.seed.counted(seeds),
                rules.moves.min_seeds
            )),
            Refusal::NotAnOpening => self.with_choices(format!("the game cannot open from {name}")),
            Refusal::WrongDirection => alone(format!("{name} cannot be sown that way")),
            Refusal::Rule(index) => {
                let rule = rules.move_rule(&rules.moves.rules[usize::from(index)]);
                self.with_choices(format!(
                    "{name} cannot be played like that now: {}",
                    rule.trim_end_matches('.').replacen("You", "you", 1).replacen("If", "if", 1),
                ))
            }
            Refusal::NotForced => {
                self.with_choices(format!("you have no choice of {} here", text.pit.one))
            }
            Refusal::NoReserve => alone(format!("you have no {} left to bring in", text.seed.many)),
            Refusal::Outranked => self.refusal_by_script(Hook::RankMove, wanted, &name)?,
            Refusal::Forbidden => self.refusal_by_script(Hook::AllowMove, wanted, &name)?,
            Refusal::GrandSlam => alone(format!(
                "{name} would capture all the enemy's {} (a grand slam)",
                text.seed.many
            )),
            Refusal::MustFeed => {
                self.with_choices(format!("you must feed the enemy, who has no {}", text.seed.many))
            }
            Refusal::MustCapture => self.with_choices("you must capture".to_owned()),
            Refusal::Endless => alone(format!("that move from {name} would never end")),
            Refusal::NotOffered if state.stage == Stage::Picking => {
                self.with_choices(format!("{name} cannot be picked for the next round"))
            }
            Refusal::NotOffered => self.with_choices("this move is not over".to_owned()),
        })
    }

    fn with_choices(&self, reason: String) -> IllegalMove {
        IllegalMove { choices: Some(self.choices()), ..IllegalMove::new(Mistake::Other, reason) }
    }

    fn choices(&self) -> String {
        const LISTED: usize = 16;
        match self.legal_moves() {
            moves if moves.len() > LISTED => {
                format!("choose from {}, ...", moves[..LISTED].join(", "))
            }
            moves => format!("choose {}", english::list(moves, "or")),
        }
    }
}
