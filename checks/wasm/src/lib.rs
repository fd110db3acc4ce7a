//! The runtime as a WebAssembly module, for `run.mjs`.
//!
//! A request and its answer are JSON. They cross one byte at a time, which needs no binding tool.
#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::error::Error;
use std::time::Duration;

use plyward::games::{chess, connect4, cube, fifteen, go};
use plyward::runtime::{Monitor, Runtime, Settings};
use serde_json::{Value, json};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn receive(byte: u8);
}

thread_local!(static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// Gives the searches the host's clock.
#[unsafe(no_mangle)]
pub extern "C" fn lend_clock() {
    plyward::search::limits::set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
}

/// Adds a byte to the request.
#[unsafe(no_mangle)]
pub extern "C" fn send(byte: u8) {
    REQUEST.with_borrow_mut(|request| request.push(byte));
}

/// Answers the request through the host's `receive`.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    let answer =
        answer(&REQUEST.take()).unwrap_or_else(|error| json!({ "error": error.to_string() }));
    answer.to_string().bytes().for_each(|byte| receive(byte));
}

fn answer(request: &[u8]) -> Result<Value, Box<dyn Error>> {
    let request: Value = serde_json::from_slice(request)?;
    let text = |name: &str| request[name].as_str().map(String::from);
    let runtime = Runtime::builder()
        .game::<chess::Chess>()
        .game::<connect4::ConnectFour>()
        .game::<go::Go>()
        .puzzle::<cube::Cube>()
        .puzzle::<fifteen::Fifteen>()
        .build();
    let game = runtime.load(&text("game").unwrap_or_default())?;
    let position = text("position").map_or_else(|| game.start(), |text| game.position(&text))?;

    let mut settings = Settings::default();
    settings.engine = text("engine");
    settings.heuristic = text("heuristic");
    settings.depth = request["depth"].as_u64().map(|depth| depth as u32);
    settings.nodes = request["nodes"].as_u64();
    let network: Option<Vec<u8>> = serde_json::from_value(request["network"].clone())?;
    settings.network = network.map(Into::into);
    // There is only one thread to be had, and asking for more must do no harm.
    settings.threads = 2;
    Ok(match request["command"].as_str() {
        Some("search") => json!(game.engine(&settings)?.search(&position, Monitor::new())?),
        Some("solve") => json!(game.solver(&settings)?.solve(&position, Monitor::new())?),
        Some("count") => json!(game.counter(&settings)?.count(&position, Monitor::new())?),
        Some("perft") => json!(game.perft(&settings)?.count(&position, Monitor::new())?),
        Some("train") => {
            let mut training = game.training(&settings)?;
            training.train(Monitor::new());
            json!(training.network())
        }
        _ => return Err("unknown command".into()),
    })
}
