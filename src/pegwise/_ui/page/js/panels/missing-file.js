// Asks for the word list or the weights that a game's link only names.

import { field } from "../dialogs/dialog.js";
import { textOf } from "../dialogs/text-file.js";
import { button } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { go } from "../lib/address.js";
import { Refusal } from "../lib/api.js";
import { h, live } from "../lib/dom.js";
import { keepFiles } from "../lib/files.js";
import { signal } from "../lib/signals.js";

/** @import { Files, Need } from "../lib/files.js" */

/** The keys of a request that give each need, with their labels. */
const FILES = {
  words: { words_file: "The word list", allowed_file: "Further guesses, if it had any" },
  weights: { weights_file: "The weights" },
};

/** @param {string} detail */
const refusal = (detail) => new Refusal({ detail, kind: "input" });

/**
 * @param {Need} need
 * @param {HTMLFormElement} form
 * @returns {Promise<Files>}
 */
async function chosenFiles(need, form) {
  const values = new FormData(form);
  /** @type {Record<string, string>} */
  const texts = {};
  for (const key of Object.keys(FILES[need]))
    texts[key] = await textOf(/** @type {File} */ (values.get(key)));
  if (!Object.values(texts).some(Boolean)) throw refusal("Choose a file that is not empty.");
  return texts;
}

/**
 * A form for the files. Once they are the right ones, they are kept and the page is drawn afresh.
 * @param {Need} need
 * @param {(files: Files) => Promise<unknown>} withFiles
 */
export function missingFileForm(need, withFiles) {
  const outcome = signal("");
  /** @param {Files} files */
  async function check(files) {
    try {
      await withFiles(files);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.needs && error.needs !== need) return; // These are right, and others are wanted.
      if (error.kind !== "limit") throw error;
      throw refusal(
        `${error.message} Start the server with this file: \`pegwise web --${need} FILE\`.`,
      );
    }
  }
  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      const files = await chosenFiles(need, event.currentTarget);
      await check(files);
      keepFiles(need, files);
      go(location.hash);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome.value = error.message;
    }
  }
  return h(
    "form.missing-file",
    { onsubmit, oninput: () => (outcome.value = "") },
    Object.entries(FILES[need]).map(([name, label]) =>
      field(label, h("input", { type: "file", name })),
    ),
    live("p.refused", () => prose(outcome.value), { role: "alert" }),
    button("Open the game", undefined, { kind: "primary", type: "submit" }),
  );
}
