// Runs before the page's scripts in the random walk. It owns the network and the clock, and
// tells what a player would see.

const LONG_MS = 1000;
const HASTE = 20;
const { fetch: send, setTimeout: later, clearTimeout: cancel } = window;
const timers = new Set();
let requests = 0;
let gate = Promise.resolve();

const walk = {
  /** What events take for the time, so that the test decides which clicks are double ones. */
  now: 0,
  /** Counts all signs of life. */
  signs: 0,
  hold: () => {
    gate = new Promise((open) => (walk.release = open));
  },
  /** Spoil a coming request, even one after a reload. */
  spoil: (after, how) => sessionStorage.setItem("spoil", JSON.stringify({ after, how })),
  view,
  aim,
};
window.walk = walk;

Object.defineProperty(Event.prototype, "timeStamp", { get: () => walk.now });
const everything = { subtree: true, childList: true, attributes: true, characterData: true };
new MutationObserver(() => walk.signs++).observe(document, everything);

window.setTimeout = (work, ms) => {
  const id = later(() => timers.delete(id) && work(), ms >= LONG_MS ? ms / HASTE : ms);
  timers.add(id);
  return id;
};
window.clearTimeout = (id) => timers.delete(id) && cancel(id);

function spoiled() {
  const { after, how } = JSON.parse(sessionStorage.getItem("spoil")) ?? {};
  if (after) walk.spoil(after - 1, how);
  else sessionStorage.removeItem("spoil");
  return !after && how;
}

/** Secrets and puzzles come from the seed, and whatever board is chosen, it is a small one. */
function tamed(url, body) {
  if (url.endsWith("/new")) body.seed = walk.now;
  if (body.board && location.hash !== "#/learn") body.board = "3x4";
  return body;
}

window.fetch = async (url, options) => {
  walk.signs++;
  requests++;
  try {
    await gate;
    const how = spoiled();
    if (how === "away") throw new TypeError("No connection.");
    if (how) return new Response("", { status: 500 });
    const body = options.body && JSON.stringify(tamed(url, JSON.parse(options.body)));
    const reply = await send(url, { ...options, body });
    const answer = await reply.json();
    return { status: reply.status, json: () => answer };
  } finally {
    requests--;
  }
};

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";

const controls = () =>
  all(
    "button, a[href^='#'], summary, select, :is(textarea, input):not([readonly])",
    document.querySelector("dialog[open]") ?? document,
  ).filter((one) => one.checkVisibility() && !one.disabled && !one.closest("[inert], .masthead"));

const describe = (control) => ({
  tag: control.localName,
  type: control.type,
  name: control.ariaLabel ?? control.textContent.slice(0, 40),
  key: control.dataset.key ?? "",
  part:
    control.closest(".palette, .pencil, .draft, .actions, .toolbar, nav, section")?.className ?? "",
  repeats: "repeats" in control.dataset,
});

/** Scroll to a control, and give its centre. */
function aim(index) {
  const control = controls()[index];
  control.scrollIntoView({ block: "center" });
  walk.aimed = control;
  const { x, y, width, height } = control.getBoundingClientRect();
  const centre = [x + width / 2, y + height / 2];
  const covered = !control.contains(document.elementFromPoint(...centre));
  return { centre, covered };
}

/** What there is to see, once nothing more is on its way. */
async function view() {
  for (let calm = 0; calm < 2; calm = requests || timers.size ? 0 : calm + 1)
    await new Promise(requestAnimationFrame);
  return {
    signs: walk.signs,
    address: location.hash,
    dialog: document.querySelector("dialog[open]")?.ariaLabel ?? "",
    board: Boolean(document.querySelector(".board")),
    rows: all(".rows > .row:not(.draft, .empty) .code").map((code) => code.textContent),
    row: textOf(".draft .code"),
    suggested: textOf(".draft .end").includes("best guess"),
    action: textOf(".tray .primary"),
    refusal: textOf(".refused"),
    waiting: all(".waiting, .stale").some((one) => one.checkVisibility()),
    controls: controls().map(describe),
    focus: describe(document.activeElement),
    crossed: all(".pencil [aria-pressed=true]").map((cell) => cell.ariaLabel),
    puzzles: Object.fromEntries(
      Object.keys(localStorage)
        .filter((key) => key.startsWith("pegwise.2.puzzle."))
        .map((key) => [key, JSON.parse(localStorage[key]).marks]),
    ),
    games: Object.keys(localStorage)
      .filter((key) => key.startsWith("pegwise.2.game."))
      .sort()
      .map((key) => JSON.parse(localStorage[key])),
  };
}
