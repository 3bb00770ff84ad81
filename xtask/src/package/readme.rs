//! What a reader takes from a README.

use std::path::Path;

pub fn read(folder: &Path) -> Result<String, String> {
    let path = folder.join("README.md");
    std::fs::read_to_string(&path)
        .map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

/// The lines of the first block of code in a language.
pub fn first_block<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let from_fence = text.lines().skip_while(|line| line.strip_prefix("```") != Some(language));
    from_fence.skip(1).take_while(|&line| line != "```").collect()
}

/// The files that links and pictures name.
pub fn local_links(text: &str) -> impl Iterator<Item = &str> {
    let inline = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let defined =
        text.lines().filter_map(|line| Some(line.strip_prefix('[')?.split_once("]: ")?.1));
    let local = inline.chain(defined).filter(|link| !link.contains("://"));
    local.filter_map(|link| link.split('#').next())
}

#[cfg(test)]
mod tests {
    #[test]
    fn blocks_and_links_are_found_whatever_ends_a_line() {
        let text = "[a](https://a.example) [b](b.md#top)\n```sh\nls\n```\n```rust\none\ntwo\n```\n\
                    ```rust\nthree\n```\n[picture]: c.jpg\n";
        for text in [text, &text.replace('\n', "\r\n")] {
            assert_eq!(super::first_block(text, "rust"), ["one", "two"]);
            assert_eq!(super::local_links(text).collect::<Vec<_>>(), ["b.md", "c.jpg"]);
        }
    }
}
