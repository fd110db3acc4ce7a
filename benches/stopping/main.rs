//! Prints how many milliseconds late each command stops, on 19x19 Go and with a slow evaluation.

#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod flags;
#[cfg(unix)]
mod slow;
#[cfg(unix)]
mod table;

#[cfg(unix)]
fn main() -> std::process::ExitCode {
    use plyward_fifteen::Fifteen;
    use plyward_go::Go;
    use slow::Slow;

    if std::env::var_os(commands::AS_COMMAND).is_some() {
        let app = plyward_cli::App::new().game::<Go>().game::<Slow<Go>>();
        return app.puzzle::<Fifteen>().puzzle::<Slow<Fifteen>>().run();
    }
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--bench");
    if flags.is_empty() {
        println!("Run this with `cargo bench`.");
    } else {
        table::print(&words);
    }
    std::process::ExitCode::SUCCESS
}

#[cfg(not(unix))]
fn main() {
    println!("This benchmark sends Unix signals.");
}
