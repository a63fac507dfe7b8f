"""Seeded names and sentences."""

import random

NOUNS = """account alert answer asset audit batch brief budget campaign case claim clause contract
customer dataset defect delivery device draft estimate evidence finding forecast grant incident
inquiry invoice issue lead ledger licence meeting metric offer order outage parcel patch payment
permit plan policy proposal quote receipt refund release report request review risk roster sample
schedule shipment signal study supplier survey ticket transfer vendor visit warranty""".split()  # noqa: SIM905
STATES = """accepted assessed checked closed drafted filed found graded joined known listed matched
noted opened planned ranked read ready received scored settled sorted weighed""".split()  # noqa: SIM905
VERBS = """assess check compare confirm describe draft explain group list match plan rank record
review score summarise trace weigh""".split()  # noqa: SIM905


class Words(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._taken: set[str] = set()

    def name(self, separator: str = ".") -> str:
        """One that this generator has not given before."""
        name = f"{self.choice(NOUNS)}{separator}{self.choice(STATES)}"
        name += str(len(self._taken)) * (name in self._taken)
        self._taken.add(name)
        return name

    def sentence(self) -> str:
        first, second, third = self.sample(NOUNS, 3)
        tail = self.choice(["", f", and {self.choice(VERBS)} each {third}", f" for the {third}"])
        return f"{self.choice(VERBS).title()} the {first} against its {second}{tail}"

    def question(self) -> str:
        first, second = self.sample(NOUNS, 2)
        return f"Has the {first} been {self.choice(STATES)} for this {second}?"
