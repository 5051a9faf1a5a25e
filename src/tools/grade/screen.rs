//! Takes apart what a program printed after one entry: a frame of asterisks, and lines of text.

use std::collections::BTreeMap;

use super::NAMES;
use crate::rules::Player;
use crate::support::printable;

const WALL: char = '*';
/// A name may be cut to fit a box, but not shorter than this.
const SHORTEST_NAME: usize = 3;
/// So much of a screen's other text is kept, that a talkative program cannot fill the memory.
const LAST_LINES: usize = 40;
const LONGEST_LINE: usize = 200;

pub struct Screen {
    /// The last one, if it drew any.
    pub frame: Option<Frame>,
    /// The last of what is outside the frames.
    pub lines: Vec<Line>,
}

pub struct Frame {
    /// From the left, each with a box of both rows or with a store. Empty if it cannot be cut.
    pub columns: Vec<Column>,
}

/// A line of a frame, and which of a column's numbers on that line.
pub type Spot = (usize, usize);

#[derive(Clone, Default)]
pub struct Column {
    pub numbers: BTreeMap<Spot, u32>,
    pub name: Option<Player>,
    has_writing: bool,
}

pub struct Line {
    pub text: String,
    pub tokens: Vec<Token>,
    /// Its words, with `@` for names and `#` for numbers: what one `print` gives every time.
    pub pattern: String,
}

/// Where a name or a number stands in the text of any screen: a pattern, and how many others come
/// before it in the lines of that pattern.
pub type Place<'a> = (&'a str, usize);

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    Number(u32),
    Name(Player),
    /// Punctuation that ends a clause.
    Stop,
}

impl Screen {
    /// `pits` is the length of a row.
    pub fn read(text: &str, pits: usize) -> Self {
        let text = printable::lines(text);
        let lines: Vec<&str> =
            text.lines().map(str::trim_end).filter(|it| !it.is_empty()).collect();
        let is_framed = |line: &str| line.trim_start().starts_with(WALL);
        let is_border = |line: &&&str| line.chars().all(|it| it == WALL || it == ' ');
        let boxes = |line: &str| line.trim().split(WALL).filter(|it| !it.is_empty()).count();
        let has_boxes = |line: &str| is_framed(line) && boxes(line) >= pits.max(3);
        let is_solid = |line: &&&str| line.trim().chars().all(|it| it == WALL);

        // A frame runs from one line of boxes to the last before two borders, or before other text.
        let mut frames: Vec<(usize, usize)> = Vec::new();
        for next in (0..lines.len()).filter(|&index| has_boxes(lines[index])) {
            let goes_on = |last: usize| {
                let between = &lines[last + 1..next];
                between.iter().all(|it| is_framed(it))
                    && between.iter().filter(is_solid).count() < 2
            };
            match frames.last_mut() {
                Some((_, last)) if goes_on(*last) => *last = next,
                _ => frames.push((next, next)),
            }
        }
        frames.retain(|(first, last)| first < last);
        let is_outside =
            |index| !frames.iter().any(|&(first, last)| (first..=last).contains(&index));
        let outside = (0..lines.len()).filter(|&index| is_outside(index)).map(|it| &lines[it]);
        let outside = Vec::from_iter(outside.filter(|line| !is_border(line)));
        let kept = outside[outside.len().saturating_sub(LAST_LINES)..].iter();
        Self {
            frame: frames.last().map(|&(first, last)| Frame {
                columns: cut(&lines[first..=last], has_boxes).unwrap_or_default(),
            }),
            lines: kept.map(|line| Line::read(printable::cut(line, LONGEST_LINE))).collect(),
        }
    }

    /// The last line with words, which asks for an entry if the program then waits.
    pub fn prompt(&self) -> Option<&Line> {
        self.lines.iter().rfind(|line| !line.pattern.is_empty())
    }
}

/// What `find` gives of each line, each with where it stands.
pub fn placed<'a, T, I: Iterator<Item = T>>(
    lines: impl IntoIterator<Item = &'a Line>,
    find: impl Fn(&'a Line) -> I,
) -> Vec<(Place<'a>, T)> {
    let mut counts = BTreeMap::<&str, usize>::new();
    let mut placed = Vec::new();
    for line in lines {
        let count = counts.entry(&line.pattern).or_default();
        for found in find(line) {
            placed.push(((line.pattern.as_str(), *count), found));
            *count += 1;
        }
    }
    placed
}

/// Cuts at the places where all full lines have an asterisk, since a box may hold others.
fn cut(lines: &[&str], has_boxes: impl Fn(&str) -> bool) -> Option<Vec<Column>> {
    let letters = |line: &str| line.chars().collect::<Vec<char>>();
    let boxed: Vec<_> = lines.iter().filter(|it| has_boxes(it)).map(|it| letters(it)).collect();
    let mut widths = BTreeMap::<usize, usize>::new();
    boxed.iter().for_each(|line| *widths.entry(line.len()).or_default() += 1);
    let (&width, _) = widths.iter().max_by_key(|&(_, count)| count)?;
    let is_wall = |&at: &usize| boxed.iter().all(|line| line.len() != width || line[at] == WALL);
    let walls: Vec<usize> = (0..width).filter(is_wall).collect();

    let mut columns = vec![Column::default(); walls.len().checked_sub(1)?];
    for (row, &text) in lines.iter().enumerate() {
        let line = letters(text);
        let own: Vec<usize> = (0..line.len()).filter(|&at| line[at] == WALL).collect();
        let walls = match walls.iter().all(|wall| own.binary_search(wall).is_ok()) {
            // A number that is wider than the others has pushed the walls along.
            false if own.len() == walls.len() => &own,
            false if has_boxes(text) => return None,
            _ => &walls,
        };
        for (column, ends) in columns.iter_mut().zip(walls.windows(2)) {
            let inside: String = line.iter().take(ends[1]).skip(ends[0]).collect();
            let part = Line::read(&inside);
            column.numbers.extend(part.numbers().enumerate().map(|(nth, it)| ((row, nth), it.0)));
            column.name = column.name.or(part.names().next());
            column.has_writing |= inside.contains(char::is_alphanumeric);
        }
    }
    columns.retain(|column| column.has_writing);
    Some(columns)
}

impl Line {
    fn read(text: &str) -> Self {
        let letters: Vec<char> = text.to_lowercase().chars().collect();
        let class = |letter: &char| (letter.is_alphabetic(), letter.is_ascii_digit());
        let runs = letters.chunk_by(|one, next| class(one) == class(next));
        let mut tokens: Vec<Token> = runs.filter_map(|run| token(String::from_iter(run))).collect();
        if !tokens.iter().any(|token| matches!(token, Token::Name(_))) {
            tokens = with_seats_as_names(tokens);
        }
        let words = tokens.iter().filter_map(|token| match token {
            // A single letter may be a pit's label.
            Token::Word(word) if word.len() > 1 => Some(word.as_str()),
            Token::Name(_) => Some("@"),
            Token::Number(_) => Some("#"),
            _ => None,
        });
        let mut words: Vec<&str> = words.collect();
        words.dedup();
        let mut pattern = words.join(" ");
        if pattern == "@" {
            // Only its signs tell one such line from another.
            pattern.extend(text.chars().filter(|it| !it.is_alphanumeric() && !it.is_whitespace()));
        }
        Self { text: text.trim().to_owned(), pattern, tokens }
    }

    pub fn names(&self) -> impl Iterator<Item = Player> {
        self.tokens.iter().filter_map(Token::name)
    }

    /// The player whom it names, if it names only one.
    pub fn only_name(&self) -> Option<Player> {
        self.names().next().filter(|&first| self.names().all(|other| other == first))
    }

    /// Each with the name that comes last before it.
    pub fn numbers(&self) -> impl Iterator<Item = (u32, Option<Player>)> {
        let mut name = None;
        self.tokens.iter().filter_map(move |token| {
            name = token.name().or(name);
            if let Token::Number(number) = *token { Some((number, name)) } else { None }
        })
    }
}

impl Token {
    pub fn name(&self) -> Option<Player> {
        if let Self::Name(player) = *self { Some(player) } else { None }
    }
}

fn token(run: String) -> Option<Token> {
    if !run.starts_with(char::is_alphabetic) {
        let stop = || run.contains([',', '.', ';', '!', '(', ')', '|']).then_some(Token::Stop);
        return run.parse().map(Token::Number).ok().or_else(stop);
    }
    let is_it = |name: &&str| {
        let name = name.to_lowercase();
        run.contains(&name) || run.len() >= SHORTEST_NAME && name.starts_with(&run)
    };
    Some(NAMES.iter().position(is_it).map_or(Token::Word(run), |it| Token::Name(Player::at(it))))
}

/// Reads `Player 1`, `player two` and `P1` as names.
fn with_seats_as_names(tokens: Vec<Token>) -> Vec<Token> {
    let mut read = Vec::new();
    for token in tokens {
        let seat = match &token {
            Token::Number(number @ 1..=2) => Some(*number as usize - 1),
            Token::Word(word) => ["one", "two"].iter().position(|it| it == word),
            _ => None,
        };
        let is_title =
            |it: &mut Token| matches!(it, Token::Word(it) if it == "player" || it == "p");
        let seat = seat.filter(|_| read.pop_if(is_title).is_some());
        read.push(seat.map_or(token, |seat| Token::Name(Player::at(seat))));
    }
    read
}
