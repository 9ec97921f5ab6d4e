// The rows of a paste that does not read whole. The player taps in each response that is missing.

import { button } from "../draw/controls.js";
import { drawCode, drawResponse, pegsOf, prose } from "../draw/pegs.js";
import { responseButtons } from "../draw/response-buttons.js";
import { turnText } from "../game/kept.js";
import { h, live, times } from "../lib/dom.js";
import { answerTo, latest } from "../lib/queries.js";
import { signal } from "../lib/signals.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Draft, DraftRow, Mark, Response, Rules } from "../lib/routes.js" */
/** @import { Signal } from "../lib/signals.js" */

/**
 * What the player has said of each row, by its key: its response, or null to leave it out.
 * @typedef {Record<string, Response | null | undefined>} Entered
 */

/**
 * A row keeps its key while other lines are edited.
 * @param {Draft} draft
 */
function keyed({ rules, rows }) {
  const names = rows.map(({ text, guess }) => JSON.stringify([rules.name, text, guess]));
  return rows.map((row, at) => {
    const alike = names.slice(0, at).filter((name) => name === names[at]);
    return { row, key: `${names[at]}${alike.length}` };
  });
}

/**
 * The draft in short forms, once every row has a response or is left out. Until then, nothing.
 * @param {Draft} draft
 * @param {Entered} entered
 */
export function completed(draft, entered) {
  const lines = [];
  for (const { row, key } of keyed(draft)) {
    const response = row.response ?? entered[key];
    if (response === undefined) return "";
    if (response && row.guess) lines.push(turnText({ ...response, guess: row.guess }));
  }
  return lines.join("\n");
}

/**
 * @param {Rules} rules
 * @param {number} number
 * @param {string} guess
 * @param {Response | null | undefined} response
 * @param {Child} [more]
 */
export const drawRow = (rules, number, guess, response, more) =>
  h(
    "li.entered",
    h("b", number),
    drawCode(rules, guess, rules.marks_in_slots ? response?.marks : []),
    response && !rules.marks_in_slots && drawResponse(rules, response),
    response && h("small", response.described),
    more,
  );

/**
 * @param {Draft} draft
 * @param {string} guess
 * @param {string} key The row's, which its buttons share so that the focus stays in it.
 * @param {(response: Response) => void} enter
 * @param {Child} leaveOut
 */
function pad({ rules, link }, guess, key, enter, leaveOut) {
  const marks = signal(times(rules.slots, () => /** @type {Mark} */ ("none")));
  const response = signal(/** @type {string | null} */ (null));
  const marked = Object.keys(rules.marks).length > 0;
  const reading = answerTo(() => {
    const entry = marked ? { marks: marks.value } : { response: response.value ?? undefined };
    return ["turn", { game: link, guess, ...entry }];
  });
  const pegs = pegsOf(rules, guess);
  const keys = () =>
    responseButtons(rules, pegs, { marks, response }, latest(reading)?.choices ?? []);
  function confirm() {
    const { data, error } = reading.value;
    const found = data?.response;
    const label = found ? `It got ${found.described}` : "Enter it";
    const props = { "data-key": key, disabled: !found };
    return [
      error && h("p.refused", prose(error.message)),
      button(label, () => found && enter(found), props),
      leaveOut,
    ];
  }
  const group = { role: "group", "aria-label": "Response" };
  return [
    h(".response-pad", group, h("small", "Tap in the response"), live(".line", keys)),
    live(".said", confirm),
  ];
}

/**
 * Only the first row that lacks a response has the keys.
 * @param {Draft} draft
 * @param {Signal<Entered>} entered
 */
export function draftRows(draft, entered) {
  const rows = keyed(draft);
  const next = rows.find(({ row, key }) => !row.response && entered.value[key] === undefined);
  /**
   * @param {{ row: DraftRow, key: string }} each
   * @param {number} index
   */
  function draw({ row, key }, index) {
    /** @param {Entered[string]} response */
    const enter = (response) => (entered.value = { ...entered.peek(), [key]: response });
    const { guess, line, text, problem } = row;
    const given = entered.value[key];
    const change = button("Change", () => enter(undefined), { "data-key": key });
    const leaveOut = button("Leave it out", () => enter(null), { "data-key": key });
    const cause = h("p.skipped", prose(`Line ${line}: ${problem}`));
    if (guess && row.response) return drawRow(draft.rules, index + 1, guess, row.response);
    if (given === null) return h("li.entered", h("p.skipped", `Left out: ${text}`), change);
    if (!guess) return h("li.entered", cause, leaveOut);
    if (given) return drawRow(draft.rules, index + 1, guess, given, change);
    const keys = key === next?.key && pad(draft, guess, key, enter, leaveOut);
    return drawRow(draft.rules, index + 1, guess, null, [keys, cause]);
  }
  return h("ol", { "aria-label": "As it was read" }, rows.map(draw));
}
