//! The tools' pictures, as shapes on a square of 32 with y down.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::theme::{CORAL, DAMP, INK, SAND, SEA, WHITE};
use crate::content::Tool;

enum Mark {
    /// A convex polygon.
    Fill(Color32, &'static [[f32; 2]]),
    Line(Color32, f32, &'static [[f32; 2]]),
    Dot(Color32, f32, [f32; 2]),
}

#[rustfmt::skip]
fn marks(tool: Tool) -> &'static [Mark] {
    use Mark::*;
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

pub fn paint(painter: &Painter, tool: Tool, centre: Pos2) {
    let place = |&[x, y]: &[f32; 2]| centre + vec2(x - 16.0, y - 16.0);
    painter.extend(marks(tool).iter().map(|mark| match *mark {
        Mark::Fill(colour, points) => {
            Shape::convex_polygon(points.iter().map(place).collect(), colour, Stroke::NONE)
        }
        Mark::Line(colour, width, points) => {
            Shape::line(points.iter().map(place).collect(), Stroke::new(width, colour))
        }
        Mark::Dot(colour, radius, at) => Shape::circle_filled(place(&at), radius, colour),
    }));
}
