//! The geometry of a picture of any board, for whatever draws with lines and circles.
//!
//! Lengths are in cells: neighbours in a row are 1 apart. As in SVG, (0, 0) is the top left
//! and angles are in degrees, clockwise from pointing right.

use std::f64::consts::{PI, TAU};
use std::ops::Range;
use std::slice::from_ref;

use serde::Serialize;

use super::Picture;
use super::plan::{Bank, Plan};
use super::shapes::{Outline, Point};
use crate::rules::shape::Shape;
use crate::rules::{Direction, Path, Pit, PitSet, Player, Slot};

pub const PIT_RADIUS: f64 = 0.4;
/// A row has room for its labels.
const ROW_HEIGHT: f64 = 1.16;
/// From the edge of a slot to the middle of its label.
const LABEL_GAP: f64 = 0.16;
const MARGIN: f64 = 0.12;
const ROUNDING: f64 = 0.3;
const LINE_HEIGHT: f64 = 0.32;
/// The least room for a name with its score and reserve.
const NAME_WIDTH: f64 = 4.5;
const CORNER_STORE_RADIUS: f64 = 0.52;
/// A larger ring would be mostly hole, and is drawn as an oblong.
const MOST_IN_A_CIRCLE: usize = 20;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Figure {
    pub width: f64,
    pub height: f64,
    pub pit_radius: f64,
    /// The board, or each band of it.
    pub outlines: Vec<Outline>,
    /// The lines between two players' halves.
    pub dividers: Vec<[Point; 2]>,
    /// In the order of `Game::board`.
    pub pits: Vec<PitPlace>,
    /// None where scores mean nothing, or where the board has no place for them.
    pub stores: Vec<StorePlace>,
    /// In the order of the seats.
    pub names: Vec<NamePlace>,
    /// None where seeds can go more than one way.
    pub arrows: Vec<Arrow>,
    /// Under each band but the last, where to say that the rows go on.
    #[serde(skip)]
    pub cuts: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct PitPlace {
    pub centre: Point,
    pub label: Point,
    /// On the rim and clear of the label: where to show whose the pit is.
    pub badge: Point,
}

/// An upright oblong, whose ends are round.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StorePlace {
    /// From 0.
    pub seat: usize,
    pub centre: Point,
    pub width: f64,
    pub height: f64,
    pub label: Point,
}

/// A line of writing, turned about its centre to lie along its player's edge of the board.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct NamePlace {
    pub centre: Point,
    pub width: f64,
    pub angle: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Arrow {
    pub centre: Point,
    pub angle: f64,
}

impl Figure {
    /// The whole board, as the text has it.
    pub fn of(picture: Picture<'_>) -> Self {
        Self::new(picture, None, usize::MAX)
    }

    /// Turned so that `near` sits at the bottom, if the players have edges of their own.
    pub fn seen_by(picture: Picture<'_>, near: Player) -> Self {
        Self::new(picture, Some(near), usize::MAX)
    }

    /// With rows of more than `most_columns` cut into bands, one under another.
    pub fn in_bands(picture: Picture<'_>, most_columns: usize) -> Self {
        Self::new(picture, None, most_columns)
    }

    fn new(picture: Picture<'_>, near: Option<Player>, most_columns: usize) -> Self {
        let geometry = picture.rules.geometry();
        let plan = near.map_or_else(|| Plan::of(picture), |near| Plan::seen_by(picture, near));
        let mut figure = Self {
            pit_radius: PIT_RADIUS,
            pits: vec![PitPlace::default(); geometry.total],
            names: vec![NamePlace::default(); geometry.players],
            ..Self::default()
        };
        if plan.banks.len() > 1 {
            figure.lay_polygon(picture, near.unwrap_or(Player::FIRST));
        } else {
            let bank = &plan.banks[0];
            if geometry.shape == Shape::Ring && geometry.total <= MOST_IN_A_CIRCLE {
                figure.lay_circle(picture, &plan, bank);
            } else {
                figure.lay_bands(&plan, bank, most_columns);
            }
            figure.lay_names(&plan, picture.rules.is_mirrored());
        }
        let [least, most] = Point::bounds(figure.extremes());
        let edge = Point::new(0.04, 0.04);
        figure.move_points(|point| point - least + edge);
        Point { x: figure.width, y: figure.height } = most - least + edge * 2.0;
        figure.lay_badges();
        figure.lay_arrows(picture);
        figure
    }

    fn lay_bands(&mut self, plan: &Plan, bank: &Bank, most_columns: usize) {
        let band = plan.columns.div_ceil(plan.columns.div_ceil(most_columns));
        let step = bank.rows.len() as f64 * ROW_HEIGHT + MARGIN + LINE_HEIGHT;
        for (index, first) in (0..plan.columns).step_by(band).enumerate() {
            self.lay_band(plan, bank, first..plan.columns.min(first + band), index as f64 * step);
        }
    }

    /// The first column starts at 0 in every band, so that they line up.
    fn lay_band(&mut self, plan: &Plan, bank: &Bank, columns: Range<usize>, top: f64) {
        let goes_on = [columns.start > 0, columns.end < plan.columns];
        let ends = [0, 1].map(|end| bank.stores[end].filter(|_| !goes_on[end]));
        let [before, after] = ends.map(|store| MARGIN + store.map_or(0.0, |_| 1.0));
        let (width, height) = (columns.len() as f64, bank.rows.len() as f64 * ROW_HEIGHT + MARGIN);
        let corners = [Point::new(-before, top), Point::new(width + after, top + height)];
        self.outlines.push(Outline::oblong(corners, ROUNDING));
        let middle = top + height / 2.0;
        self.lay_stores(ends, [-0.5, width + 0.5], middle, height - MARGIN);
        if plan.has_halves() {
            self.dividers.push([Point::new(0.0, middle), Point::new(width, middle)]);
        }
        if goes_on[1] {
            self.cuts.push(Point::new(width / 2.0, top + height + LINE_HEIGHT / 2.0));
        }
        for (depth, row) in bank.rows.clone().enumerate() {
            let y = top + MARGIN / 2.0 + (depth as f64 + 0.5) * ROW_HEIGHT;
            for (column, pit) in plan.rows[row][columns.clone()].iter().enumerate() {
                let &Some(pit) = pit else { continue };
                let x = column as f64 + 0.5 + plan.indent(row, 2) as f64 / 2.0;
                let down = if plan.is_labelled_above(bank, row, pit) { -1.0 } else { 1.0 };
                let outwards = Point::new(0.0, down);
                self.lay_pit(pit, Point::new(x, y) - outwards * 0.11, outwards);
            }
        }
    }

    /// The stores at the left and the right, each with its label, within `room` from top to bottom.
    fn lay_stores(&mut self, ends: [Option<Player>; 2], across: [f64; 2], y: f64, room: f64) {
        for (player, x) in ends.into_iter().zip(across) {
            let Some(player) = player else { continue };
            let height = room - 2.0 * LABEL_GAP;
            self.stores.push(StorePlace {
                seat: player.index(),
                centre: Point::new(x, y - 0.11),
                width: 2.0 * PIT_RADIUS,
                height,
                label: Point::new(x, y - 0.11 + height / 2.0 + LABEL_GAP),
            });
        }
    }

    fn lay_pit(&mut self, pit: Pit, centre: Point, outwards: Point) {
        let label = centre + outwards * (PIT_RADIUS + LABEL_GAP);
        self.pits[pit] = PitPlace { centre, label, badge: centre };
    }

    /// A ring on a round board, with its labels outside and any stores beside it.
    fn lay_circle(&mut self, picture: Picture<'_>, plan: &Plan, bank: &Bank) {
        let geometry = picture.rules.geometry();
        let pits = geometry.total as f64;
        let reach = if geometry.total == 1 { 0.0 } else { 0.54 / (PI / pits).sin() };
        let rim = reach + PIT_RADIUS + 2.0 * LABEL_GAP + MARGIN / 2.0;
        self.outlines.push(Outline { corners: vec![Point::default()], radius: rim });
        self.lay_stores(bank.stores, [-rim - 0.55, rim + 0.55], 0.0, 1.5);
        // The pits that the other views draw along the near edge lie at the bottom here too.
        let near = geometry.pits().filter(|&pit| geometry.row(pit) + 1 == geometry.rows);
        let bottom = near.clone().map(Pit::index).sum::<usize>() as f64 / near.count() as f64;
        let turn = if plan.is_turned_round { 0.5 } else { 0.0 };
        for pit in geometry.pits() {
            let outwards =
                round_from_the_bottom(picture, turn + (pit.index() as f64 - bottom) / pits);
            self.lay_pit(pit, outwards * reach, outwards);
        }
    }

    /// Each player has a side of the board, and the corner at the end of it for their store.
    fn lay_polygon(&mut self, picture: Picture<'_>, near: Player) {
        let (geometry, has_stores) = (picture.rules.geometry(), picture.shows_scores());
        let sides = geometry.players as f64;
        // From a corner to the nearest pit, which must clear the store or else the next side.
        let gap = if has_stores { 1.14 } else { 0.52 / (PI / sides).cos() };
        let length = (geometry.each - 1) as f64 + 2.0 * gap;
        let reach = length / 2.0 / (PI / sides).sin();
        let radius = CORNER_STORE_RADIUS + 2.0 * LABEL_GAP;
        let mut corners = Vec::new();
        for player in geometry.seats() {
            let seat = player.index() as f64 - near.index() as f64;
            let [start, outwards, end] = [-0.5, 0.0, 0.5]
                .map(|along| round_from_the_bottom(picture, (seat + along) / sides));
            let along = (end - start).unit();
            for (index, pit) in geometry.home_pits(player).enumerate() {
                self.lay_pit(pit, start * reach + along * (gap + index as f64), outwards);
            }
            if has_stores {
                self.stores.push(StorePlace {
                    seat: player.index(),
                    centre: end * reach,
                    width: 2.0 * CORNER_STORE_RADIUS,
                    height: 2.0 * CORNER_STORE_RADIUS,
                    label: end * (reach + CORNER_STORE_RADIUS + LABEL_GAP),
                });
            }
            self.names[player] = NamePlace {
                centre: (start + end) * (reach / 2.0) + outwards * (radius + LINE_HEIGHT * 0.6),
                width: length + 2.0 * radius * (PI / sides).tan().min(0.5),
                // Nothing is written upside down.
                angle: (along.angle().round() + 90.0).rem_euclid(180.0) - 90.0,
            };
            corners.push(end * reach);
        }
        if !picture.rules.is_mirrored() {
            corners.reverse();
        }
        self.outlines.push(Outline { corners, radius });
    }

    fn lay_names(&mut self, plan: &Plan, is_mirrored: bool) {
        let [least, most] = Point::bounds(self.outlines.iter().flat_map(Outline::bounds));
        let (x, width) = ((least.x + most.x) / 2.0, (most.x - least.x).max(NAME_WIDTH));
        // Three or four players have an edge each, and any more are listed.
        let (mut above, mut below, mut beside) = match &plan.below[..] {
            [near, right, left] => (&[][..], from_ref(near), vec![*left, *right]),
            [near, right, far, left] => (from_ref(far), from_ref(near), vec![*left, *right]),
            below => (&plan.above[..], below, Vec::new()),
        };
        if plan.is_turned_round && !beside.is_empty() {
            std::mem::swap(&mut above, &mut below);
        }
        if is_mirrored != plan.is_turned_round {
            beside.reverse();
        }
        let gap = 0.6 * LINE_HEIGHT;
        for (player, x) in beside.into_iter().zip([least.x - gap, most.x + gap]) {
            let centre = Point::new(x, (least.y + most.y) / 2.0);
            let width = (most.y - least.y).max(2.0 * ROW_HEIGHT);
            self.names[player] = NamePlace { centre, width, angle: -90.0 };
        }
        for (players, edge, down) in [(above, least.y, -1.0), (below, most.y, 1.0)] {
            for (line, &player) in players.iter().enumerate() {
                let y = edge + down * (gap + line as f64 * LINE_HEIGHT);
                self.names[player] = NamePlace { centre: Point::new(x, y), width, angle: 0.0 };
            }
        }
    }

    fn lay_badges(&mut self) {
        for pit in &mut self.pits {
            let outwards = (pit.label - pit.centre).unit();
            let across = if outwards.x > 0.01 { -1.0 } else { 1.0 };
            pit.badge = pit.centre + Point::new(across, -1.0).unit() * (PIT_RADIUS + 0.02);
        }
    }

    /// An arrow goes wherever seeds pass between neighbours, and never come back.
    fn lay_arrows(&mut self, picture: Picture<'_>) {
        let (pits, tracks) =
            (picture.rules.geometry().pits(), &picture.rules_in_force().sowing.tracks);
        let mut is_one_way = false;
        for (pit, next) in pits.clone().flat_map(|pit| pits.clone().map(move |next| (pit, next))) {
            let [from, to] = [pit, next].map(|pit| self.pits[pit].centre);
            if (to - from).length() < 1.3
                && picture.leads_to(pit, next)
                && !picture.leads_to(next, pit)
            {
                self.lay_arrow(from, to, 0.0);
                is_one_way = true;
            }
        }
        for store in self.stores.clone().into_iter().filter(|_| is_one_way) {
            let owner = Player::at(store.seat);
            let next = |slot| tracks.next(owner, Direction::Forward, slot);
            for pit in pits.clone() {
                let centre = self.pits[pit].centre;
                let straight = (store.height - store.width) / 2.0 + 0.2;
                let y = centre.y.clamp(store.centre.y - straight, store.centre.y + straight);
                let is_round = store.height <= store.width;
                let nearest = if is_round { store.centre } else { Point::new(store.centre.x, y) };
                let wider = store.width / 2.0 - PIT_RADIUS;
                match (nearest - centre).length() < 1.3 {
                    true if next(Slot::Pit(pit)) == Slot::Store(owner) => {
                        self.lay_arrow(centre, nearest, -wider);
                    }
                    true if next(Slot::Store(owner)) == Slot::Pit(pit) => {
                        self.lay_arrow(nearest, centre, wider);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Between two slots, the first of which has a radius that is `wider` than the second's.
    fn lay_arrow(&mut self, from: Point, to: Point, wider: f64) {
        let way = (to - from).unit();
        let mut centre = (from + to + way * wider) * 0.5;
        if let Some(pit) = self.pits.iter().find(|pit| (pit.label - centre).length() < 0.2) {
            centre.x += if pit.badge.x > pit.centre.x { -0.28 } else { 0.28 };
        }
        self.arrows.push(Arrow { centre, angle: way.angle() });
    }

    fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        let points = (self.outlines.iter_mut().flat_map(|outline| &mut outline.corners))
            .chain(self.dividers.iter_mut().flatten())
            .chain(self.pits.iter_mut().flat_map(|pit| [&mut pit.centre, &mut pit.label]))
            .chain(self.stores.iter_mut().flat_map(|store| [&mut store.centre, &mut store.label]))
            .chain(self.names.iter_mut().map(|name| &mut name.centre))
            .chain(&mut self.cuts);
        points.for_each(|point| *point = moved(*point));
    }

    /// Points that enclose all that is drawn.
    fn extremes(&self) -> impl Iterator<Item = Point> {
        let either_side = |centre: Point, half: Point| [centre - half, centre + half];
        let stores = self.stores.iter().flat_map(move |store| {
            either_side(store.centre, Point::new(store.width + 0.2, store.height) * 0.5)
        });
        let names = self.names.iter().flat_map(move |name| {
            let along = Point::towards(name.angle);
            let ends = either_side(name.centre, along * (name.width / 2.0));
            let up = Point::new(along.y, -along.x) * (LINE_HEIGHT / 2.0);
            ends.into_iter().flat_map(move |end| either_side(end, up))
        });
        self.outlines.iter().flat_map(Outline::bounds).chain(stores).chain(names)
    }
}

impl Picture<'_> {
    /// Whether moves go only one way, and from `pit` into `next`: those of its side, or else all.
    fn leads_to(self, pit: Pit, next: Pit) -> bool {
        let rules = self.rules_in_force();
        let (sowing, tracks) = (&rules.sowing, &rules.sowing.tracks);
        let is_one_way = sowing.starts[Direction::Backward as usize].is_empty()
            && !rules.can_turn_back()
            && sowing.path != Path::Script;
        let geometry = self.rules.geometry();
        let leads =
            |player| tracks.next(player, Direction::Forward, Slot::Pit(pit)) == Slot::Pit(next);
        let mut sowers =
            self.rules.seats().filter(|&it| tracks.pits_of(it).contains(pit)).peekable();
        is_one_way
            && match geometry.has_sides() && tracks.pits_of(geometry.home(pit)).contains(pit) {
                true => leads(geometry.home(pit)),
                false => sowers.peek().is_some() && sowers.all(leads),
            }
    }
}

/// The direction that lies this part of a turn from straight down, the way that the numbers run.
fn round_from_the_bottom(picture: Picture<'_>, turns: f64) -> Point {
    let (x, y) = (turns * if picture.rules.is_mirrored() { -TAU } else { TAU }).sin_cos();
    Point::new(x, y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;
    use crate::render::default_names;

    fn assert_is_clear(figure: &Figure, what: &str) {
        let pits = figure.pits.iter().flat_map(|pit| [(pit.centre, PIT_RADIUS), (pit.label, 0.1)]);
        let stores = figure.stores.iter().map(|store| (store.centre, store.width / 2.0));
        let names = figure.names.iter().map(|name| (name.centre, 0.1));
        let arrows = figure.arrows.iter().map(|arrow| (arrow.centre, 0.05));
        let discs: Vec<(Point, f64)> = pits.chain(stores).chain(names).chain(arrows).collect();
        for (index, &(centre, radius)) in discs.iter().enumerate() {
            let Point { x, y } = centre;
            assert!(x.min(y).min(figure.width - x).min(figure.height - y) > radius, "{what}");
            for &(other, reach) in &discs[..index] {
                assert!((centre - other).length() > radius + reach, "{what}: {centre:?}");
            }
        }
    }

    #[test]
    fn nothing_overlaps_or_falls_outside_on_any_shape_of_board() {
        let mut boards = Vec::new();
        for pits in [1, 2, 5, 16] {
            boards.extend((1..=8).map(|players| format!("players = {players}\npits = {pits}")));
            boards
                .extend((3..=5).map(|it| format!("rows = 2\nplayers = {it}\npits = {}", pits + 2)));
            boards.push(format!("rows = 4\npits = {}", pits + 1));
            boards.push(format!("shape = 'ring'\npits = {}", 2 * pits + 1));
        }
        for board in boards {
            for sow in ["direction = 'clockwise'", "stores = 'own'"] {
                let file = format!("[board]\nseeds = 2\n{board}\n[sow]\n{sow}");
                let variant = match Variant::from_toml("board", &file) {
                    Err(_) if sow.contains("stores") && !board.starts_with("players") => continue,
                    loaded => loaded.unwrap(),
                };
                let (game, names) = (variant.start().unwrap(), default_names(variant.rules()));
                let picture = Picture::of(&game, &names);
                assert_is_clear(&Figure::in_bands(picture, 14), &file);
                for seat in variant.rules().seats() {
                    assert_is_clear(&Figure::seen_by(picture, seat), &file);
                }
            }
        }
    }

    #[test]
    fn four_players_who_share_a_grid_sit_round_it() {
        let game = Variant::load("dongjintian").unwrap().start().unwrap();
        let figure = Figure::of(Picture::of(&game, &default_names(game.rules())));
        let (first, under_it) = (figure.pits[0].centre, figure.pits[5].centre);
        assert!(first.x == under_it.x && first.y < under_it.y);
        let [near, right, far, left] = [0, 1, 2, 3].map(|seat| figure.names[seat].centre);
        assert!(left.x < first.x && right.x > first.x + 4.0 && far.y < first.y && near.y > left.y);
    }

    #[test]
    fn a_round_board_turns_with_its_names_and_a_solitaire_lies_as_it_was_drawn() {
        let seen = |board: &str, seat| {
            let file = format!("[board]\nseeds = 2\n{board}");
            let game = Variant::from_toml("board", &file).unwrap().start().unwrap();
            Figure::seen_by(Picture::of(&game, &default_names(game.rules())), Player::at(seat))
        };
        let ring = seen("shape = 'ring'\nsides = true\nplayers = 4\npits = 12", 2);
        assert!(ring.pits[7].centre.y > ring.pits[1].centre.y);
        assert!(ring.names[2].centre.y > ring.names[0].centre.y);
        assert!(ring.names[3].centre.x > ring.names[1].centre.x);
        let solitaire = seen("players = 1\nlayout = \"1 2 3\\n. 4 .\"", 0);
        assert!(solitaire.pits[0].centre.y < solitaire.pits[3].centre.y);
    }

    #[test]
    fn whoever_looks_has_their_own_row_at_the_bottom_and_sows_it_to_the_right() {
        let drawn = "board = { layout = \"3 2 1\\n4 5 6\", seeds = 2 }";
        let drawn = Variant::from_toml("player-1-on-top", drawn);
        for variant in [Variant::load("kalah"), Variant::load("pic"), drawn] {
            let game = variant.unwrap().start().unwrap();
            let id = game.variant().id();
            let (rules, names) = (game.rules(), default_names(game.rules()));
            for seat in rules.seats() {
                let figure = Figure::seen_by(Picture::of(&game, &names), seat);
                let lowest = figure.pits.iter().map(|pit| pit.centre.y).fold(0.0, f64::max);
                let row: Vec<Point> =
                    rules.geometry().home_pits(seat).map(|pit| figure.pits[pit].centre).collect();
                assert!(row.iter().all(|pit| lowest - pit.y < 1e-9), "{id}");
                assert_eq!(row.is_sorted_by_key(|pit| pit.x), !rules.is_mirrored(), "{id}");
                assert!(figure.names[seat].centre.y > lowest, "{id}");
                let store = figure.stores.iter().find(|store| store.seat == seat.index()).unwrap();
                assert_eq!(store.centre.x > row[0].x, !rules.is_mirrored(), "{id}");
                assert_eq!(figure.outlines.len(), 1, "{id}");
            }
        }
    }
}
