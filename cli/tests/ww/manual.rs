//! On every page, the rules load, the scenarios hold, `ww` prints what is shown, and the links lead somewhere.

use std::fs;

use super::page::{Page, Ran};
use super::*;

pub fn pages() -> Vec<Page> {
    Page::all(&repository()).unwrap()
}

/// A folder with a copy of `examples`, as in a checkout.
fn workplace() -> Folder {
    let folder = Folder::with(&[]);
    for entry in walkdir::WalkDir::new(repository().join("examples")) {
        let from = entry.unwrap().into_path();
        let to = folder.0.path().join(from.strip_prefix(repository()).unwrap());
        if from.is_dir() { fs::create_dir(to) } else { fs::copy(from, to).map(drop) }.unwrap();
    }
    folder
}

/// The `manual` suite of xtask has the commands that are not `ww`'s.
fn run_ww(folder: &Folder, line: &str) -> std::io::Result<Ran> {
    let Some(arguments) = line.strip_prefix("ww ") else { return Ok(None) };
    let (arguments, file) = arguments.split_once(" > ").map_or((arguments, None), |(it, file)| (it, Some(file)));
    let run = folder.ww(arguments);
    if let Some(file) = file {
        fs::write(folder.0.path().join(file), &run.out)?;
    }
    Ok(Some((run.code == 0 && run.errors.is_empty(), (run.out + &run.errors).replace('\\', "/"))))
}

#[test]
fn its_commands_work_and_its_rules_and_scenarios_hold_without_a_warning() {
    let mut count = 0;
    for page in pages().iter().filter(|page| !page.blocks.is_empty()) {
        let folder = workplace();
        page.follow(folder.0.path(), |line| run_ww(&folder, line)).unwrap_or_else(|fault| panic!("{fault}"));
        let shows_mistakes_of = |name| page.blocks_in("output").any(|it| it.text.starts_with(&format!("{name}:")));
        for example in page.blocks_in("jsonc").filter(|it| !it.file_name().is_some_and(shows_mistakes_of)) {
            fs::write(folder.0.path().join("example.json"), &example.text).unwrap();
            let is_scenario = example.text.contains(r#""steps""#);
            let run = folder.ww(if is_scenario { "run example.json" } else { "check example.json" });
            let is_clean = run.errors.is_empty() && (is_scenario || run.out.ends_with(" warnings: 0\n"));
            assert!(run.code == 0 && is_clean, "{}: {run:#?}", example.place);
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn no_block_can_go_unchecked() {
    for text in [
        "```python\nx\n```",
        "```\nx\n```",
        "```c++\nx\n```",
        "1. In a list:\n   ```c\n   x\n   ```",
        "~~~c\nx\n~~~",
        "Indented:\n\n    x",
        "```c\nx",
        "```text\nww run x\n```",
        "```output\nx\n```",
        "```cmake\nx\n```",
    ] {
        assert!(Page::parse(Path::new("page.md"), text).is_err(), "{text}");
    }
    let folder = Folder::with(&[]);
    for text in ["```sh\nww dance\n```", "```sh\nww --version\n```\n```output\nww 0.0.0\n```"] {
        let page = Page::parse(Path::new("page.md"), text).unwrap();
        assert!(page.follow(folder.0.path(), |line| run_ww(&folder, line)).is_err(), "{text}");
    }
}

/// As GitHub makes them from headings.
fn anchors(page: &Page) -> Vec<String> {
    let headings = page.prose.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    headings.map(anchor).collect()
}

/// The targets of inline links and pictures, of link definitions, and of HTML, without those on the web.
fn links(page: &Page) -> Vec<&str> {
    let mut links = Vec::new();
    for start in ["](", "]: ", "href=\"", "src=\""] {
        links.extend(page.prose.split(start).skip(1).filter_map(|rest| rest.split([')', '"', ' ', '\n']).next()));
    }
    links.retain(|link| !link.starts_with("https://"));
    links
}

#[test]
fn its_links_lead_to_files_and_headings() {
    let (pages, place) = (pages(), |path: &Path| repository().join(path).canonicalize().ok());
    let mut broken = Vec::new();
    for page in &pages {
        for link in links(page) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = place(&if path.is_empty() { page.path.clone() } else { page.path.with_file_name(path) });
            let has_it = |other: &Page| place(&other.path) == target && anchors(other).iter().any(|it| it == anchor);
            if link.is_empty() || target.is_none() || !(anchor.is_empty() || pages.iter().any(has_it)) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_leads_to_every_page() {
    let pages = pages();
    let listed = links(pages.iter().find(|page| page.path == Path::new("README.md")).unwrap());
    for page in pages.iter().filter(|page| page.path.starts_with("docs")) {
        assert!(listed.iter().any(|link| page.path == Path::new(link)), "{}", page.path.display());
    }
}
