//! A Living Shore's life, as a save keeps it.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use shorelife::{Error, Snapshot};

use super::{Absence, Chart, Life, Outlook, Strand, Untouched, modules};

/// With the chart that the glims knew, they go on exactly as they would have.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Kept {
    shore: Snapshot,
    chart: Chart,
    outlook: Outlook,
    tool: Option<Vec2>,
    absence: Option<Absence>,
    fallback: Option<Snapshot>,
}

impl Kept {
    /// Reads JSON, and refuses what could not be lived on from.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let kept: Self = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        if !kept.chart.is_sound() || kept.outlook.tide.is_none() {
            return Err("its beach is not a Living Shore's".into());
        }
        let strand = Strand::new(Arc::new(kept.chart.clone()), None, kept.outlook, u64::MAX);
        let shore =
            shorelife::World::restore(&kept.shore, Box::new(strand), &modules(&kept.outlook));
        shore.map(|_| kept).map_err(|cause| cause.to_string())
    }
}

impl Life {
    /// Crabs and gulls alone are not worth keeping.
    pub(crate) fn keep(&self) -> Option<Kept> {
        self.has_glims().then(|| Kept {
            shore: self.shore.snapshot(),
            chart: Chart::clone(&self.chart),
            outlook: self.outlook,
            tool: self.tool,
            absence: self.absence,
            fallback: self.fallback().cloned(),
        })
    }

    pub(crate) fn restore(kept: &Kept, untouched: Untouched) -> Result<Self, Error> {
        let beach = (Arc::new(kept.chart.clone()), untouched, kept.outlook);
        let life = Self::with_shore(beach, kept.shore.tick(), |strand, modules| {
            shorelife::World::restore(&kept.shore, strand, modules)
        })?;
        Ok(Self {
            tool: kept.tool,
            absence: kept.absence,
            fallback: kept.fallback.clone().map(Arc::new),
            ..life
        })
    }
}
