"""The Delver rules for blows and shots: Evaluate, light, interdiction, armor and charges."""

import pytest
from arena import SWORD
from house_rules.cast import (
    BLOCK,
    BOW,
    DODGE,
    HIT,
    KNIFE,
    MISS,
    PARRY,
    SHIELD,
    TAKE_IT,
    What,
    after,
    ann,
    armed,
    blow,
    bob,
    cannot_defend,
    defends,
    duel,
    east,
    onslaught,
    to_hit,
)

from footwork import turns
from footwork.turns import Act, Defend, Defense, Maneuver, Plan, Ready, Roll, Strike

both_turn_systems = pytest.mark.parametrize("rules", ["delver", "full"])


def attack_under(rules, *strikes):
    if rules in ("delver", "basic"):
        return blow(*strikes, maneuver=Maneuver.ATTACK)
    return blow(*strikes, attack=10, defense=10)


class TestImprovedEvaluate:
    def target(self, turns, strike=None, **settings):
        arena = duel(rules="delver", **settings)
        for _ in range(turns):
            arena.turn(Plan(maneuver=Maneuver.EVALUATE, foe=1))
            arena.rest()
        return arena.turn(attack_under("delver", strike or Strike(1, 0)), MISS).target(Roll.ATTACK)

    def test_gives_two_a_round_up_to_six(self):
        assert [self.target(turns) for turns in (1, 2, 3, 4)] == [16, 18, 20, 20]
        assert [self.target(turns, improved_evaluate=False) for turns in (1, 4)] == [15, 17]

    def test_does_not_stack_with_a_telegraphic_attack(self):
        assert self.target(1, Strike(1, 0, telegraphic=True)) == 18


class TestLighting:
    def guards(self, light, hero=None, **settings):
        def target(defense):
            arena = duel(hero or armed(SWORD, SHIELD), sees, ground={"light": light}, **settings)
            arena.rest()
            return defends(arena, defense) - 2  # less the shield's DB

        sees = bob(traits=["Dark Vision"])
        return [target(each) for each in (DODGE, PARRY, BLOCK)]

    @both_turn_systems
    @pytest.mark.parametrize(
        ("light", "dodge", "others"),
        [(-1, 0, 0), (-3, 0, -1), (-4, -1, -2), (-7, -1, -3), (-10, -2, -5)],
    )
    def test_parry_and_block_take_half_and_dodge_a_quarter(self, rules, light, dodge, others):
        assert self.guards(light, rules=rules) == [8 + dodge, 10 + others, 10 + others]

    def test_night_vision_comes_off_first(self):
        assert self.guards(-7, armed(SWORD, SHIELD, traits=["Night Vision 4"])) == [8, 9, 9]

    def test_without_the_rule_defenses_are_untouched(self):
        assert self.guards(-7, light_hampers_defense=False) == [8, 10, 10]

    @pytest.mark.parametrize(("on", "target"), [(True, 9), (False, 12)])
    def test_dx_rolls_that_need_sight_take_it_all(self, on, target):
        arena = duel(ann(skills={"Acrobatics": 12}), ground={"light": -3}, light_hampers_defense=on)
        turn = arena.turn(Plan(acrobatics=True), (Roll.ACROBATICS, 9), Plan())
        assert turn.target(Roll.ACROBATICS) == target

    def test_total_darkness_is_only_a_penalty(self):
        plan, dark = blow(Strike(1, 0, at="arm"), attack=14), {"light": -10}
        assert to_hit(plan, ground=dark) == [18 - 10 - 2]
        book = duel(ground=dark, light_hampers_defense=False)
        assert book.turn(plan, (Roll.HEARING, 9)).happened(What.CANNOT)

    def test_the_books_rule_still_covers_the_invisible(self):
        arena = duel(None, bob(traits=["Invisibility"]))
        turn = arena.turn(blow(attack=10, defense=10), (Roll.HEARING, 8), MISS)
        assert turn.target(Roll.ATTACK) == 14 - 6
        assert onslaught(arena, (Roll.HEARING, 9), DODGE, (Roll.DODGE, 4)).target(Roll.DODGE) == 4


RUN_PAST = ((0, 0), (-1, 0))
LOSES = ((Roll.EVADE, 10), (Roll.OBSTRUCT, 10))


def interdiction(*answers, hero=None, guard=None, rules="full", **settings):
    """Bob tries to run through Ann's hex."""
    arena = duel(hero, rules=rules, **settings)
    arena.turn(guard) if guard else arena.rest()
    run = (
        Plan(path=RUN_PAST, move=6)
        if rules == "full"
        else Plan(path=RUN_PAST, maneuver=Maneuver.MOVE)
    )
    return arena.turn(run, *answers)


class TestArmedInterdiction:
    @both_turn_systems
    def test_anyone_may_try_it_and_training_does_not_help(self, rules):
        for hero in (ann(), ann(skills={"Armed Interdiction": 20})):
            turn = interdiction("Sword", *LOSES, (Roll.DAMAGE, 8), hero=hero, rules=rules)
            assert turn.target(Roll.OBSTRUCT) == 14 - 2
            assert turn.happened(What.STOPPED_BY)

    @pytest.mark.parametrize(("posture", "target"), [("standing", 5), ("kneeling", 8)])
    def test_the_evader_rolls_as_the_book_says(self, posture, target):
        turn = interdiction(
            "Sword", (Roll.EVADE, 4), (Roll.OBSTRUCT, 16), hero=ann(posture=posture)
        )
        assert turn.target(Roll.EVADE) == target

    def test_its_penalty_is_a_setting(self):
        turn = interdiction("Sword", *LOSES, (Roll.DAMAGE, 8), interdiction_penalty=-5)
        assert turn.target(Roll.OBSTRUCT) == 9

    def test_a_flexible_weapon_is_at_plus_one(self):
        whip = armed(SWORD | {"name": "Whip", "skill": "Whip"})
        assert interdiction("Whip", *LOSES, (Roll.DAMAGE, 8), hero=whip).target(Roll.OBSTRUCT) == 15

    @pytest.mark.parametrize(("dice", "less"), [(1, 4), (2, 4), (3, 6)])
    def test_does_the_worse_of_four_less_and_two_less_a_die(self, dice, less):
        hero = armed(SWORD | {"damage": f"{dice}d cut"})
        turn = interdiction("Sword", *LOSES, (Roll.DAMAGE, 6 * dice), hero=hero)
        assert turn.wounds[0].basic == 6 * dice - less

    def test_counts_as_a_parry(self):
        arena = duel(None, None, bob(name="Cy", at=(0, 1)))
        arena.rest()
        arena.turn(Plan(path=RUN_PAST, move=6), "Sword", (Roll.EVADE, 4), (Roll.OBSTRUCT, 16))
        assert defends(arena, PARRY) == 10 - 4

    def test_a_tie_stops_him_unhurt_and_a_loss_lets_him_by(self):
        tie = interdiction("Sword", (Roll.EVADE, 5), (Roll.OBSTRUCT, 12))
        assert (len(tie.happened(What.STOPPED_BY)), tie.wounds) == (1, [])
        assert interdiction("Sword", (Roll.EVADE, 5), (Roll.OBSTRUCT, 13)).happened(What.EVADES)

    @pytest.mark.parametrize(("roll", "dropped"), [(4, 1), (5, 0)])
    def test_a_weapon_that_would_break_is_dropped(self, roll, dropped):
        light = armed(SWORD | {"weight": 2})  # a fifth of Bob's ST: it breaks on 1 to 4
        turn = interdiction("Sword", *LOSES, (Roll.DAMAGE, 8), (Roll.BREAKAGE, roll), hero=light)
        assert (len(turn.happened(What.DROPS)), turn.happened(What.BREAKS)) == (dropped, [])

    @pytest.mark.parametrize(
        "lacking",
        [{"armed_interdiction": False}, {"guard": Plan(move=6)}, {"hero": ann(facing="west")}],
    )
    def test_needs_the_rule_a_defense_and_a_foe_in_front(self, lacking):
        with pytest.raises(turns.OffScript, match=r"EVADE.*Sword"):
            interdiction("Sword", **lacking)


def cut(damage, rules="delver", weapon="2d cut", at="", settings=None, **armor):
    """Singeon's saber against Connell."""
    singeon = armed(SWORD | {"name": "Saber", "damage": weapon}, name="Singeon")
    arena = duel(singeon, bob(name="Connell", **armor), rules=rules, **settings or {})
    return arena.turn(attack_under(rules, Strike(1, 0, at=at)), HIT, TAKE_IT, (Roll.DAMAGE, damage))


class TestArmorAndCuttingWeapons:
    @both_turn_systems
    @pytest.mark.parametrize(
        ("damage", "injury"),
        [
            pytest.param(9, 4, id="the mail stops the edge"),
            pytest.param(10, 5, id="exactly twice the DR is still crushing"),
            pytest.param(11, 9, id="the saber cuts through"),
        ],
    )
    def test_connells_fortified_mail(self, rules, damage, injury):
        assert cut(damage, rules, dr="5/3*").injuries == [injury]

    def test_without_the_rule_it_cuts(self):
        assert cut(9, dr="5/3*", settings={"armor_stops_edges": False}).injuries == [6]

    def test_tough_skin_is_subtracted_but_blunts_nothing(self):
        assert cut(9, tough_skin=5).injuries == [6]
        assert cut(7, tough_skin=2, dr=3).injuries == [3]
        assert cut(6, tough_skin=1, dr=3).injuries == [2]

    def test_fur_blunts_nothing(self):
        assert cut(5, traits=["Fur"], dr=2, tough_skin=1).injuries == [3]

    def test_scales_are_armor_unless_the_gm_says_not(self):
        assert cut(9, natural_dr=5).injuries == [4]
        assert cut(9, natural_dr=5, settings={"natural_dr_is_armor": False}).injuries == [6]

    def test_an_armor_divisor_comes_first(self):
        assert [cut(each, weapon="2d(2) cut", dr=8).injuries for each in (8, 9)] == [[4], [7]]

    def test_other_damage_is_untouched(self):
        assert cut(9, weapon="2d imp", dr=5).injuries == [8]

    def test_a_blunted_cut_uses_the_crushing_multiplier_for_the_neck(self):
        assert [cut(each, at="neck", dr=5).injuries for each in (9, 11)] == [[6], [12]]

    @pytest.mark.parametrize(("dr", "damage", "severed"), [(12, 24, False), (11, 23, True)])
    def test_a_blunted_cut_cannot_sever(self, dr, damage, severed):
        arena = duel(armed(SWORD | {"damage": "4d cut"}), bob(hp=10, dr=dr))
        plan = attack_under("full", Strike(1, 0, at="arm"))
        turn = arena.turn(plan, HIT, TAKE_IT, (Roll.DAMAGE, damage), (Roll.KNOCKDOWN, 8))
        assert turn.happened(What.CRIPPLED)
        assert bool(turn.happened(What.DESTROYED)) is severed


FAST_LOAD = Ready(0, quick_shot=True)
LOADED = ((Roll.FAST_DRAW, 10), (Roll.QUICK_SHOT, 10))


def archer(**keys):
    return armed(BOW, traits=["Heroic Archer"], skills={"Fast-Draw (Arrow)": 14}, **keys)


class TestWeakerHeroicArchers:
    @pytest.mark.parametrize(
        ("rules", "pay"),
        [("delver", {"maneuver": Maneuver.MOVE_AND_ATTACK}), ("full", {"move": 10, "attack": 10})],
    )
    def test_cannot_load_on_the_run_and_shoot_a_nocked_arrow_at_minus_two(self, rules, pay):
        def arena(weaker, **keys):
            return duel(archer(**keys), yards=7, rules=rules, weaker_heroic_archers=weaker)

        loading, nocked = blow(path=east(5), readies=FAST_LOAD, **pay), blow(path=east(5), **pay)
        assert "cannot be loaded" in arena(True, loaded=False).refusal(loading)
        assert arena(False, loaded=False).turn(loading, *LOADED, MISS).target(Roll.ATTACK) == 14 - 3
        assert arena(True).turn(nocked, MISS).target(Roll.ATTACK) == 14 - 2
        assert arena(False).turn(nocked, MISS).target(Roll.ATTACK) == 14

    def test_under_mp_half_move_is_minus_one(self):
        assert to_hit(blow(path=east(3), move=6, attack=10), archer(), yards=5) == [14 - 1]

    @pytest.mark.parametrize(
        ("rules", "pay"), [("delver", {"maneuver": Maneuver.MOVE}), ("full", {"move": 10})]
    )
    def test_can_load_during_a_move_at_no_penalty(self, rules, pay):
        arena = duel(archer(loaded=False), yards=9, rules=rules)
        turn = arena.turn(Plan(path=east(5), readies=FAST_LOAD, **pay), *LOADED)
        assert (turn.target(Roll.QUICK_SHOT), len(turn.happened(What.LOADS))) == (14, 1)

    @pytest.mark.parametrize(
        ("maneuver", "bonus"), [(Maneuver.ATTACK, 0), (Maneuver.ALL_OUT_DETERMINED, 1)]
    )
    def test_can_load_and_shoot_with_an_attack_or_an_all_out_attack(self, maneuver, bonus):
        arena = duel(archer(loaded=False), yards=2, rules="delver")
        turn = arena.turn(blow(maneuver=maneuver, readies=FAST_LOAD), *LOADED, MISS)
        assert turn.target(Roll.QUICK_SHOT) == 14 - 3 + bonus
        assert turn.target(Roll.ATTACK) == 14 - 3 + 3 + bonus  # with Acc


class TestMeleeMoveAndAttack:
    def charged(self, rules, *strikes, hero=None, yards=5, **settings):
        if rules == "delver":
            plan = blow(*strikes, path=east(yards), maneuver=Maneuver.MOVE_AND_ATTACK)
        else:
            plan = blow(*strikes, path=east(yards), move=10, attack=10, defense=10, fp=3)
        hero = hero or armed(SWORD, SHIELD)
        return after(plan, MISS, hero=hero, yards=yards + 1, rules=rules, **settings)

    @both_turn_systems
    def test_the_weapon_that_struck_cannot_parry_but_the_rest_defends(self, rules):
        assert "busy with the attack" in cannot_defend(self.charged(rules), PARRY)
        assert defends(self.charged(rules), BLOCK) == 10 + 2
        assert defends(self.charged(rules), DODGE) == 8 + 2

    @both_turn_systems
    def test_a_shield_that_struck_cannot_block_but_its_db_counts(self, rules):
        assert "busy with the attack" in cannot_defend(self.charged(rules, Strike(1, 1)), BLOCK)
        assert defends(self.charged(rules, Strike(1, 1)), PARRY) == 10 + 2

    def test_a_shield_rush_is_such_a_blow(self):
        rush = Strike(1, 1, act=Act.SLAM)
        plan = blow(rush, path=east(3), maneuver=Maneuver.MOVE_AND_ATTACK)
        arena = after(plan, MISS, hero=armed(SWORD, SHIELD), yards=3, rules="delver")
        step_off = Plan(maneuver=Maneuver.ATTACK, path=((4, 0),), strikes=(Strike(0, 0),))
        assert "busy with the attack" in arena.refusal(step_off, HIT, BLOCK)

    def test_the_other_hand_may_parry_where_the_book_allows_none(self):
        hero, knife = armed(SWORD, KNIFE, off_hand="Knife"), Defense(Defend.PARRY, 1)
        assert defends(self.charged("delver", hero=hero), knife) == 10 - 2
        book = self.charged("delver", hero=hero, melee_move_and_attack=False)
        assert "allows no Parry" in cannot_defend(book, knife)

    def test_a_kick_leaves_the_dodge(self):
        arena = duel(rules="delver")
        kick = blow(Strike(1, arena.weapon(0, "kick")), maneuver=Maneuver.MOVE_AND_ATTACK)
        arena.turn(kick, (Roll.ATTACK, 12), (Roll.KEEP_FEET, 10))
        assert defends(arena, DODGE) == 8

    def test_a_punch_leaves_the_other_hand_free(self):
        there_and_back = {"path": east(1), "path_after": ((0, 0),), "backpedal": True}
        plan = blow(maneuver=Maneuver.MOVE_AND_ATTACK, **there_and_back)
        arena = after(plan, MISS, hero=ann(weapons=[]), rules="delver")
        assert defends(arena, PARRY) == 8 - 3  # bare, against a swing

    def test_the_books_penalty_cap_and_lost_retreat_stay(self):
        plan = blow(maneuver=Maneuver.MOVE_AND_ATTACK)
        assert to_hit(plan, rules="delver") == [9]
        assert to_hit(plan, armed(SWORD | {"level": 12}), rules="delver") == [8]
        retreat = Defense(Defend.DODGE, retreat=True)
        assert "no Retreat" in cannot_defend(self.charged("delver"), retreat)

    def test_under_mp_it_takes_a_full_move(self):
        assert defends(self.charged("full", yards=3), PARRY) == 10 + 2
        assert defends(self.charged("full", melee_move_and_attack=False), PARRY) == 10 + 2
