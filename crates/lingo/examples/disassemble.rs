//! Prints the compiled scripts of a movie or cast: `disassemble FILE [HANDLER | MEMBER-NUMBER]`.
//!
//! Code is in postfix order. `f/2` is a function of two arguments and `f/2!` a command; `>x` sets
//! `x`; `$x` is a global and `@x` a property.

use std::error::Error;
use std::io::{Write, stdout};

use director_formats::{Cast, DirectorFile};
use footlight_lingo::bytecode::{Format, Listing, Name, Script, read_scripts};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: disassemble FILE [HANDLER | MEMBER-NUMBER]")?;
    let wanted = arguments.next();
    let file = DirectorFile::open(std::fs::read(path)?)?;
    file.internal_casts()
        .try_for_each(|(library, cast)| print_cast(library, cast, wanted.as_deref()))
}

fn print_cast(library: u16, cast: &Cast, wanted: Option<&str>) -> Result<()> {
    let Some(context) = cast.scripts()? else { return Ok(()) };
    let format = Format {
        version: cast.version().0,
        extended: context.is_extended,
        encoding: cast.encoding(),
    };
    let chunks =
        context.scripts.iter().filter_map(|entry| Some((entry.id, &**entry.bytes.as_ref().ok()?)));
    let scripts = read_scripts(&context.names, chunks, format)?;
    for entry in &context.scripts {
        let member = entry.member.and_then(|number| cast.member(number).ok()?);
        let owner = member.map_or("no member".into(), |member| {
            format!("member {} {:?} {:?}", member.number, member.name, member.kind)
        });
        let title = format!("-- castLib {library}, {owner}");
        let is_wanted =
            |wanted: &&str| entry.member.is_some() && wanted.parse().ok() == entry.member;
        match (scripts.get(&entry.id), &entry.bytes) {
            (Some(Ok(script)), _) => {
                print_script(&title, script, wanted.filter(|wanted| !is_wanted(wanted)))?
            }
            (Some(Err(error)), _) => writeln!(stdout(), "{title}: {error}")?,
            (None, Err(error)) => writeln!(stdout(), "{title}: {error}")?,
            (None, Ok(_)) => {}
        }
    }
    Ok(())
}

fn print_script(title: &str, script: &Script, wanted: Option<&str>) -> Result<()> {
    let is_wanted = |name: &Name| wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(name));
    let handlers: Vec<_> =
        script.handlers.iter().filter(|handler| is_wanted(&handler.name)).collect();
    if !handlers.is_empty() {
        writeln!(stdout(), "{title}")?;
        let declarations =
            [("factory", script.factory_name.as_slice()), ("property", &script.properties)];
        for (keyword, names) in declarations.into_iter().filter(|(_, names)| !names.is_empty()) {
            writeln!(stdout(), "{keyword} {}", names.join(", ").escape_debug())?;
        }
    }
    for handler in handlers {
        write!(stdout(), "{}", Listing { script, handler })?;
    }
    script.factories.iter().try_for_each(|factory| print_script(title, factory, wanted))
}
