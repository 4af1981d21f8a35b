//! The manual's examples run, and its links lead somewhere.

use super::*;

pub fn pages() -> Vec<(PathBuf, String)> {
    let files = files_in(&repository().join("docs"))
        .into_iter()
        .filter(|file| file.extension() == Some("md".as_ref()))
        .chain(["README.md", "CONTRIBUTING.md"].map(|it| repository().join(it)));
    files.map(|file| (file.clone(), std::fs::read_to_string(file).unwrap())).collect()
}

pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn its_rules_load_and_its_scenarios_hold_without_a_warning() {
    let mut count = 0;
    for (file, page) in pages() {
        for example in blocks(&page, "jsonc") {
            let is_scenario = example.contains(r#""steps""#);
            let run =
                run(if is_scenario { example.into() } else { format!("{{\"steps\": [], \"rules\": {example}}}") }, &[]);
            assert_eq!((run.code, &*run.errors), (0, ""), "{}", file.display());
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn the_combat_log_in_it_is_the_real_one() {
    let run = ww_run(&repository(), "examples/duel.json", &[]);
    let page = std::fs::read_to_string(repository().join("docs/scenarios.md")).unwrap();
    assert_eq!((run.code, blocks(&page, "log")), (0, vec![&*run.out]));
}

#[test]
fn its_links_lead_to_files_and_headings() {
    for (file, page) in pages() {
        let prose = String::from_iter(page.split("```").step_by(2));
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (path, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { file.clone() } else { file.with_file_name(path) };
            let is_heading = |line: &str| {
                line.starts_with('#')
                    && line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-").replace([',', '`'], "")
                        == heading
            };
            let found = target.exists()
                && (heading.is_empty() || std::fs::read_to_string(&target).unwrap().lines().any(is_heading));
            assert!(found, "{}: {link}", file.display());
        }
    }
}
