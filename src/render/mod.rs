//! Positions, moves and rules as text for people.

mod asterisks;
mod bowls;
pub mod comparison;
pub mod explain;
pub mod figure;
pub mod frames;
mod grid;
mod json;
pub mod markers;
pub mod narrate;
pub mod plan;
mod prompt;
pub mod rounds;
pub mod shapes;
pub mod svg;
pub mod terse;
pub mod trace;
pub mod values;
pub mod way;

use std::fmt;

use crate::engine::{EndReason, Outcome, Position, Stage};
use crate::game::Game;
use crate::rules::{Choosable, Goal, Kind, Phase, Pit, Player, Rules, Stores, Stuck, Style, Then};
use crate::support::{english, printable};

/// The width that prose and boards keep within.
pub const PAGE_WIDTH: usize = 80;
/// A name cut shorter than this tells less than the number of its seat.
const SHORTEST_STUMP: usize = 12;

/// `Player 1`, `Player 2`, ….
pub fn default_names(rules: &Rules) -> Vec<String> {
    (1..=rules.players()).map(|number| format!("Player {number}")).collect()
}

/// Who a text is for. Only authors are told a rule file's names for its captures, phases and hooks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Players,
    Authors,
}

/// A position, with the names of its players.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub rules: &'a Rules,
    pub position: &'a Position,
    pub names: &'a [String],
}

impl<'a> Picture<'a> {
    pub fn of(game: &'a Game, names: &'a [String]) -> Self {
        Self { rules: game.rules(), position: game.state(), names }
    }

    pub fn narrator(self) -> narrate::Narrator<'a> {
        narrate::Narrator { rules: self.rules, names: self.names }
    }

    /// The board in the rule file's style, each line ended.
    pub fn board(self) -> String {
        let mut lines = match self.rules.board.style {
            Style::Grid => grid::draw(self),
            Style::Asterisks => asterisks::draw(self),
        };
        lines.extend(markers::legend(self));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// The player's name, with their score and reserve where the game has those.
    /// The name gives way to keep within `width`.
    pub fn standing(self, player: Player, width: usize) -> String {
        let reserve = self.position.side(player).reserve;
        let score = self.shows_scores().then(|| self.position.score(player).to_string());
        let reserve = (self.rules.board.has_reserve() || reserve > 0)
            .then(|| format!("{reserve} in reserve"));
        let facts: Vec<String> = score.into_iter().chain(reserve).collect();
        let facts =
            if facts.is_empty() { String::new() } else { format!(": {}", facts.join(", ")) };
        let (name, room) = (&self.names[player], width.saturating_sub(facts.len()));
        match printable::width(name) > room && room < SHORTEST_STUMP {
            true => format!("P{}{facts}", player.number()),
            false => format!("{}{facts}", printable::shortened(name, room)),
        }
    }

    /// Whose turn it is, or who has won. Part of every snapshot, so it holds no prose.
    pub fn status(self) -> String {
        self.status_with(self.phase(self.position.mover()).map(|name| format!(" ({name})")))
    }

    /// The same for players.
    pub fn status_in_words(self) -> String {
        self.status_with(self.in_phase())
    }

    /// ` in the opening`, or the like, unless the mover is in the main game.
    pub fn in_phase(self) -> Option<String> {
        Some(format!(" in {}", self.phase_in_words(self.position.mover())?))
    }

    /// `the opening`, or the like, unless `player` is in the main game.
    pub fn phase_in_words(self, player: Player) -> Option<String> {
        Some(phase_title(self.rules, self.phase(player)?))
    }

    fn status_with(self, phase: Option<String>) -> String {
        let (position, names) = (self.position, self.names);
        let turn = match position.stage {
            Stage::Over(outcome) => match outcome.winning_player() {
                Some(winner) => format!("Game over: {} wins", names[winner]),
                None if self.rules.players() == 1 => "Game over: lost".to_owned(),
                None => "Game over: draw".to_owned(),
            },
            Stage::Asked(progress) if progress.hand > 0 => {
                format!("{} to answer, {} in hand", names[position.mover()], progress.hand)
            }
            Stage::Asked(_) => format!("{} to answer", names[position.mover()]),
            Stage::Picking => {
                format!("{} to pick {}", names[position.mover()], rounds::wanted_pick(self.rules))
            }
            _ => format!("{} to move", names[position.mover()]),
        };
        let turn = turn + phase.filter(|_| position.is_open()).unwrap_or_default().as_str();
        match &self.rules.rounds {
            Some(rounds) => {
                let limit = rounds.limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
                let tally = rounds::tally(self.rules, position).map(|it| format!(", {it}"));
                format!("Round {}{limit}{}. {turn}", position.round, tally.unwrap_or_default())
            }
            None => turn,
        }
    }

    /// The result and its reason, as a sentence.
    pub fn result(self, outcome: Outcome) -> String {
        let rules = self.rules;
        let mut scores: Vec<i32> =
            rules.seats().map(|player| self.position.score(player)).collect();
        scores.sort_by_key(|&score| if rules.ending.misere { score } else { -score });
        let tally = scores.iter().map(i32::to_string).collect::<Vec<_>>().join(" to ");
        let tally = if outcome.is_by_score(rules) { format!(", {tally}") } else { String::new() };
        let tally = rounds::final_tally(rules, self.position, outcome).unwrap_or(tally);
        let verdict = match outcome.winning_player() {
            Some(winner) if rules.ending.misere && outcome.reason() != EndReason::Resigned => {
                format!("{} wins under misère{tally}", self.names[winner])
            }
            Some(winner) => format!("{} wins{tally}", self.names[winner]),
            None if rules.players() == 1 => "The game is lost".to_owned(),
            None if outcome.reason() == EndReason::Resigned => {
                "The best of the others draw".to_owned()
            }
            None => format!("The game is drawn{tally}"),
        };
        match why_it_ended(rules, outcome.reason()) {
            Some(reason) => format!("{}. {verdict}.", english::capitalised(&reason)),
            None => format!("{verdict}."),
        }
    }

    /// The label drawn by a pit: what the player who could choose it would type.
    pub fn label(self, pit: Pit) -> String {
        let seat = match self.rules_in_force().moves.from {
            _ if matches!(self.position.stage, Stage::Asked(_) | Stage::Picking)
                && self.is_offered(pit) =>
            {
                self.position.mover()
            }
            Choosable::Any => self.position.mover(),
            Choosable::Own => self.position.owner(pit).unwrap_or(self.rules.geometry().home(pit)),
        };
        self.rules.label(seat, pit)
    }

    fn is_offered(self, pit: Pit) -> bool {
        crate::rules::PitSet::contains(&self.position.legal.pits[0], pit)
    }

    /// Whether scores mean anything here.
    pub fn shows_scores(self) -> bool {
        let rules = self.rules;
        rules.ending.goal == Goal::MostSeeds
            || rules.sowing.stores != Stores::None
            || rules.seats().any(|player| self.position.score(player) != 0)
    }
}

pub fn why_it_ended(rules: &Rules, reason: EndReason) -> Option<String> {
    let (seeds, pits) = (&rules.text.seed.many, &rules.text.pit.many);
    Some(match reason {
        EndReason::Majority => format!("a player has more than half the {seeds}"),
        EndReason::Target => "a player has reached the target".to_owned(),
        EndReason::EmptyRow if rules.players() == 1 => format!("the {pits} are empty"),
        EndReason::EmptyRow => format!("one side's {pits} are empty"),
        EndReason::FewSeeds => format!("too few {seeds} are left to play on"),
        EndReason::Stuck if rules.turn.stuck == Stuck::Lose => {
            "the next player has no legal move".to_owned()
        }
        EndReason::Stuck => "the next player cannot move".to_owned(),
        EndReason::AllStuck => "nobody can move".to_owned(),
        EndReason::Repetition => "the position has come round again".to_owned(),
        EndReason::MoveLimit => "the limit of moves has been reached".to_owned(),
        EndReason::LastRound => "that was the last round".to_owned(),
        EndReason::TooFewPits => format!("a player has too few {seeds} for another round"),
        EndReason::Tally => "a tally has reached the goal".to_owned(),
        EndReason::Resigned => "the game is resigned".to_owned(),
        EndReason::Condition => {
            match rules.ending.over_if.as_ref().filter(|_| rules.phases.all.is_empty()) {
                Some(condition) => {
                    rules.clause(condition, &format!("the chosen {}", rules.text.pit.one))
                }
                None => "the move has met the condition for ending".to_owned(),
            }
        }
        EndReason::Declared
            if rules.scripts.is_empty()
                && rules.ending.lose_if.is_some()
                && rules
                    .every_capture
                    .iter()
                    .all(|capture| !matches!(capture.then, Then::Win | Then::Lose)) =>
        {
            "a player has met the condition for losing".to_owned()
        }
        EndReason::Script | EndReason::Declared => return None,
    })
}

/// What players call the phase of this name: `the set-up`, or `part 2 of the opening`.
fn phase_title(rules: &Rules, name: &str) -> String {
    let kind = |(index, phase): (usize, &Phase)| match index < rules.phases.main.into() {
        true if phase.rules.moves.kind == Kind::Place => "the set-up",
        true => "the opening",
        false => "the late game",
    };
    let kinds: Vec<&str> = rules.phases.all.iter().enumerate().map(kind).collect();
    let Some(index) = rules.phases.all.iter().position(|phase| phase.name == name) else {
        return "the main game".to_owned();
    };
    let alike = |kinds_seen: &[&str]| kinds_seen.iter().filter(|&&it| it == kinds[index]).count();
    match alike(&kinds) {
        1 => kinds[index].to_owned(),
        _ => format!("part {} of {}", alike(&kinds[..=index]), kinds[index]),
    }
}

/// The pit's label on its own side, and that side if the label alone does not tell.
fn home_label(rules: &Rules, pit: Pit) -> (String, Option<Player>) {
    let home = rules.geometry().home(pit);
    (
        rules.label(home, pit),
        (rules.board.labels.is_by_seat() && rules.geometry().each < rules.geometry().total)
            .then_some(home),
    )
}

/// Breaks a paragraph into ended lines, with `bullet` before the first.
pub fn wrap(paragraph: &str, bullet: &str) -> String {
    wrap_to(PAGE_WIDTH, paragraph, bullet).join("\n") + "\n"
}

/// Breaks a paragraph into lines of `width`, with `bullet` before the first. Hyphens do not break.
pub fn wrap_to(width: usize, paragraph: &str, bullet: &str) -> Vec<String> {
    let indent = " ".repeat(bullet.len());
    let options = textwrap::Options::new(width.max(bullet.len() + 1))
        .initial_indent(bullet)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(paragraph, options).into_iter().map(String::from).collect()
}

/// Two blocks of text beside each other or, if they need more than `width`, one over the other.
pub fn side_by_side(blocks: [&str; 2], width: usize) -> String {
    const GAP: usize = 4;
    let [left, right] = blocks.map(|block| block.lines().collect::<Vec<_>>());
    let widest = |lines: &[&str]| lines.iter().map(|it| printable::width(it)).max().unwrap_or(0);
    let column = widest(&left) + GAP;
    if column + widest(&right) > width {
        return format!("{}\n\n{}\n", blocks[0], blocks[1]);
    }
    let line = |row: usize| {
        let [left, right] = [&left, &right].map(|lines| lines.get(row).unwrap_or(&""));
        let line = printable::fit(left, column, printable::Align::Left) + *right;
        format!("{}\n", line.trim_end())
    };
    (0..left.len().max(right.len())).map(line).collect()
}

/// Draws the board, then says whose turn it is or who has won.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = default_names(self.rules());
        let picture = Picture::of(self, &names);
        write!(f, "{}{}", picture.board(), picture.status())
    }
}
