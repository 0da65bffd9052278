//! An empty setting counts as not given, since that is what a script or a compose file makes of an unset variable.

use std::{
    env,
    ffi::{OsStr, OsString},
};

use clap::{Arg, Command};

/// Without its usual database a server would start with no games, so an empty one is refused instead.
fn may_be_empty(arg: &Arg) -> bool {
    arg.get_env().is_some() && arg.get_id() != "database"
}

fn is_empty(value: &OsStr) -> bool {
    value.as_encoded_bytes().trim_ascii().is_empty()
}

/// Has a command and its subcommands overlook the variables that are empty.
pub(super) fn skip_variables(command: Command) -> Command {
    let skip = |arg: Arg| {
        let is_skipped = may_be_empty(&arg) && arg.get_env().and_then(env::var_os).is_some_and(|it| is_empty(&it));
        if is_skipped { arg.env(None) } else { arg }
    };
    command.mut_args(skip).mut_subcommands(skip_variables)
}

/// The process's arguments, less each `--flag ""` and `--flag=` of this command.
pub(super) fn skip_flags(command: &Command) -> Vec<OsString> {
    let is_setting = |flag: &str| {
        let mut settings = command.get_arguments().filter(|arg| may_be_empty(arg));
        settings.any(|arg| arg.get_long() == flag.strip_prefix("--") && arg.get_action().takes_values())
    };
    let mut arguments = env::args_os().peekable();
    let mut kept = Vec::new();
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        let is_skipped = match text.strip_suffix('=') {
            Some(flag) => is_setting(flag),
            None => is_setting(text) && arguments.next_if(|value| is_empty(value)).is_some(),
        };
        if !is_skipped {
            kept.push(argument);
        }
    }
    kept
}
