"""A referee that answers from a list: for tests, worked examples, and replaying real dice."""

from collections import deque
from typing import TypeAlias, TypeVar

from footwork.engine.state.fight import Fight, Referee
from footwork.engine.state.fighter import Fighter
from footwork.engine.state.plan import Plan
from footwork.engine.state.questions import Choice, Reroll, Roll
from footwork.engine.state.threat import Defense, Threat
from footwork.engine.values.checks import Check
from footwork.engine.values.errors import FootworkError
from footwork.engine.values.modifiers import Notes

Answer: TypeAlias = int | tuple[Roll, int] | Plan | Defense | str | Reroll
T = TypeVar("T")


class OffScript(FootworkError):
    """The rules asked for something other than what comes next in the script."""


class Script(Referee):
    """Answers in order. A roll is a total, or `(Roll.DODGE, 9)` to check what it is for.

    Small choices and rerolls take their usual answer unless one comes next in the script.
    Fighters of equal speed act in the order that the encounter lists them.
    """

    def __init__(self, *answers: Answer) -> None:
        self.answers: deque[Answer] = deque(answers)

    def add(self, *answers: Answer) -> None:
        self.answers.extend(answers)

    def finish(self) -> None:
        """Fails if any answer was never asked for."""
        if self.answers:
            raise OffScript(f"The rules never asked for these: {list(self.answers)}.")

    def _next(self, kind: type[T], who: Fighter, question: str) -> T:
        answer = self.answers[0] if self.answers else None
        if not isinstance(answer, kind):
            found = "has ended" if answer is None else f"has {answer!r}"
            raise OffScript(f"The rules ask {who.name} for {question}, but the script {found}.")
        self.answers.popleft()
        return answer

    def dice(self, who: Fighter, why: Roll, count: int) -> int:
        labelled = self.answers[0] if self.answers else None
        if isinstance(labelled, tuple) and labelled[0] is why:
            self.answers[0] = labelled[1]
        total = self._next(int, who, f"{count}d ({why.name})")
        if not count <= total <= 6 * count:
            raise OffScript(f"{who.name} cannot roll {total} on {count}d ({why.name}).")
        return total

    def roll(self, who: Fighter, why: Roll, target: int, notes: Notes) -> int:
        return self.dice(who, why, 3)

    def draw(self, among: int) -> int:
        return among - 1

    def plan(self, fight: Fight, who: Fighter) -> Plan:
        return self._next(Plan, who, "a plan")

    def defend(self, fight: Fight, threat: Threat) -> Defense:
        return self._next(Defense, threat.defender, "a defense")

    def choose(self, fight: Fight, who: Fighter, choice: Choice, options: tuple[str, ...]) -> str:
        if self.answers and isinstance(self.answers[0], str) and self.answers[0] in options:
            return self._next(str, who, choice.name)
        return options[0]

    def reroll(self, who: Fighter, why: Roll, check: Check, options: tuple[Reroll, ...]) -> Reroll:
        if self.answers and isinstance(self.answers[0], Reroll) and self.answers[0] in options:
            return self._next(Reroll, who, "a reroll")
        return Reroll.NONE
