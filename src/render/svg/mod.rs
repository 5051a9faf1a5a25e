//! Positions as SVG, on white for printing. All writing stays text.

mod drawing;
mod sheet;

use std::iter::once;

use self::drawing::{CELL, Highlight, placed, text};
use self::sheet::{CLOSING, Sheet};
use super::figure::{Figure, NamePlace, StorePlace};
use super::frames::Footprint;
use super::markers::{self, Marker};
use super::shapes::Point;
use super::{Picture, values};
use crate::engine::Storage;
use crate::game::{Error, Game};
use crate::rules::shape::Shape;
use crate::rules::{Pit, Player, Slot};
use crate::support::printable;

const LINE: usize = 22;
/// A longer board is cut into bands, so that its pits stay legible on a page.
const MOST_COLUMNS: usize = 14;
/// A drawn board has a shape to keep, so it is cut later.
const MOST_DRAWN_COLUMNS: usize = 24;
const LETTER_WIDTH: usize = 8;
const NARROWEST: usize = 360;
/// The room before a line of writing for the pit or token that it explains.
const KEY_WIDTH: usize = 40;

const WOOD: &str = r##"fill="#f4ecdd" stroke="#333" stroke-width="2""##;
const ASIDE: &str = r##"fill="#444""##;

/// One board with its writing, drawn downwards from (0, 0).
struct Diagram {
    body: String,
    width: usize,
    height: usize,
}

/// The position at the end of `game`.
pub fn position(game: &Game, names: &[String]) -> String {
    let diagram = Diagram::new(Picture::of(game, names), &Footprint::default(), "");
    let sheet = Sheet::new(&[(diagram.width, diagram.height)]);
    sheet.opening(game) + sheet.placed(0, &diagram).as_str() + CLOSING
}

impl Game {
    /// The position as a picture, with no names for the players.
    #[doc(hidden)]
    pub fn to_svg(&self) -> String {
        position(self, &super::default_names(self.rules()))
    }
}

/// The start of `game`, and the position after each move, in pieces to be written in turn.
///
/// A long game's sheet is too large to hold, so each diagram is drawn twice: first to measure it.
pub fn sheet(
    game: &Game,
    names: &[String],
) -> Result<impl Iterator<Item = Result<String, Error>>, Error> {
    let sizes = diagrams(game, names).map(|diagram| diagram.map(|it| (it.width, it.height)));
    let sheet = Sheet::new(&sizes.collect::<Result<Vec<_>, _>>()?);
    let opening = sheet.opening(game);
    let body = diagrams(game, names).enumerate().map(move |(at, it)| Ok(sheet.placed(at, &it?)));
    Ok(once(Ok(opening)).chain(body).chain(once(Ok(CLOSING.to_owned()))))
}

fn diagrams(game: &Game, names: &[String]) -> impl Iterator<Item = Result<Diagram, Error>> {
    let mut replay = game.for_replay(0);
    let start = Diagram::new(Picture::of(&replay, names), &Footprint::default(), "Start");
    once(Ok(start)).chain(game.move_names(0).zip(game.move_numbers()).map(move |(name, number)| {
        let footprint = Footprint::of(&replay, &name, names)?;
        replay.play(&name)?;
        let caption = format!("{number}. {}", footprint.story);
        let shown = if replay.moves_played() == game.moves_played() { game } else { &replay };
        Ok(Diagram::new(Picture::of(shown, names), &footprint, &caption))
    }))
}

impl Diagram {
    fn new(picture: Picture<'_>, footprint: &Footprint, caption: &str) -> Self {
        let is_drawn = picture.rules.geometry().shape == Shape::Drawn;
        let most_columns = if is_drawn { MOST_DRAWN_COLUMNS } else { MOST_COLUMNS };
        let figure = Figure::in_bands(picture, most_columns);
        let mut diagram = Self {
            body: board(picture, footprint, &figure),
            width: ((figure.width * CELL).ceil() as usize).max(NARROWEST),
            height: (figure.height * CELL).ceil() as usize,
        };
        for marker in markers::in_use(picture) {
            let key = drawing::key(&marker);
            diagram.body += &placed(Point::new(16.0, diagram.height as f64 + 17.0), "key", &key);
            diagram.height += 6;
            diagram.write(KEY_WIDTH, ASIDE, &marker.meaning(picture));
            diagram.height += 6;
        }
        for line in values::notes(picture, true) {
            diagram.write(0, ASIDE, line.trim());
        }
        diagram.write(0, "", caption);
        diagram.write(0, r#"font-style="italic""#, &picture.status_in_words());
        diagram
    }

    fn write(&mut self, left: usize, style: &str, paragraph: &str) {
        for line in textwrap::wrap(paragraph, (self.width - left) / LETTER_WIDTH) {
            if !line.is_empty() {
                self.body +=
                    &text(Point::new(left as f64, self.height as f64 + 16.0), style, &line);
                self.height += LINE;
            }
        }
    }
}

fn board(picture: Picture<'_>, footprint: &Footprint, figure: &Figure) -> String {
    let mut body = String::new();
    for outline in &figure.outlines {
        body += &format!("<path class=\"board\" d=\"{}\" {WOOD}/>\n", outline.path(CELL));
    }
    for ends in &figure.dividers {
        let [from, to] = ends.map(|end| drawing::pair(end * CELL));
        body += &format!("<path d=\"M{from}L{to}\" {WOOD}/>\n");
    }
    for &cut in &figure.cuts {
        body += &writing(cut, &format!("{ASIDE} font-size=\"12\""), "The rows go on below.");
    }
    for (pit, place) in Pit::enumerate(&figure.pits) {
        let seeds = picture.position.pits.get(pit);
        let (markers, symbols) = (markers::of_pit(picture, pit), values::in_pit(picture, pit));
        let (highlight, badge) = (highlight(footprint, Slot::Pit(pit)), place.badge - place.centre);
        let drawn = drawing::pit(seeds, &symbols, &markers, highlight, badge * CELL);
        body += &placed(place.centre * CELL, "pit", &drawn);
        body += &writing(place.label, r#"class="label" font-size="13""#, &picture.label(pit));
    }
    for place in &figure.stores {
        body += &store(picture, footprint, place);
    }
    for arrow in &figure.arrows {
        body += &placed(arrow.centre * CELL, "arrow", &drawing::arrow(arrow.angle));
    }
    let is_held = |marker: &Marker| !marker.holders().is_empty();
    let has_tokens = picture.rules.players() > 2 || markers::in_use(picture).iter().any(is_held);
    for (player, place) in Player::enumerate(&figure.names) {
        body += &name(picture, player, place, has_tokens);
    }
    body
}

fn highlight(footprint: &Footprint, slot: Slot) -> Option<Highlight> {
    match slot {
        _ if footprint.landing == Some(slot) => Some(Highlight::Landing),
        _ if footprint.origin.map(Slot::Pit) == Some(slot) => Some(Highlight::Origin),
        _ => None,
    }
}

fn store(picture: Picture<'_>, footprint: &Footprint, place: &StorePlace) -> String {
    let player = Player::at(place.seat);
    let size = Point::new(place.width, place.height) * CELL;
    let highlight = highlight(footprint, Slot::Store(player));
    let drawn = drawing::store(picture.position.score(player), size, highlight);
    // A corner of the board has no room for a name.
    let label = match picture.rules.players() {
        1 | 2 => {
            let owner = printable::shortened(&picture.names[player], 11);
            writing(place.label, r#"font-size="11""#, &owner)
        }
        _ => placed(place.label * CELL, "token", &drawing::token(player)),
    };
    placed(place.centre * CELL, "store", &drawn) + label.as_str()
}

fn name(picture: Picture<'_>, player: Player, place: &NamePlace, has_token: bool) -> String {
    let room = (place.width * CELL) as usize - if has_token { KEY_WIDTH } else { 0 };
    let standing = picture.standing(player, room / LETTER_WIDTH);
    let mut drawn = writing(Point::default(), r#"font-weight="bold""#, &standing);
    if has_token {
        let left = (printable::width(&standing) * LETTER_WIDTH + KEY_WIDTH) as f64 / -2.0 + 6.0;
        // A token stays upright, since one that is turned could pass for another.
        let token = drawing::turned(-place.angle, &drawing::token(player));
        drawn += &placed(Point::new(left, 0.0), "token", &token);
    }
    placed(place.centre * CELL, "name", &drawing::turned(place.angle, &drawn))
}

/// A line whose middle is at this point of the figure.
fn writing(middle: Point, style: &str, content: &str) -> String {
    text(middle * CELL + Point::new(0.0, 4.5), &format!("text-anchor=\"middle\" {style}"), content)
}
