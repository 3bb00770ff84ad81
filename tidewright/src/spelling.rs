//! Names as people type them.

/// `Slack Water`, `slack_water` and `slack-water` are one name.
pub fn normal(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

/// A question that offers the known name nearest to a misspelt one, if any is near.
pub fn suggest<'n>(wrong: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    // Comparing costs the product of the lengths, and no known name is this long.
    let wrong: String = normal(wrong).chars().take(40).collect();
    let (distance, name) =
        known.map(|name| (strsim::osa_distance(&wrong, &normal(name)), name)).min()?;
    (distance <= name.len().div_ceil(3)).then(|| format!("did you mean `{name}`?"))
}
