//! The files of a page.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::bind::bind;
use crate::compile::Program;
use crate::description;

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../site/", $name)))),*] };
}

const FIXED_FILES: &[(&str, &str)] = &embedded![
    "board.css",
    "board.js",
    "dom.js",
    "host.js",
    "icon.svg",
    "index.html",
    "main.js",
    "moves.js",
    "options.d.ts",
    "page.css",
    "play.js",
    "plyward.d.ts",
    "plyward.js",
    "results.d.ts",
    "settings.js",
    "start.js",
    "table.js",
    "thinker.js",
    "words.js",
    "worker.js"
];

/// The import that shows that a program registers its games.
const CLOCK: &str = "readClock";

/// Each file's contents, by its name.
pub(crate) struct Site(BTreeMap<&'static str, Vec<u8>>);

impl Site {
    pub(crate) fn of(program: &Program) -> Result<Self> {
        let mut files =
            BTreeMap::from_iter(FIXED_FILES.iter().map(|&(name, text)| (name, text.into())));
        let description = description::read(&program.manifest_path.with_file_name("page.json"))?;
        files.insert("page.json", description);
        // Node takes the scripts for modules only if this says so.
        files.insert("package.json", r#"{ "type": "module" }"#.into());

        let no_game = format!(
            "the program `{}` has no game; its `main` must call `plyward::run`, `run_puzzle`, \
             `run_n_player` or `App::run`",
            program.target.name
        );
        let Some(version) = &program.bindgen else { bail!(no_game) };
        let read = |path: &Path| fs::read(path).context(format!("cannot read {}", path.display()));
        let names_clock = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(CLOCK);
        // Asked first too, since the binder is slow to build.
        ensure!(names_clock(&read(&program.executable)?), no_game);
        let bound = bind(program, version)?;
        files.insert("module.js", read(&bound.join("module.js"))?);
        files.insert("module.d.ts", read(&bound.join("module.d.ts"))?);
        files.insert("module.wasm", read(&bound.join("module_bg.wasm"))?);
        // Binding leaves out the imports that nothing calls.
        ensure!(names_clock(&files["module.wasm"]), no_game);
        Ok(Self(files))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Writes each file by rename, and leaves any others in `folder` alone.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        let failure = || format!("cannot write the page to {}", folder.display());
        let is_a_page = folder.join("plyward.js").exists();
        if let Some(name) = self.0.keys().find(|name| !is_a_page && folder.join(name).exists()) {
            bail!("{}: its {name} is not from an earlier page, and would be lost", failure());
        }
        fs::create_dir_all(folder).with_context(failure)?;
        let draft = folder.join(".plyward-page-draft");
        for (name, contents) in &self.0 {
            fs::write(&draft, contents).with_context(failure)?;
            fs::rename(&draft, folder.join(name)).with_context(failure)?;
        }
        Ok(())
    }
}
