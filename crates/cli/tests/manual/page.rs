//! What there is to test on a page of Markdown.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::{names_in, root};

#[derive(Default)]
pub(crate) struct Page {
    /// From the root of the repository.
    pub(crate) path: String,
    pub(crate) blocks: Vec<Block>,
    /// The code within sentences and tables, with its line.
    pub(crate) spans: Vec<(usize, String)>,
    /// Where links and images lead, with their lines.
    pub(crate) links: Vec<(usize, String)>,
    anchors: Vec<String>,
}

pub(crate) struct Block {
    pub(crate) line: usize,
    /// What follows the opening fence.
    pub(crate) kind: String,
    pub(crate) text: String,
}

impl Page {
    /// The README, and then the pages under `docs/` and the crates' READMEs.
    pub(crate) fn all() -> Vec<Self> {
        let docs = names_in("docs").into_iter().map(|name| format!("docs/{name}"));
        let crates = names_in("crates").into_iter().map(|name| format!("crates/{name}/README.md"));
        let paths = ["README.md".to_owned()].into_iter().chain(docs).chain(crates);
        let is_page = |path: &String| Path::new(path).extension().is_some_and(|end| end == "md");
        paths.filter(is_page).map(|path| Self::read(&path)).collect()
    }

    fn read(path: &str) -> Self {
        Self::parse(path, &fs::read_to_string(root().join(path)).expect(path))
    }

    pub(crate) fn parse(path: &str, markdown: &str) -> Self {
        let mut page = Self { path: path.into(), ..Self::default() };
        // The text since the latest block or heading began.
        let mut text = String::new();
        let mut kind = String::new();
        for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            let line = markdown[..range.start].matches('\n').count() + 1;
            match event {
                Event::Start(Tag::CodeBlock(fence)) => {
                    text.clear();
                    kind = match fence {
                        CodeBlockKind::Fenced(kind) => kind.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push(Block { line, kind: kind.clone(), text: text.clone() });
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::Text(more) => text += &more,
                Event::Code(span) => {
                    text += &span;
                    page.spans.push((line, span.into_string()));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push((line, dest_url.into_string()));
                }
                _ => {}
            }
        }
        page
    }

    pub(crate) fn check_link(&self, link: &str) -> Result<()> {
        // Rustdoc checks links to items, and tests stay off the network.
        if link.contains("::") || link.starts_with("https://") {
            return Ok(());
        }
        let (file, heading) = link.split_once('#').unwrap_or((link, ""));
        let folder = self.path.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let path = if file.is_empty() { self.path.clone() } else { format!("{folder}/{file}") };
        ensure!(root().join(&path).exists(), "there is no such file");
        ensure!(
            heading.is_empty() || Self::read(&path).anchors.iter().any(|known| known == heading),
            "there is no such heading"
        );
        Ok(())
    }
}

/// The name under which a heading is linked to.
fn anchor(heading: &str) -> String {
    let hyphenated = heading.to_lowercase().replace(' ', "-");
    hyphenated.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}
