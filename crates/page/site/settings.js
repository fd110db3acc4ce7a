// The controls that choose a game, its start, the seats and the engine's effort.

/** @import { Play } from "./play.js" */
/** @import { GameInfo, SolveOptions } from "./plyward.js" */
import { byId, say } from "./dom.js";
import { playerName } from "./words.js";

/**
 * What page.json says of a game.
 * @typedef {object} Entry
 * @property {string | null} title
 * @property {string | null} about
 * @property {{ title: string, options: string, position: string }[]} variants
 * @property {string | null} engine
 * @property {number | null} scramble
 */
/** @typedef {{ title: string | null, games: Record<string, Entry | undefined> }} Description */

const EFFORTS = [
  { title: "Beginner", time: 1, nodes: 100 },
  { title: "Casual", time: 1, nodes: 5000 },
  { title: "1 second", time: 1 },
  { title: "5 seconds", time: 5 },
  { title: "30 seconds", time: 30 },
];

const game = byId("game", HTMLSelectElement);
const variant = byId("variant", HTMLSelectElement);
const options = byId("options", HTMLInputElement);
const position = byId("position", HTMLTextAreaElement);
const scramble = byId("scramble", HTMLInputElement);
const side = byId("side", HTMLSelectElement);
const effort = byId("effort", HTMLSelectElement);

/**
 * Shows or hides a control with its label.
 * @param {HTMLElement} control
 * @param {boolean} isOffered
 */
function offer(control, isOffered) {
  control.closest(".field")?.toggleAttribute("hidden", !isOffered);
}

/**
 * Keeps the choice if it is still there.
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement[]} choices
 * @param {string} usual
 */
function refill(select, choices, usual) {
  const old = select.selectedOptions.item(0)?.value;
  const kept = choices.find((choice) => choice.value === old)?.value ?? usual;
  select.replaceChildren(...choices);
  select.value = kept;
}

export class Settings {
  #games;
  #entries;

  /**
   * @param {GameInfo[]} games
   * @param {Description} description
   */
  constructor(games, description) {
    if (games.length === 0) throw new Error("the program registers no game");
    this.#games = games;
    this.#entries = new Map(Object.entries(description.games));
    const stray = [...this.#entries.keys()].find((name) => !games.some((it) => it.name === name));
    if (stray) throw new Error(`page.json describes ${stray}, which the program does not have`);
    game.append(
      ...games.map(({ name }) => new Option(this.#entries.get(name)?.title ?? name, name)),
    );
    offer(game, games.length > 1);
    document.title = description.title ?? (games.length > 1 ? "Plyward" : game.options[0].text);
    say("title", document.title);
  }

  get isPuzzle() {
    return this.#info.is_puzzle;
  }

  /** The game and the position that the controls ask for. */
  get start() {
    const spec = options.value.trim() ? `${game.value}:${options.value.trim()}` : game.value;
    // Spaces at the front may be part of a drawing.
    return { spec, position: position.value.trimEnd() };
  }

  get scrambleLength() {
    if (!scramble.validity.valid) throw new Error("a scramble has from 0 to 1000 moves");
    return scramble.valueAsNumber;
  }

  get humans() {
    return this.isPuzzle ? [1] : side.value.split(",").filter(Boolean).map(Number);
  }

  /** @returns {SolveOptions} */
  get forMove() {
    return { ...this.forHint, nodes: this.#effort.nodes };
  }

  /**
   * The memory is what a phone can spare.
   * @returns {SolveOptions}
   */
  get forHint() {
    return {
      time: this.#effort.time,
      table: this.isPuzzle ? "128MiB" : "32MiB",
      engine: this.#entry?.engine ?? undefined,
      seed: Math.floor(Math.random() * 2 ** 32),
    };
  }

  /**
   * @param {string} name
   * @returns {boolean} Whether a game has this name. If none has, the first is taken.
   */
  chooseGame(name) {
    const index = this.#games.findIndex((it) => it.name === name);
    game.selectedIndex = Math.max(0, index);
    const variants = this.#entry?.variants ?? [];
    variant.replaceChildren(...variants.map(({ title }) => new Option(title)));
    offer(variant, variants.length > 1);
    offer(options, this.#info.options.length > 0);
    options.placeholder = this.#info.options.map((option) => `${option}=…`).join(",");
    offer(side, !this.isPuzzle);
    scramble.valueAsNumber = this.#entry?.scramble ?? 20;
    const efforts = EFFORTS.filter(({ nodes }) => !(nodes && this.isPuzzle));
    refill(
      effort,
      efforts.map(({ title }) => new Option(title)),
      "1 second",
    );
    say("effort-label", this.isPuzzle ? "Time for a hint" : "Engine");
    say("about", this.#entry?.about ?? "");
    this.applyVariant();
    return index >= 0;
  }

  applyVariant() {
    const chosen = this.#entry?.variants[variant.selectedIndex];
    options.value = chosen?.options ?? "";
    position.value = chosen?.position ?? "";
  }

  /** @param {boolean} isOffered */
  offerScramble(isOffered) {
    offer(scramble, isOffered);
    say("new", isOffered ? "Scramble" : this.isPuzzle ? "Restart" : "New game");
  }

  /** @param {Play} play */
  offerSeats(play) {
    const seats = Array.from({ length: play.status.players }, (_, at) => at + 1);
    const choices = seats.map((seat) => new Option(playerName(play, seat), `${seat}`));
    if (seats.length > 1) choices.push(new Option("Every side", seats.join(",")));
    refill(side, [...choices, new Option("No side: watch", "")], "1");
  }

  get #info() {
    return this.#games[game.selectedIndex];
  }

  get #entry() {
    return this.#entries.get(game.value);
  }

  get #effort() {
    return EFFORTS.find(({ title }) => title === effort.value) ?? EFFORTS[0];
  }
}
