// The bundled games' page, as a person plays on it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { PHONE, launch, serve, visit } from "./browser.js";

const { PAGE, PLYWARD } = process.env;
const home = await serve(PAGE);
const browser = await launch();
after(() => browser.close());

function onPage(title, options, steps) {
  test(title, () => visit(browser, home, steps, options));
}

/** What the command says of the game after these moves. */
function referee(command, game, flags) {
  return JSON.parse(execFileSync(PLYWARD, [command, game, ...flags, "--json"]));
}

onPage("Connect Four is played to the end", { game: "connect4" }, async (you) => {
  await you.choose("effort", "Casual");
  while (!(await you.turn()).startsWith("Game over")) {
    // A click at the top of a column drops a disc to the bottom.
    await you.page
      .getByRole("gridcell", { name: /row 1, empty/ })
      .first()
      .click();
  }
  const moves = await you.history();
  const end = referee("solve", "connect4", ["--position", moves.join("")]);
  assert.ok(referee("show", "connect4", ["--position", moves.join("")]).over);
  const verdict = end.value === 0 ? "It is a draw" : ["Yellow wins", "You win"][moves.length % 2];
  assert.match(await you.text("status"), new RegExp(verdict));
  assert.equal(await you.page.locator(".piece").count(), moves.length);
});

onPage("a 15-puzzle is solved by clicking the hinted tiles", { game: "fifteen" }, async (you) => {
  await you.turn();
  const position = await you.text("current");
  const { length } = referee("solve", "fifteen", [
    "--position",
    position,
    "--heuristic",
    "conflict",
  ]);
  await you.choose("effort", "30 seconds");
  await you.press("Hint");
  assert.match(
    await you.until("advice", /solution/),
    new RegExp(`of ${length} moves, proven shortest`),
  );
  for (let left = length; left > 0; left--) await you.click(/hint$/);
  assert.equal(await you.text("status"), `Solved in ${length} moves.`);
  assert.equal(await you.text("current"), "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0");
});

onPage("a hint says when it has no solution", { game: "cube" }, async (you) => {
  await you.choose("variant", "3×3×3");
  await you.setUp("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2");
  await you.press("Hint");
  await you.until("advice", /^No solution was found/);
  await you.choose("game", "15-puzzle");
  await you.setUp("2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0");
  await you.press("Hint");
  await you.until("error", /unsolvable/);
  assert.equal(await you.text("advice"), "");
});

onPage("a link to no game says so, and opens the first", { game: "chequers" }, async (you) => {
  await you.until("error", /The link names “chequers”/);
  assert.match(await you.turn(), /^Your move/);
  await you.choose("game", "Chess");
  assert.equal(await you.text("error"), "");
});

onPage("the keyboard plays, and keeps its place", { game: "chess" }, async (you) => {
  await you.choose("effort", "Beginner");
  await you.page.focus("#game");
  await you.keys("Tab", ...Array(6).fill("ArrowDown"), "ArrowLeft", "ArrowRight", "Enter");
  assert.equal(await you.focused(), "b2, White pawn, selected");
  await you.keys("Escape");
  assert.equal(await you.focused(), "b2, White pawn, playable");
  await you.keys(" ", "ArrowUp", "Enter");
  await you.until("replies", /Black played/);
  assert.equal(await you.focused(), "b3, White pawn, playable");
  await you.keys("Tab", "Tab", "Enter");
  assert.deepEqual([await you.focused(), await you.history()], ["Undo", []]);

  await you.choose("game", "Pig");
  await you.page.focus("#drawing");
  await you.keys("Tab", "Enter");
  await you.turn();
  assert.match(await you.text("history"), /^roll [1-6]/);
  assert.equal(await you.focused(), "roll");
});

onPage("a search that is interrupted ends, and plays nothing", { game: "chess" }, async (you) => {
  await you.choose("effort", "30 seconds");
  for (const interrupt of [
    () => you.press("Undo"),
    () => you.press("New game"),
    () => you.choose("game", "Connect Four"),
  ]) {
    const started = you.page.waitForEvent("worker");
    await you.click("e2", "e4");
    const worker = await started;
    const ended = new Promise((resolve) => worker.on("close", resolve));
    assert.equal(await you.text("status"), "Black is thinking…");
    await interrupt();
    await ended;
    assert.deepEqual([await you.history(), await you.text("error")], [[], ""]);
    assert.match(await you.text("status"), /^Your move/);
  }
});

onPage("moves of several clicks, and of none, can be played", {}, async (you) => {
  const play = async (game, position, ...steps) => {
    await you.choose("game", game);
    if (game !== "Sokoban") await you.choose("side", "Every side");
    await you.setUp(position);
    for (const step of steps) await (Array.isArray(step) ? you.press(...step) : you.click(step));
    return you.text("history");
  };
  const endgame = "8/P5k1/8/8/8/8/8/4K2R w K - 0 1";
  const underpromotion = ["a7", "a8", ["a7a8n"], "g7", "g6"];
  assert.equal(await play("Chess", endgame, ...underpromotion, "e1", "g1"), "a7a8n g7g6 e1g1");
  const drop = ["8h", "2b", ["8h2b+"], "3a", "2b", /row 11.*Black bishop/, "5e"];
  assert.equal(await play("Shogi", "7g7f 3c3d", ...drop), "8h2b+ 3a2b B*5e");
  assert.equal(await play("Draughts", "W:W22:B1,11,18", /, 22,/, /, 15,/, /, 8, e/), "22x15x8");
  assert.equal(await play("Go", "", "C7", ["pass"], ["pass"]), "C7 pass pass");
  assert.match(await you.text("status"), /^Game over. Black wins by 7\d/);
  assert.equal(await play("Kalah", "", /, 3, 4 for South/, /, 1, 4 for South/), "3 1");
  assert.equal(await play("Sokoban", "#####|#@$.#|#####", "c2", "d2"), "c2-d2");
  assert.equal(await you.text("status"), "Solved in 1 move.");
});

onPage("the engine opens for a person who plays Black", { game: "chess" }, async (you) => {
  await you.choose("effort", "Beginner");
  await you.choose("side", "Black");
  await you.until("replies", /White played/);
  assert.match(await you.page.getByRole("gridcell").first().getAttribute("aria-label"), /^h1/);
  assert.equal(await you.page.getByRole("button", { name: "Undo", disabled: true }).count(), 1);
});

onPage(
  "a bad position is shown as text, and the game goes on",
  { game: "connect4" },
  async (you) => {
    await you.setUp("44");
    await you.setUp("4<");
    assert.match(await you.text("error"), /`<` is illegal/);
    assert.equal(await you.text("current"), "44");
  },
);

onPage("every game and variant fits a phone, and takes a move", PHONE, async (you) => {
  const titles = (id) => you.page.locator(`#${id} option`).allTextContents();
  await you.turn();
  assert.equal((await titles("game")).length, 11);
  for (const game of await titles("game")) {
    await you.choose("game", game);
    const hasEngine = await you.page.locator("#side").isVisible();
    if (hasEngine) await you.choose("effort", "Beginner");
    const variants = await titles("variant");
    for (const variant of variants.length ? variants : [null]) {
      if (variant) await you.choose("variant", variant);
      while (!(await you.text(hasEngine ? "replies" : "history"))) {
        await you.page.locator(".playable:visible, #moves button").first().tap();
        await you.turn();
      }
      const width = await you.page.evaluate(() => document.documentElement.scrollWidth);
      assert.deepEqual([game, width, await you.text("error")], [game, 360, ""]);
    }
  }
  for (const control of await you.page.locator("button:visible, select:visible").all()) {
    assert.ok((await control.boundingBox()).height >= 44);
  }
});

test("opened as a file, the page says what to do", () =>
  visit(browser, `${pathToFileURL(PAGE)}/`, (you) => you.until("loading", /any web server/)));
