// Games to draw until the engine has opened them. Each is a view that the service made: in an
// earlier visit, or for an empty board when the site was built.

import { load, save } from "../lib/store.js";

/** @import { Previews } from "../lib/api.js" */
/** @import { Game } from "../lib/routes.js" */

/** No empty game on a named board has a longer link, and a long one may unzip to any size. */
const LONGEST_LINK = 1000;

/** @param {string} link A version, a dot, and zipped JSON in Base64. */
async function recordOf(link) {
  const base64 = link.replace(/^1\./, "").replaceAll("-", "+").replaceAll("_", "/");
  const zipped = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  return new Response(zipped.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * The preview of a link that has no turns yet, such as a challenge, on a named board.
 * @param {string} link
 * @param {Game[]} emptyGames
 */
async function emptyPreview(link, emptyGames) {
  if (link.length > LONGEST_LINK) return undefined;
  const { rules, turns, revealed, codemaker, guesses = null } = await recordOf(link);
  if (turns.length || revealed) return undefined;
  const [adversary, assisted] = [codemaker === "adversary", codemaker === "person"];
  for (const game of emptyGames) {
    if (JSON.stringify((await recordOf(game.link)).rules) === JSON.stringify(rules))
      return { ...game, adversary, assisted, guesses: Number.isInteger(guesses) ? guesses : null };
  }
}

/**
 * @param {string} release
 * @param {Game[]} emptyGames One for each named board, the default first.
 * @returns {Previews}
 */
export const previewsFor = (release, emptyGames) => ({
  async of(name, link) {
    if (!link) return { ...emptyGames[0], assisted: name === "assist" };
    const kept = load(`preview.${name}`, /** @type {{ release?: string, game?: Game }} */ ({}));
    // What another release kept may have another shape.
    if (kept.release === release && kept.game?.link === link) return kept.game;
    return emptyPreview(link, emptyGames).catch(() => undefined); // The engine will say why.
  },
  // A game that needs a file may have to ask for it, in the place of its board.
  keep: (name, game) => save(`preview.${name}`, game.rules.link_note ? {} : { release, game }),
});
