"""A seeded random walk of taps, keys, reloads, second tabs and failed requests, over every page.

No step may lose a game or a pencil mark, add a turn that was not chosen, or meet a dead control.
PEGWISE_FUZZ=5000 walks about that many steps from fresh seeds, and PEGWISE_SEED repeats one walk.
"""

import json
import os
import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random, randrange

import pytest

import pegwise

STEPS_AT_A_BOARD, STEPS_ELSEWHERE = 12, 3
FUZZ = int(os.environ.get("PEGWISE_FUZZ", "0"))
FRESH_SEEDS = [randrange(10**6) for _ in range(0, FUZZ, 100)]
SEEDS = [int(seed) for seed in os.environ.get("PEGWISE_SEED", "").split()] or FRESH_SEEDS or [1]

BOARD = "3x4"
MAIN = Path(__file__).parents[2] / "src/pegwise/_ui/page/js/main.js"
PAGES = re.findall(r'^  (\w+): \["', MAIN.read_text(encoding="utf-8"), re.MULTILINE)
KEYS = [*"ab#= ", "Enter", "Enter", "Backspace", "ArrowLeft", "Tab", "Escape", "Control+z"]
TEXTS = ["", "abc", "aab=1,0\nbcd=1,1", "aab=3,0", "aaa=1,0\naaa=2,0"]

PLAYS = re.compile(r"Guess|Add turn|Next guess|.* bits;.*")
BRINGS_TURNS = re.compile(r"Use these turns|Run|Save|Make it .*|Delete|Round .*")
GIVES_UP_TURNS = re.compile(r"Save|Make it .*|Delete this game\?")
CHANGES_MARKS = re.compile(r"No .* in .*slot.*|Hint|Undo|Clear")
MAY_DO_NOTHING = re.compile(r"Erase|Import|Export|Copy.*|Slot .*")


@cache
def story(link):
    """The game's challenge and then its turns: a game that was played on begins with the same."""
    game = pegwise.Game.from_link(link)
    game.players = None  # Else going back to the start would be noted as an undo.
    return (game.rewound(0).link(), *game.turns)


def bare(code):
    return "".join(filter(str.isalnum, code))


def shared_links():
    """A challenge, a game half played, a game won, and an assisted game."""
    game = pegwise.Game(pegwise.board(BOARD), secret="bad")
    yield game.link()
    for guess in ("aab", "bad"):
        game.play(guess)
        yield game.link()
    yield pegwise.Game(pegwise.board(BOARD), ["abb=1,1"], codemaker="person").link()


class Walk:
    def __init__(self, player, seed):
        self.random, self.url, self.page = Random(seed), player.url, player.page
        self.links = list(shared_links())
        self.known = {story(link) for link in self.links}
        self.log, self.now = [], 0
        self.tabs = [self.page]
        self.in_step = True  # Whether no other tab has acted since this one was loaded.
        self.page.context.add_init_script(path=Path(__file__).with_name("walk.js"))
        self.page.context.on("page", lambda tab: tab.on("pageerror", self.log.append))
        play, watch = (pegwise.Game(pegwise.board(BOARD), seed=seed + n).link() for n in (0, 1))
        games = {"play": play, "watch": watch, "assist": story(self.links[-1])[0]}
        player.keep({f"pegwise.1.game.{place}": json.dumps(games[place]) for place in games})
        player.open()
        self.view = self.look()

    def look(self, wait_ms=1000):
        self.now += wait_ms
        return self.page.evaluate("now => (walk.now = now, walk.view())", self.now)

    def tour(self):
        """Go to each page in turn, and wander on from there."""
        kinds = {self.tap: 12, self.play: 4, self.press: 3}
        kinds |= {self.reload: 1, self.change_tab: 1, self.spoil: 1}
        for place in self.random.sample(PAGES, len(PAGES)):
            self.step(self.go, place)
            steps = STEPS_AT_A_BOARD if self.view["board"] else STEPS_ELSEWHERE
            for kind in self.random.choices(list(kinds), kinds.values(), k=steps):
                self.step(kind)

    def step(self, kind, *details):
        """Do one thing, which returns the control that it pressed, and check what came of it."""
        self.log.append(f"{self.view['address'][:20]} {kind.__name__}")
        pressed = kind(*details)
        before, self.view = self.view, self.look()
        self.check(before, pressed or {"name": "", "key": ""})

    def check(self, before, pressed):
        assert not [entry for entry in self.log if isinstance(entry, Exception)]
        assert not self.view["waiting"], "An answer is awaited that was never asked for."
        name, games = pressed["name"], self.view["games"]
        kept = {story(link) for game in games for link in [game["link"], *game["redo"]]}
        if not any(map(GIVES_UP_TURNS.fullmatch, [name, before["dialog"]])):
            for old in (story(game["link"]) for game in before["games"]):
                assert len(old) == 1 or any(new[: len(old)] == old for new in kept), "Lost."
        fresh = {new for new in kept if not any(old[: len(new)] == new for old in self.known)}
        fresh = {new for new in fresh if len(new) > 1}
        if fresh and not BRINGS_TURNS.fullmatch(name):
            [(*_, earlier, turn)] = fresh
            assert PLAYS.fullmatch(name), f"Not chosen: {turn}, played by {name!r}."
            chosen = pressed["key"] if "bits;" in name else before["row"]
            assert bare(turn.guess) == bare(chosen), f"Not chosen: {turn}."
            assert len(*fresh) - 2 == len(before["rows"]), f"Not chosen: {earlier}."
        self.known |= kept
        for puzzle, marks in before["puzzles"].items():
            now = self.view["puzzles"][puzzle]
            assert now[-1:] == marks[-1:] or CHANGES_MARKS.fullmatch(name), "Marks lost."

    def tap(self, name=None):
        """One click; or two, the answer coming in between; or three, while the server is slow."""
        if not (controls := self.view["controls"]):
            return None
        sizes = Counter(control["part"] for control in controls)
        weights = [sizes[one["part"]] ** -0.7 * (name in (None, one["name"])) for one in controls]
        plays = [bool(PLAYS.fullmatch(one["name"])) for one in controls]
        weights = [
            weight * (1 + 2 * playing) for weight, playing in zip(weights, plays, strict=True)
        ]
        [index] = self.random.choices(range(len(controls)), weights)
        manners = ["twice" if plays[index] else "once", "once", "twice", "thrice"]
        manner = "once" if name else self.random.choice(manners)
        control = controls[index]
        self.log[-1] += f" {manner}: {control['name']}"
        aim = self.page.evaluate("index => walk.aim(index)", index)
        if control["tag"] in ("select", "textarea") or control.get("type") == "text":
            return self.set_field(control)
        if aim["covered"]:
            return None
        mouse = self.page.mouse
        mouse.move(*aim["centre"])
        signs = self.look(0)["signs"]
        if manner == "thrice":
            self.page.evaluate("walk.hold()")
        mouse.click(*aim["centre"])
        if manner == "thrice":
            for _ in range(2):
                self.now += 1000
                still_there = "now => (walk.now = now, walk.aimed.matches(':hover'))"
                if self.page.evaluate(still_there, self.now):
                    mouse.click(*aim["centre"])
            self.page.evaluate("walk.release()")
        after = self.look(400)
        if control["tag"] == "button" and "palette" not in control["part"] and not after["refusal"]:
            assert after["signs"] > signs or MAY_DO_NOTHING.fullmatch(control["name"]), "Dead."
        if manner == "twice" and not control["repeats"]:
            mouse.down(click_count=2)
            mouse.up(click_count=2)
        return control

    def set_field(self, control):
        field = self.page.evaluate_handle("walk.aimed").as_element()
        if control["tag"] == "select":
            field.select_option(index=self.random.randrange(field.evaluate("menu => menu.length")))
        else:
            field.fill(self.random.choice(TEXTS))

    def play(self):
        """Fill the row, and press Enter."""
        if not self.view["board"] or self.view["dialog"]:
            return self.tap()
        self.page.keyboard.type("".join(self.random.choices("abd", k=3)))
        self.view = self.look()
        self.log[-1] += f" {self.view['row']}"
        return self.press("Enter")

    def press(self, key=None):
        key = key or self.random.choice(KEYS)
        self.log[-1] += f" {key!r}"
        self.page.keyboard.press(key)
        focus = self.view["focus"]
        if key in ("Enter", " ") and focus["tag"] == "button" and "draft" not in focus["part"]:
            return focus
        if key == "Control+z":
            return {"name": "Undo", "key": ""}
        return key == "Enter" and {"name": self.view["action"], "key": ""}

    def go(self, place):
        link = self.random.choice(self.links)
        self.log[-1] += f" {place} {self.links.index(link)}"
        self.page.goto(f"{self.url}#/{place}" + f"/{link}" * (place in ("game", "secret")))

    def reload(self):
        """The same rows come back, and the pegs that the player had placed."""
        before = self.view
        self.page.reload()
        after = self.look()
        if self.in_step and before["board"] and after["board"] and before["action"] != "Save":
            assert (after["rows"], after["crossed"]) == (before["rows"], before["crossed"])
            unkept = before["suggested"] or before["address"].startswith("#/secret")
            assert after["row"] == before["row"] or unkept or not before["row"]
        self.in_step = True

    def change_tab(self):
        if len(self.tabs) == 1:
            self.tabs.append(self.page.context.new_page())
            self.tabs[1].goto(self.url + self.view["address"])
        self.tabs.reverse()
        self.page, self.in_step = self.tabs[0], False
        self.page.bring_to_front()  # A tab behind another is drawn only once a second.

    def spoil(self):
        spoiling = [self.random.randrange(3), self.random.choice(["away", "failure"])]
        self.log[-1] += f" {spoiling}"
        self.page.evaluate("spoiling => walk.spoil(...spoiling)", spoiling)


@pytest.mark.parametrize("seed", SEEDS)
def test_fuzz_a_walk_loses_no_game_adds_no_turn_and_meets_no_dead_control(visit, seed):
    walk = Walk(visit("phone" if seed % 2 else "desktop"), seed)
    try:
        walk.tour()
    finally:
        print(*walk.log, sep="\n")  # Shown if it fails.


def test_the_walk_notices_each_kind_of_fault(visit):
    walk = Walk(visit("phone"), 1)
    walk.step(walk.play)
    faults = {
        "Not chosen": "document.querySelector('.best button.guess').click()",
        "Dead": "",
        "Lost": "localStorage.clear(); walk.signs++",
    }
    for words, fault in faults.items():
        walk.view = walk.look()
        walk.page.evaluate(
            f"""() => addEventListener("click", (click) => {{ click.stopPropagation(); {fault} }},
                                       {{ capture: true, once: true }})"""
        )
        with pytest.raises(AssertionError, match=words):
            walk.step(walk.tap, "Rules")
