//! The flags of Flashpoint's Shockwave projector, so that its launch commands work unchanged.

use std::ffi::OsString;

use clap::{Args, Command};
use footlight_runtime::TitleSettings;

/// The projector's `--trace 0` and `--trace 1`, under a name that is not taken.
const LINGO_TRACE: &str = "traceScripts";

#[derive(Args, Default)]
#[command(next_help_heading = "Flashpoint's launch flags", rename_all = "camelCase")]
#[command(args_override_self = true)]
pub struct FlashpointFlags {
    /// As --run-mode
    #[arg(long, value_name = "MODE", hide_short_help = true)]
    set_the_run_mode: Option<String>,
    /// As --param (repeatable)
    #[arg(long, value_names = ["NAME", "VALUE"], allow_hyphen_values = true, hide_short_help = true)]
    set_external_param: Vec<String>,
    /// What `the moviePath` answers
    #[arg(long, value_name = "URL", hide_short_help = true)]
    set_the_movie_path: Option<String>,
    /// What `the movieName` answers
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    set_the_movie_name: Option<String>,
    /// What `the platform` answers
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    set_the_platform: Option<String>,
    /// What `the productVersion` answers
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    set_the_product_version: Option<String>,
    /// What `the machineType` answers
    #[arg(long, value_name = "N", hide_short_help = true)]
    set_the_machine_type: Option<String>,
    /// That field of `the environment`
    #[arg(long = "setTheEnvironment_shockMachine", value_name = "0|1", hide_short_help = true)]
    shock_machine: Option<String>,
    /// Likewise
    #[arg(long = "setTheEnvironment_shockMachineVersion", value_name = "TEXT")]
    #[arg(hide_short_help = true)]
    shock_machine_version: Option<String>,
    /// Likewise
    #[arg(long = "setTheEnvironment_productBuildVersion", value_name = "TEXT")]
    #[arg(hide_short_help = true)]
    product_build_version: Option<String>,
    /// Likewise
    #[arg(long = "setTheEnvironment_osVersion", value_name = "TEXT", hide_short_help = true)]
    os_version: Option<String>,
    /// What `the exitLock` answers, whatever the title sets
    #[arg(long, value_name = "0|1", hide_short_help = true)]
    force_the_exit_lock: Option<String>,
    /// What `the safePlayer` answers, whatever the title sets
    #[arg(long, value_name = "0|1", hide_short_help = true)]
    force_the_safe_player: Option<String>,
    /// Have `gotoNetMovie` do nothing
    #[arg(long, hide_short_help = true)]
    disable_go_to_net_movie: bool,
    /// Do not show the pages that the title asks to have opened
    #[arg(long, hide_short_help = true)]
    disable_go_to_net_page: bool,
    /// Lingo to run before the title's own; ' stands for " (repeatable)
    #[arg(long = "do", value_name = "LINGO", allow_hyphen_values = true, hide_short_help = true)]
    do_after: Vec<String>,
    /// As --do, and before it
    #[arg(long, value_name = "LINGO", allow_hyphen_values = true, hide_short_help = true)]
    do_before: Vec<String>,
    /// The frame or marker to start at
    #[arg(long, value_name = "FRAME", hide_short_help = true)]
    go: Option<String>,
    /// The name of a script to add to the title
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    new_script_name: Option<String>,
    /// A line of that script (repeatable)
    #[arg(long, value_name = "LINE", allow_hyphen_values = true, hide_short_help = true)]
    new_script_text: Vec<String>,
    /// Its type: #movie (the default), #score or #parent
    #[arg(long, value_name = "TYPE", value_parser = script_type, hide_short_help = true)]
    new_script_type: Option<&'static str>,
    #[arg(long = LINGO_TRACE, hide = true)]
    lingo_trace: Option<u8>,
    /// Sets `the traceLoad`
    #[arg(long, value_name = "N", hide_short_help = true)]
    trace_load: Option<u8>,
    /// Sets `the traceLogFile`
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    trace_log_file: Option<String>,
    /// Has no effect: the files are at hand
    #[arg(long, value_name = "HOW", hide_short_help = true)]
    preload: Option<String>,
    /// Has no effect: there is no DirectX
    #[arg(long = "noDirectX7", hide_short_help = true)]
    no_direct_x: bool,
    /// Has no effect: there is no 3D driver
    #[arg(long = "bugfixShockwave3DBadDriverList", hide_short_help = true)]
    no_bad_drivers: bool,
}

impl FlashpointFlags {
    pub fn title_settings(&self) -> TitleSettings {
        let answers = [
            ("moviePath", &self.set_the_movie_path),
            ("movieName", &self.set_the_movie_name),
            ("platform", &self.set_the_platform),
            ("productVersion", &self.set_the_product_version),
            ("machineType", &self.set_the_machine_type),
            ("shockMachine", &self.shock_machine),
            ("shockMachineVersion", &self.shock_machine_version),
            ("productBuildVersion", &self.product_build_version),
            ("osVersion", &self.os_version),
            ("exitLock", &self.force_the_exit_lock),
            ("safePlayer", &self.force_the_safe_player),
        ];
        let given = answers.into_iter().filter_map(|(name, it)| Some((name.into(), it.clone()?)));
        let parameters = self.set_external_param.as_chunks::<2>().0.iter().cloned();
        let mut settings = TitleSettings::default();
        settings.answers = given.collect();
        settings.parameters = parameters.map(Into::into).collect();
        settings.run_mode.clone_from(&self.set_the_run_mode);
        settings.start_frame.clone_from(&self.go);
        settings.ignore_links = self.disable_go_to_net_page.then_some(true);
        settings.ignore_net_movies = self.disable_go_to_net_movie.then_some(true);
        settings.lingo = self.lingo();
        settings
    }

    fn lingo(&self) -> Vec<String> {
        let traces = [
            ("traceLogFile", self.trace_log_file.as_deref().map(literal)),
            ("traceLoad", self.trace_load.map(|level| level.to_string())),
            ("trace", self.lingo_trace.map(|level| level.to_string())),
        ];
        let set = |(name, value): (_, Option<_>)| Some(format!("set the {name} to {}", value?));
        let mut lingo: Vec<String> = traces.into_iter().filter_map(set).collect();
        lingo.extend(self.do_before.iter().map(|statement| requoted(statement)));
        lingo.extend(self.new_script());
        lingo.extend(self.do_after.iter().map(|statement| requoted(statement)));
        lingo
    }

    /// In the syntax that every version with `new` has.
    fn new_script(&self) -> Option<String> {
        if self.new_script_text.is_empty() {
            return None;
        }
        let lines: Vec<_> = self.new_script_text.iter().map(|line| requoted(line)).collect();
        let properties = [
            ("name", literal(self.new_script_name.as_deref().unwrap_or_default())),
            ("scriptType", format!("#{}", self.new_script_type.unwrap_or("movie"))),
            ("scriptText", literal(&lines.join("\n"))),
        ];
        let sets = properties.map(|(name, it)| format!("set the {name} of member added to {it}"));
        Some(format!("set added to new(#script)\n{}", sets.join("\n")))
    }
}

/// A Windows command line cannot hold `"` within an argument, so `'` is written for it.
fn requoted(lingo: &str) -> String {
    if lingo.contains('"') { lingo.to_owned() } else { lingo.replace('\'', "\"") }
}

/// A Lingo expression whose value is `text`.
fn literal(text: &str) -> String {
    let inner = text.replace('"', "\" & QUOTE & \"").replace(['\r', '\n'], "\" & RETURN & \"");
    format!("\"{inner}\"")
}

fn script_type(text: &str) -> Result<&'static str, &'static str> {
    let is_meant = |kind: &&str| kind.eq_ignore_ascii_case(text.trim_start_matches('#'));
    ["movie", "score", "parent"]
        .into_iter()
        .find(is_meant)
        .ok_or("expected #movie, #score or #parent")
}

/// The projector ignores the case of its flags, and has a `--trace` of its own.
pub fn respell(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let flags = FlashpointFlags::augment_args(Command::new(""));
    for index in 0..arguments.len() {
        let Some(given) = arguments[index].to_str().and_then(|it| it.strip_prefix("--")) else {
            continue;
        };
        let has_level = arguments.get(index + 1).is_some_and(|next| next == "0" || next == "1");
        let given =
            if has_level && given.eq_ignore_ascii_case("trace") { LINGO_TRACE } else { given };
        let mut names = flags.get_arguments().filter_map(|flag| flag.get_long());
        if let Some(name) = names.find(|name| name.eq_ignore_ascii_case(given)) {
            arguments[index] = format!("--{name}").into();
        }
    }
    arguments
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;

    fn read(arguments: &[&str]) -> TitleSettings {
        let arguments = respell(["SPR.exe"].iter().chain(arguments).map(Into::into).collect());
        let command = FlashpointFlags::augment_args(Command::new("test"));
        let matches = command.try_get_matches_from(arguments).unwrap();
        FlashpointFlags::from_arg_matches(&matches).unwrap().title_settings()
    }

    #[test]
    fn flags_become_settings_in_any_letter_case() {
        let command = "--setTheRunMode Author --settherunmode Plugin --setExternalParam sw1 -1 \
            --SETEXTERNALPARAM src a.dcr --setTheEnvironment_osVersion XP --forceTheExitLock 0 \
            --disableGotoNetPage --go 2 --noDirectX7 --bugfixShockwave3DBadDriverList \
            --preload #movie --trace 1";
        let file = "run_mode = 'Plugin'\nignore_links = true\nstart_frame = 2\n\
            lingo = 'set the trace to 1'\nparameters = { sw1 = -1, src = 'a.dcr' }\n\
            answers = { osVersion = 'XP', exitLock = 0 }";
        let expected = TitleSettings::parse("", file.as_bytes()).unwrap();
        assert_eq!(read(&command.split(' ').collect::<Vec<_>>()), expected);
    }

    #[test]
    fn single_quotes_stand_for_double_ones_where_there_are_none() {
        let settings = read(&["--do", "put \"it's\"", "--doBefore", "put 'a'"]);
        assert_eq!(settings.lingo, ["put \"a\"", "put \"it's\""]);
    }
}
