//! Points and outlines on a page, where `y` grows downwards.

use std::ops::{Add, Mul, Sub};

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The step of length 1 at so many degrees, clockwise from pointing right.
    pub fn towards(angle: f64) -> Self {
        let (y, x) = angle.to_radians().sin_cos();
        Self { x, y }
    }

    pub fn angle(self) -> f64 {
        self.y.atan2(self.x).to_degrees()
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    /// The top left and the bottom right of the box round `points`.
    pub fn bounds(points: impl Iterator<Item = Self>) -> [Self; 2] {
        let far = Self::new(f64::INFINITY, f64::INFINITY);
        points.fold([far, far * -1.0], |[least, most], Self { x, y }| {
            [Self::new(least.x.min(x), least.y.min(y)), Self::new(most.x.max(x), most.y.max(y))]
        })
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// All that lies within `radius` of a convex polygon, or of one point. In JSON, an SVG path.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Clockwise.
    pub corners: Vec<Point>,
    pub radius: f64,
}

impl Outline {
    /// Fills the box from `least` to `most`, but for its rounded corners.
    pub fn oblong([least, most]: [Point; 2], radius: f64) -> Self {
        let inset = Point::new(radius, radius);
        let (least, most) = (least + inset, most - inset);
        let corners = vec![least, Point::new(most.x, least.y), most, Point::new(least.x, most.y)];
        Self { corners, radius }
    }

    pub fn bounds(&self) -> [Point; 2] {
        let [least, most] = Point::bounds(self.corners.iter().copied());
        let rim = Point::new(self.radius, self.radius);
        [least - rim, most + rim]
    }

    /// The `d` of an SVG path, with every length multiplied by `scale`.
    pub fn path(&self, scale: f64) -> String {
        let at = |point: Point| format!("{:.3} {:.3}", point.x * scale, point.y * scale);
        let arc = |to: Point| format!("A{0:.3} {0:.3} 0 0 1 {1}", self.radius * scale, at(to));
        if let [centre] = self.corners[..] {
            let [left, right] = [-1.0, 1.0].map(|x| centre + Point::new(x * self.radius, 0.0));
            return format!("M{}{}{}Z", at(left), arc(right), arc(left));
        }
        let edge = |index: usize| {
            let ends = [index, index + 1].map(|index| self.corners[index % self.corners.len()]);
            let along = (ends[1] - ends[0]).unit();
            ends.map(|end| end + Point::new(along.y, -along.x) * self.radius)
        };
        let sides = (0..self.corners.len())
            .map(|index| format!("L{}{}", at(edge(index)[1]), arc(edge(index + 1)[0])));
        format!("M{}{}Z", at(edge(0)[0]), sides.collect::<String>())
    }
}

impl Serialize for Outline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.path(1.0))
    }
}
