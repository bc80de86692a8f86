"""Remembering a price. Simulated fighters give the same plan again and again.

Only a plain exchange of blows is remembered: strikes and a defense, on the spot, from the base
budget. Its price depends on the rules and the character alone. Whether it is legal where he now
stands is checked afresh each time.
"""

from typing import cast

from footwork.engine.state.conditions import Stun
from footwork.engine.state.fight import Fight
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.plan import Plan, Quote
from footwork.engine.state.stance import NO_EXTRAS, Guard, Stance


def _has_usual_budget(who: Fighter) -> bool:
    return who.stun is Stun.NONE and who.acrobatics == 0 and who.study_now() == 0


def remember(fight: Fight, who: Fighter, stance: Stance) -> None:
    plan, purse = stance.plan, stance.purse
    if plan.path or not plan.strikes or stance.extras is not NO_EXTRAS or plan.defense == 0:
        return
    special = plan.aimed or plan.stunt or plan.upgrades is not None or plan.posture is not None
    others = purse.spent != purse.offense + purse.defense or plan.readies is not None
    if special or others or plan.path_after or purse.desperate or not _has_usual_budget(who):
        return
    quote = plan.quote = Quote(fight.encounter, who.id)
    quote.budget, quote.spent, quote.offense = purse.budget, purse.spent, purse.offense
    quote.entry, quote.bonus, quote.cancel = purse.entry, stance.melee_bonus, stance.cancel
    quote.guard = stance.melee


def recall(fight: Fight, who: Fighter, plan: Plan) -> Stance | None:
    """The stance as it was priced before, but for its facing."""
    quote = plan.quote
    if quote is None or quote.encounter is not fight.encounter or quote.who != who.id:
        return None
    if not _has_usual_budget(who):
        return None
    stance = Stance(plan)
    purse = stance.purse
    purse.budget, purse.spent, purse.offense = quote.budget, quote.spent, quote.offense
    purse.entry, purse.defense = quote.entry, plan.defense
    stance.melee_bonus = stance.ranged_bonus = quote.bonus
    stance.melee = stance.ranged = cast(Guard, quote.guard)
    stance.cancel, stance.may_retreat, stance.retreats = quote.cancel, True, 1
    return stance
