//! The pictures of tools, toys and buttons, as shapes on a square of 32 with y down.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use self::Mark::*;
use super::theme::{CORAL, DAMP, FAINT, INK, KELP, SAND, SEA, SHALLOWS, WHITE};
use crate::content::{Tool, Toy};

pub enum Mark {
    /// A convex polygon.
    Fill(Color32, &'static [[f32; 2]]),
    Line(Color32, f32, &'static [[f32; 2]]),
    Dot(Color32, f32, [f32; 2]),
}

#[rustfmt::skip]
pub fn tool_marks(tool: Tool) -> &'static [Mark] {
    match tool {
        Tool::Shovel => &[
            Line(DAMP, 3.0, &[[13., 19.], [24., 8.]]),
            Line(DAMP, 2.2, &[[24., 8.], [23., 3.], [29., 9.], [24., 8.]]),
            Fill(CORAL, &[[10., 13.], [19., 22.], [13., 28.], [8., 29.5], [2.5, 29.5], [2.5, 24.], [4., 19.]]),
            Line(WHITE, 1.2, &[[14., 18.], [9., 23.]]),
        ],
        Tool::Pail => &[
            Line(INK, 1.4, &[[6., 13.], [7., 7.], [11., 3.], [16., 2.], [21., 3.], [25., 7.], [26., 13.]]),
            Fill(SAND, &[[7., 13.], [12., 8.5], [16., 7.], [20., 8.5], [25., 13.]]),
            Fill(SEA, &[[5., 12.], [27., 12.], [23.5, 30.], [8.5, 30.]]),
            Line(WHITE, 1.4, &[[6., 16.5], [26., 16.5]]),
        ],
        Tool::Pat => &[
            Fill(SAND, &[[1., 30.], [7., 22.], [25., 22.], [31., 30.]]),
            Fill(CORAL, &[[5., 15.], [27., 15.], [27., 19.5], [5., 19.5]]),
            Line(DAMP, 3.0, &[[11., 15.], [11., 8.], [21., 8.], [21., 15.]]),
            Line(INK, 1.2, &[[4., 6.], [4., 11.]]),
            Line(INK, 1.2, &[[28., 6.], [28., 11.]]),
        ],
        Tool::Water => &[
            Fill(SEA, &[[16., 2.], [24.3, 15.5], [7.7, 15.5]]),
            Dot(SEA, 9.6, [16., 20.3]),
            Line(WHITE, 1.6, &[[10.5, 20.], [11.5, 23.5], [14.5, 25.7]]),
        ],
        Tool::Mould => &[
            Line(INK, 1.2, &[[16., 14.], [16., 1.]]),
            Fill(CORAL, &[[16., 1.], [24., 4.], [16., 7.]]),
            Fill(SAND, &[[8., 14.], [24., 14.], [26., 30.], [6., 30.]]),
            Line(SAND, 4.0, &[[10., 10.], [10., 15.]]),
            Line(SAND, 4.0, &[[16., 10.], [16., 15.]]),
            Line(SAND, 4.0, &[[22., 10.], [22., 15.]]),
            Fill(DAMP, &[[13., 30.], [13., 24.], [14.5, 22.], [17.5, 22.], [19., 24.], [19., 30.]]),
        ],
        Tool::Rampart => &[
            Fill(SAND, &[[3., 11.], [29., 11.], [31., 28.], [1., 28.]]),
            Line(DAMP, 1.2, &[[2.5, 16.7], [29.5, 16.7]]),
            Line(DAMP, 1.2, &[[2., 22.3], [30., 22.3]]),
            Line(DAMP, 1.2, &[[16., 11.], [16., 16.7]]),
            Line(DAMP, 1.2, &[[9., 16.7], [9., 22.3]]),
            Line(DAMP, 1.2, &[[23., 16.7], [23., 22.3]]),
            Line(DAMP, 1.2, &[[16., 22.3], [16., 28.]]),
        ],
        Tool::Carve => &[
            Fill(SAND, &[[2., 18.], [10., 18.], [10., 30.], [2., 30.]]),
            Fill(SAND, &[[9., 26.], [30., 26.], [30., 30.], [9., 30.]]),
            Fill(SEA, &[[11., 25.], [18., 11.], [24., 15.], [19., 22.]]),
            Line(DAMP, 4.0, &[[21., 13.], [28., 3.]]),
        ],
        Tool::Level => &[
            Fill(SAND, &[[1., 23.], [31., 23.], [31., 29.], [1., 29.]]),
            Fill(CORAL, &[[2., 11.], [30., 11.], [30., 20.], [2., 20.]]),
            Line(WHITE, 4.5, &[[10., 15.5], [22., 15.5]]),
            Dot(SEA, 1.8, [16., 15.5]),
        ],
        Tool::Drip => &[
            Dot(SEA, 2.0, [16., 3.]),
            Dot(DAMP, 2.4, [16., 10.]),
            Dot(SAND, 3.6, [15., 15.]),
            Dot(DAMP, 4.4, [17., 20.]),
            Dot(SAND, 4.6, [11.5, 25.5]),
            Dot(SAND, 4.6, [20., 25.5]),
        ],
        Tool::Adorn => &[
            Fill(SAND, &[[1., 30.], [7., 25.], [14., 25.], [21., 30.]]),
            Line(DAMP, 2.0, &[[10., 27.], [10., 3.]]),
            Fill(CORAL, &[[11., 4.], [30., 10.], [11., 16.]]),
            Line(WHITE, 2.2, &[[16., 5.6], [16., 14.4]]),
            Dot(SEA, 2.2, [10., 2.5]),
        ],
    }
}

#[rustfmt::skip]
fn toy_marks(toy: Toy) -> &'static [Mark] {
    match toy {
        Toy::Pennant => tool_marks(Tool::Adorn),
        Toy::Parasol => &[
            Line(DAMP, 1.8, &[[16., 2.], [16., 30.]]),
            Fill(CORAL, &[[2., 16.], [4., 10.], [9., 5.5], [16., 4.], [23., 5.5], [28., 10.], [30., 16.]]),
            Fill(SAND, &[[11., 16.], [12.5, 8.], [16., 4.], [19.5, 8.], [21., 16.]]),
        ],
        Toy::Pinwheel => &[
            Line(DAMP, 1.8, &[[16., 13.], [16., 31.]]),
            Fill(CORAL, &[[16., 13.], [16., 1.], [22., 7.]]),
            Fill(SAND, &[[16., 13.], [28., 13.], [22., 19.]]),
            Fill(SEA, &[[16., 13.], [16., 25.], [10., 19.]]),
            Fill(KELP, &[[16., 13.], [4., 13.], [10., 7.]]),
            Dot(WHITE, 1.6, [16., 13.]),
        ],
        Toy::Lantern => &[
            Line(INK, 1.3, &[[13., 6.], [13., 3.], [16., 1.5], [19., 3.], [19., 6.]]),
            Fill(SAND, &[[9., 11.], [23., 11.], [21., 26.], [11., 26.]]),
            Dot(WHITE, 3.2, [16., 19.]),
            Fill(INK, &[[7., 11.], [13., 5.], [19., 5.], [25., 11.]]),
            Fill(INK, &[[10., 26.], [22., 26.], [23., 29.], [9., 29.]]),
        ],
        Toy::PailAndSpade => &[
            Line(INK, 1.2, &[[3., 14.], [5., 8.], [11., 5.], [17., 8.], [19., 14.]]),
            Fill(CORAL, &[[2., 13.], [20., 13.], [17.5, 28.], [4.5, 28.]]),
            Line(DAMP, 2.0, &[[26., 5.], [26., 20.]]),
            Fill(SEA, &[[22., 18.], [30., 18.], [30., 26.], [26., 29.], [22., 26.]]),
        ],
        Toy::Boat => &[
            Line(DAMP, 1.4, &[[15., 2.], [15., 23.]]),
            Fill(SAND, &[[16.5, 3.], [28., 20.], [16.5, 20.]]),
            Fill(SHALLOWS, &[[13.5, 7.], [13.5, 20.], [5., 20.]]),
            Fill(CORAL, &[[2., 22.], [30., 22.], [25., 29.], [7., 29.]]),
        ],
        Toy::Scallop => &[
            Fill(DAMP, &[[11., 23.], [21., 23.], [22., 28.], [10., 28.]]),
            Fill(SAND, &[[16., 28.], [2., 16.], [4., 10.], [9., 5.5], [16., 4.], [23., 5.5], [28., 10.], [30., 16.]]),
            Line(DAMP, 1.0, &[[5., 11.], [16., 27.], [27., 11.]]),
            Line(DAMP, 1.0, &[[12., 6.], [16., 27.], [20., 6.]]),
        ],
        Toy::Starfish => &[
            Fill(CORAL, &[[16., 2.], [21., 17.], [11., 17.]]),
            Fill(CORAL, &[[30., 12.5], [17.5, 22.], [14.5, 12.]]),
            Fill(CORAL, &[[25., 29.], [12., 20.], [20., 14.]]),
            Fill(CORAL, &[[7., 29.], [12., 14.], [20., 20.]]),
            Fill(CORAL, &[[2., 12.5], [17.5, 12.], [14.5, 22.]]),
            Dot(SAND, 1.8, [16., 17.]),
        ],
        Toy::Driftwood => &[
            Line(DAMP, 4.5, &[[2., 25.], [11., 20.], [20., 19.], [30., 13.]]),
            Line(DAMP, 2.6, &[[12., 20.], [16., 12.], [21., 8.]]),
            Line(SAND, 1.0, &[[5., 23.], [11., 19.5], [19., 18.5]]),
        ],
        Toy::Kelp => &[
            Line(KELP, 3.4, &[[16., 30.], [18., 23.], [14.5, 16.], [18., 9.], [16., 2.]]),
            Line(KELP, 3.0, &[[15., 30.], [9., 24.], [9., 17.], [5., 11.]]),
            Line(KELP, 3.0, &[[17., 30.], [24., 25.], [24., 18.], [28., 13.]]),
        ],
        Toy::Bottle => &[
            Line(DAMP, 3.6, &[[16., 1.5], [16., 6.]]),
            Line(KELP, 5.0, &[[16., 5.], [16., 13.]]),
            Fill(KELP, &[[13.5, 11.], [18.5, 11.], [22.5, 16.], [22.5, 30.], [9.5, 30.], [9.5, 16.]]),
            Line(WHITE, 3.0, &[[15., 27.], [17., 17.]]),
        ],
        Toy::Cairn => &[
            Fill(FAINT, &[[4., 26.], [8., 21.], [24., 21.], [28., 26.], [25., 30.], [7., 30.]]),
            Fill(DAMP, &[[8., 17.], [11., 13.], [22., 13.], [25., 17.], [22., 20.5], [11., 20.5]]),
            Dot(FAINT, 4.4, [16., 8.3]),
        ],
    }
}

/// A picture in one colour.
#[derive(Clone, Copy)]
pub enum Glyph {
    Undo,
    Redo,
    Camera,
    Pause,
    Close,
    Previous,
    Next,
    Up,
    Down,
    Tick,
    Lock,
}

#[rustfmt::skip]
fn glyph_marks(glyph: Glyph) -> &'static [Mark] {
    match glyph {
        Glyph::Undo => &[
            Line(INK, 2.6, &[[12., 5.], [5., 12.], [12., 19.]]),
            Line(INK, 2.6, &[[5., 12.], [20., 12.], [25., 14.], [27., 19.], [25., 24.], [20., 26.], [14., 26.]]),
        ],
        Glyph::Redo => &[
            Line(INK, 2.6, &[[20., 5.], [27., 12.], [20., 19.]]),
            Line(INK, 2.6, &[[27., 12.], [12., 12.], [7., 14.], [5., 19.], [7., 24.], [12., 26.], [18., 26.]]),
        ],
        Glyph::Camera => &[
            Line(INK, 2.4, &[[16., 27.], [2., 27.], [2., 9.], [9., 9.], [12., 5.], [20., 5.], [23., 9.], [30., 9.], [30., 27.], [16., 27.]]),
            Dot(INK, 5.0, [16., 17.5]),
        ],
        Glyph::Pause => &[Line(INK, 4.5, &[[11., 6.], [11., 26.]]), Line(INK, 4.5, &[[21., 6.], [21., 26.]])],
        Glyph::Close => &[Line(INK, 2.6, &[[7., 7.], [25., 25.]]), Line(INK, 2.6, &[[25., 7.], [7., 25.]])],
        Glyph::Previous => &[Line(INK, 3.4, &[[20., 6.], [10., 16.], [20., 26.]])],
        Glyph::Next => &[Line(INK, 3.4, &[[12., 6.], [22., 16.], [12., 26.]])],
        Glyph::Up => &[Line(INK, 3.4, &[[6., 21.], [16., 11.], [26., 21.]])],
        Glyph::Down => &[Line(INK, 3.4, &[[6., 11.], [16., 21.], [26., 11.]])],
        Glyph::Tick => &[Line(INK, 4.4, &[[5., 17.], [13., 25.], [27., 8.]])],
        Glyph::Lock => &[
            Line(INK, 2.8, &[[10., 15.], [10., 8.], [13., 4.], [19., 4.], [22., 8.], [22., 15.]]),
            Fill(INK, &[[6., 14.], [26., 14.], [26., 29.], [6., 29.]]),
        ],
    }
}

pub fn tool(painter: &Painter, tool: Tool, centre: Pos2, side: f32) {
    paint(painter, tool_marks(tool), centre, side, None);
}

pub fn toy(painter: &Painter, toy: Toy, centre: Pos2, side: f32) {
    paint(painter, toy_marks(toy), centre, side, None);
}

pub fn glyph(painter: &Painter, glyph: Glyph, centre: Pos2, side: f32, colour: Color32) {
    paint(painter, glyph_marks(glyph), centre, side, Some(colour));
}

/// In their own colours, unless an `ink` is given.
pub fn paint(painter: &Painter, marks: &[Mark], centre: Pos2, side: f32, ink: Option<Color32>) {
    let scale = side / 32.0;
    let place = |&[x, y]: &[f32; 2]| centre + vec2(x - 16.0, y - 16.0) * scale;
    let path = |points: &[[f32; 2]]| points.iter().map(place).collect();
    painter.extend(marks.iter().map(|mark| match *mark {
        Fill(own, points) => Shape::convex_polygon(path(points), ink.unwrap_or(own), Stroke::NONE),
        Line(own, width, points) => {
            Shape::line(path(points), Stroke::new(width * scale, ink.unwrap_or(own)))
        }
        Dot(own, radius, at) => {
            Shape::circle_filled(place(&at), radius * scale, ink.unwrap_or(own))
        }
    }));
}
