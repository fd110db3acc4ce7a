// Runs the page: each action changes the game, and then the dice and the engine take their turns.

import { byId, enable, onPress, say } from "./dom.js";
import { Play } from "./play.js";
import { games } from "./plyward.js";
import { Settings } from "./settings.js";
import { Table } from "./table.js";
import { ask } from "./thinker.js";
import * as words from "./words.js";

/** The least milliseconds before the dice or the engine move, so that a person can follow. */
const PAUSE = 300;

const NO_ADVICE = { title: "", text: "", line: /** @type {string[]} */ ([]), isHint: false };
const SEARCHING = { title: "Hint", text: "Searching…", line: [], isHint: true };

const settings = new Settings(games(), await (await fetch("page.json")).json());
const table = new Table((move) => act(() => makeMove(move)));

/** @type {Play} */
let play;
let advice = NO_ADVICE;
/** Withdraws whatever is being worked out for the position. */
let work = new AbortController();

/**
 * Makes a change, and goes on from there. Nothing that was begun before it has any more effect.
 * @param {(signal: AbortSignal) => void | Promise<void>} change
 */
async function act(change) {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  /** @param {unknown} error */
  const report = (error) => {
    if (!signal.aborted) say("error", error instanceof Error ? error.message : String(error));
  };
  say("error", "");
  try {
    await change(signal);
  } catch (error) {
    // The game that was under way goes on.
    report(error);
  }
  if (signal.aborted || !play) return;
  if (advice === SEARCHING) advice = NO_ADVICE;
  try {
    await takeTurns(signal);
  } catch (error) {
    report(error);
    if (!signal.aborted) say("status", "The game cannot go on.");
  }
}

/** @param {AbortSignal} signal */
async function takeTurns(signal) {
  draw();
  while (!play.hasEnded && !play.isHumansTurn) {
    const isRoll = play.status.actor === "chance";
    const [analysis] = await Promise.all([
      isRoll
        ? null
        : ask({ command: "search", record: play.record, options: settings.forMove }, signal),
      new Promise((resolve) => setTimeout(resolve, PAUSE)),
    ]);
    signal.throwIfAborted();
    if (analysis) {
      const text = words.analysisText(play, analysis);
      advice = { title: "The engine's line", text, line: shortLine(analysis), isHint: false };
      play.play(analysis.best ?? "");
    } else {
      play.roll();
    }
    draw();
  }
}

function draw() {
  const hinted = advice.isHint ? advice.line.at(0) : undefined;
  table.show(play, hinted);
  say("status", settings.isPuzzle ? words.puzzleStatus(play) : words.gameStatus(play));
  say("replies", words.replies(play));
  say("advice-title", advice.title);
  say("advice", advice.text);
  say("line", advice.line.join(" "));
  say("history", play.steps.map((step) => step.move).join(" "));
  say("current", play.game.position);
  say("hint", hinted ? `Play ${hinted}` : "Hint");
  enable(byId("hint", HTMLElement), play.isHumansTurn && (!advice.isHint || Boolean(hinted)));
  enable(byId("undo", HTMLElement), play.canUndo);
}

function newGame() {
  const { spec, position } = settings.start;
  const next = new Play(spec, position);
  const needsScramble = settings.isPuzzle && next.status.over && !position;
  if (needsScramble) next.scramble(settings.scrambleLength);
  settings.offerScramble(needsScramble);
  settings.offerSeats(next);
  next.humans = settings.humans;
  play = next;
  advice = NO_ADVICE;
}

/** @param {string} name */
function openGame(name) {
  const isKnown = settings.chooseGame(name);
  newGame();
  if (name && !isKnown) {
    throw new Error(`The link names “${name}”, but no game on this page has that name.`);
  }
}

/**
 * In a game with cycles, a line can go round until it fills a phone.
 * @param {{ pv: string[] }} analysis
 */
function shortLine({ pv }) {
  const MOST_PLIES = 20;
  return pv.length > MOST_PLIES ? [...pv.slice(0, MOST_PLIES), "…"] : pv;
}

/** @param {string} move */
function makeMove(move) {
  // Whoever follows a solution keeps the rest of it, since a new search might lead back again.
  const isFollowing = settings.isPuzzle && advice.line.length > 1 && advice.line[0] === move;
  play.play(move);
  advice = isFollowing ? { ...advice, line: advice.line.slice(1) } : NO_ADVICE;
}

/** @param {AbortSignal} signal */
async function hint(signal) {
  if (advice.isHint) return makeMove(advice.line[0]);
  const question = { record: play.record, options: settings.forHint };
  advice = SEARCHING;
  draw();
  if (settings.isPuzzle) {
    const found = await ask({ command: "solve", ...question }, signal);
    const line = found.solution ?? [];
    advice = { ...SEARCHING, text: words.solutionText(found), line, isHint: line.length > 0 };
  } else {
    const analysis = await ask({ command: "search", ...question }, signal);
    advice = { ...SEARCHING, text: words.analysisText(play, analysis), line: shortLine(analysis) };
  }
}

function undo() {
  play.undo();
  advice = NO_ADVICE;
}

function changeSeats() {
  play.humans = settings.humans;
  advice = NO_ADVICE;
}

/**
 * @param {string} id
 * @param {(value: string) => void} change
 */
function onChoice(id, change) {
  const select = byId(id, HTMLSelectElement);
  select.addEventListener("change", () => act(() => change(select.value)));
}

const openLinkedGame = () => act(() => openGame(decodeURIComponent(location.hash.slice(1))));

onChoice("game", (name) => {
  history.replaceState(null, "", `#${encodeURIComponent(name)}`);
  openGame(name);
});
onChoice("variant", () => {
  settings.applyVariant();
  newGame();
});
onChoice("side", changeSeats);
// A search that is under way begins again with the new effort, and a hint can be asked for anew.
onChoice("effort", () => {
  advice = NO_ADVICE;
});
onPress(byId("new", HTMLElement), () => act(newGame));
onPress(byId("undo", HTMLElement), () => act(undo));
onPress(byId("hint", HTMLElement), () => act(hint));
byId("setup", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  act(newGame);
});
window.addEventListener("hashchange", openLinkedGame);

byId("loading", HTMLElement).remove();
byId("page", HTMLElement).hidden = false;
openLinkedGame();
