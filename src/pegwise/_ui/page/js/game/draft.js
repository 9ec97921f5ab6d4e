// The row that is being composed and, in an assisted game, the response to it.

import { pegsOf } from "../draw/pegs.js";
import { times } from "../lib/dom.js";
import { signal } from "../lib/signals.js";

/** @import { Mark, Peg, Rules, Turn } from "../lib/routes.js" */
/** @import { Signal } from "../lib/signals.js" */

/** @typedef {"fill" | "either"} Tool */

/**
 * A draft as it is kept.
 * @typedef {object} Row
 * @property {(string | null)[]} symbols
 * @property {boolean[]} held
 * @property {Mark[]} marks
 * @property {string | null} response
 */

export class Draft {
  /** @type {Signal<(Peg | null)[]>} */
  pegs = signal([]);
  /** @type {Signal<boolean[]>} */
  held = signal([]);
  /** The slot that the next peg goes to, or -1 when the row is full. */
  cursor = signal(0);
  /** Whether the pegs are the engine's, and give way to the first that the player places. */
  suggested = signal(false);
  /**
   * The tool that the next pick goes to, and the first peg of an either-or pair.
   * @type {Signal<{ tool: Tool, first?: Peg } | null>}
   */
  armed = signal(null);
  /** @type {Signal<Mark[]>} */
  marks = signal([]);
  /**
   * The response as text, in a game that has no marks.
   * @type {Signal<string | null>}
   */
  response = signal(null);
  /**
   * The index of the earlier turn that is being changed, if any.
   * @type {Signal<number | null>}
   */
  editing = signal(null);
  /** The slot that was last given a peg, or -1. */
  changed = -1;
  /**
   * The row that an edit has interrupted.
   * @type {Row | null}
   */
  #interrupted = null;

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.restart(rules);
  }

  get missing() {
    return this.pegs.value.filter((peg) => !peg).length;
  }

  /** The row as text, once it is full. */
  get code() {
    const symbols = this.pegs.value.map((peg) => peg?.symbol);
    return this.missing ? null : symbols.join(this.rules.separator);
  }

  /**
   * What the player has put into the next turn, if anything.
   * @returns {Row | null}
   */
  get row() {
    if (this.editing.value !== null) return this.#interrupted;
    const [marks, response] = [this.marks.value, this.response.value];
    const symbols = this.pegs.value.map((peg) => peg?.symbol ?? null);
    const placed = !this.suggested.value && symbols.some(Boolean);
    const begun = placed || response || marks.some((mark) => mark !== "none");
    return begun ? { symbols, held: this.held.value, marks, response } : null;
  }

  /** @param {Row | null} row */
  restore(row) {
    const { slots, palette } = this.rules;
    if (!row) return;
    /** @param {number} slot */
    const pegIn = (slot) => palette.find(({ symbol }) => symbol === row.symbols?.[slot]) ?? null;
    this.#set(times(slots, pegIn));
    this.held.value = times(slots, (slot) => Boolean(row.held?.[slot]));
    this.marks.value = times(slots, (slot) => row.marks?.[slot] ?? "none");
    this.response.value = row.response ?? null;
  }

  /** Leave an edit, and go back to the row that it interrupted. */
  cancel() {
    const { row } = this;
    this.restart(this.rules);
    this.restore(row);
  }

  /**
   * Begin a row. Held pegs stay.
   * @param {Rules} rules
   */
  restart(rules) {
    this.rules = rules;
    this.#set(
      times(rules.slots, (slot) => (this.held.value[slot] && this.pegs.value[slot]) || null),
    );
    this.marks.value = times(rules.slots, () => "none");
    this.armed.value = this.response.value = this.editing.value = null;
  }

  /** @param {string} code */
  load(code) {
    this.#set(pegsOf(this.rules, code));
  }

  /**
   * Offer a guess, unless the player has begun one. Null takes the offer back.
   * @param {string | null} code
   */
  suggest(code) {
    if (this.row && this.code) return; // Its response is being entered.
    if (!this.suggested.value && (!code || this.missing < this.rules.slots)) return;
    if (code) this.load(code);
    else this.#set(this.pegs.value.map(() => null));
    this.suggested.value = Boolean(code);
  }

  /**
   * @param {number} index
   * @param {Turn} turn
   */
  edit(index, turn) {
    this.#interrupted = this.row;
    this.load(turn.guess);
    this.marks.value = turn.marks;
    this.response.value = turn.marks.length ? null : turn.response;
    this.editing.value = index;
  }

  /**
   * A peg is chosen from the palette.
   * @param {Peg} peg
   */
  pick(peg) {
    const armed = this.armed.value;
    this.armed.value = null;
    if (armed?.tool === "fill") {
      this.#set(this.pegs.value.map((old, slot) => (this.held.value[slot] ? old : peg)));
    } else if (armed && !armed.first) {
      this.armed.value = { ...armed, first: peg };
    } else {
      if (this.suggested.value) this.#set(this.pegs.value.map(() => null));
      if (this.cursor.value >= 0)
        this.put(this.cursor.value, armed?.first ? this.#either(armed.first, peg) : peg);
    }
  }

  /**
   * Set a slot, or empty it with null.
   * @param {number} slot
   * @param {Peg | null} peg
   */
  put(slot, peg) {
    this.#set(this.pegs.value.with(slot, peg), slot);
    if (peg) this.changed = slot;
    if (!peg && this.held.value[slot]) this.toggleHold(slot);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  swap(from, to) {
    const [moved, displaced] = [this.pegs.value[from], this.pegs.value[to]];
    this.put(from, displaced);
    this.put(to, moved);
  }

  /** @param {number} slot */
  select(slot) {
    this.suggested.value = false;
    this.cursor.value = (slot + this.rules.slots) % this.rules.slots;
  }

  /** Empty the chosen slot, or else the last one that is neither empty nor held. */
  erase() {
    const [pegs, cursor] = [this.pegs.value, this.cursor.value];
    const slot = pegs[cursor]
      ? cursor
      : pegs.findLastIndex((peg, at) => peg && !this.held.value[at]);
    if (slot >= 0) this.put(slot, null);
  }

  /** @param {number} slot */
  toggleHold(slot) {
    const held = [...this.held.value];
    held[slot] = !held[slot] && Boolean(this.pegs.value[slot]);
    this.held.value = held;
  }

  /** @param {Tool} tool */
  arm(tool) {
    this.armed.value = this.armed.value?.tool === tool ? null : { tool };
  }

  /**
   * @param {Peg} first
   * @param {Peg} second
   */
  #either(first, second) {
    const joined = this.rules.palette.find(
      ({ either }) => either.includes(first.symbol) && either.includes(second.symbol),
    );
    return (first !== second && joined) || second;
  }

  /**
   * @param {(Peg | null)[]} pegs
   * @param {number} [from]
   */
  #set(pegs, from = 0) {
    const ahead = pegs.indexOf(null, from);
    this.pegs.value = pegs;
    this.changed = -1;
    this.cursor.value = ahead < 0 ? pegs.indexOf(null) : ahead;
    this.suggested.value = false;
  }
}
