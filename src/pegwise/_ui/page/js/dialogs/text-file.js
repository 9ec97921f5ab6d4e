// The text of a file that the player has chosen.

import { Refusal } from "../lib/api.js";

/**
 * A file that is not UTF-8 is refused, since it would be read as other letters.
 * @param {File} file
 */
export async function textOf(file) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const detail = `\`${file.name}\` is not text in UTF-8. Save it as UTF-8, and choose it again.`;
    throw new Refusal({ detail, kind: "input" });
  }
}
