//! The key beside the map: the species, the other kinds and the climates.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{Vec2, Vec3, vec2};
use shorelife::words::{EPOCH, GLIM};
use shorelife::{Climate, Figure, Look, World};

use super::canvas::{Canvas, INK, rgb};
use super::symbols;
use super::terrain::palette;

pub const WIDTH: f32 = 300.0;
pub const PAPER: Vec3 = rgb(0xfaf4e7);
const FAINT: Vec3 = rgb(0x54676e);
const MARGIN: f32 = 28.0;
const ROW: f32 = 29.0;
const MOST_SPECIES: usize = 20;
const MOST_KINDS: usize = 8;
const LONGEST_NAME: usize = 22;

/// Writes down the key, a row at a time.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    at: Vec2,
}

impl Pen<'_> {
    fn line(&mut self, text: &str, size: f32, colour: Vec3) {
        self.at.y += 0.8 * size;
        self.canvas.write(text, (self.at, 0.0), size, colour);
        self.at.y += 0.8 * size;
    }

    fn heading(&mut self, text: &str) {
        self.at.y += 0.8 * ROW;
        self.line(&text.to_uppercase(), 14.0, FAINT);
    }

    /// It returns where the row's symbol goes.
    fn row(&mut self, name: &str, count: &str) -> Vec2 {
        let (at, name) = (self.at + vec2(0.0, 0.5 * ROW), format!("{name:.LONGEST_NAME$}"));
        self.canvas.write(&name, (at + vec2(32.0, 0.0), 0.0), 17.0, INK);
        self.canvas.write(count, (at + vec2(WIDTH - 2.0 * MARGIN, 0.0), 1.0), 17.0, FAINT);
        self.at.y += ROW;
        at + vec2(10.0, 0.0)
    }

    /// The largest groups, each shown by its largest member.
    fn groups(&mut self, groups: BTreeMap<String, Vec<&Figure>>, most: usize) {
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|group| Reverse(group.1.len()));
        let rest = groups.split_off(most.min(groups.len()));
        for (name, members) in groups {
            let at = self.row(&name, &members.len().to_string());
            let largest = members.into_iter().max_by_key(|member| member.size.to_bits());
            largest.into_iter().for_each(|member| symbols::figure(self.canvas, at, 1.5, member));
        }
        if !rest.is_empty() {
            let members: usize = rest.iter().map(|group| group.1.len()).sum();
            self.row(&format!("and {} more", rest.len()), &members.to_string());
        }
    }
}

pub fn draw(canvas: &mut Canvas, left: f32, world: &World, figures: &[Figure]) {
    let (mut species, mut kinds) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for figure in figures {
        let group = match world.context().get::<Look>(figure.id) {
            Some(look) if figure.body.kind == GLIM => species.entry(look.species.clone()),
            _ => kinds.entry(figure.body.kind.to_string()),
        };
        group.or_default().push(figure);
    }
    let mut pen = Pen { canvas, at: vec2(left + MARGIN, MARGIN) };
    let (minutes, epoch) =
        (shorelife::seconds(world.ticks()) as u64 / 60, world.context().world_stat(EPOCH));
    pen.line(&format!("{} glims", world.census().count(GLIM)), 36.0, INK);
    pen.line(&format!("after {} h {} min, epoch {epoch}", minutes / 60, minutes % 60), 17.0, FAINT);
    pen.heading(&format!("{} species", species.len()));
    pen.groups(species, MOST_SPECIES);
    pen.heading("Among them");
    pen.groups(kinds, MOST_KINDS);
    pen.heading("Climates");
    for climate in Climate::ALL {
        let (at, [_, soil, _, leaf]) = (pen.row(climate.name().as_str(), ""), palette(climate));
        pen.canvas.disc(at, 10.0, soil, 1.0);
        pen.canvas.disc(at, 2.6, leaf, 1.0);
    }
}
