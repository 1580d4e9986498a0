//! `cargo xtask web` builds the browser player into `web/dist`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const TARGET: &str = "wasm32-unknown-unknown";
/// What is taken from conda-forge where the toolchain at hand lacks the target.
const SPARE_RUST: &str = "1.96.0";
const SPARE_NODE: &str = "22";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

type Result<T = ()> = std::result::Result<T, String>;

fn main() -> ExitCode {
    if !env::args_os().skip(1).eq(["web"]) {
        eprintln!("usage: cargo xtask web");
        return ExitCode::from(2);
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("it is in the workspace");
    if let Err(message) = build_web(root) {
        eprintln!("error: {message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn build_web(root: &Path) -> Result {
    let (node, rust) = (find_node()?, find_rust()?);
    let (web, target) = (root.join("web"), root.join("target/webassembly"));
    let build =
        ["build", "--locked", "-p", "footlight-web", "--profile", "web", "--target", TARGET];
    run(rust.command("cargo").current_dir(root).args(build).arg("--target-dir").arg(&target))?;

    let changed = |name: &str| web.join(name).metadata().and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(node.command(NPM).current_dir(&web).args(["ci", "--no-audit", "--no-fund"]))?;
    }
    let module = target.join(TARGET).join("web/footlight_web.wasm");
    run(node.command("node").current_dir(&web).arg("build.mjs").arg(module))?;
    eprintln!("The browser player is in {}", web.join("dist").display());
    Ok(())
}

/// Where programs are looked for: on the `PATH`, or first in an environment from conda-forge.
struct Tools(Option<PathBuf>);

impl Tools {
    /// `None` if it has not been fetched before, and there is no micromamba to do it.
    fn from_conda(name: &str, packages: &[String], proof: &str) -> Result<Option<Self>> {
        let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")));
        let Some(folder) = cache.map(|it| it.join("footlight").join(name)) else { return Ok(None) };
        if !folder.join(proof).exists() {
            if !is_installed("micromamba") {
                return Ok(None);
            }
            eprintln!("Fetching {name} from conda-forge into {}", folder.display());
            let create = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
            run(Command::new("micromamba").args(create).arg(&folder).args(packages))?;
        }
        Ok(Some(Self(Some(folder.join("bin")))))
    }

    fn command(&self, program: &str) -> Command {
        let Some(folder) = &self.0 else { return Command::new(program) };
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([folder.clone()].into_iter().chain(env::split_paths(&others)));
        let mut command = Command::new(folder.join(program));
        command.env("PATH", path.unwrap_or(others));
        command
    }
}

fn find_rust() -> Result<Tools> {
    let asked =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    if asked.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir()) {
        return Ok(Tools(None));
    }
    let packages = [format!("rust={SPARE_RUST}"), format!("rust-std-{TARGET}={SPARE_RUST}")];
    let name = format!("rust-{SPARE_RUST}");
    if let Some(tools) = Tools::from_conda(&name, &packages, &format!("lib/rustlib/{TARGET}"))? {
        return Ok(tools);
    }
    run(Command::new("rustup").args(["target", "add", TARGET]))
        .map_err(|cause| format!("Rust's target {TARGET} is needed, and {cause}"))?;
    Ok(Tools(None))
}

fn find_node() -> Result<Tools> {
    if is_installed(NPM) {
        return Ok(Tools(None));
    }
    Tools::from_conda(&format!("node-{SPARE_NODE}"), &[format!("nodejs={SPARE_NODE}")], "bin/npm")?
        .ok_or_else(|| "Node.js 20 or later is needed, with npm: see https://nodejs.org".to_owned())
}

fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|it| it.status.success())
}

fn run(command: &mut Command) -> Result {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{program} failed ({status})")),
        Err(error) => Err(format!("{program} cannot be run: {error}")),
    }
}
