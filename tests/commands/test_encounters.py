from itertools import product

import pytest

import footwork
from footwork.engine.values.hexes import Arc, arc, distance


def encounter(*fighters, **more):
    return footwork.encounter_from_dict({"fighters": list(fighters), **more})


def orcs(side, **more):
    return {"sheet": "orc", "side": side, **more}


@pytest.mark.parametrize(("yards", "count"), list(product([1, 2, 10], [1, 4, 40])))
def test_two_sides_face_each_other_at_the_distance(yards, count):
    entrants = encounter(orcs("a", count=count), orcs("b", count=count), distance=yards).entrants
    assert len({each.at for each in entrants}) == 2 * count
    ours, theirs = entrants[:count], entrants[count:]
    assert min(distance(a.at, b.at) for a, b in product(ours, theirs)) == yards
    assert all(arc(a.at, a.facing, b.at) is Arc.FRONT for a, b in zip(ours, theirs, strict=True))


@pytest.mark.parametrize("sides", [3, 6, 11])
def test_any_number_of_sides_fight_until_one_is_left(sides):
    melee = encounter(*[orcs(f"side {n}", count=2, tactics="plain") for n in range(sides)])
    assert len({each.at for each in melee.entrants}) == 2 * sides
    story = footwork.fight(melee, 2)
    assert {melee.sides[who.side] for who in story.fighters if who.active} == {story.winner}


def test_namesakes_are_numbered_and_a_side_is_one_whatever_its_case():
    mob = encounter(orcs("Orcs", count=2), orcs("orcs", name="Orc 1"), orcs("b", name="Grok"))
    assert [each.name for each in mob.entrants] == ["Orc 2", "Orc 3", "Orc 1", "Grok"]
    assert mob.sides == ("Orcs", "b")


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "cast").mkdir()
    (tmp_path / "cast" / "orc.toml").write_text('name = "Mine"')
    (tmp_path / "house.toml").write_text("mp = 23")
    text = """
        Rules = "house.toml"
        [[Fighters]]
        sheet = 'cast\\orc.toml'
        side = "a"
        [[Fighters]]
        sheet = "orc"
        side = "b"
    """
    (tmp_path / "raid.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    raid = footwork.load_encounter(tmp_path / "raid.toml")
    assert (raid.name, raid.rules.mp) == ("raid", 23)
    assert [each.name for each in raid.entrants] == ["Mine", "Orc"]


@pytest.mark.parametrize(
    ("fighters", "more", "words"),
    [
        ([orcs("a")], {}, "at least two sides"),
        ([orcs("a"), orcs("b", count=1_000_000)], {}, "at most 1000"),
        ([orcs("a", count=600), orcs("b", count=600)], {}, "at most 1000 fighters"),
        ([orcs("a"), orcs("b", tactic="plain")], {}, 'Did you mean "tactics"'),
        ([orcs("a"), orcs("b", tactics="plane")], {}, 'Did you mean "plain"'),
        ([orcs("a"), orcs("b", weapon="Laser")], {}, 'no weapon called "Laser"'),
        ([orcs("a"), {"side": "b"}], {}, "needs a sheet"),
        ([orcs("a"), orcs("b", at=[1, 1])], {"walls": [[1, 1]]}, "inside the wall"),
        ([orcs("a"), orcs("b")], {"light": 2}, "light"),
        ([orcs("a"), orcs("b")], {"rules": {"mpp": 3}}, 'Did you mean "mp"'),
    ],
)
def test_refusals(fighters, more, words):
    with pytest.raises(footwork.BadFile, match=words):
        encounter(*fighters, **more)


@pytest.mark.parametrize("name", footwork.example_encounters())
def test_the_examples_play(name):
    assert footwork.fight(footwork.load_encounter(name), 1).winner is not None
