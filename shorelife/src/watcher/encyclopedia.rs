//! The species that are alive.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::glims::Species;
use crate::words::{
    BOLDNESS, BRISKNESS, BULK, CURIOSITY, DILIGENCE, EXTINCT, GLIM, GREED, NEW_SPECIES,
    SOCIABILITY, SPECIES,
};
use crate::{Climate, Context, Id, Info, Module, Name, Registrar, name};

/// What a glim is called that has little of a gene, and one that has much.
pub const WORDS: [(Name, [&str; 2]); 7] = [
    (BOLDNESS, ["timid", "bold"]),
    (CURIOSITY, ["home-loving", "curious"]),
    (SOCIABILITY, ["solitary", "sociable"]),
    (DILIGENCE, ["idle", "diligent"]),
    (GREED, ["frugal", "greedy"]),
    (BULK, ["slight", "stout"]),
    (BRISKNESS, ["unhurried", "brisk"]),
];

/// Keeps each species from its founding until it dies out, and then counts it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Encyclopedia {
    living: Vec<Species>,
    /// How many have died out.
    pub extinct: u32,
}

/// A living species, as it is today.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Article {
    /// Its name, looks, forebear and founding.
    pub species: Species,
    /// How many there are.
    pub count: u32,
    /// The oldest of them.
    pub eldest: Id,
    /// What they are like, such as "Bold and greedy".
    pub character: String,
    /// The climate that they bear best.
    pub home: Climate,
    /// The rare traits that most have, and the skills that are at level 3 or more on the whole.
    pub gifts: Vec<Name>,
}

/// The two strongest leanings among some genes, in words.
pub fn character(gene: impl Fn(Name) -> f32) -> String {
    let mut leanings = WORDS.map(|(name, words)| (gene(name) - 0.5, words));
    leanings.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let strong = leanings.iter().take(2).filter(|(leaning, _)| leaning.abs() > 0.08);
    let words: Vec<_> = strong.map(|(leaning, words)| words[usize::from(*leaning > 0.0)]).collect();
    let mut text = if words.is_empty() { "even-tempered".into() } else { words.join(" and ") };
    text[..1].make_ascii_uppercase();
    text
}

pub fn mean(context: &Context, glims: &[Id], stat: Name) -> f32 {
    glims.iter().map(|&glim| context.stat(glim, stat)).sum::<f32>() / glims.len().max(1) as f32
}

impl Module for Encyclopedia {
    fn info() -> Info {
        Info::new(name!("encyclopedia"), &[], "Describes the living species, and counts the rest.")
    }

    fn register(to: &mut Registrar<Self>) {
        to.on(NEW_SPECIES, |book, _, event| {
            // Any module may send the event, and this one must not take the blame for a bad one.
            book.living.extend(Species::deserialize(&event.details).ok());
            Ok(())
        });
        to.on(EXTINCT, |book, _, event| {
            let ended = book.living.extract_if(.., |species| species.number == event.value as u32);
            book.extinct += ended.count() as u32;
            Ok(())
        });
    }
}

impl Encyclopedia {
    /// Counts and describes each living species, the most numerous first.
    pub fn articles(&self, context: &Context) -> Vec<Article> {
        let mut members = BTreeMap::<u32, Vec<Id>>::new();
        for &glim in context.all(GLIM).iter() {
            members.entry(context.stat(glim, SPECIES) as u32).or_default().push(glim);
        }
        let registry = context.registry();
        let article = |species: &Species| {
            let glims = members.get(&species.number)?;
            let mean = |stat| mean(context, glims, stat);
            let by_tolerance = |a: &Climate, b: &Climate| mean(a.name()).total_cmp(&mean(b.name()));
            let gifts = registry.skills.iter();
            let gifts = gifts.filter(|it| mean(it.name) >= if it.is_trait { 0.5 } else { 3.0 });
            Some(Article {
                species: species.clone(),
                count: glims.len() as u32,
                eldest: glims[0],
                character: character(mean),
                home: Climate::ALL.into_iter().max_by(by_tolerance)?,
                gifts: gifts.map(|skill| skill.name).collect(),
            })
        };
        let mut articles: Vec<_> = self.living.iter().filter_map(article).collect();
        articles.sort_by_key(|article| std::cmp::Reverse(article.count));
        articles
    }
}
