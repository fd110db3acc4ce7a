// The library under Node, against the command and against its own types.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { ROOT, blocks } from "./manual.js";

const { PAGE, PLYWARD } = process.env;
const { games, load } = await import(join(PAGE, "plyward.js"));

/** The type of the result, the command, the game, and the flags. */
const CALLS = [
  ["Analysis", "search", "chess", { depth: 9 }],
  ["Analysis", "search", "connect4", { depth: 12 }],
  ["Analysis", "search", "connect4", { engine: "mcts", nodes: 20000 }],
  ["Analysis", "search", "go:size=9", { engine: "mcts", nodes: 2000 }],
  ["Analysis", "search", "pig", { engine: "mcts", nodes: 500, seed: 2n ** 64n - 1n }],
  ["GameValue", "solve", "connect4", { position: "44534453" }],
  ["ExpectedValues", "solve", "pig:goal=6", {}],
  ["PuzzleSolution", "solve", "cube", { engine: "idastar", position: "R U F2 L D R F" }],
  ["PuzzleSolution", "solve", "cube", { engine: "astar", position: "R U F2 L D" }],
  ["PuzzleSolution", "solve", "sokoban", { count_solutions: true }],
  [
    "PuzzleSolution",
    "solve",
    "fifteen:goal=blank-first",
    {
      engine: "idastar",
      heuristic: "manhattan",
      position: "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15",
    },
  ],
  ["Counted", "count", "cube", { depth: 5 }],
  ["Counted", "count", "tictactoe", { depth: 3, digest: true }],
  ["Leaves", "perft", "chess", { depth: 4 }],
  ["Audited", "audit", "tictactoe", { states: 500 }],
  [
    "MatchScore",
    "match",
    "pig:goal=9",
    { first: "random", second: "mcts:nodes=9", games: 4, table: "1MiB" },
  ],
];

function natively(command, spec, options) {
  const flags = Object.entries(options).map(
    ([name, value]) => `--${name.replace("_", "-")}${value === true ? "" : `=${value}`}`,
  );
  return execFileSync(PLYWARD, [command, spec, ...flags, "--json"], { encoding: "utf8" });
}

/** TypeScript that the last test compiles. */
const claims = [];

function claim(type, value) {
  const text = JSON.stringify(value, (_, it) => (typeof it === "bigint" ? `${it}n` : it));
  claims.push(`(${text.replace(/"(\d+n)"/g, "$1")}) satisfies ${type};`);
}

for (const [type, command, spec, flags] of CALLS) {
  test(`${command} ${spec} gives what the command does`, () => {
    const { position, ...options } = flags;
    // There is only one thread to be had, and asking for more must do no harm.
    const threads = command === "audit" ? undefined : 2;
    const found = load(spec, { position })[command]({ ...options, threads });
    const expected = JSON.parse(natively(command, spec, flags));
    assert.deepEqual({ ...found, seconds: 0 }, { ...expected, seconds: 0 });
    claim(`Api.${type}`, found);
  });
}

test("a seed gives a match the command's random openings", () => {
  const sides = { first: "alphabeta:depth=2", second: "alphabeta:depth=3" };
  const options = { ...sides, games: 40, opening_plies: 6 };
  // The ratings may differ in their last digit, since each platform has its own logarithm.
  const gist = ({ wins, draws, losses }) => [wins, draws, losses];
  const expected = JSON.parse(natively("match", "connect4", options));
  assert.deepEqual(gist(load("connect4").match(options)), gist(expected));
});

test("a comparison has the command's node counts", () => {
  const options = { policies: ["always", "depth"], tables: ["2KiB"], salts: 2 };
  const found = load("tictactoe").compare(options);
  const expected = natively("compare", "tictactoe", options).trim().split("\n").map(JSON.parse);
  const gist = (records) => records.map(({ kind, nodes, saving }) => [kind, nodes, saving]).sort();
  assert.deepEqual(gist(found), gist(expected));
  claim("Api.Finding[]", found);
});

test("every game has the command's key and moves, and undoes a move", () => {
  assert.equal(games().length, 11);
  for (const { name } of games()) {
    const game = load(name);
    const expected = JSON.parse(natively("show", name, {}));
    game.play(game.moves()[0]);
    assert.notEqual(game.key, BigInt(`0x${expected.key}`));
    game.undo();
    assert.equal(game.key, BigInt(`0x${expected.key}`));
    assert.equal(game.show().key, game.key);
    assert.deepEqual(game.moves(), expected.moves);
    claim("[Api.Shown, Api.Status, Api.Diagram | null]", [
      game.show(),
      game.status(),
      game.diagram(),
    ]);
  }
  assert.equal(load("chess").show().polyglot_key, 0x463b96181691fc9cn);
});

test("a copy goes its own way, to the end of the game", () => {
  const game = load("tictactoe", { moves: "1 4" });
  const copy = game.copy();
  copy.play(["2", "5", "3"]);
  assert.deepEqual([game.mover, game.over, game.result], [0, false, null]);
  assert.deepEqual([copy.mover, copy.over, copy.result], [1, true, -1]);
});

test("a game is checked", () => {
  const checked = load("tictactoe").check({ nodes: 500 });
  assert.deepEqual([checked.ok, checked.failures, checked.positions > 0], [true, [], true]);
  claim("Api.Checked", checked);
});

test("a count beyond 53 bits is exact", () => {
  const { nodes } = load("fifteen:size=2").perft({ depth: 60, table: "1MiB" });
  assert.equal(nodes, 2n ** 60n);
});

test("a time limit is kept by the host's clock", () => {
  assert.ok(load("chess").search({ time: "100ms" }).seconds >= 0.1);
});

test("the dice are fair, and follow their seed", () => {
  const game = load("pig");
  assert.equal(game.roll(), null);
  game.play("roll");
  const throwOnce = (seed) => [game.roll(seed), game.undo()][0];
  assert.equal(throwOnce(7), throwOnce(7n));
  const faces = Array.from({ length: 600 }, (_, seed) => throwOnce(seed));
  for (const face of "123456") assert.ok(faces.filter((it) => it === face).length > 70);
});

test("bad input throws an error that names the cause, and changes nothing", () => {
  const game = load("connect4", { position: "44" });
  for (const [call, message] of [
    [() => load("hex"), /unknown game `hex`/],
    [() => load("go", { size: 13 }), /no option `size`/],
    [() => load("connect4", { position: 4453 }), /position: expected text/],
    [() => load("connect4", "4453"), /an object of options/],
    [() => game.play("3 9"), /move 2: `9` is illegal/],
    [() => game.play(3), /expected text/],
    [() => game.undo(), /no move to undo/],
    [() => game.search({ dept: 3 }), /no option `dept`/],
    [() => game.search({ depth: NaN }), /depth: NaN/],
    [() => game.search({ depth: 2.5 }), /depth: expected a whole number/],
    [() => game.search({ depth: 2, table: "3.9GiB" }), /GiB/],
    [() => game.search(8), /an object of options/],
  ]) {
    assert.throws(
      call,
      (error) => error instanceof Error && message.test(error.message),
      `${call}`,
    );
  }
  assert.equal(game.position, "44");
});

test("the types have exactly the options that each command takes", () => {
  for (const command of [
    "search",
    "solve",
    "count",
    "perft",
    "check",
    "audit",
    "match",
    "compare",
  ]) {
    const sides = command === "match" ? { first: "random", second: "random" } : {};
    assert.throws(
      () => load("tictactoe")[command]({ ...sides, stray: 1 }),
      ({ message }) => {
        const names = message.split("its options are ")[1].split(", ");
        const type = `Record<keyof NonNullable<Parameters<Api.Game["${command}"]>[0]>, 0>`;
        claim(type, Object.fromEntries(names.map((name) => [name, 0])));
        return true;
      },
    );
  }
});

test("the manual's example runs, and it and the results above fit the types", (context) => {
  const files = ["example.js", "claims.ts"].map((name) => join(PAGE, name));
  context.after(() => files.forEach((file) => rmSync(file)));
  writeFileSync(files[0], blocks("web.md", "js")[0]);
  writeFileSync(files[1], ['import type * as Api from "./plyward.js";', ...claims].join("\n"));
  const example = spawnSync(process.execPath, [files[0]], { encoding: "utf8" });
  assert.deepEqual([example.status, example.stderr], [0, ""]);
  const flags = ["--noEmit", "--checkJs", "--strict", "--target", "esnext", "--module", "nodenext"];
  const tsc = spawnSync(join(ROOT, "checks/web/node_modules/.bin/tsc"), [...flags, ...files]);
  assert.deepEqual([tsc.status, `${tsc.stdout}`], [0, ""]);
});

test("a count that stops says why, and a game can be loaded with a list of moves", () => {
  const game = load("connect4", { moves: ["4", "4"] });
  assert.equal(game.key, load("connect4", { position: "44" }).key);
  assert.equal(game.count({ depth: 9, table: "64KiB" }).stopped, "memory ran out");
});

test("a search that outgrows the stack says so", () => {
  const program = `
    const { load } = await import(${JSON.stringify(join(PAGE, "plyward.js"))});
    const game = load("kalah:seeds=12");
    game.solve({ engine: "deepening", nodes: 30000, table: "1MiB" });`;
  const flags = ["--stack-size=150", "--input-type=module", "--eval", program];
  assert.match(spawnSync("node", flags, { encoding: "utf8" }).stderr, /deeper than JavaScript's stack/);
});
