//! How to build and run a folder that does not say.

use std::path::{Path, PathBuf};

use launch::shell_word;

use crate::files::{self, extension, name};

/// Where the builds of this table put what they make.
const PROGRAM: &str = "./.bot";
const CLASSES: &str = ".classes";
const PACKAGES: &str = ".packages";
/// Words in the path of a program or a source file that is beside the point.
const SIDE_SHOWS: [&str; 6] = ["visu", "viz", "test", "example", "bench", "bonus"];

/// A way to get a bot.
#[derive(Debug, PartialEq)]
pub(crate) struct Recipe {
    /// A shell's command.
    pub build: Option<String>,
    /// `None` if the bot is whatever program the build makes.
    pub run: Option<String>,
}

/// Why a row that matches cannot choose.
#[derive(Debug, PartialEq)]
pub(crate) struct Unclear(pub Vec<String>);

type Row = fn(&Folder) -> Option<Result<Recipe, Unclear>>;

/// The first row that matches decides. The rows after the builders also find the bot when a build has
/// made no program.
const BUILDERS: [Row; 2] = [makefile, cargo];
const SOURCES: [Row; 10] = [
    python,
    javascript,
    java,
    go,
    c,
    cpp,
    rust,
    jar,
    executable,
    lone_script,
];

/// A hand-in's own files: not those of hidden folders, packages or environments.
pub(crate) struct Folder<'a> {
    root: &'a Path,
    files: Vec<PathBuf>,
    environments: Vec<PathBuf>,
}

impl<'a> Folder<'a> {
    pub fn at(root: &'a Path) -> Self {
        let all = files::list(root, &[], false).unwrap_or_default();
        let environments = Vec::from_iter(
            all.iter()
                .map(|(path, _)| path.clone())
                .filter(|path| files::is_environment(&root.join(path))),
        );
        let is_own = |path: &PathBuf| {
            let is_foreign = |part: &Path| {
                name(part).starts_with('.')
                    || name(part) == "node_modules"
                    || environments.iter().any(|it| it == part)
            };
            !path.ancestors().any(is_foreign)
        };
        let files = all
            .into_iter()
            .filter(|(_, facts)| facts.is_file())
            .map(|(path, _)| path)
            .filter(is_own)
            .collect();
        Self {
            root,
            files,
            environments,
        }
    }

    pub fn recipe(&self) -> Option<Result<Recipe, Unclear>> {
        BUILDERS.iter().chain(&SOURCES).find_map(|row| row(self))
    }

    pub fn recipe_from_sources(&self) -> Option<Result<Recipe, Unclear>> {
        SOURCES.iter().find_map(|row| row(self))
    }

    fn has(&self, file: &str) -> bool {
        self.files.iter().any(|path| path == Path::new(file))
    }

    /// The first of `names` at the top or in `src`.
    fn first_of(&self, names: &[&str]) -> Option<String> {
        let paths = ["", "src/"]
            .iter()
            .flat_map(|folder| names.iter().map(move |name| format!("{folder}{name}")));
        paths.into_iter().find(|path| self.has(path))
    }

    /// The files with one of these `extensions`, but for tests and viewers if there are others.
    fn with(&self, extensions: &[&str]) -> Vec<&PathBuf> {
        let all = Vec::from_iter(
            self.files
                .iter()
                .filter(|path| extensions.contains(&extension(path))),
        );
        let is_apart = |path: &&PathBuf| path.parent().is_some_and(is_side_show);
        if all.iter().all(is_apart) {
            all
        } else {
            all.into_iter().filter(|path| !is_apart(path)).collect()
        }
    }

    /// Those of `sources` that have a `main`, as one of these `signs` shows.
    fn mains<'p>(&self, sources: &[&'p PathBuf], signs: &[&str]) -> Vec<&'p PathBuf> {
        let has_main = |path: &&PathBuf| {
            let text = files::text_of(&self.root.join(path)).replace('\t', " ");
            signs.iter().any(|sign| text.contains(sign))
        };
        sources.iter().copied().filter(has_main).collect()
    }
}

/// The one of `candidates` that is the bot. `wanted` are the names that one is likely to have.
pub(crate) fn choose<'p>(
    mut candidates: Vec<&'p PathBuf>,
    wanted: &[&str],
) -> Result<&'p PathBuf, Vec<&'p PathBuf>> {
    let has_name = |path: &PathBuf| {
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        wanted.contains(&&*stem) || wanted.contains(&extension(path))
    };
    let best = |path: &&PathBuf| {
        (
            is_side_show(path),
            !has_name(path),
            path.components().count(),
        )
    };
    let least = candidates.iter().map(best).min();
    candidates.retain(|path| Some(best(path)) == least);
    match candidates[..] {
        [one] => Ok(one),
        _ => Err(candidates),
    }
}

/// The command that runs the program at `path`.
pub(crate) fn program(path: &Path) -> String {
    word(&Path::new(".").join(path))
}

fn is_side_show(path: &Path) -> bool {
    let path = path.to_string_lossy().to_lowercase();
    let mut words = path.split(|c: char| !c.is_alphabetic());
    words.any(|word| SIDE_SHOWS.iter().any(|start| word.starts_with(start)))
}

fn word(path: &Path) -> String {
    // A name that starts with a hyphen would be taken for a flag.
    let path = path.to_string_lossy();
    shell_word(&[if path.starts_with('-') { "./" } else { "" }, &path].concat()).into_owned()
}

fn words(paths: &[&PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| word(path))).join(" ")
}

fn found(build: Option<String>, run: impl Into<Option<String>>) -> Option<Result<Recipe, Unclear>> {
    Some(Ok(Recipe {
        build,
        run: run.into(),
    }))
}

/// The recipe for the one of `mains` that is the bot, if there are any.
fn for_main(
    mains: Vec<&PathBuf>,
    recipe: impl Fn(&PathBuf) -> Recipe,
) -> Option<Result<Recipe, Unclear>> {
    let unclear =
        |all: Vec<&PathBuf>| Unclear(all.into_iter().map(|main| recipe(main).lines()).collect());
    (!mains.is_empty()).then(|| {
        choose(mains, &["bot", "main", "player", "filler", "fillit"])
            .map(&recipe)
            .map_err(unclear)
    })
}

impl Recipe {
    /// What would say this in `bot.toml`.
    pub fn lines(&self) -> String {
        let line =
            |(key, value): (&str, &Option<String>)| Some(format!("{key} = {:?}", value.as_ref()?));
        Vec::from_iter(
            [("build", &self.build), ("run", &self.run)]
                .into_iter()
                .filter_map(line),
        )
        .join("\n")
    }
}

fn makefile(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    ["Makefile", "makefile", "GNUmakefile"]
        .into_iter()
        .find(|name| folder.has(name))?;
    found(Some("make -k".into()), None)
}

fn cargo(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    folder.has("Cargo.toml").then_some(())?;
    found(
        Some("cargo build --release --target-dir target".into()),
        None,
    )
}

fn python(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    let main = folder.first_of(&["bot.py", "main.py", "__main__.py"])?;
    Some(Ok(python_recipe(folder, main.as_ref())))
}

/// An environment's own `python` is on its author's machine, but its packages are here.
fn python_recipe(folder: &Folder, main: &Path) -> Recipe {
    let libraries = folder
        .environments
        .iter()
        .flat_map(|it| ["lib", "Lib"].map(|lib| it.join(lib)));
    let versions = |lib: PathBuf| {
        let inside = folder
            .root
            .join(&lib)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        Vec::from_iter(
            inside
                .map(|it| lib.join(it.file_name()))
                .chain([lib.clone()]),
        )
    };
    let mut brought = Vec::from_iter(
        libraries
            .flat_map(versions)
            .map(|it| it.join("site-packages"))
            .filter(|it| folder.root.join(it).is_dir()),
    );
    brought.sort();
    let is_needed = |line: &str| !line.trim().is_empty() && !line.trim().starts_with('#');
    let fetches = brought.is_empty()
        && files::text_of(&folder.root.join("requirements.txt"))
            .lines()
            .any(is_needed);
    let build = fetches
        .then(|| format!("python3 -m pip install --quiet --target {PACKAGES} -r requirements.txt"));
    let packages = brought
        .first()
        .map(|path| word(path))
        .or(fetches.then(|| PACKAGES.to_owned()));
    let setting = packages.map_or(String::new(), |path| format!("env PYTHONPATH={path} "));
    Recipe {
        build,
        run: Some(format!("{setting}python3 {}", word(main))),
    }
}

fn javascript(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    let package: serde_json::Value =
        serde_json::from_str(&files::text_of(&folder.root.join("package.json")))
            .unwrap_or_default();
    let named = package["main"]
        .as_str()
        .map(|main| main.trim_start_matches("./"))
        .filter(|main| folder.has(main));
    let usual = [
        "bot.js",
        "bot.mjs",
        "bot.cjs",
        "main.js",
        "main.mjs",
        "index.js",
        "index.mjs",
    ];
    let main = named
        .map(str::to_owned)
        .or_else(|| folder.first_of(&usual))?;
    let fetches = package["dependencies"]
        .as_object()
        .is_some_and(|all| !all.is_empty())
        && !folder.root.join("node_modules").exists();
    found(
        fetches.then(|| "npm install --omit=dev --no-audit --no-fund".into()),
        format!("node {}", word(main.as_ref())),
    )
}

fn java(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    let sources = folder.with(&["java"]);
    let jars = String::from_iter(
        folder
            .with(&["jar"])
            .iter()
            .map(|jar| format!(":{}", word(jar))),
    );
    for_main(folder.mains(&sources, &["void main"]), |main| {
        let text = files::text_of(&folder.root.join(main));
        let package = text
            .lines()
            .find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
        let class = package.map_or(String::new(), |it| format!("{}.", it.trim()))
            + &main.file_stem().unwrap_or_default().to_string_lossy();
        Recipe {
            build: Some(format!(
                "javac -encoding UTF-8 -d {CLASSES} -cp {CLASSES}{jars} {}",
                words(&sources)
            )),
            run: Some(format!("java -cp {CLASSES}{jars} {}", shell_word(&class))),
        }
    })
}

fn go(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    let sources = folder.with(&["go"]);
    for_main(folder.mains(&sources, &["func main("]), |main| {
        let package = Path::new(".").join(main.parent().unwrap_or(main));
        let module = if folder.has("go.mod") {
            ""
        } else {
            "go mod init bot && "
        };
        Recipe {
            build: Some(format!(
                "{module}go build -buildvcs=false -o {PROGRAM} {}",
                word(&package)
            )),
            run: Some(PROGRAM.into()),
        }
    })
}

fn c(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    compiled(folder, "cc", &["c"])
}

fn cpp(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    compiled(folder, "c++ -std=gnu++20", &["cpp", "cc", "cxx"])
}

/// Every source file goes in, but for the other programs' own.
fn compiled(
    folder: &Folder,
    compiler: &str,
    extensions: &[&str],
) -> Option<Result<Recipe, Unclear>> {
    let sources = folder.with(extensions);
    let mains = folder.mains(&sources, &[" main(", " main (", "\nmain("]);
    let mut headers = Vec::from_iter(
        folder
            .with(&["h", "hpp"])
            .iter()
            .filter_map(|it| Some(format!(" -I{}", program(it.parent()?)))),
    );
    headers.dedup();
    for_main(mains.clone(), |main| {
        let own = Vec::from_iter(
            sources
                .iter()
                .copied()
                .filter(|source| *source == main || !mains.contains(source)),
        );
        let build = format!(
            "{compiler} -O2 -pthread{} -o {PROGRAM} {} -lm",
            headers.concat(),
            words(&own)
        );
        Recipe {
            build: Some(build),
            run: Some(PROGRAM.into()),
        }
    })
}

fn rust(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    for_main(folder.mains(&folder.with(&["rs"]), &["fn main("]), |main| {
        Recipe {
            build: Some(format!(
                "rustc -O --edition 2021 --crate-name bot -o {PROGRAM} {}",
                word(main)
            )),
            run: Some(PROGRAM.into()),
        }
    })
}

fn jar(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    for_main(folder.with(&["jar"]), |jar| Recipe {
        build: None,
        run: Some(format!("java -jar {}", word(jar))),
    })
}

fn executable(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    let is_program = |path: &&PathBuf| {
        is_runnable(path)
            && extension(path) != "py"
            && files::is_program(&files::start_of(&folder.root.join(path)))
    };
    for_main(folder.files.iter().filter(is_program).collect(), |path| {
        Recipe {
            build: None,
            run: Some(program(path)),
        }
    })
}

/// A script under a name of its author's own.
fn lone_script(folder: &Folder) -> Option<Result<Recipe, Unclear>> {
    let scripts = folder.with(&["py", "js", "mjs"]);
    let mains = folder.mains(&scripts, &["__main__"]);
    for_main(
        if mains.is_empty() { scripts } else { mains },
        |main| match extension(main) {
            "py" => python_recipe(folder, main),
            _ => Recipe {
                build: None,
                run: Some(format!("node {}", word(main))),
            },
        },
    )
}

/// Objects and libraries start as programs do.
pub(crate) fn is_runnable(path: &Path) -> bool {
    !["o", "a", "so", "dylib", "rlib", "gch"].contains(&extension(path))
}
