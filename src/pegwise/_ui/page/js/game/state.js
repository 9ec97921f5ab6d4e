// One game as the page holds it: the server's latest view of it, and the row being composed.

import { ask, backend, Refusal } from "../lib/api.js";
import { ignoreRepeat } from "../lib/gestures.js";
import { wide } from "../lib/screen.js";
import { computed, signal, untracked, watch } from "../lib/signals.js";
import { load, save, stored } from "../lib/store.js";
import { Draft } from "./draft.js";
import { latestOf } from "./entries.js";
import { Keeper } from "./keeper.js";
import { inHand, keptGames, newKept, pageOf, turnText } from "./kept.js";

/** @import { Entry, Game, GameOptions, Moves } from "../lib/routes.js" */

const MOVED_ON = "This game has gone on in another tab, so your move was not made.";

/**
 * Options of each new game on a page.
 * @param {string} page
 */
const defaultsOn = (page) => (page === "assist" ? { assisted: true } : {});

/** The rows that the daily word is played on. */
export const DAILY_ROWS = 6;

/**
 * The colours that the player last typed in.
 * @returns {{ summary: string, game: string } | undefined}
 */
export const ownSet = () => [load("set", { summary: "", game: "" })].find(({ game }) => game);

/** A game with the named colours that were last chosen. Each page's first game is like it. */
const lastColours = () => load("colours", "") || ownSet()?.game;

/**
 * A new game like the one of a link, or a classic one if the link needs a file that is not here.
 * @param {string} page
 * @param {string} [game]
 */
const firstGame = (page, game) =>
  ask("game/new", { game, ...defaultsOn(page) }).catch((error) =>
    error.needs ? ask("game/new", defaultsOn(page)) : Promise.reject(error),
  );

/** @param {Keeper} keeper */
const previewName = ({ byLink, kept }) => (byLink ? "shared" : kept.peek().page);

export class GameState {
  /** Why the last move was refused. */
  refusal = signal("");
  /** Whether a move waits for the game to open. */
  moveWaits = signal(false);
  /** Counts the times that the row has called for the player: after a move, or a guess put in it. */
  calls = signal(0);
  /** Whether the panels are unfolded, on a screen that has no room for them beside the board. */
  unfolded = signal(false);
  /** Until this is done, `game` may be a preview: it takes pegs, but its link must not be used. */
  opened = Promise.resolve();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #moves = signal(0);
  /** How many of the moves the player has been shown. */
  #movesDrawn = 0;
  /** Whether pegs were typed since the last act. */
  #typed = false;
  #keeper;

  /**
   * @param {Keeper} keeper
   * @param {Game} game
   */
  constructor(keeper, game) {
    this.#keeper = keeper;
    this.kept = keeper.kept;
    /** The page that the game is played on. */
    this.name = pageOf(game, this.kept.peek().page);
    /** Whether the player breaks the code: then the result counts, and the help has a switch. */
    this.ownGame = this.name === "play";
    this.game = signal(game);
    this.draft = new Draft(game.rules);
    this.draft.restore(this.kept.peek().row);
    this.helpSwitch = this.ownGame ? stored("help", true) : signal(true);
    /** Whether the help is shown. */
    this.help = computed(() => this.helpImposed ?? this.helpSwitch.value);
    watch(
      () => this.#moves.value,
      (moves) => (this.#movesDrawn = moves),
    );
    watch(
      () => JSON.stringify(this.draft.row),
      () => this.#keepRow(),
    );
    watch(
      () => keeper.ahead?.link,
      (link) => {
        // If it fails, the next move tries again.
        if (link) this.#queue = this.#queue.then(() => this.#catchUp()).catch(() => {});
      },
    );
  }

  /**
   * The state of a game that is being opened: at once, if there is a preview of it.
   * @param {Keeper} keeper
   * @param {Promise<Game>} opening
   */
  static async #of(keeper, opening) {
    opening.catch(() => {}); // It may fail while the preview is sought. It is awaited below.
    const preview = await backend.previews?.of(previewName(keeper), keeper.kept.peek().link);
    const state = new GameState(keeper, preview ?? (await opening));
    state.opened = opening.then((game) => state.#open(game));
    state.opened.catch((error) => (state.refusal.value = error.message));
    if (!preview) await state.opened;
    return state;
  }

  /**
   * Go on with a page's game. Begin one if there is none, or the server has a new board of its own.
   * @param {string} page
   */
  static async resume(page) {
    const ownBoard = (await ask("about")).own?.game;
    const boardIsNew = ownBoard && ownBoard !== load(`own.${page}`, "");
    const kept = (!boardIsNew && latestOf(inHand(page))) || newKept({ page });
    const opening = kept.link
      ? ask("game/open", { game: kept.link })
      : firstGame(page, ownBoard ?? lastColours());
    const state = await GameState.#of(new Keeper(kept, false), opening);
    save(`own.${page}`, ownBoard ?? "");
    return state;
  }

  /**
   * The kept game that began as a link, or else a new one. The game in hand stays in hand.
   * @param {string} link
   * @param {Record<string, unknown>} [extra] To note of a new one.
   */
  static ofLink(link, extra = {}) {
    const games = untracked(keptGames).filter(({ page }) => page !== "watch");
    const kept =
      games.find(({ origin }) => origin === link) ??
      games.find((game) => game.link === link) ??
      newKept({ link, origin: link, extra });
    return GameState.#of(new Keeper(kept, true), ask("game/open", { game: kept.link }));
  }

  /** @param {Game} game */
  #open(game) {
    const { draft } = this;
    this.#keeper.opened(game);
    this.#show(game);
    if (game.rules !== draft.rules) draft.restart(game.rules);
    this.#keepRow();
  }

  /** Show the game as another tab, or a later link of its match, has left it. */
  async #catchUp() {
    await this.opened;
    const { ahead } = this.#keeper;
    if (!ahead) return;
    const game = await ask("game/open", { game: ahead.link });
    const { draft } = this;
    this.kept.value = ahead;
    this.#show(game);
    draft.held.value = [];
    draft.restart(game.rules);
    draft.restore(ahead.row);
    this.#moves.value += 1;
  }

  #keepRow() {
    const [{ row }, kept] = [this.draft, this.kept.peek()];
    if (kept.link && JSON.stringify(row) !== JSON.stringify(kept.row)) this.#keeper.update({ row });
  }

  /** A match is played with no help, and a friend's game ends with its review. Else undefined. */
  get helpImposed() {
    const { standing, over } = this.game.value;
    return standing && (over || standing.rounds) ? over : undefined;
  }

  get panelsInView() {
    return this.help.value && (wide.value || this.unfolded.value);
  }

  /** The rules and the turns, as a request carries them. */
  get position() {
    const { challenge, turns } = this.game.value;
    return { game: challenge, turns: turns.map(turnText) };
  }

  /**
   * The draft as a request carries it.
   * @returns {Entry}
   */
  get entry() {
    const { code, marks, response } = this.draft;
    const { assisted, rules } = this.game.value;
    if (!assisted) return { guess: code };
    return Object.keys(rules.marks).length
      ? { guess: code, marks: marks.value }
      : { guess: code, response: response.value };
  }

  /**
   * Keep something with the game.
   * @param {Record<string, unknown>} extra
   */
  note(extra) {
    this.#keeper.update({ extra: { ...this.kept.peek().extra, ...extra } });
  }

  /** @param {string} mark A key of `MARKS`. */
  mark(mark) {
    this.#keeper.mark(mark);
  }

  /**
   * Work on the row once the moves under way are done, so that fast typing loses nothing.
   * @param {() => unknown} work
   */
  enqueue(work) {
    this.#typed = true;
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Like `enqueue`, for work that belongs to the game as the player saw it. It is dropped if a
   * move has changed that.
   * @param {() => unknown} work
   * @param {boolean} [typedAhead] Whether it belongs instead to the pegs typed just before it.
   */
  act(work, typedAhead = false) {
    const seen = this.#movesDrawn;
    const done = this.enqueue(() => (typedAhead || seen === this.#moves.peek()) && work());
    this.#typed = false;
    ignoreRepeat();
    return done;
  }

  /**
   * Change the game on the server, and show the result. Throws a `Refusal`.
   * @template {keyof Moves} M
   * @param {M} move
   * @param {Moves[M] & { game?: string }} body
   */
  async change(move, body) {
    await this.#untilOpen();
    const game = await ask(/** @type {`game/${keyof Moves}`} */ (`game/${move}`), body);
    if (move !== "new" && this.#keeper.ahead) {
      await this.#catchUp();
      throw new Refusal({ detail: MOVED_ON, kind: "input" });
    }
    const { draft } = this;
    const interrupted = (move === "edit" || move === "delete") && draft.row;
    this.#keeper.moved(move, game);
    this.#show(game);
    if (move === "new") draft.held.value = [];
    draft.restart(game.rules);
    if (interrupted) draft.restore(interrupted);
    this.#keepRow();
    this.refusal.value = "";
    this.#moves.value += 1;
    this.calls.value += 1;
  }

  /** @param {Game} game */
  #show(game) {
    const { rules } = this.game.peek();
    if (JSON.stringify(game.rules) === JSON.stringify(rules)) game.rules = rules;
    this.game.value = game;
    backend.previews?.keep(previewName(this.#keeper), game);
  }

  async #untilOpen() {
    this.moveWaits.value = true;
    await this.opened.finally(() => (this.moveWaits.value = false));
  }

  /**
   * Like `change`, for the game in hand. A refusal is shown on the board.
   * @template {keyof Moves} M
   * @param {M} move
   * @param {Moves[M] & { game?: string }} body
   */
  async #moveNow(move, body) {
    try {
      await this.#untilOpen();
      await this.change(move, { game: this.game.peek().link, ...body });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal.value = error.message;
    }
  }

  /**
   * @template {keyof Moves} M
   * @param {M} move
   * @param {Moves[M] & { game?: string }} body
   */
  move(move, body) {
    return this.act(() => this.#moveNow(move, body));
  }

  /** @param {GameOptions} options */
  begin(options) {
    return this.act(async () => {
      const guesses = options.board === "daily" ? DAILY_ROWS : null;
      await this.change("new", { guesses, ...options, ...defaultsOn(this.name) });
      const { rules, challenge } = this.game.peek();
      const colours = rules.palette.filter(({ either }) => !either.length).map(({ name }) => name);
      if (rules.named) save("colours", challenge);
      if (rules.options?.colours)
        save("set", { summary: `${rules.name}: ${colours.join(", ")}`, game: challenge });
    }, true);
  }

  /**
   * A new game like this one.
   * @param {GameOptions} [options]
   */
  again(options) {
    const { guesses: rows, adversary, standing } = this.game.peek();
    const guesses = standing?.rounds ? null : rows; // A match brings its own row limit.
    return this.move("new", { guesses, adversary, ...defaultsOn(this.name), ...options });
  }

  submit() {
    // A response cannot be typed ahead, so neither can a turn that needs one.
    return this.act(() => this.#playRow(), this.#typed && !this.game.peek().assisted);
  }

  async #playRow() {
    const { missing } = this.draft;
    const editing = this.draft.editing.peek();
    if (this.game.peek().over && editing === null) return;
    if (missing) this.refusal.value = `The row needs ${missing} more to be full.`;
    else if (editing === null) await this.#moveNow("play", this.entry);
    else await this.#moveNow("edit", { ...this.entry, turn: editing + 1 });
  }

  /**
   * Put a guess in the row, and bring the player to it.
   * @param {string} guess
   */
  place(guess) {
    return this.act(() => {
      this.draft.load(guess);
      this.calls.value += 1;
    });
  }

  /**
   * Play a guess that the page offered. In an assisted game it waits for its response.
   * @param {string} guess
   */
  choose(guess) {
    if (this.game.peek().assisted) this.place(guess);
    else
      this.act(() => {
        this.mark("hint");
        this.draft.load(guess);
        return this.#playRow();
      });
  }

  /** Take back the last turn, or else the reveal that ended the game. */
  undo() {
    const { turns, over, won, guesses } = this.game.peek();
    const revealed = over && !won && turns.length !== guesses;
    const keep = turns.length - (revealed ? 0 : 1);
    if (keep >= 0) this.move("rewind", { keep });
  }

  redo() {
    const game = this.kept.peek().redo.at(-1);
    if (game) this.move("open", { game });
  }
}
