"""Past each stated limit comes a clear refusal, and at the edge of what is legal, an answer."""

import json
from pathlib import Path

import pytest

from footwork.cli import main

HUGE = "9" * 23
NOBODYS_HOME = "~no-such-user/a"


def weapon(damage="1d cut", name="Thing", **columns):
    keys = {"name": name, "level": 14, "damage": damage} | columns
    return "[[weapons]]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


def encounter(top="", ours="", theirs="", sheet="knight"):
    return (
        f"{top}\n[[fighters]]\nsheet = '{sheet}'\nside = 'us'\n{ours}\n"
        f"[[fighters]]\nsheet = 'orc'\nside = 'them'\n{theirs}\n"
    )


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def refusal(capsys):
    def refusal(*words):
        assert main(list(words)) == 2
        out, err = capsys.readouterr()
        assert not out
        return err

    return refusal


@pytest.fixture
def answer(capsys):
    def answer(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return answer


SHEETS = {
    "characters": ("#" * 200_001, "200,000 characters"),
    "nested lists": ("a = " + "[" * 10_000 + "]" * 10_000, "40 levels"),
    "dotted key": ("a" + ".a" * 90_000 + " = 1", "40 levels"),
    "dotted heading": ("[a" + '."a"' * 40_000 + "]", "40 levels"),
    "dotted inline key": ("a = {b" + " . b" * 40_000 + " = 1}", "40 levels"),
    "attacks": (weapon() * 501, "501 entries, and the limit is 500"),
    "locations": ("[[locations]]\nname = 'arm'\n" * 201, "the limit is 200"),
    "st": ("st = 5001", "at most 5000"),
    "dx": ("dx = 101", "at most 100"),
    "hp": ("hp = 100001", "at most 100000"),
    "fp": ("fp = 100001", "at most 100000"),
    "dr": ("dr = 100001", "100,000"),
    "speed": ("speed = nan", "speed must be a number"),
    "skill": (f"skills = {{ Judo = {HUGE} }}", "from 0 to 100"),
    "trait": ("traits = ['Extra Attack 11']", "from 0 to 10"),
    "dice": (weapon("9999999d cut"), "1,000 dice"),
    "multiplied dice": (weapon("6dx200 cr"), "1,000 dice"),
    "reach": (weapon(reach=101), "from 0 to 100"),
    "rof": (weapon(range=100, rof=1001), "from 1 to 1,000"),
    "range": (weapon(range="0/0"), "reaches nowhere"),
}


@pytest.mark.parametrize(("text", "words"), SHEETS.values(), ids=SHEETS)
def test_a_sheet_past_a_limit(refusal, text, words):
    assert words in refusal("show", write("a.toml", f"name = 'A'\n{text}"))


FILES = {
    "json": ('{"a":' * 10_000 + "1" + "}" * 10_000, "40 levels"),
    "xml": ("<a>" * 10_000 + "</a>" * 10_000, "GCA5"),
    "entities": ('<!DOCTYPE a [<!ENTITY b "c">]><gca5>&b;</gca5>', "DOCTYPE"),
    "stat block": ("Beast\nST 14; DX 12; IQ 4; HT 12.\n" + "x " * 100_000, "200,000"),
    "rich text": (r"{\rtf1\ansi name = 1}", "plain text"),
}


@pytest.mark.parametrize(("text", "words"), FILES.values(), ids=FILES)
def test_other_formats_past_a_limit(refusal, text, words):
    assert words in refusal("show", write("a.txt", text))


@pytest.mark.parametrize("command", ["show", "fight", "rules --rules"])
def test_a_file_too_large(refusal, command):
    with Path("a.toml").open("wb") as file:
        file.truncate(20_000_001)
    assert "20 MB" in refusal(*command.split(), "a.toml")


ENCOUNTERS = {
    "count": (encounter(theirs="count = 1000000"), "at most 1000"),
    "total": (encounter(theirs="count = 1000"), "at most 1000 fighters"),
    "distance": (encounter("distance = 10001"), "at most 10000"),
    "hex": (encounter(ours="at = [-10001, 0]"), "at least -10000"),
    "light": (encounter("light = -11"), "at least -10"),
    "windows path": ('[[fighters]]\nsheet = "C:\\Users\\a.gcs"', "/ in place of each backslash"),
}


@pytest.mark.parametrize(("text", "words"), ENCOUNTERS.values(), ids=ENCOUNTERS)
def test_an_encounter_past_a_limit(refusal, text, words):
    assert words in refusal("fight", write("a.toml", text))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"plan knight --attack {HUGE}", "0 to 1000"),
        ("plan knight --attack -1", "0 to 1000"),
        ("plan knight --attack 10.6", "--attack takes a whole number"),
        ("simulate duel --fights 2.5", "--fights takes a whole number"),
        ("plan knight --attack 10 --range 10001", "0 to 10000"),
        ("plan knight --attack 10 --light 3", "down to -10"),
        ("plan knight --attack 10 --fp 1000", "unconscious"),
        (f"advise knight --against orc --plans {HUGE}", "1 to 10 plans"),
        (f"advise knight --against orc --reserve {HUGE}", "eserve"),
        (f"rules --set mp={HUGE}", "1 to 100"),
        ("simulate duel --fights 0", "1 to 1,000,000,000"),
        (f"simulate duel --fights {HUGE}", "1 to 1,000,000,000"),
        (f"simulate duel --workers {HUGE}", "1 to 1024"),
        ("simulate duel --margin nan", "0.01% to 25%"),
        ("compare duel mp=1..100,light=-5..0", "200 variants"),
        ("compare duel knight.count=1000000", "0 to 1000"),
    ],
)
def test_an_option_past_a_limit(refusal, command, words):
    assert words in refusal(*command.split())


@pytest.mark.parametrize("name", [NOBODYS_HOME, "a" * 300, "a\tb"], ids=["home", "long", "tab"])
@pytest.mark.parametrize(
    "command",
    [
        "show",
        "fight",
        "rules --rules",
        "card knight --out",
        "simulate duel --report",
        "table --data",
    ],
)
def test_a_name_that_no_file_can_have(refusal, command, name):
    assert "footwork: " in refusal(*command.split(), f"{name}.html")


@pytest.mark.parametrize("seed", [HUGE, "-1"])
def test_any_whole_number_is_a_seed(answer, seed):
    write("a.toml", encounter(ours="tactics = 'plain'", theirs="tactics = 'plain'"))
    assert answer("fight", "a.toml", "--seed", seed) == answer("fight", "a.toml", "--seed", seed)


EXTREMES = {
    "weakest": "st = 1\nmove = 0",
    "strongest": "st = 5000\nmove = 1000\nhp = 100000\ndr = 100000",
    "nothing": "dx = 0\niq = 0\nht = 0\nspeed = 0\nfp = 0\nunarmed = false",
    "minigun": weapon("5d pi", range="500/3000", rof=300, shots="1000(5)"),
    "bomb": weapon("100d cr ex [20d]", range="500/3000"),
    "tentacle": weapon(reach=50),
}


@pytest.mark.parametrize("rules", ["full", "basic"])
@pytest.mark.parametrize("text", EXTREMES.values(), ids=EXTREMES)
def test_an_extreme_but_legal_fighter_plays(answer, text, rules):
    write("odd.toml", f"name = 'Odd'\n{text}")
    plain = "tactics = 'plain'"
    write("a.toml", encounter(ours=plain, theirs=plain, sheet="odd.toml"))
    story = answer("fight", "a.toml", "--seed", "1", "--rules", rules, "--set", "draw_after=5")
    assert story["events"][-1]["type"] == "Ended"
    assert story["rounds"] <= 5
