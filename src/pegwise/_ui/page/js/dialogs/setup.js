// Choosing the board: first its kind, then which one, then the options that it takes.

import { prose } from "../draw/pegs.js";
import { DAILY_ROWS } from "../game/state.js";
import { ask, Refusal } from "../lib/api.js";
import { createRef, dynamic, h, live, shownIf } from "../lib/dom.js";
import { keepFiles } from "../lib/files.js";
import { capital } from "../lib/format.js";
import { signal } from "../lib/signals.js";
import { field, radios, showForm } from "./dialog.js";
import { KINDS, offerOf, offersFor } from "./offers.js";
import { textOf } from "./text-file.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Child, Props } from "../lib/dom.js" */
/** @import { About, BoardOptions, Field } from "../lib/routes.js" */
/** @import { FormValues } from "./dialog.js" */
/** @import { Offer } from "./offers.js" */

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
 * An option in a player's words, where the service's are those of the command line.
 * @param {Field} option
 * @param {boolean} assisted
 * @returns {Field}
 */
function inPlainWords(option, assisted) {
  if (option.name !== "lies") return option;
  return assisted
    ? { ...option, title: "Slips", description: "How many responses may be wrong by mistake." }
    : { ...option, title: "False responses", description: "How often the computer may fool you." };
}

/**
 * @param {string} symbols
 * @param {number} count
 */
function firstSymbols(symbols, count) {
  const each = [...new Intl.Segmenter().segment(symbols)].map(({ segment }) => segment);
  if (each.length >= count) return each.slice(0, count).join("");
  const detail = `There are only ${each.length} such pegs, and this board needs ${count}. Choose other pegs, or another board.`;
  throw new Refusal({ detail, kind: "input" });
}

/**
 * What the form's values say of these fields. A field that is not shown has no value.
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
    ...(game ? { game } : { board: values.slots ? `${values.slots}x${values.count}` : name }),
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
    h("input", { name, defaultValue: value || undefined, placeholder: "None", ...props });
  /** @param {Child} element */
  const beside = (element) =>
    h("label.toggle", h("span", h("b", title), h("small", description)), element);
  /** @param {string} each */
  const choice = (each) =>
    h("option", { value: each, defaultSelected: each === value }, capital(each || "none"));
  if (type === "boolean")
    return beside(
      h("input", { type: "checkbox", role: "switch", name, defaultChecked: Boolean(value) }),
    );
  if (type === "integer")
    return beside(input({ type: "number", min: option.minimum, max: option.maximum }));
  if (type === "array") return textOrFile(option);
  if (choices) return beside(h("select", { name }, ["", ...choices].map(choice)));
  return field(title, input({ placeholder: description, autocapitalize: "none" }));
}

/**
 * Choices that each have a title and a summary.
 * @param {string} question
 * @param {string} name
 * @param {string[][]} choices Each a value, a title and a summary.
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
const cards = (question, name, choices, chosen, choose) =>
  h(
    `fieldset.options.cards.${name}s`,
    h("legend", question),
    choices.map(([value, title, summary]) =>
      h(
        "label.option",
        { key: value },
        h("input", {
          type: "radio",
          name,
          value,
          checked: value === chosen,
          onchange: () => choose(value),
        }),
        h("b", title),
        h("small", summary),
      ),
    ),
  );

/**
 * @param {string} name
 * @param {number} min
 * @param {number} max
 * @param {unknown} defaultValue
 */
const number = (name, min, max, defaultValue) =>
  h("input", { type: "number", name, min, max, defaultValue, required: true });

/**
 * Opens on the board in play.
 * @param {GameState} state
 * @param {About} about
 */
export function showSetup(state, about) {
  const game = state.game.peek();
  const offers = offersFor(game, about);
  const inPlay = offerOf(game, offers);
  /** @param {string} wanted */
  const named = (wanted) => offers.find(({ name }) => name === wanted) ?? offers[0];
  const chosen = signal(named(inPlay.name));
  const extra = state.ownGame ? [...about.game_fields, BEST_ODDS] : [];
  /** @type {Record<string, unknown>} */
  const now = { ...game, ...game.rules.options };
  if (inPlay.name === "daily" && game.guesses === DAILY_ROWS) now.guesses = null; // It is the board's.
  const { symbols = "" } = game.rules.options ?? {};
  const looks = Object.entries(LOOKS);
  const look = signal(looks.find(([, all]) => all.startsWith(symbols))?.[1] ?? symbols);
  if (!Object.values(LOOKS).includes(look.peek())) looks.push(["As now", look.peek()]);

  /** @param {string} name */
  const takes = (name) => chosen.value.options.includes(name);
  /** @param {string} text With pegs that have no colours, it speaks of none. */
  const worded = (text) =>
    look.value === LOOKS.Fruit && takes("symbols") ? text.replaceAll("colour", "picture") : text;

  function boards() {
    const { kind, name } = chosen.value;
    const kinds = Object.entries(KINDS).filter(([each]) =>
      offers.some((offer) => offer.kind === each),
    );
    const ofKind = offers.filter((offer) => offer.kind === kind);
    return [
      cards(
        game.assisted ? "What are you playing?" : "What would you like to play?",
        "kind",
        kinds.map(([each, words]) => [each, ...words]),
        kind,
        (wanted) => (chosen.value = offers.find((offer) => offer.kind === wanted) ?? offers[0]),
      ),
      cards(
        "Which one?",
        "board",
        ofKind.map((offer) => [offer.name, offer.title, worded(offer.summary)]),
        name,
        (wanted) => (chosen.value = named(wanted)),
      ),
    ];
  }

  /** @param {Field} option */
  function offered(option) {
    const plain = inPlainWords(option, game.assisted);
    const drawn = control({ ...plain, description: worded(plain.description) }, now[option.name]);
    return (takes(option.name) || extra.includes(option)) && h("div", { key: option.name }, drawn);
  }
  const size = () =>
    takes("slots") &&
    h(
      ".numbers",
      field("Slots", number("slots", 1, about.limits.slots, inPlay.slots)),
      field(capital(worded("colours")), number("count", 2, about.limits.colours, inPlay.count)),
    );
  /** @param {Event} event */
  const onchange = ({ target }) => (look.value = /** @type {HTMLInputElement} */ (target).value);
  const pegs = h("div", { onchange }, radios("Pegs", "symbols", looks, look.peek()));
  const colours = about.board_fields.filter(({ name }) => name === "colours");
  const options = [...about.board_fields, ...extra].filter((option) => !colours.includes(option));
  const controls = [
    dynamic(boards),
    dynamic(size),
    dynamic(() => colours.map(offered)),
    shownIf(() => takes("symbols"), pegs),
    h(
      "details.further",
      { open: options.some(({ name }) => now[name]) },
      h("summary", "Change the rules"),
      live("div", () => options.map(offered)),
    ),
  ];
  showForm("Choose a board", "Start", controls, async (values) => {
    const board = requestFor(values, chosen.peek(), about.board_fields);
    const rules = values[BEST_ODDS.name] ? { game: (await ask("value", board)).game } : board;
    await state.begin({ ...rules, ...optionsFrom(values, about.game_fields) });
    if (values.weights && state.game.peek().rules.link_note)
      keepFiles("weights", { weights_file: values.weights });
  });
}
