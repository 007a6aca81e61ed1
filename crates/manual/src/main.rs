//! `manual SHARE` writes each program's manual page and completions below the folder SHARE, in the
//! places where `man` and the shells look for them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use clap::{Arg, ArgAction, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use cli_manners::{Flag, Syntax};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn main() -> ExitCode {
    let Some(share) = env::args_os().nth(1).map(PathBuf::from) else {
        cli_manners::report("manual", "name the folder to write in");
        return ExitCode::from(2);
    };
    match programs().into_iter().try_for_each(|it| write(it, &share)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            cli_manners::report("manual", format_args!("{}: {error}", share.display()));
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
        filler_player::command(),
        filler_human::command(),
        bomb_server::command(),
        bomb_bot::command(),
        tournament::command(),
        replay::command(),
        mapgen::command(),
        checkup::command(),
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
    let notes = command.get_after_help().cloned().unwrap_or_default();
    page.extend(b".SH NOTES\n.nf\n");
    for line in notes.to_string().lines() {
        let line = line.replace('\\', r"\e").replace('-', r"\-");
        page.extend(format!("\\&{}\n", line.replace('\'', r"\(aq")).bytes());
    }
    page.extend(b".fi\n.SH \"SEE ALSO\"\nThe guides, in share/doc/gridarena beside these pages.\n");
    Ok(page)
}
