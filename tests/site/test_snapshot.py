"""Later visits, which start from a snapshot of Python's memory."""

from playwright.sync_api import expect

import pegwise
from tools.site.trial import ASK, SNAPSHOTS

# Counts the workers that find no snapshot to start from.
WATCH = """globalThis.coldStarts = 0;
globalThis.Worker = class extends Worker {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", ({ data }) => data.needsParts && coldStarts++);
    }
};"""
DAMAGE = """async (url) => {
    const cache = await caches.open((await caches.keys())[0]);
    const kept = await cache.match(url);
    const bytes = new Uint8Array(await kept.arrayBuffer());
    bytes[bytes.length - 1000] ^= 1;
    await cache.put(url, new Response(bytes, { headers: [...kept.headers, ["Damaged", "yes"]] }));
}"""
DAMAGED = "async (url) => (await caches.match(url))?.headers.has('Damaged') ?? true"


def come_back(player):
    """How many workers started with no snapshot, and what each then drew at random."""
    player.page.reload()
    game, puzzle = (
        player.page.evaluate(ASK, [route, {"board": "5x8"}])["answer"]
        for route in ("game/new", "puzzle/new")
    )
    assert player.page.evaluate(ASK, ["advise", {}])["status"] == 200  # Of the other worker.
    seed = pegwise.Game.from_link(game["link"]).seed
    return player.page.evaluate("coldStarts"), seed, str(puzzle)


def test_a_snapshot_repeats_no_seed_and_a_damaged_one_is_made_anew(visit):
    player = visit()
    player.page.add_init_script(WATCH)
    player.open(secret="cafe").play("aabb")
    [snapshot] = player.page.evaluate(SNAPSHOTS)
    visits = [come_back(player), come_back(player)]

    player.page.evaluate(DAMAGE, snapshot)
    visits.append(come_back(player))
    while player.page.evaluate(DAMAGED, snapshot):
        player.page.wait_for_timeout(100)
    visits.append(come_back(player))
    expect(player.count).to_have_text("256")

    cold_starts, seeds, puzzles = zip(*visits, strict=True)
    assert cold_starts == (0, 0, 2, 0)
    assert len(set(seeds)) == len(set(puzzles)) == len(visits)
