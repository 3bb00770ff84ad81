//! A reference CSV file: `#` comments, a header line, then rows.

use std::path::Path;

use anyhow::{Context, Result};

/// The cells of one reference file.
pub struct Table {
    name: String,
    header: csv::StringRecord,
    rows: Vec<csv::StringRecord>,
}

impl Table {
    /// Reads the file `name` in `folder`.
    pub fn read(folder: &Path, name: &str) -> Result<Self> {
        let path = folder.join(name);
        let read = || -> csv::Result<Self> {
            let mut reader = csv::ReaderBuilder::new()
                .comment(Some(b'#'))
                .trim(csv::Trim::All)
                .from_path(&path)?;
            Ok(Self {
                name: name.to_owned(),
                header: reader.headers()?.clone(),
                rows: reader.records().collect::<csv::Result<_>>()?,
            })
        };
        read().with_context(|| format!("reading {}", path.display()))
    }

    /// The names of the columns.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.header.iter()
    }

    /// One column, as written.
    pub fn text(&self, column: &str) -> Result<Vec<&str>> {
        let index = self
            .columns()
            .position(|name| name.eq_ignore_ascii_case(column))
            .with_context(|| format!("{} has no column {column}", self.name))?;
        Ok(self.rows.iter().map(|row| &row[index]).collect())
    }

    /// One column of numbers. An empty cell is NaN.
    pub fn numbers(&self, column: &str) -> Result<Vec<f64>> {
        let number = |cell: &str| match cell {
            "" => Ok(f64::NAN),
            _ => cell.parse().with_context(|| format!("{}: {column} holds {cell:?}", self.name)),
        };
        self.text(column)?.into_iter().map(number).collect()
    }
}
