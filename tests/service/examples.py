"""A request that each route answers."""

import pegwise

WON = ["aabb=1,0", "acde=2,1", "cafd=1,2", "adfe=4,0"]
CLASH = ["aabb=1,0", "acde=2,1", "caff=3,0", "cafd=3,0"]
LINK = pegwise.Game(secret="adfe", turns=WON[:1]).link()
ASSISTED = pegwise.Game(codemaker="person", turns=WON[:1]).link()
ADVERSARY = pegwise.Game(codemaker="adversary", seed=1).link()
CHALLENGE = pegwise.challenge(pegwise.Game(), "adfe").link()
LATE = {"turns": WON[:2]}
LOCK = {"board": "lock", "turns": ["682=1,0", "614=0,1", "206=0,2", "738=0,0", "780=0,1"]}

EXAMPLES = {
    "ping": {},
    "about": {},
    "rules": {"either_or": True},
    "game/new": {"board": "5x8"},
    "game/open": {"game": LINK},
    "game/play": {"game": LINK, "guess": "adfe"},
    "game/rewind": {"game": LINK, "keep": 0},
    "game/reveal": {"game": LINK},
    "game/edit": {"game": ASSISTED, "turn": 1, "guess": "abcd", "marks": ["none"] * 4},
    "game/delete": {"game": ASSISTED, "turn": 1},
    "game/add": {"game": pegwise.Game("words", codemaker="person").link(), "word": "zzzzz"},
    "game/history": {"game": ASSISTED, "history": "aabb 1,0"},
    "game/challenge": {"game": LINK, "secret": "abcd", "names": ["Ann", "Bob"], "rounds": 2},
    "game/sign": {"game": CHALLENGE, "name": "Bob", "marks": ["hint"]},
    "puzzle/new": {"board": "lock", "grade": "easy"},
    "puzzle/sheet": {"board": "lock", "seed": 1, "count": 1, "key": True},
    "puzzle/open": LOCK,
    "puzzle/hint": LOCK | {"told": 1, "crossed": ["13"]},
    "puzzle/check": LOCK | {"guess": "042"},
    "puzzle/read": {"clues": " ".join(LOCK["turns"])},
    "game/draft": {"game": ASSISTED, "history": "aabb 1,0\nccdd no luck"},
    "puzzle/draft": {"clues": "375 - eine Ziffer stimmt"},
    "score": {"secret": "abcd", "guess": "aabb"},
    "turn": {"guess": "abcd", "response": "1,1"},
    "possible": LATE,
    "outlook": LATE,
    "split": LATE | {"guess": "abcd"},
    "best": LATE,
    "evaluate": {"board": "3x3"},
    "bound": {"board": "3x3", "depth": 1},
    "value": {"board": "2x3"},
    "advise": LATE,
    "hints": LATE,
    "diagnose": {"turns": CLASH},
    "review": {"turns": WON},
}
