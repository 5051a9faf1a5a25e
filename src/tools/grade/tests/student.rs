//! A student's program for the course's game, with its own rules so that it shares no mistake with
//! the engine.

use std::time::Duration;

use super::styles::Style;
use crate::tools::grade::{End, Program, Run};

/// The mancalas of players 1 and 2.
const STORES: [usize; 2] = [7, 0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    CrashesOnWords,
    CrashesOver13,
    TakesNegatives,
    TakesMancalas,
    WrapsNumbers,
    TrustsSecondTry,
    EmptyCostsTurn,
    WordsCostTurn,
    FloodsOnEmpty,
    HangsOnEmpty,
    OwnRowOnly,
    ThreeStones,
    FullMancalas,
    SkipsStart,
    SkipsCup13,
    SkipsOtherMancala,
    LastDigitOnly,
    FrozenScores,
    NoExtraTurn,
    ExtraInOwnOnly,
    ExtraOnPassing,
    NeverPasses,
    /// A turn has at most so many moves.
    TurnsOf(u32),
    EndsOnlyInMancala,
    EndsOnlyForTop,
    EndsOnlyOnMoversRow,
    EndsAtMajority,
    CountsLeftovers,
    MoverWins,
    EmptyRowWins,
    FewerWins,
    FirstAlwaysWins,
    SaysNoResult,
    TieGoesToSecond,
    SilentOnTie,
    CrashesAtTheEnd,
}

pub struct Student<'a> {
    pub style: &'a Style,
    pub bugs: &'a [Bug],
}

pub struct Table {
    pub cups: [u32; 14],
    pub names: [String; 2],
    pub mover: usize,
    /// The mancala of each player.
    pub stores: [usize; 2],
}

struct Console<'a> {
    lines: std::slice::Iter<'a, String>,
    screens: Vec<String>,
}

impl Console<'_> {
    fn print(&mut self, text: &str) {
        self.screens.last_mut().unwrap().push_str(text);
    }

    fn input(&mut self, prompt: &str) -> Result<String, End> {
        self.print(prompt);
        let line = self.lines.next().ok_or(End::Waiting)?;
        self.screens.push(String::new());
        Ok(line.clone())
    }

    fn pause(&mut self, prompt: &str) -> Result<(), End> {
        if prompt.is_empty() { Ok(()) } else { self.input(prompt).map(drop) }
    }

    fn crash(&mut self, error: &str) -> End {
        self.print(&format!(
            "Traceback (most recent call last):\n  File \"a.py\", line 9\n{error}\n"
        ));
        End::Exited(1)
    }
}

impl Program for Student<'_> {
    fn name(&self) -> &str {
        self.style.title
    }

    fn run(&self, lines: &[String]) -> Result<Run, String> {
        let mut console = Console { lines: lines.iter(), screens: vec![String::new()] };
        let end = self.play(&mut console).err().unwrap_or(End::Exited(0));
        Ok(Run { screens: console.screens, end })
    }
}

impl Student<'_> {
    fn has(&self, bug: Bug) -> bool {
        self.bugs.contains(&bug)
    }

    fn fill(&self, text: &str, table: &Table) -> String {
        let mut cups = table.cups;
        if self.has(Bug::FrozenScores) {
            (cups[0], cups[7]) = (0, 0);
        }
        self.style.fill(text, &Table { cups, names: table.names.clone(), ..*table })
    }

    fn play(&self, console: &mut Console<'_>) -> Result<(), End> {
        let style = self.style;
        console.pause(style.pauses[0])?;
        let names = match style.ask_name {
            "" => ["Player 1", "Player 2"].map(str::to_owned),
            prompt => [console.input(prompt)?, console.input(prompt)?],
        };
        console.pause(style.pauses[1])?;
        let mut cups = [if self.has(Bug::ThreeStones) { 3 } else { 4 }; 14];
        if !self.has(Bug::FullMancalas) {
            (cups[0], cups[7]) = (0, 0);
        }
        let mut table = Table { cups, names, mover: 0, stores: style.stores };
        let is_bare = |table: &Table, row: usize| table.cups[7 * row + 1..7 * row + 7] == [0; 6];
        let mut made = 0;
        loop {
            made += 1;
            console.print(&self.fill(style.before, &table));
            let (last, has_passed) = match self.choose(console, &table)? {
                Some(cup) => self.sow(&mut table, cup),
                None => (1, false),
            };
            console.print(&self.fill(style.after, &table));
            let again = match () {
                () if self.has(Bug::NoExtraTurn) || self.has(Bug::TurnsOf(made)) => false,
                () if self.has(Bug::ExtraInOwnOnly) => last == STORES[table.mover],
                () if self.has(Bug::ExtraOnPassing) => has_passed,
                () => STORES.contains(&last),
            };
            console.print(&self.fill(if again { style.again } else { "" }, &table));
            let is_over = match () {
                () if self.has(Bug::EndsOnlyForTop) => is_bare(&table, 0),
                () if self.has(Bug::EndsOnlyOnMoversRow) => is_bare(&table, table.mover),
                () if self.has(Bug::EndsOnlyInMancala) && !again => false,
                () => is_bare(&table, 0) || is_bare(&table, 1),
            };
            if is_over || self.has(Bug::EndsAtMajority) && table.cups[0].max(table.cups[7]) > 16 {
                break;
            }
            made *= u32::from(again);
            table.mover ^= usize::from(!again && !self.has(Bug::NeverPasses));
        }

        if self.has(Bug::CountsLeftovers) {
            for cup in (1..7).chain(8..14) {
                table.cups[table.stores[cup / 7]] += std::mem::take(&mut table.cups[cup]);
            }
        }
        let [first, second] = table.stores.map(|store| table.cups[store]);
        let winner = match () {
            () if self.has(Bug::MoverWins) => Some(table.mover),
            () if self.has(Bug::EmptyRowWins) => Some(usize::from(is_bare(&table, 1))),
            () if first == second => self.has(Bug::TieGoesToSecond).then_some(1),
            () if self.has(Bug::FirstAlwaysWins) => Some(0),
            () => Some(usize::from((first < second) != self.has(Bug::FewerWins))),
        };
        table.mover = winner.unwrap_or(0);
        let result = match winner {
            _ if self.has(Bug::SaysNoResult) => "",
            Some(_) => style.win,
            None if self.has(Bug::SilentOnTie) => "",
            None => style.tie,
        };
        console.print(&self.fill(&style.last.replace("{result}", result), &table));
        if self.has(Bug::CrashesAtTheEnd) {
            return Err(console.crash("NameError: name 'x'"));
        }
        console.pause(style.farewell)
    }

    /// `None` if the turn is lost.
    fn choose(&self, console: &mut Console<'_>, table: &Table) -> Result<Option<usize>, End> {
        let mut was_empty = false;
        loop {
            let cup = match console.input(&self.fill(self.style.ask, table))?.parse::<i32>() {
                Err(_) if self.has(Bug::CrashesOnWords) => return Err(console.crash("ValueError")),
                Err(_) if self.has(Bug::WordsCostTurn) => return Ok(None),
                Ok(14..) if self.has(Bug::CrashesOver13) => return Err(console.crash("IndexError")),
                Ok(cup @ 14..) if self.has(Bug::WrapsNumbers) => Some(cup as usize % 14),
                Ok(cup @ -14..0) if self.has(Bug::TakesNegatives) => Some((cup + 14) as usize),
                Ok(cup @ 0..14) => Some(cup as usize),
                _ => None,
            };
            let takes_mancalas =
                self.has(Bug::TakesMancalas) || was_empty && self.has(Bug::TrustsSecondTry);
            let cup = cup.filter(|cup| takes_mancalas || !STORES.contains(cup));
            match cup.filter(|cup| !self.has(Bug::OwnRowOnly) || cup / 7 == table.mover) {
                Some(cup) if table.cups[cup] > 0 => return Ok(Some(cup)),
                Some(_) if self.has(Bug::EmptyCostsTurn) => return Ok(None),
                Some(_) if self.has(Bug::HangsOnEmpty) => {
                    return Err(End::Hung(Duration::from_secs(5)));
                }
                Some(_) if self.has(Bug::FloodsOnEmpty) => {
                    console.print(&self.fill(self.style.refusal, table).repeat(50));
                    return Err(End::Flooded(1 << 18));
                }
                other => was_empty = other.is_some(),
            }
            console.print(&self.fill(self.style.refusal, table));
        }
    }

    /// Where the last stone falls, and whether any falls in a mancala.
    fn sow(&self, table: &mut Table, start: usize) -> (usize, bool) {
        let mut hand = std::mem::take(&mut table.cups[start]);
        if self.has(Bug::LastDigitOnly) {
            hand %= 10;
        }
        let is_skipped = |&cup: &usize| {
            cup == start && self.has(Bug::SkipsStart)
                || cup == 13 && self.has(Bug::SkipsCup13)
                || cup == STORES[1 - table.mover] && self.has(Bug::SkipsOtherMancala)
        };
        let path = (start + 1..).map(|cup| cup % 14).filter(|cup| !is_skipped(cup));
        let sown: Vec<usize> = path.take(hand as usize).collect();
        sown.iter().for_each(|&cup| table.cups[cup] += 1);
        (sown.last().copied().unwrap_or(start), sown.iter().any(|cup| STORES.contains(cup)))
    }
}
