// A numbered set of puzzles to print. Its address holds all that it takes to set them again.

import { showDialog } from "../dialogs/dialog.js";
import { linkBoxes } from "../dialogs/share.js";
import { button, showing } from "../draw/controls.js";
import { h } from "../lib/dom.js";
import { answerTo } from "../lib/queries.js";
import { signal } from "../lib/signals.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { SheetPart } from "../lib/routes.js" */

/**
 * @param {SheetPart | string} part
 * @returns {Child}
 */
function drawPart(part) {
  if (typeof part === "string") return part;
  const { class: name, ...attributes } = part.attributes;
  return h(name ? `${part.tag}.${name}` : part.tag, attributes, ...part.children.map(drawPart));
}

/** @param {URLSearchParams} address */
async function showClassLink(address) {
  const withoutKey = new URLSearchParams(address);
  withoutKey.delete("key");
  const meaning = "The same puzzles, to solve on a screen or to print. It has no key.";
  const boxes = await linkBoxes([["For your class", meaning, `${withoutKey}`]], "worksheet");
  showDialog("Link for a class", boxes);
}

/** @param {string[]} links */
const onScreen = (links) =>
  h(
    "nav.on-screen",
    { "aria-label": "Solve on the screen" },
    h("span", "Solve on the screen:"),
    links.map((link, index) =>
      h("a", { href: `#/puzzles/${link}`, "aria-label": `Puzzle ${index + 1}` }, index + 1),
    ),
  );

const cutShort = () =>
  h(
    ".card.trouble",
    h("h1", "This link is not whole"),
    h("p", "Its end is missing. Ask for it again, or make a set of your own with Print."),
    h("a", { href: "#/puzzles" }, "Go to Puzzles"),
  );

/** @param {string} query */
export function worksheetPage(query) {
  const address = new URLSearchParams(query);
  const { board, game, grade, title, count, seed } = Object.fromEntries(address);
  const set = { board, game, grade, title, count: Number(count), seed: Number(seed) };
  if (!Number.isInteger(set.count) || !Number.isInteger(set.seed)) return cutShort();
  const forTeacher = address.has("key");
  const key = signal(forTeacher);
  const found = answerTo(() => ["puzzle/sheet", { ...set, key: key.value }]);
  const keySwitch = h(
    "label.toggle",
    h("span", "With the key"),
    h("input", {
      type: "checkbox",
      role: "switch",
      checked: key,
      onchange: ({ currentTarget }) => (key.value = currentTarget.checked),
    }),
  );
  const tools = () =>
    h(
      ".sheet-tools",
      button("Print", () => print(), { kind: "primary" }),
      forTeacher && [button("Link for a class", () => showClassLink(address)), keySwitch],
    );
  return h(
    ".article.sheet-page",
    showing(found, ({ sheet, links }) => [tools(), onScreen(links), drawPart(sheet)]),
  );
}
