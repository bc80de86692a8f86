"""The command line, as interface users meet it."""

import json
import subprocess
import sys

import pytest

import footwork
from footwork.cli import main

JACK = """
name = "Jack"
st = 13
dx = 14
ht = 12
speed = 7
traits = ["Combat Reflexes"]

[[weapons]]
name = "Bayonet"
skill = "Spear"
level = 16
damage = "thr+3 imp"
reach = "1,2"

[[weapons]]
name = "Rifle"
skill = "Guns (Rifle)"
level = 18
damage = "4d pi+"
acc = 4
range = "700/2100"
shots = "1(15)"
bulk = -6
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jack.toml").write_text(JACK)
    (tmp_path / "connell.toml").write_text('name = "Connell"\nst = 12\ndr = 5')

    def run(*words, code=0):
        assert main([*words[0].split(), *words[1:]]) == code
        out, err = capsys.readouterr()
        if code:
            assert not out
            return err
        return json.loads(out) if "--json" in " ".join(words) else out

    return run


class TestPlan:
    def test_a_plain_attack(self, run):
        plan = run("plan jack.toml --attack 10 --defense 10 --json")
        assert (plan["budget"], plan["spent"]) == (20, 20)
        assert (plan["attack"]["level"], plan["attack"]["damage"]) == (16, "1d+3 imp")
        melee, ranged = plan["defense"]["melee"], plan["defense"]["ranged"]
        assert (melee["dodge"], melee["parry"], melee["block"]) == (11, 12, None)
        assert (ranged["dodge"], ranged["parry"], ranged["block"]) == (11, None, None)

    @pytest.mark.parametrize(
        ("options", "level", "spent"),
        [
            ("--attack 6", 12, 6),
            ("--attack 10 --at neck --cancel 2", 16 - 5 + 3, 12),
            ("--attack 10 --deceptive 2", 12, 10),
            ("--attack 10 --rapid-strike --cancel 4", 16, 14),
            ("--attack 10 --light -4", 12, 10),
            ("--attack 5 --stunned", 12, 5),
            ("--attack 10 --range 20", 18 - 6, 10),
            ("--attack 12 --range 100 --aimed --at vitals --cancel 2", 18 + 2 - 10 + 4 - 1, 16),
            ("--attack 10 --weapon rifle --move 6", 18 - 3, 16),
            ("--attack 10 --weapon rifle --move 10", 18 - 6, 20),
            ("--rules basic --maneuver move-and-attack", 9, 0),
        ],
    )
    def test_attack_levels(self, run, options, level, spent):
        plan = run(f"plan jack.toml {options} --json")
        assert (plan["attack"]["level"], plan["spent"]) == (level, spent)
        assert sum(each["value"] for each in plan["attack"]["modifiers"]) == level

    @pytest.mark.parametrize(
        ("options", "budget"),
        [
            ("--defense 10", 22),
            ("--attack 10", 25),
            ("--attack 10 --set dodge_bonus_mp=1", 23),
            ("--attack 10 --defense 10 --fp 2", 28),
            ("--defense 5 --stunned", 5),
        ],
    )
    def test_budgets(self, run, options, budget):
        assert run(f"plan jack.toml {options} --json")["budget"] == budget

    def test_a_named_split(self, run):
        plan = run("plan jack.toml --json --maneuver", "Committed Concentrate")
        assert plan["spends"] == [
            {"name": "Defense", "value": 6},
            {"name": "Concentrate", "value": 11},
        ]

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ("--attack 14 --defense 10", "Drop 4 MP, or spend 1 FP for 4 more"),
            ("--attack 15", "at most +4"),
            ("--attack 2", "An attack costs 6 MP"),
            ("--attack 6 --deceptive 2", "Take at most 1 off"),
            ("--attack 10 --weapon Bayonnet", 'Did you mean "Bayonet"'),
            ("--attack 10 --at nek", 'Did you mean "neck"'),
            ("--attack 10 --range 5000", "5000 yd"),
            ("--damage 2", "the plan has none"),
            ("--attack 10 --light 3", "from 0 down to -10"),
            ("--attack 10 --rules basic", "Name a maneuver"),
            ("--attack 99999999999999999999999", "from 0 to 1000"),
            ("--attack ten", "ten"),
        ],
    )
    def test_refusals(self, run, options, words):
        assert words in run(f"plan jack.toml {options}", code=2)


class TestInjury:
    @pytest.mark.parametrize(
        ("damage", "options", "expected"),
        [
            ("9 cut", "", (4, -4, False, False)),
            ("9 cut", "--rules basic", (6, -4, False, False)),
            ("11 cut", "", (9, -4, True, False)),
            ("20 cr", "--at arm", (7, -4, True, True)),
            ("6 pi", "--at vitals", (3, -3, False, False)),
            ("4 cr", "", (0, 0, False, False)),
        ],
    )
    def test_one_hit(self, run, damage, options, expected):
        hit = run("injury connell.toml", damage, "--json", *options.split())
        assert (hit["injury"], hit["shock"], hit["major_wound"], hit["crippled"]) == expected

    def test_dice_are_not_a_hit(self, run):
        assert "Give the total" in run("injury connell.toml", "2d cut", code=2)


class TestRules:
    def test_a_rules_file_and_then_a_setting(self, run, tmp_path):
        (tmp_path / "mine.toml").write_text('base = "points"\nMP = 22\ncritical_tables = false')
        settings = run("rules --rules mine.toml --set mp=24 --json")["settings"]
        values = [
            settings[name]["value"] for name in ("mp", "critical_tables", "armor_stops_edges")
        ]
        assert values == [24, False, False]
        assert all(each["meaning"] and each["source"] for each in settings.values())

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ("--rules ful", 'Did you mean "full"'),
            ("--set critical_table=false", 'Did you mean "critical_tables"'),
            ("--set mp=lots", "whole number"),
            ("--set critical_tables=2", "true or false"),
            ("--set mp", "has no value"),
        ],
    )
    def test_refusals(self, run, options, words):
        assert words in run(f"rules {options}", code=2)


class TestFight:
    def test_a_seed_repeats_and_the_words_match_the_events(self, run):
        fight = run("fight crypt --seed 4 --json")
        assert fight == run("fight crypt --seed 4 --json")
        assert fight["events"] != run("fight crypt --seed 5 --json")["events"]
        assert fight["winner"] in ("party", "the dead")
        assert fight["rounds"] == sum(each["type"] == "RoundBegan" for each in fight["events"])
        text = run("fight crypt --seed 4")
        assert all(each["text"] in text for each in fight["events"])

    def test_a_draw_is_called(self, run):
        fight = run("fight high-noon --seed 1 --set draw_after=1 --json")
        assert (fight["winner"], fight["rounds"]) == (None, 1)

    def test_twelve_real_characters_fight_to_a_finish(self, run, shared):
        fight = run("fight --seed 1 --json", str(shared / "examples" / "skirmish.toml"))
        assert len(fight["fighters"]) == 12
        losers = [each for each in fight["fighters"] if each["side"] != fight["winner"]]
        assert len(losers) in (4, 8)
        assert all(each["status"] != "fighting" for each in losers)


def test_a_mistake_exits_2_with_no_traceback():
    words = [sys.executable, "-m", "footwork", "fight", "no-such.toml"]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no such file" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_rolls_after_a_wound_count_the_victims_traits(run, tmp_path):
    traits = '["High Pain Threshold", "Hard to Kill 2"]'
    (tmp_path / "tough.toml").write_text(f'name = "Tough"\nht = 12\ntraits = {traits}')
    # 21 injury leaves -11 of 10 HP: one death check, and -1 to stay conscious.
    hit = run("injury tough.toml --at vitals --json", "7 imp")
    assert hit["ht_rolls"] == {"death": 14, "knockdown": 10, "consciousness": 11}
    text = run("injury tough.toml --at vitals", "7 imp")
    assert "needing 10 (HT 12, hit location -5, High Pain Threshold +3)" in text


def test_half_a_maneuvers_name_lists_its_kinds(run):
    message = run("plan jack.toml --rules basic --maneuver all-out-attack", code=2)
    assert "All-Out Attack (Determined)" in message
    assert "All-Out Attack (Strong)" in message


def test_show_writes_a_sheet_but_replaces_none(run):
    run("show jack.toml --out copy.toml")
    assert "Name another file" in run("show connell.toml --out copy.toml", code=2)
    assert run("show copy.toml --json") == run("show jack.toml --json")


def test_python_takes_names_wherever_a_command_does():
    knight, basic = footwork.load_character("knight"), footwork.Rules.preset("basic")
    duel = footwork.load_encounter("duel", basic)
    assert footwork.load_encounter("duel", "basic").rules == basic
    assert str(footwork.fight("duel", 1)) == str(footwork.fight(footwork.load_encounter("duel"), 1))
    assert str(footwork.fight("duel", 1)) != str(footwork.fight(duel, 1))
    assert footwork.simulate("duel", 20).fights == 20
    assert str(footwork.advise("knight", "orc", rules="basic")) == str(
        footwork.advise(knight, [footwork.load_character("orc")], rules=basic)
    )
    named = footwork.plan("knight", rules="basic", against="orc")
    assert named.strikes[0].level == footwork.plan(knight, rules=basic).strikes[0].level
    assert footwork.injury("knight", "20 cr").injury == footwork.injury(knight, "20 cr").injury
