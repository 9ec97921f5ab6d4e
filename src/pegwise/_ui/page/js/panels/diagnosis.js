// When the turns of an assisted game clash: the word that may be missing, and the response that may
// be wrong, with its repairs.

import { showAddWord } from "../dialogs/assisted.js";
import { button, card } from "../draw/controls.js";
import { drawCode, drawResponse, prose } from "../draw/pegs.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Diagnosis, Repair, Suspect } from "../lib/routes.js" */

const REPAIRS_SHOWN = 3;

/**
 * The turns to flag on the board: none, where the word list is likelier to be at fault.
 * @param {Diagnosis} [diagnosis]
 */
export const flaggedBy = (diagnosis) =>
  diagnosis && !diagnosis.pattern
    ? [...diagnosis.suspects.map(({ turn }) => turn), ...diagnosis.clash]
    : [];

/**
 * @param {GameState} state
 * @param {Suspect} suspect
 */
function suspectItem(state, { turn, guess, repairs }) {
  const { rules, turns } = state.game.value;
  /** @param {Repair} repair */
  const repairButton = (repair) =>
    h(
      "button.repair",
      { onclick: () => state.move("edit", { turn, guess, response: repair.response }) },
      drawResponse(rules, repair),
      h(
        "span",
        h("b", `Make it ${repair.described}`),
        repair.cause && h("small", capital(repair.cause)),
      ),
    );
  const rest = repairs.slice(REPAIRS_SHOWN);
  return h(
    "li",
    h(
      ".entered",
      h("b", `Turn ${turn}`),
      drawCode(rules, guess),
      drawResponse(rules, turns[turn - 1]),
    ),
    repairs.slice(0, REPAIRS_SHOWN).map(repairButton),
    rest.length > 0 &&
      h("details", h("summary", `${rest.length} less likely`), rest.map(repairButton)),
  );
}

/**
 * @param {GameState} state
 * @param {Diagnosis} diagnosis
 * @param {string} title
 * @param {Child} [aside]
 */
export function diagnosisPanel(state, diagnosis, title, aside) {
  const { rules } = state.game.value;
  const { summary, suspects, probe, pattern } = diagnosis;
  const repairs = [
    suspects.length > 0 &&
      h(
        "ol.suspects",
        suspects.map((suspect) => suspectItem(state, suspect)),
      ),
    probe &&
      h(
        ".probe",
        h("span", "Not sure which? This guess tells them apart:"),
        drawCode(rules, probe),
        button("Play on with it", () => state.place(probe)),
      ),
  ];
  const said = h("p", { role: "alert" }, prose(summary, rules));
  if (!pattern) return card("diagnosis", title, aside, said, repairs);
  return card(
    "diagnosis",
    "No word on the list fits",
    aside,
    said,
    button("Add the word", () => showAddWord(state, pattern), { kind: "primary" }),
    suspects.length > 0 && h("details", h("summary", "Mend a response instead"), repairs),
  );
}
