//! `manual SHARE` writes each program's manual page and completions below the folder SHARE, in the
//! places where `man` and the shells look for them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use clap::{Arg, ArgAction, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use cli::{Flag, Syntax};
use roff::{Roff, roman};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// clap has bash list the files itself, which ends a folder's name with a blank and splits names at
/// blanks. Left with no words, bash completes paths as it always does.
const BASH_PATHS: &str = r#"
_NAME_with_paths() {
    _NAME "$@"
    [[ -e ${COMPREPLY[0]-} ]] && COMPREPLY=()
    return 0
}
complete -F _NAME_with_paths -o bashdefault -o default NAME
"#;

fn main() -> ExitCode {
    let Some(share) = env::args_os().nth(1).map(PathBuf::from) else {
        cli::report("manual", "name the folder to write in");
        return ExitCode::from(2);
    };
    match programs().into_iter().try_for_each(|it| write(it, &share)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli::report("manual", format_args!("{}: {error}", share.display()));
            ExitCode::FAILURE
        }
    }
}

fn programs() -> [Command; 11] {
    let puzzle = Arg::new("FILE").required(true).help("the puzzle");
    [
        described(fillit::SYNTAX).arg(puzzle.value_hint(ValueHint::FilePath)),
        described(filler_vm::SYNTAX),
        described(game_engine::SYNTAX),
        cli::definition::<filler_player::Args>(),
        cli::definition::<filler_human::Args>(),
        cli::definition::<bomb_server::Args>(),
        cli::definition::<bomb_bot::Args>(),
        cli::definition::<tournament::Args>(),
        cli::definition::<replay::Args>(),
        cli::definition::<mapgen::Args>(),
        cli::definition::<checkup::Args>(),
    ]
}

/// A command line that clap does not parse, in clap's terms.
fn described<Id: Copy>(syntax: Syntax<Id>) -> Command {
    Command::new(syntax.name)
        .about(syntax.about)
        .after_help(syntax.notes)
        .version(VERSION)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .args(syntax.flags().map(argument))
}

fn argument<Id>(flag: &Flag<Id>) -> Arg {
    let long = flag.spellings().find_map(|word| word.strip_prefix("--"));
    let long = long.expect("every flag has a long spelling");
    let mut arg = Arg::new(long).long(long).help(flag.help);
    if let Some(short) = flag.spellings().find(|word| !word.starts_with("--")) {
        arg = match short[1..].parse::<char>() {
            Ok(letter) => arg.short(letter),
            // clap has no place for a spelling such as -p1.
            Err(_) => arg.help(format!("{}; also spelt {short}", flag.help)),
        };
    }
    match flag.value() {
        Some(name) => arg.value_name(name).value_hint(ValueHint::AnyPath),
        None => arg.action(ArgAction::SetTrue),
    }
}

fn write(mut command: Command, share: &Path) -> io::Result<()> {
    let name = command.get_name().to_owned();
    let save = |path: String, text: Vec<u8>| {
        let path = share.join(path);
        fs::create_dir_all(path.parent().unwrap_or(share))?;
        fs::write(path, text)
    };
    save(format!("man/man1/{name}.1"), page(&command)?)?;
    for (shell, path) in [
        (Shell::Bash, format!("bash-completion/completions/{name}")),
        (Shell::Zsh, format!("zsh/site-functions/_{name}")),
        (
            Shell::Fish,
            format!("fish/vendor_completions.d/{name}.fish"),
        ),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, &name, &mut script);
        if shell == Shell::Bash {
            script.extend(BASH_PATHS.replace("NAME", &name).bytes());
        }
        save(path, script)?;
    }
    Ok(())
}

fn page(command: &Command) -> io::Result<Vec<u8>> {
    let man = Man::new(command.clone()).source(format!("gridarena {VERSION}"));
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    // The notes have tables and examples, which must not be reflowed.
    let mut notes = Roff::new();
    notes.control("SH", ["NOTES"]).control("nf", []);
    for line in command
        .get_after_help()
        .cloned()
        .unwrap_or_default()
        .to_string()
        .lines()
    {
        notes.text([roman(line)]);
    }
    notes.control("fi", []).control("SH", ["SEE ALSO"]);
    notes.text([roman(
        "The guides, in share/doc/gridarena beside these pages.",
    )]);
    notes.to_writer(&mut page)?;
    Ok(page)
}
