// An author's crate outside the workspace gets its page by the manual's command.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { PHONE, launch, serve, visit } from "./browser.js";
import { ROOT, blocks } from "./manual.js";

const [tutorial] = blocks("new-game.md", "rust");
const [gridImpl, gridLine] = blocks("web.md", "rust");
const documented = blocks("web.md", "sh")[1].trim();
const toolArguments = documented
  .replace(" --serve", " -q --dev")
  .split(" ")
  .slice(1)
  .map((word) => word.replace("../plyward/", ROOT));

const scratch = fs.mkdtempSync(join(tmpdir(), "plyward-"));
const cwd = join(scratch, "domineering");
execFileSync("cargo", ["new", "-q", "--vcs", "none", cwd]);

const browser = await launch();
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

function write(name, text) {
  fs.writeFileSync(join(cwd, name), text);
}

function run(...flags) {
  return spawnSync("cargo", [...toolArguments, ...flags], { cwd, encoding: "utf8" });
}

function assertRefused({ status, stderr }, message) {
  assert.match(stderr, message);
  assert.equal(status, 2);
}

test("a crate with no game, or a Rust with no target, gets a clear error", () => {
  assertRefused(run(), /the program `domineering` has no game/);
  assert.ok(!fs.existsSync(join(cwd, "target/page")));
  const rustc = join(scratch, "rustc");
  fs.writeFileSync(rustc, `#!/bin/sh\necho ${scratch}/missing\n`, { mode: 0o755 });
  const tool = join(process.env.CARGO_TARGET_DIR, "debug/plyward-page");
  const refused = spawnSync(tool, { cwd, env: { RUSTC: rustc }, encoding: "utf8" });
  assertRefused(refused, /rustup target add wasm32-unknown-unknown/);
});

test("the tutorial's game, unchanged, is served and played to the end", async (context) => {
  // Without the bundled games, as the tutorial offers, there is less to compile.
  const plyward = [
    "--path",
    join(ROOT, "crates/plyward"),
    "--no-default-features",
    "--features=cli",
  ];
  // The workspace's versions let the build reuse the dependencies that are already compiled.
  fs.copyFileSync(join(ROOT, "Cargo.lock"), join(cwd, "Cargo.lock"));
  execFileSync("cargo", ["add", "-q", "plyward", ...plyward], { cwd });
  write("src/main.rs", tutorial);
  const serving = [...toolArguments, "--serve", "--port", "0"];
  const server = spawn("cargo", serving, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  context.after(() => server.kill() && ended);
  let home;
  for await (const line of createInterface(server.stdout)) {
    home = line.match(/http:\S+/)?.[0];
    if (home) break;
  }
  assert.match(home, /^http:\/\/127\.0\.0\.1:/);
  await visit(browser, home, async (you) => {
    await you.choose("effort", "Beginner");
    assert.equal(await you.page.locator("#moves button").count(), 20);
    while (!(await you.turn()).startsWith("Game over")) {
      await you.page.locator("#moves button").first().click();
    }
    const moves = (await you.history()).length;
    assert.equal((await you.text("drawing")).match(/#/g).length, 2 * moves);
    assert.match(await you.text("status"), moves % 2 ? /You win/ : /Player 2 wins/);
  });
});

test("a grid, a dice game, a puzzle and a faulty game share a page", async () => {
  const open = (source) => source.replace(/^struct /m, "pub struct ");
  const example = (name) =>
    fs.readFileSync(join(ROOT, `crates/plyward/examples/${name}.rs`), "utf8");
  const faulty = tutorial
    .replace('"domineering"', '"<b>faulty"')
    .replace("grid::cell_name(cell.into(), SIZE)", 'format!("<i>{cell}")')
    .replace("to move", "<img src=x>")
    .replace("let before", 'assert!(cell != 7, "not <i>7");\nlet before');
  write(
    "src/squares.rs",
    open(tutorial).replace("const NAME", `${gridLine} const NAME`) + gridImpl,
  );
  write("src/einstein.rs", example("einstein"));
  write("src/klotski.rs", open(example("klotski")));
  write("src/faulty.rs", open(faulty));
  write(
    "src/main.rs",
    `#![allow(dead_code)]
    mod einstein; mod faulty; mod klotski; mod squares;
    fn main() -> std::process::ExitCode {
        let app = plyward::App::new().game::<squares::Domineering>().game::<faulty::Domineering>();
        app.n_player::<einstein::Einstein>().puzzle::<klotski::Klotski>().run()
    }`,
  );
  write("page.json", '{ "titel": "Dominoes" }');
  assertRefused(run(), /page\.json: unknown field `titel`/);
  write("page.json", blocks("web.md", "json")[0]);
  assertRefused(run("--out", "."), /its page\.json is not from an earlier page/);
  const built = run();
  assert.equal(built.status, 0, built.stderr);

  const steps = async (you) => {
    await you.choose("effort", "Beginner");
    assert.equal(await you.page.title(), "Dominoes");
    await you.choose("variant", "Two played");
    await you.click("e1");
    await you.until("replies", /Flat played/);
    assert.equal(await you.page.locator(".piece").count(), 8);

    await you.choose("game", "einstein");
    await you.turn();
    await you.page.locator("#moves button").first().click();
    await you.until("replies", /Player 2 played .* The roll is [1-6]\.$/);

    await you.choose("game", "klotski");
    await you.choose("effort", "30 seconds");
    await you.press("Hint");
    await you.until("advice", /116 moves, proven shortest/);
    await you.page.click("#hint");
    assert.equal(await you.text("status"), "1 move so far.");

    await you.choose("game", "<b>faulty");
    await you.press("Hint");
    await you.until("error", /panicked at src\/faulty\.rs.*\snot <i>7/);
    assert.match(await you.text("drawing"), /<img src=x>/);
    assert.equal(await you.page.locator("b, i, img").count(), 0);
    await you.press("<i>7");
    await you.until("error", /not <i>7/);
    await you.press("New game");
    assert.equal(await you.text("error"), "");
  };
  await visit(browser, await serve(join(cwd, "target/page")), steps, PHONE);
});
