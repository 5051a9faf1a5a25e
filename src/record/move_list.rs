//! The one reader of move lists: a record's, a test's, and those typed after `--moves`.
//!
//! A word is one of sower's names if it can be, and otherwise a move in another notation that
//! suits the board. What such a notation says of a move's effects is checked.

use super::cursor::Cursor;
use super::playok::{self, Facts};
use super::raw::{Kind, Token, Tokens};
use super::result::POINTS;
use super::scanner::Scanner;
use super::{ogn, words};
use crate::engine::{EndReason, Move, Stage, Unobserved};
use crate::game::{Error, Game, IllegalMove, Mistake};
use crate::notation::moves::{self, Named};
use crate::notation::{bao, playstrategy};
use crate::rules::overrides::Overrides;
use crate::rules::{Pit, PitSet, Player};
use crate::support::{english, printable};

/// Moves as text, which only a game can give a meaning.
#[derive(Clone, Default)]
pub struct MoveList {
    tokens: Tokens,
    source: Source,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Source {
    #[default]
    Typed,
    PlayOk,
    Transcript,
    OtherRecord,
}

/// A word of a list that could not be played.
#[derive(Clone, Debug, thiserror::Error)]
#[error("move {}, `{word}`: {error}", index + 1)]
pub struct Misread {
    /// Of its move in the list, from 0.
    pub index: usize,
    pub mover: Player,
    pub line: usize,
    pub word: String,
    pub error: Error,
}

impl Misread {
    /// A refusal that says which move it was, or a script's failure as it is.
    pub fn into_error(self: Box<Self>) -> Error {
        if matches!(self.error, Error::Move(_)) { illegal(self.to_string()) } else { self.error }
    }
}

/// Gives the moves of a list one by one, to a caller who plays each before asking for the next.
pub struct Moves<'a> {
    list: &'a MoveList,
    /// The tokens and the moves that have been given.
    tokens_read: usize,
    moves_read: usize,
    token: Token<'a>,
    /// What is left of its word, which may be several moves with no space between them.
    rest: &'a str,
    glyph: &'a str,
    latest: Option<Latest<'a>>,
    /// Bao's notation is in use, so a bare number is a hole and not a pit.
    has_holes: bool,
    /// Every move has two digits, so a lone one is a slip.
    needs_landings: bool,
}

/// The move that was given last, which marks that follow it speak of.
#[derive(Clone, Copy)]
struct Latest<'a> {
    token: Token<'a>,
    mover: Player,
    score_before: i32,
    facts: Option<Facts>,
    /// What to say if the move asks whether to go on.
    answer: Option<&'static str>,
}

enum Step {
    Move(Move),
    Comment(String),
}

impl MoveList {
    /// Moves that someone typed or pasted, with or without numbers, comments and a result.
    pub fn typed(texts: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let text = texts.into_iter().fold(String::new(), |all, text| all + text.as_ref() + "\n");
        Self::new(Scanner::new(Cursor::over(text)).list().tokens, Source::Typed)
    }

    pub(super) fn new(tokens: Tokens, source: Source) -> Self {
        Self { tokens, source }
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.words().next().is_none()
    }

    pub fn moves(&self) -> Moves<'_> {
        let has = |is_so: fn(&str) -> bool| self.tokens.words().any(is_so);
        Moves {
            list: self,
            tokens_read: 0,
            moves_read: 0,
            token: Token::default(),
            rest: "",
            glyph: "",
            latest: None,
            has_holes: self.source == Source::Transcript || has(bao::Written::is_distinct),
            needs_landings: self.source == Source::PlayOk
                && has(|word| playok::Written::read(word).is_some()),
        }
    }

    pub fn play(&self, game: &mut Game) -> Result<(), Box<Misread>> {
        self.moves().play(game, &mut |_, _| {})
    }

    /// Plays like [`Self::play`], but lets the moves go on after a majority has ended `game`, as
    /// players do to settle the count. If they do, returns the game in which they were played.
    /// Each comment comes with the number of moves before it.
    pub fn play_past_majority(
        &self,
        game: &mut Game,
        mut on_comment: impl FnMut(usize, String),
    ) -> Result<Option<Game>, Box<Misread>> {
        let mut moves = self.moves();
        let Err(misread) = moves.play(game, &mut on_comment) else { return Ok(None) };
        let has_majority = game.outcome().is_some_and(|end| end.reason() == EndReason::Majority);
        let is_further_move = misread.index == moves.moves_read;
        let longer = (has_majority && is_further_move).then(|| without_majority(game).ok());
        let mut longer = longer.flatten().ok_or(misread)?;
        moves.play(&mut longer, &mut on_comment)?;
        Ok(Some(longer))
    }

    /// Plays like [`Self::play`], and tells of each comment.
    pub(super) fn play_with_comments(
        &self,
        game: &mut Game,
        mut on_comment: impl FnMut(usize, String),
    ) -> Result<(), Box<Misread>> {
        self.moves().play(game, &mut on_comment)
    }
}

/// The same start and moves, under rules by which a majority ends nothing.
fn without_majority(game: &Game) -> Result<Game, Error> {
    let variant = game.variant().muted().overridden(&Overrides::new().set("end.majority=false"))?;
    let start = game.start_position();
    let is_kept = |word: &&str| !word.starts_with("over=") && !word.starts_with("winner=");
    let mut longer =
        variant.start_from(&start.split(' ').filter(is_kept).collect::<Vec<_>>().join(" "))?;
    game.move_names(0).try_for_each(|name| longer.play(&name))?;
    Ok(longer)
}

fn illegal(reason: impl Into<String>) -> Error {
    IllegalMove::new(Mistake::Other, reason.into()).into()
}

impl<'a> Moves<'a> {
    /// The name of the next move, which is legal in `game`.
    pub fn next_in(&mut self, game: &Game) -> Result<Option<String>, Box<Misread>> {
        loop {
            match self.step(game)? {
                Some(Step::Move(chosen)) => return Ok(Some(game.name_of(chosen))),
                Some(Step::Comment(_)) => {}
                None => return Ok(None),
            }
        }
    }

    fn play(
        &mut self,
        game: &mut Game,
        on_comment: &mut dyn FnMut(usize, String),
    ) -> Result<(), Box<Misread>> {
        while let Some(step) = self.step(game)? {
            match step {
                Step::Move(chosen) => game
                    .make(chosen, &mut Unobserved)
                    .map_err(|error| self.in_latest(game, error))?,
                Step::Comment(text) => on_comment(self.moves_read, text),
            }
        }
        Ok(())
    }

    fn step(&mut self, game: &Game) -> Result<Option<Step>, Box<Misread>> {
        loop {
            if let Some(answer) = self.answer(game) {
                return Ok(Some(self.give(game, answer, None, None)));
            }
            if !self.rest.is_empty() {
                if self.take_mark(game).map_err(|error| self.in_latest(game, error))? {
                    continue;
                }
                return self.take_move(game).map(Some).map_err(|error| self.in_next(game, error));
            }
            if !self.glyph.is_empty() {
                return Ok(Some(Step::Comment(std::mem::take(&mut self.glyph).to_owned())));
            }
            let Some(token) = self.list.tokens.get(self.tokens_read) else { return Ok(None) };
            (self.token, self.tokens_read) = (token, self.tokens_read + 1);
            let checked = self.latest.and_then(|latest| Some((latest.mover, latest.facts?)));
            match (token.kind, checked, token.text.trim().parse::<i32>()) {
                (Kind::Word, ..) => (self.rest, self.glyph) = token.word_and_glyph(),
                (Kind::Aside, Some((mover, facts)), Ok(said)) => {
                    let total = game.scores()[mover] - facts.swept;
                    if said != total {
                        let cause = format!("the total is then {total}, not {said}");
                        return Err(self.in_latest(game, illegal(cause)));
                    }
                }
                (Kind::Aside, ..) if self.list.source == Source::Typed => {
                    let cause = "brackets may hold a variation or moves to play; leave them out";
                    return Err(self.in_next(game, illegal(cause)));
                }
                (Kind::Aside, ..) => return Ok(Some(Step::Comment(format!("({})", token.text)))),
                (Kind::Comment, ..)
                    if self.list.source == Source::PlayOk
                        && token.text == playok::NO_SEEDS
                        && playok::has_no_seeds(game) => {}
                (Kind::Comment, ..) => return Ok(Some(Step::Comment(token.text.to_owned()))),
            }
        }
    }

    fn word_ahead(&self) -> Option<&'a str> {
        let token = self.list.tokens.get(self.tokens_read)?;
        (token.kind == Kind::Word).then_some(token.text)
    }

    /// The answer that a Bao move implies, if it asks and the list does not say.
    fn answer(&mut self, game: &Game) -> Option<Move> {
        let answer = self.latest.as_mut()?.answer.take()?;
        let is_said = answer == "stop" && matches!(self.word_ahead(), Some("go" | "stop"));
        let is_asked = matches!(game.state().stage, Stage::Asked(_));
        (is_asked && !is_said).then(|| game.find_move(answer).ok())?
    }

    /// Checks and takes what speaks of the latest move, such as OGN's `+2` or PlayOK's `X`, or
    /// the result that closes a typed list.
    fn take_mark(&mut self, game: &Game) -> Result<bool, Error> {
        let Some(latest) = self.latest else { return Ok(false) };
        let is_name = || moves::read(game.rules(), game.state().mover(), self.rest).is_some();
        if let Some(count) = self.rest.strip_prefix('+') {
            let rest = count.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let said = &count[..count.len() - rest.len()];
            // As a number, `+2` also names pit 2.
            if self.rest.len() == self.token.text.len() && is_name() {
                return Ok(false);
            }
            let gain = game.scores()[latest.mover] - latest.score_before;
            if !said.parse().is_ok_and(|said| ogn::is_credible(game, latest.mover, gain, said)) {
                return Err(illegal(format!(
                    "it captures {gain}, not {}",
                    printable::excerpt(said)
                )));
            }
            self.rest = rest;
            return Ok(true);
        }
        match latest.facts {
            Some(facts) if self.rest.trim_matches(playok::TUZDYK_MARKS).is_empty() => {
                if !facts.makes_tuzdyk {
                    return Err(illegal("it makes no tuzdyk"));
                }
            }
            _ if self.is_closing_result(game) => {}
            _ => return Ok(false),
        }
        self.rest = "";
        Ok(true)
    }

    /// `3-6` may be two moves, so totals pass only once the game is over.
    fn is_closing_result(&self, game: &Game) -> bool {
        let has_totals = || game.outcome().is_some() && words::result(self.rest, true).is_some();
        self.list.source == Source::Typed
            && self.word_ahead().is_none()
            && (self.rest == "*" || POINTS.contains(&self.rest) || has_totals())
    }

    /// Takes nothing if it fails.
    fn take_move(&mut self, game: &Game) -> Result<Step, Error> {
        let (rules, state, word) = (game.rules(), game.state(), self.rest);
        let read = |text: &str| moves::read(rules, state.mover(), text);
        let is_whole = word.len() == self.token.word_and_glyph().0.len();
        let named = if is_whole { read(word) } else { None };
        let (mut facts, mut answer, mut rest) = (None, None, "");

        let is_legal = |named| match named {
            Named::Pit(pit, _) => {
                state.legal.into_iter().any(|it| matches!(it, Move::Sow(own, _) if own == pit))
            }
            _ => true,
        };
        let two_digits = playok::Written::read(word).filter(|_| playok::suits(rules));
        let hole = bao::Written::read(word).filter(|_| self.has_holes);
        let hole = hole.filter(|_| named.is_none() || !bao::Written::is_distinct(word));
        let meanings = hole.map(|hole| hole.meanings(rules, state)).unwrap_or_default();
        let chosen = if !state.is_open() {
            game.find_move(word)?
        } else if let Some(written) = two_digits.filter(|_| !named.is_some_and(is_legal)) {
            facts = Some(checked(game, &written)?);
            game.find_move(written.pit)?
        } else if let Some(pit) = playstrategy::pit(rules, word) {
            game.find_move(&rules.label(state.mover(), pit))?
        } else if self.needs_landings {
            let cause = "a Togyzkumalak move is two digits: its pit, and where the last seed falls";
            return Err(illegal(cause));
        } else if let Some(hole) = hole.filter(|_| !meanings.is_empty()) {
            answer = Some(if hole.goes_on { "go" } else { "stop" });
            the_legal_one(game, &meanings)?
        } else if let Some(named) = named {
            let way = self
                .word_ahead()
                .filter(|way| rules.sowing.direction_named(&way.to_lowercase()).is_some());
            match (named, way) {
                (Named::Pit(pit, None), Some(way)) if state.legal.two_way.contains(pit) => {
                    let chosen = game.find_move(&format!("{word} {way}"))?;
                    self.tokens_read += 1;
                    chosen
                }
                _ => game.find_move(word)?,
            }
        } else {
            let is_label = |letter: char| read(letter.encode_utf8(&mut [0; 4])).is_some();
            let is_packed = |letter: char| match letter {
                '+' | '0'..='9' => word.contains('+'),
                _ => letter.is_ascii_alphabetic() && is_label(letter),
            };
            if !word.starts_with(char::is_alphabetic) || (is_whole && !word.chars().all(is_packed))
            {
                return Err(self.unknown(game));
            }
            rest = &word[1..];
            game.find_move(&word[..1])?
        };
        self.rest = rest;
        Ok(self.give(game, chosen, facts, answer))
    }

    /// Says that the word is no move, and what may have been meant.
    fn unknown(&self, game: &Game) -> Error {
        let (word, is_typed) = (self.rest, self.list.source == Source::Typed);
        let mover = game.state().mover();
        let is_pit = |digit: char| {
            digit.is_numeric() && moves::read(game.rules(), mover, &digit.to_string()).is_some()
        };
        let hint = match word.replace(['-', '.'], "") {
            _ if words::number(word) == Some(word.len()) => {
                return illegal("this is a move's number, and no move follows it");
            }
            digits if digits.len() > 1 && digits.chars().all(is_pit) => {
                ". Numbers need spaces or commas between them, since one may have two digits"
            }
            _ if !is_typed && word.chars().count() > 2 => ". Other text goes in {braces}",
            _ => "",
        };
        match game.find_move(word) {
            Err(Error::Move(refused)) => illegal(format!("{refused}{hint}")),
            _ => illegal("it is not a move"),
        }
    }

    fn give(
        &mut self,
        game: &Game,
        chosen: Move,
        facts: Option<Facts>,
        answer: Option<&'static str>,
    ) -> Step {
        let mover = game.state().mover();
        let score_before = game.state().score(mover);
        self.latest = Some(Latest { token: self.token, mover, score_before, facts, answer });
        self.moves_read += 1;
        Step::Move(chosen)
    }

    fn in_next(&self, game: &Game, error: Error) -> Box<Misread> {
        let (line, word) = (self.token.line, printable::excerpt(self.token.text));
        Box::new(Misread { index: self.moves_read, mover: game.state().mover(), line, word, error })
    }

    fn in_latest(&self, game: &Game, error: Error) -> Box<Misread> {
        let Some(Latest { token, mover, .. }) = self.latest else {
            return self.in_next(game, error);
        };
        let (line, word) = (token.line, printable::excerpt(token.text));
        Box::new(Misread { index: self.moves_read - 1, mover, line, word, error })
    }
}

/// What the move would do, if that is what is written.
fn checked(game: &Game, written: &playok::Written<'_>) -> Result<Facts, Error> {
    let (mut facts, mover) = (Facts::default(), game.state().mover());
    game.rehearse(written.pit, false, |event| facts.note(game.rules(), mover, &event))?;
    if facts.landing != written.landing {
        let cause =
            format!("the last seed falls in pit {}, not {}", facts.landing, written.landing);
        return Err(illegal(cause));
    }
    if written.is_marked && !facts.makes_tuzdyk {
        return Err(illegal("it makes no tuzdyk"));
    }
    Ok(facts)
}

/// The one legal move among the meanings of a word in Bao's notation.
fn the_legal_one(game: &Game, meanings: &[(Pit, Move)]) -> Result<Move, Error> {
    let (rules, state) = (game.rules(), game.state());
    let moves = meanings.iter().map(|&(_, meant)| meant);
    match moves.filter(|&meant| state.legal.contains(meant)).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            let (pit, meant) = meanings[0];
            let Move::Sow(_, way) = meant else { return Err(illegal("it is not a move")) };
            let has_side = meanings.iter().filter(|(other, _)| *other == pit).count() == 1;
            game.find_move(&moves::pit_move_name(
                rules,
                state.mover(),
                pit,
                has_side.then_some(way),
            ))
        }
        ref several => {
            let names = english::list(several.iter().map(|&meant| game.name_of(meant)), "or");
            Err(illegal(format!("it may be {names}; give its row, A or B, and its side, L or R")))
        }
    }
}
