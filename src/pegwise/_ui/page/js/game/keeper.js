// Keeps the game that a page shows, and decides when a move makes another kept game of it.

import { readdress } from "../lib/address.js";
import { pageLeft } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { lastWrite } from "../lib/store.js";
import { latestOf } from "./entries.js";
import {
  forget,
  isEmpty,
  keepGame,
  keptGame,
  newId,
  pageOf,
  secretMet,
  summaryOf,
  takeUp,
} from "./kept.js";

/** @import { Game, Moves } from "../lib/routes.js" */
/** @import { Kept, Summary } from "./kept.js" */

/**
 * @param {string[]} marks
 * @param {(string | false)[]} more
 */
const withMarks = (marks, ...more) => [...new Set([...marks, ...more.filter((m) => m !== false)])];

/**
 * Whether a move would take more from a game than Redo gives back: its result, or its turns.
 * @param {keyof Moves} move
 * @param {Summary | null} before
 * @param {Summary} after
 */
const destroys = (move, before, after) =>
  before !== null &&
  (before.over ||
    before.turns.length > after.turns.length + 1 ||
    (before.turns.length > 0 && (move === "history" || move === "delete")));

/**
 * The links that Redo leads to after a move.
 * @param {keyof Moves} move
 * @param {Kept} kept
 */
function redoAfter(move, { redo, link }) {
  if (move === "rewind") return [...redo, link];
  return move === "open" ? redo.slice(0, -1) : [];
}

export class Keeper {
  /** An answer that comes after the page was left changes nothing: the player never saw it. */
  #left = pageLeft();

  /**
   * @param {Kept} kept
   * @param {boolean} byLink Whether the address is a link's, so that the page's own game is spared.
   */
  constructor(kept, byLink) {
    this.kept = signal(kept);
    this.byLink = byLink;
  }

  /**
   * The service has opened the game.
   * @param {Game} game
   */
  opened(game) {
    if (this.#left.aborted) return;
    const { page, link, origin, played } = this.kept.peek();
    const begunElsewhere = link === origin && !played && (game.over || game.turns.length > 0);
    this.update({
      link: game.link,
      summary: summaryOf(game),
      page: pageOf(game, page),
      marks: begunElsewhere ? ["shared"] : [],
    });
    if (!this.byLink) takeUp(this.kept.peek());
  }

  /** The game as it now stands, if it has gone on in another tab or by a later link. */
  get ahead() {
    if (this.#left.aborted) return undefined;
    lastWrite.value;
    const own = this.kept.value;
    const latest = latestOf(keptGame(own.id));
    return latest?.link === own.link ? undefined : latest;
  }

  /**
   * Change some fields, and add to the marks, unless another tab has played on meanwhile.
   * @param {Partial<Kept>} fields
   */
  update(fields) {
    if (this.#left.aborted) return;
    const own = this.#inStorage();
    if (!own) return;
    const marks = withMarks(own.marks, ...(fields.marks ?? []));
    this.kept.value = keepGame({ ...own, ...fields, marks });
  }

  /**
   * Something has helped the player. A game that is over stays as it was.
   * @param {string} mark
   */
  mark(mark) {
    const { page, summary } = this.kept.peek();
    if (page === "play" && !summary?.over) this.update({ marks: [mark] });
  }

  /**
   * A move has led to `game`. The move "open" is a redo. Only "new" may come while one is `ahead`.
   * @param {keyof Moves} move
   * @param {Game} game
   */
  moved(move, game) {
    if (this.#left.aborted) return;
    const own = this.kept.peek();
    const summary = summaryOf(game);
    const fields = { link: game.link, summary, changed: Date.now(), played: true, row: null };
    if (move === "new") return this.#leaveFor(fields);
    const original = move === "open" && keptGame(own.before);
    if (original && original.link === game.link) {
      forget(own);
      return this.#turnTo(original);
    }
    const met = own.summary?.over || secretMet(own.id, summary);
    const marks = withMarks([], move === "rewind" && "undo", move === "reveal" && "reveal");
    const changes = {
      ...fields,
      marks: own.page === "play" ? withMarks(marks, met && "replay") : [],
      redo: redoAfter(move, own),
      before: move === "play" ? "" : own.before,
    };
    if (destroys(move, own.summary, summary)) this.#copy({ ...changes, before: own.id });
    else this.update(changes);
  }

  /** The game as the storage has it, unless another tab has moved in it. */
  #inStorage() {
    const own = this.kept.peek();
    const stored = keptGame(own.id) ?? own;
    return stored.link === own.link ? stored : undefined;
  }

  /** @param {Partial<Kept>} fields */
  #leaveFor(fields) {
    const { id, page, before } = this.kept.peek();
    const own = this.#inStorage();
    const unwanted = own && isEmpty(own);
    if (unwanted) forget(own);
    this.#turnTo(keepGame({ ...fields, page, before: unwanted ? before : id }));
  }

  /** @param {Partial<Kept>} fields */
  #copy(fields) {
    const own = this.kept.peek();
    const copy = { ...own, ...fields, id: newId(), origin: "", lost: null };
    const met = copy.page === "play" && copy.summary !== null && secretMet(copy.id, copy.summary);
    this.#turnTo(
      keepGame({ ...copy, marks: withMarks(own.marks, ...copy.marks, met && "replay") }),
    );
  }

  /** @param {Kept} kept */
  #turnTo(kept) {
    this.kept.value = kept;
    takeUp(kept);
    if (this.byLink) readdress(`#/${kept.page}`);
    this.byLink = false;
  }
}
