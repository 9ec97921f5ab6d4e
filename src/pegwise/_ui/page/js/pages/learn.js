// Learn: why the game goes as it does. Every figure is asked of the engine.

import { showing } from "../draw/controls.js";
import { bestSecrets } from "../lessons/codemaker.js";
import { deduction } from "../lessons/deduction.js";
import { bitsAddUp, entropy, information } from "../lessons/information.js";
import { aboutFour, greedy, lowerBounds } from "../lessons/strategy.js";
import { h } from "../lib/dom.js";
import { answerTo } from "../lib/queries.js";
import { untracked } from "../lib/signals.js";

export function learnPage() {
  const rules = answerTo(() => ["rules", {}]);
  return h(
    "article.article",
    h(
      "header",
      h("h1", "A guess is a question"),
      h(
        "p",
        "First learn to read the answers. Then see which questions tell most, for that can be measured. All the figures here are live: the engine works them out for the classic board.",
      ),
    ),
    showing(rules, (board) =>
      [deduction, information, bitsAddUp, entropy, aboutFour, greedy, lowerBounds, bestSecrets].map(
        (lesson) => untracked(() => lesson(board)),
      ),
    ),
  );
}
