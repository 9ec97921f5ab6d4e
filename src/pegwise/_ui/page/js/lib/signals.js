// Preact's signals: values that tell their readers when they change.

import { computed, untracked } from "../../vendor/signals-core.js";

export { computed, signal, untracked } from "../../vendor/signals-core.js";

/**
 * @template T
 * @typedef {import("../../vendor/signals-core.js").Signal<T>} Signal
 */

/**
 * Pass the result of `read` to `work` now, and each new one once the code that is running has made
 * all its changes. What `work` reads goes unnoticed.
 * @template T
 * @param {() => T} read
 * @param {(value: T) => unknown} work
 */
export function watch(read, work) {
  const result = computed(read);
  let last = result.peek();
  untracked(() => work(last));
  result.subscribe(() =>
    queueMicrotask(() => {
      if (result.peek() === last) return;
      last = result.peek();
      work(last);
    }),
  );
}
