// Links to a game: as a challenge, or with its turns.

import { button, showing } from "../draw/controls.js";
import { prose } from "../draw/pegs.js";
import { MARKS } from "../game/kept.js";
import { ask } from "../lib/api.js";
import { createRef, h, live } from "../lib/dom.js";
import { resultOf } from "../lib/queries.js";
import { signal } from "../lib/signals.js";
import { load, save } from "../lib/store.js";
import { field, showDialog } from "./dialog.js";

/** @import { GameState } from "../game/state.js" */
/** @import { Signal } from "../lib/signals.js" */

const LONGEST_NAME = 30;
const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/;
const ONLY_HERE =
  "These links open only on this machine. For others, publish the site, or open the server to your network: the help of `pegwise web` says how.";

/**
 * @param {string} label
 * @param {string} meaning
 * @param {string} value A link, or lines that end with one.
 */
function linkBox(label, meaning, value) {
  const box = createRef();
  const props = { ref: box, value, readonly: true, onfocus: () => box.current.select() };
  const rows = value.split("\n").length;
  const input = rows > 1 ? h("textarea", { ...props, rows: rows + 1 }) : h("input", props);
  const outcome = signal(meaning);
  async function copy() {
    box.current.select();
    // The clipboard's own interface exists only on HTTPS and on the loopback.
    const copied = await (navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    outcome.value = copied ? "Copied." : "It is selected: copy it by hand.";
  }
  return h(
    ".link-box",
    field(label, input),
    button("Copy", copy, { "aria-label": `Copy: ${label}` }),
    live("small", () => outcome.value, { role: "status" }),
  );
}

/**
 * Boxes to copy links from, and a note on who can open them.
 * @param {[label: string, meaning: string, link: string, above?: string][]} links
 * @param {string} [place] The page that opens them.
 */
export async function linkBoxes(links, place = "game") {
  const [{ address }, { link_note }] = await Promise.all([
    ask("about"),
    ask("rules", place === "worksheet" ? {} : { game: links[0]?.[2] }),
  ]);
  const page = new URL((THIS_MACHINE.test(location.hostname) && address) || location.href);
  const reach = THIS_MACHINE.test(page.hostname)
    ? prose(ONLY_HERE)
    : `A link opens for anyone who can reach ${page.host}.`;
  return [
    ...links.map(([label, meaning, link, above = ""]) =>
      linkBox(label, meaning, above + new URL(`#/${place}/${link}`, page).href),
    ),
    link_note && h("p", h("b", link_note)),
    h("p.note", reach),
  ];
}

/** @param {Signal<string>} name */
export const nameBox = (name) =>
  h("input", {
    defaultValue: name.peek(),
    maxlength: LONGEST_NAME,
    oninput: ({ currentTarget }) => (name.value = currentTarget.value),
  });

/**
 * The link that answers a friend's challenge. It carries the player's name, and any help they had.
 * @param {GameState} state
 * @param {string} given The name that the friend gave them.
 */
function showReply({ game, kept }, given) {
  const name = signal(given || load("name", ""));
  const signed = resultOf(
    () => ({ game: game.peek().link, name: name.value, marks: kept.peek().marks }),
    async (body, stop) => {
      const { link } = await ask("game/sign", body, stop);
      return linkBoxes([["This game", "It shows every turn, and at the end the review.", link]]);
    },
  );
  showDialog(
    "Send it back",
    h("div", { oninput: () => save("name", name.value) }, field("Your name", nameBox(name))),
    showing(signed, (boxes) => h(".sending", boxes)),
  );
}

/** @param {GameState} state */
export async function showShare(state) {
  await state.opened;
  const { challenge, link, turns, assisted, standing, result } = state.game.peek();
  if (standing && !standing.rounds && state.kept.peek().played)
    return showReply(state, standing.given[1]);
  /** @type {Parameters<typeof linkBoxes>[0]} */
  const links = [];
  if (result && !standing && state.ownGame) {
    const marks = state.kept.peek().marks.map((mark) => MARKS[mark]);
    const text = `${result}\n${marks.length ? `(${marks.join(", ")})\n` : ""}`;
    links.push([
      "Your result",
      "It shows no guess, and leads to the same secret.",
      challenge,
      text,
    ]);
  }
  if (!assisted && !standing)
    links.push(["A challenge", "The same secret, hidden, on an empty board.", challenge]);
  if (assisted || standing || turns.length) links.push(["This game", "Every turn so far.", link]);
  showDialog("Share", await linkBoxes(links));
}
