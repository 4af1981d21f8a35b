use super::*;

type Files<'a> = &'a [(&'a str, &'a str)];

struct Project(tempfile::TempDir);

impl Project {
    fn with(files: Files) -> Self {
        let project = Self(tempfile::Builder::new().prefix("mon jeu é火").tempdir().unwrap());
        project.install(files).unwrap();
        project
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("Plugins/Woundwork").join(path)
    }

    fn install(&self, files: Files) -> Result<Vec<String>, String> {
        let files = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
        write(&self.path(""), &files, |path| path.starts_with("lib/")).map_err(|error| format!("{error:#}"))
    }

    fn edit(&self, path: &str, text: &str) {
        fs::write(self.path(path), text).unwrap();
    }

    /// Every file with its text, and every folder, but for the record.
    fn contents(&self) -> String {
        let entries = walkdir::WalkDir::new(self.path("")).min_depth(1).sort_by_file_name().into_iter().flatten();
        let described = entries.filter(|entry| entry.file_name() != RECORD).map(|entry| {
            let text = fs::read_to_string(entry.path()).map_or("/".into(), |text| format!("={text}"));
            format!("{}{text}", entry.file_name().display())
        });
        Vec::from_iter(described).join(" ")
    }
}

#[test]
fn an_upgrade_replaces_and_removes_only_what_was_installed() {
    let project = Project::with(&[("a", "1"), ("gone/b", "1"), ("lib/mac", "1")]);
    project.edit("mine", "0");
    assert_eq!(project.install(&[("a", "2"), ("lib/linux", "2")]), Ok(vec![]));
    assert_eq!(project.contents(), "a=2 lib/ linux=2 mac=1 mine=0");
    assert_eq!(project.install(&[("lib/mac", "3")]), Ok(vec![]));
    assert_eq!(project.contents(), "lib/ linux=2 mac=3 mine=0");
}

#[test]
fn files_in_the_way_are_all_named_and_nothing_changes() {
    let project = Project::with(&[("a", "1"), ("b", "1")]);
    project.edit("b", "edited");
    project.edit("c", "mine");
    fs::create_dir(project.path("d")).unwrap();
    let refusal = project.install(&[("a", "2"), ("b", "2"), ("c", "2"), ("d", "2")]).unwrap_err();
    assert!(["b has been changed", "c was not written", "d was not written"].iter().all(|it| refusal.contains(it)));
    assert_eq!(project.contents(), "a=1 b=edited c=mine d/");
}

#[test]
fn an_edit_stays_until_it_is_in_the_way() {
    let project = Project::with(&[("a", "1"), ("gone", "1")]);
    project.edit("a", "edited");
    project.edit("gone", "edited");
    assert_eq!(project.install(&[("a", "1")]), Ok(vec!["gone".into(), "a".into()]));
    assert!(project.install(&[("a", "2")]).is_err());
    assert_eq!(project.contents(), "a=edited gone=edited");
}

#[test]
fn a_deleted_file_returns_and_other_line_endings_are_no_edit() {
    let project = Project::with(&[("a", "1\n"), ("b", "1")]);
    project.edit("a", "1\r\n");
    fs::remove_file(project.path("b")).unwrap();
    assert_eq!(project.install(&[("a", "2"), ("b", "1")]), Ok(vec![]));
    assert_eq!(project.contents(), "a=2 b=1");
}

#[test]
fn a_failure_halfway_is_undone() {
    let project = Project::with(&[("a", "1"), ("gone", "1")]);
    // "z" cannot be both a file and a folder, which shows only once it has been written.
    let refusal = project.install(&[("a", "2"), ("new/b", "2"), ("z", "2"), ("z/z", "2")]).unwrap_err();
    assert!(refusal.contains("nothing was changed"), "{refusal}");
    assert_eq!(project.contents(), "a=1 gone=1");
    assert_eq!(project.install(&[("a", "3")]), Ok(vec![]));
}

#[test]
fn a_record_that_is_damaged_or_points_outside_is_refused() {
    let project = Project::with(&[("a", "1")]);
    project.edit("../theirs", "1");
    for record in ["<<<<<<< HEAD".into(), format!(r#"{{"../theirs": "{}"}}"#, digest(b"1"))] {
        project.edit(RECORD, &record);
        assert!(project.install(&[("a", "2")]).unwrap_err().contains("is damaged"));
    }
    assert!(project.path("../theirs").exists());
}
