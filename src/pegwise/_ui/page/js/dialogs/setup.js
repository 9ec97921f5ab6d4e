// Choosing the board. The service lists the boards, the options that each of them takes, and what
// an option is called, so a new one needs no code here.

import { prose } from "../draw/pegs.js";
import { lastSet } from "../game/state.js";
import { ask, Refusal } from "../lib/api.js";
import { createRef, h, live } from "../lib/dom.js";
import { keepFiles } from "../lib/files.js";
import { capital } from "../lib/format.js";
import { signal } from "../lib/signals.js";
import { field, radios, showForm } from "./dialog.js";
import { textOf } from "./text-file.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Child, Props } from "../lib/dom.js" */
/** @import { About, BoardOptions, Field, Game } from "../lib/routes.js" */
/** @import { FormValues } from "./dialog.js" */

/** @typedef {{ name: string, summary: string, options: string[], colours?: number | null, game?: string }} Offer */

const ANY_SIZE = "any size";

/** @type {Field} The odds take a long question, which a new game cannot wait for by itself. */
const BEST_ODDS = {
  name: "best_odds",
  type: "boolean",
  title: "Best odds",
  description: "The computer draws its secret by the odds that are hardest to beat.",
};

/** The symbols of each kind of peg. None leaves the board its own. */
const LOOKS = {
  Colours: "",
  Fruit: "🍎🍋🍇🍊🥝🍓🍌🍑🍒🍍🥥🍉🍐🥭🍈🍏🍅🥑🥕🌽🥦🍄🌰🥜🍆🥒",
  Digits: "1234567890",
};

/**
 * The named boards, any size, and those that only a link can carry.
 * @param {Game} game
 * @param {About} about
 * @returns {Offer[]}
 */
function offers({ rules, challenge }, { boards, own, limits }) {
  const sizes = `Up to ${limits.slots} slots and ${limits.colours} colours`;
  const set = lastSet();
  const linked = [
    set && { ...set, name: "your set" },
    own && { ...own, summary: "As the server was started" },
    !rules.options && { name: rules.name, game: challenge, summary: "The board in play" },
  ].filter((offer) => !!offer);
  return [
    ...boards,
    { name: ANY_SIZE, summary: sizes, options: [...boards[0].options, "slots", "count"] },
    ...new Map(linked.map((offer) => [offer.name, { ...offer, options: [] }])).values(),
  ];
}

/**
 * @param {string} symbols
 * @param {number} count
 */
function firstSymbols(symbols, count) {
  const each = [...new Intl.Segmenter().segment(symbols)].map(({ segment }) => segment);
  if (each.length >= count) return each.slice(0, count).join("");
  const detail = `There are only ${each.length} such pegs, too few for ${count} colours. Choose other pegs, or fewer colours.`;
  throw new Refusal({ detail, kind: "input" });
}

/**
 * What the form's values say of these fields. A disabled field has no value.
 * @param {FormValues} values
 * @param {Field[]} fields
 */
function optionsFrom(values, fields) {
  /** @type {Record<string, (text: string) => unknown>} */
  const readers = {
    boolean: Boolean,
    integer: Number,
    string: String,
    array: (text) => text.split("\n"),
  };
  const given = fields.filter(({ name }) => values[name]);
  return Object.fromEntries(given.map(({ name, type }) => [name, readers[type](values[name])]));
}

/**
 * The request for a board, from the form's values.
 * @param {FormValues} values
 * @param {Offer} offer
 * @param {Field[]} fields
 * @returns {BoardOptions}
 */
function requestFor(values, { name, game, colours }, fields) {
  return {
    ...(game ? { game } : { board: name === ANY_SIZE ? `${values.slots}x${values.count}` : name }),
    ...optionsFrom(values, fields),
    ...(values.symbols && {
      symbols: firstSymbols(values.symbols, colours ?? Number(values.count)),
    }),
  };
}

/**
 * Lines to type or paste, which a chosen file fills in.
 * @param {Field} option
 */
function textOrFile({ name, title, description }) {
  const lines = createRef();
  const refusal = signal("");
  const file = h("input", {
    type: "file",
    "aria-label": `${title} from a file`,
    async onchange({ currentTarget: { files } }) {
      refusal.value = "";
      try {
        if (files?.[0]) lines.current.value = await textOf(files[0]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusal.value = error.message;
      }
    },
  });
  return h(
    "label.labelled",
    h("span", title),
    h("textarea", { ref: lines, name, rows: 3, placeholder: description, spellcheck: false }),
    file,
    live("span.refused", () => prose(refusal.value), { role: "status" }),
  );
}

/**
 * @param {Field} option
 * @param {unknown} value
 */
function control(option, value) {
  const { name, title, description, type, enum: choices } = option;
  /** @param {Props} props */
  const input = (props) =>
    h("input", { name, value: value || null, placeholder: "None", ...props });
  /** @param {Child} element */
  const beside = (element) =>
    h("label.toggle", h("span", h("b", title), h("small", description)), element);
  /** @param {string} each */
  const choice = (each) =>
    h("option", { value: each, selected: each === value }, capital(each || "none"));
  if (type === "boolean")
    return beside(h("input", { type: "checkbox", role: "switch", name, checked: Boolean(value) }));
  if (type === "integer")
    return beside(input({ type: "number", min: option.minimum, max: option.maximum }));
  if (type === "array") return textOrFile(option);
  if (choices) return beside(h("select", { name }, ["", ...choices].map(choice)));
  return field(title, input({ placeholder: description, autocapitalize: "none" }));
}

/**
 * Opens on the board in play.
 * @param {GameState} state
 * @param {About} about
 */
export function showSetup(state, about) {
  const game = state.game.peek();
  const boards = offers(game, about);
  const extra = state.ownGame ? [...about.game_fields, BEST_ODDS] : [];
  const fields = [...about.board_fields, ...extra];
  /** @type {Record<string, unknown>} */
  const now = { ...game, ...game.rules.options };
  const { board = game.rules.name, symbols = "" } = game.rules.options ?? {};
  const [size, slots = 6, count = 9] = board.match(/^(\d+)x(\d+)$/) ?? [];
  const looks = Object.entries(LOOKS);
  const look = looks.find(([, all]) => all.startsWith(symbols))?.[1] ?? symbols;
  if (!Object.values(LOOKS).includes(look)) looks.push(["As now", look]);

  /**
   * @param {string} name
   * @param {number} min
   * @param {number} max
   * @param {number | string} value
   */
  const number = (name, min, max, value) =>
    h("input", { type: "number", name, min, max, value, required: true });
  const summary = signal("");
  const names = boards.map(({ name }) => [capital(name), name]);
  const controls = [
    radios("Board", "board", names, size ? ANY_SIZE : board),
    live("p.note", () => summary.value, { role: "status" }),
    h(
      ".numbers",
      field("Slots", number("slots", 1, about.limits.slots, slots)),
      field("Colours", number("count", 2, about.limits.colours, count)),
    ),
    radios("Pegs", "symbols", looks, look),
    fields.map((option) => control(option, now[option.name])),
  ];
  const chosen = () =>
    boards.find(({ name }) => name === new FormData(form).get("board")) ?? boards[0];
  const form = showForm("Choose a board", "Start", controls, async (values) => {
    const board = requestFor(values, chosen(), about.board_fields);
    const rules = values[BEST_ODDS.name] ? { game: (await ask("value", board)).game } : board;
    await state.begin({ ...rules, ...optionsFrom(values, about.game_fields) });
    if (values.weights && state.game.peek().rules.link_note)
      keepFiles("weights", { weights_file: values.weights });
  });

  function offerWhatApplies() {
    const offered = ["board", ...chosen().options, ...extra.map(({ name }) => name)];
    summary.value = `${chosen().summary}.`;
    for (const each of form.querySelectorAll("[name]"))
      each.toggleAttribute("disabled", !offered.includes(each.getAttribute("name") ?? ""));
  }
  form.addEventListener("input", offerWhatApplies);
  offerWhatApplies();
}
