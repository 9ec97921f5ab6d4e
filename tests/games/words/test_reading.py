import unicodedata
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegwise
from pegwise import InputError

FRUIT = ("apple", "grape", "lemon")


@pytest.fixture
def listed(tmp_path):
    def listed(text, encoding="utf-8", **options):
        (tmp_path / "list.txt").write_text(text, encoding, newline="")
        return pegwise.board(words=tmp_path / "list.txt", **options)

    return listed


@pytest.mark.parametrize(
    "text",
    [
        "LEMON\r\nApple\r\n\r\n  grape \r\napple",
        "word\napple\ngrape\nlemon\n",
        "Words\napple\ngrape\nlemon\n",
        "My list of fruit\n\napple\ngrape # sour\n# melon\nlemon\n",
        "word,count\napple,1200\ngrape,35\nlemon,7\nTotal,1242\n",
        'Fruit;;\nrank;word;note\n1;"apple";crisp\n2;grape;n/a\n3;lemon;"sour; sharp"\n',
        "Wort\tHäufigkeit\napple\t0,5\ngrape\t1e-3\nlemon\t12%\n",
        "apple 1,200\ngrape 35\nlemon 7\n",
        "   1200 apple\n     35 grape\n      7 lemon\n",
        "apple noun 12\ngrape noun 3\nlemon adjective 1\n",
        "apple,a fruit\ngrape,another\nlemon,a sour one\n",
        '{"words": ["apple"], "words": ["grape", "lemon"]}',
        "lemma,word\napples,apple\ngrapes,grape\nlemons,lemon\n",
        "apple\ngrape, lemon\napple\n",
        "1,apple,crunchy\n2,grape,wine\n3,lemon,sour\n",
        "rank,word,count\nn/a,apple,9\n#DIV/0!,grape,5\n#N/A,lemon,2\n",
        "1/5,apple\n1/6,grape\n1/7,lemon\n",
        "1. apple\n2. grape\n3. lemon\n",
        "- apple\n- grape\n- lemon\n",
        "apple, grape, lemon",
        "apple grape\nlemon apple\n",
        '["apple", "grape", "lemon"]',
        '[\n "apple",\n "grape",\n "lemon"\n]',
        '{"words": ["apple", "grape", "lemon"]}',
        '{"title": "fruit", "tags": ["sweet"], "answers": ["appl\\u0065", "grape", "lemon"]}',
        '[{"pos": "x", "word": "apple"}, {"word": "grape"}, {"word": "lemon", "pos": "y"}]',
        "rank,pos,lemma\n1,noun,apple\n2,verb,grape\n3,noun,lemon\n",
        "nr,art,form\n1,noun,apple\n2,verb,grape\n3,noun,lemon\n",
        "1,fruit,apple\n2,fruit,grape\n3,fruit,lemon\n",
        'word,note\napple,"not a\nmelon"\ngrape,\nlemon,sour\n',
        "3\napple/SM\ngrape/S po:noun\nlemon\n",
        '{\n "apple": 3,\n "grape": 2,\n "lemon": 1\n}',
    ],
)
def test_lists_as_people_write_them(listed, text):
    assert listed(text).secrets() == FRUIT


@pytest.mark.parametrize("text", ["1. apple\n2. grape\n3. total", "apple,9\ngrape,5\ntotal,3"])
def test_the_word_total_is_not_a_row_of_totals(listed, text):
    assert listed(text).secrets() == ("apple", "grape", "total")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding(listed, encoding):
    assert listed("KÄFIG\nkafig\n", encoding).secrets() == ("kafig", "käfig")


@pytest.mark.parametrize("stored", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_an_accent_is_neither_lost_nor_split(listed, stored, typed):
    rules = listed(unicodedata.normalize(stored, "käfig\nkafig\n"))
    secret = rules.notation.read_secret(unicodedata.normalize(typed, "KÄFIG"))
    assert rules.respond(secret, "kafig") == "G.GGG"


@pytest.mark.parametrize(
    ("words", "typed", "slots"),
    [
        (["слово", "книга"], "СЛОВО", 5),
        (["λογος", "κοσμο"], "ΛΟΓΟΣ", 5),
        (["ılık", "ilik"], "ILIK", 4),  # noqa: RUF001
        (["straße", "grüßen"], "STRAẞE", 6),
        (["किताब", "कहानी"], "किताब", 3),
        (["你好", "世界"], "你好", 2),
        (["abbreviation", "zoologically"], "Abbreviation", 12),
    ],
)
def test_any_alphabet_and_length(words, typed, slots):
    rules = pegwise.board(words=words)
    secret = rules.notation.read_secret(typed)
    assert secret == rules.notation.read_secret(words[0]) != rules.notation.read_secret(words[1])
    assert list(pegwise.possible(rules, [(typed, "G" * slots)])) == [secret]
    assert set(rules.pegs(secret)) <= set(rules.palette)


SPANISH = ["árbol", "salón", "sueño", "lápiz", "perro", "salon", "tørre"]


@pytest.mark.parametrize(
    ("words", "fold", "odds"),
    [(["ώρα", "θέα"], True, {"ω": 0.5, "θ": 0.5}), (["שלם", "מלך"], False, {"ש": 0.5, "מ": 0.5})],
)
def test_the_odds_are_of_the_letters_as_they_are_played(words, fold, odds):
    assert pegwise.possible(pegwise.board(words=words, fold=fold)).odds()[0] == odds


def test_folded_words_are_played_without_accents_and_keep_their_spelling():
    rules = pegwise.board(words=SPANISH, allowed=["arbol", "pérra"], fold=True)
    assert list(pegwise.possible(rules, ["salon=.YYG."])) == ["árbol"]
    assert [*map(rules.read_guess, ("SUENO", "pèrro", "torre"))] == ["sueño", "perro", "tørre"]
    assert rules.guesses() == tuple(sorted({*SPANISH, "pérra"} - {"salon"}))
    assert "1 repeated (line 6)" in rules.notes[0]
    assert len(rules.palette) == 26


def test_a_final_form_is_the_same_letter():
    rules = pegwise.board(words=["שלום", "מלון"])
    assert rules.respond("שלום", "מלון") == "YGG."
    assert rules.read_guess("שלומ") == "שלום"
    earlier = pegwise.Game(rules).record()  # Before the forms were one, no record had `fold`.
    del earlier["rules"]["fold"]
    assert pegwise.Game.from_record(earlier).rules.respond("שלום", "מלון") == ".GG."


@pytest.mark.parametrize("options", [{"hard": True}, {"fit_only": True}, {"name": "jotto"}])
@pytest.mark.parametrize(
    "listing", [{"words": SPANISH, "fold": True}, {"words": ["שלום", "מלון", "חלום", "מוחל"]}]
)
def test_the_splitter_the_saves_and_the_checker_fold_as_the_rules_do(tmp_path, listing, options):
    rules = pegwise.board(**listing, **options)
    for secret, guess in product(rules.secrets(), repeat=2):
        response = rules.respond(secret, guess)
        left = [code for code in rules.secrets() if rules.respond(code, guess) == response]
        assert list(pegwise.possible(rules, [(guess, response)])) == left
    assert pegwise.Game.from_link(pegwise.Game(rules).link()).rules == rules
    pegwise.evaluate(rules, "entropy").tree.save(tmp_path / "tree.json")
    assert pegwise.verify(tmp_path / "tree.json").valid


def test_skipped_lines_are_counted_with_their_reasons(listed):
    rules = listed("word\napple\nApple\nit's\nice cream\nfig\nlemon\n", length=5)
    assert rules.secrets() == ("apple", "lemon")
    assert rules.notes == (
        "Skipped 5 lines of `list.txt`: 1 in the header (line 1); 2 not a single word of letters "
        "(first on line 4); 1 repeated (line 3); 1 not 5 letters long (line 6).",
    )
    assert listed("apple\n\nlemon\n").notes == ()


def test_mixed_lengths_need_the_length_named(listed):
    with pytest.raises(InputError, match=r"`fig` on line 1 has 3.*--length"):
        listed("fig\napple\nlemon\n")
    assert listed("fig\napple\nlemon\n", length=3).secrets() == ("fig",)


def test_a_long_list_may_have_a_header_in_any_language(listed):
    words = tuple(f"a{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    assert listed("\n".join(("Sana", *words))).secrets() == words


def test_words_given_one_by_one_have_no_header():
    assert pegwise.board(words=iter(["words", "apple"])).secrets() == ("apple", "words")


def test_further_guesses_join_the_secrets_and_are_never_drawn():
    rules = pegwise.board(words=FRUIT, allowed=["melon", "apple", "fig"])
    assert (rules.secrets(), rules.guesses()) == (FRUIT, (*FRUIT, "melon"))
    assert pegwise.board(allowed=["qxqxq"]).read_guess("qxqxq") == "qxqxq"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "no words"),
        ("word,count\n", {}, "no words"),
        ("nr,en,fr\n1,apple,pomme\n2,grape,vigne\n", {}, "column 2 or in column 3"),
        ("1,crane,slate\n2,pivot,moist\n", {}, "column 2 or in column 3"),
        ("1. crane slate\n2. pivot moist\n", {}, "column 1 or in column 2"),
        ("1,crane,slate\n2,pivot\n3,moist\n4,abbey\n", {}, "column 2 or in column 3"),
        ("monday,crane\nfriday,pivot\n", {}, "column 1 or in column 2"),
        ("alice,crane\nbob,pivot\n", {"length": 5}, "column 1 or in column 2"),
        ("answers,allowed\ncrane,slate\npivot,moist\n", {}, "column 1 or in column 2"),
        ('{"easy": ["apple"], "hard": ["grape"]}', {}, "several lists: `easy`, `hard`"),
        ("a\nb\n", {}, "from 2 to 12"),
        ("apple\n", {"length": 13}, "from 2 to 12"),
        ("apple\n", {"length": 4}, "no words of 4 letters"),
    ],
)
def test_a_useless_list_is_refused_with_the_cause(listed, text, options, cause):
    with pytest.raises(InputError, match=cause):
        listed(text, **options)


@given(st.lists(st.text() | st.text('abİIä\u0308 ,;\t"#1.', max_size=8), max_size=8))
def test_fuzz_word_lists(lines):
    try:
        rules = pegwise.board(words=lines)
    except pegwise.Error:
        return
    assert all(rules.notation.read_secret(word) == word for word in rules.secrets())
    assert pegwise.Game.from_link(pegwise.Game(rules).link()).rules == rules
