use std::error::Error;

use plyward::game::{Notation, Options};

/// The options in `spec`, for a command that has only the game `G`.
pub fn options_of<G: Notation>(spec: &str) -> Result<Options, Box<dyn Error>> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    if name != G::NAME {
        return Err(format!("this command is for {}, not `{name}`", G::NAME).into());
    }
    let options: Options = options.parse()?;
    options.allow_only(G::OPTIONS)?;
    G::start(&options)?;
    Ok(options)
}
