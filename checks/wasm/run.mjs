// The searches give the same results in WebAssembly as natively, node for node.
//
//     node run.mjs MODULE.wasm PLYWARD

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [modulePath, binary] = process.argv.slice(2);

const REQUESTS = [
  { command: "search", game: "chess", depth: 9 },
  { command: "search", game: "connect4", depth: 12 },
  { command: "search", game: "connect4", engine: "mcts", nodes: 20000 },
  { command: "search", game: "go:size=9", engine: "mcts", nodes: 2000 },
  { command: "solve", game: "connect4", position: "44534453" },
  { command: "solve", game: "cube", engine: "idastar", position: "R U F2 L D R F" },
  { command: "solve", game: "cube", engine: "astar", position: "R U F2 L D" },
  {
    command: "solve",
    game: "fifteen:goal=blank-first",
    engine: "idastar",
    heuristic: "manhattan",
    position: "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15",
  },
  { command: "count", game: "cube", depth: 5 },
  { command: "perft", game: "chess", depth: 4 },
];

let received = [];
const host = { milliseconds: () => performance.now(), receive: (byte) => received.push(byte) };
const { instance } = await WebAssembly.instantiate(readFileSync(modulePath), { host });

function inWasm(request) {
  received = [];
  Buffer.from(JSON.stringify(request)).forEach((byte) => instance.exports.send(byte));
  instance.exports.run();
  return JSON.parse(Buffer.from(received).toString());
}

function natively({ command, game, ...settings }) {
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  return JSON.parse(execFileSync(binary, [command, game, ...flags, "--json"]));
}

for (const request of REQUESTS) {
  const found = inWasm(request);
  assert.deepEqual({ ...found, seconds: 0 }, { ...natively(request), seconds: 0 });
  console.log(`${request.command} ${request.game}: ${found.nodes ?? found.states} on both`);
}

// A seed trains the same network on both, and both search alike with it.
const folder = mkdtempSync(join(tmpdir(), "plyward-"));
const out = join(folder, "network");
natively({ command: "train", game: "connect4", generations: 1, threads: 2, out });
const network = inWasm({ command: "train", game: "connect4" });
assert.deepEqual(network, [...readFileSync(out)]);
for (const engine of ["alphabeta", "mcts"]) {
  const request = { command: "search", game: "connect4", nodes: 20000 };
  const native = natively({ ...request, engine: `${engine}:network=${out}` });
  assert.deepEqual({ ...inWasm({ ...request, engine, network }), seconds: 0 }, { ...native, seconds: 0 });
}
rmSync(folder, { recursive: true });
console.log("a network is trained and searched with alike");

// A time limit is refused while there is no clock, and ends the search once the host lends one.
const timed = { command: "search", game: "chess", engine: "alphabeta:time=100ms" };
assert.match(inWasm(timed).error, /no clock/);
instance.exports.lend_clock();
assert.ok(inWasm(timed).seconds >= 0.1);
console.log("a time limit is kept by the host's clock");
