"""False sentences of each kind, made at random, must fail; the true twin of each must pass."""

from itertools import product
from random import Random

import pytest

from numguard_spacy import Fact, Guard

PAIRS_OF_EACH_KIND = 50
MONTHS = ("January", "February", "March", "April", "May", "June", "July", "August", "September", "October")
LATEST = len(MONTHS) - 1
STORES = [
    start + end
    for start in ("Ash", "Brook", "Elm", "Fair", "Kings", "Wood")
    for end in ("ford", "ton", "bury", "wick")
]
# Each measure's unit and its range in one store. Amounts and counts add up over stores; rates do not.
MEASURES = {
    "revenue": ("USD", 150_000, 900_000),
    "orders": ("orders", 2_000, 9_000),
    "gross margin": ("%", 35, 60),
    "return rate": ("%", 2, 14),
    "marketing spend": ("USD", 9_000, 80_000),
    "complaints": ("complaints", 40, 400),
    "payroll": ("USD", 40_000, 200_000),
    "conversion rate": ("%", 2, 14),
}
UNKNOWN_MEASURES = {
    "USD": ("rent", "shoplifting losses", "the electricity bill", "insurance costs", "charitable giving"),
    "%": ("staff turnover", "the vacancy rate", "market share", "the recycling rate", "absenteeism"),
    "count": ("job applications", "newsletter subscribers", "parking permits", "app downloads"),
}
UNKNOWN_STORES = ("Lisbon", "Denver", "Harrowgate", "Osaka", "Millbrook", "Tarvale")

INVENTED = (
    "About {tens}% of shoppers prefer our packaging.",
    "Nearly {tens}% of staff cycle to work.",
    "More than {tens}% of suppliers are family businesses.",
    "In a recent survey, {percent}% of visitors praised the lighting.",
    "Energy use fell by {small}% after the refit.",
    "Roughly {thousands} people attended the summer fair.",
    "The new warehouse will cost around ${thousands}.",
    "We planted {percent} trees.",
    "Our nearest rival is worth about ${small} million.",
)
STATED = (
    "{measure}{where} {was} {value}{when}.",
    "{measure}{where} came to {value}{when}.",
    "{measure}{where}{when} stood at {value}.",
    "{who} reported {measure} of {value}{when}.",
    "{who} recorded {measure} of {value}{when}.",
    "At {value}, {measure}{where} {was} worth noting{when}.",
    "{measure}{where}{when}: {value}.",
)
YEARLY = (" in 2026 as a whole", " for the full year", " for the year 2026", " over the whole of 2026")
TARGETS = (
    "The target for {measure}{where} was {value}{when}.",
    "{who} had a target of {value} for {measure}{when}.",
    "{who} budgeted {measure} of {value}{when}.",
    "{measure}{where} {was} forecast at {value}{when}.",
    "The goal for {measure}{where}{when} was {value}.",
)
SHARES = (
    "{store} accounted for {share} of {measure}{when}.",
    "{store}'s share of {measure} was {share}{when}.",
    "{store} contributed {share} of total {measure}{when}.",
    "Some {share} of {measure}{when} came from {store}.",
    "{store} made up {share} of the company's {measure}{when}.",
)


class Chain:
    """A chain of stores: its monthly figures, and pairs of a false and a true sentence about them."""

    def __init__(self, measures, stores, months, store_months):
        self.random = Random(12)
        self.measures, self.stores = list(MEASURES)[:measures], STORES[:stores]
        self.values = {}
        for measure, month in product(self.measures, range(len(MONTHS) - months, len(MONTHS))):
            unit, low, high = MEASURES[measure]
            digits = 1 if unit == "%" else None
            parts = {store: round(self.random.uniform(low, high), digits) for store in self.stores}
            total = sum(parts.values())
            self.values[measure, None, month] = round(total / stores, 1) if unit == "%" else total
            if month > LATEST - store_months:
                self.values |= {(measure, store, month): value for store, value in parts.items()}

    def facts(self):
        return [
            Fact(
                f"f{i}",
                value,
                MEASURES[measure][0],
                label=measure,
                period=f"2026-{month + 1:02}",
                about={"store": store} if store else {},
            )
            for i, ((measure, store, month), value) in enumerate(self.values.items())
        ]

    def pick(self, fits=lambda measure, store, month: True):
        return self.random.choice([key for key in self.values if fits(*key)])

    def wording(self, key):
        """A function that states the fact in one wording, with any of its parts replaced."""
        measure, store, month = key
        choose = self.random.choice
        template, place = choose(STATED), choose((" at {}", " in {}", " at the {} store"))
        dates = (f" in {MONTHS[month]}", f" in {MONTHS[month]} 2026", f" for {MONTHS[month]}")
        when = choose((*dates, "") if month == LATEST else dates)
        company, rounded = choose(("We", "The company")), choose((True, False))

        def say(template=template, measure=measure, store=store, when=when, value_of=key):
            sentence = template.format(
                measure=measure,
                was="were" if measure.endswith("s") else "was",
                who=store or company,
                where=place.format(store) if store else "",
                when=when,
                value=written(self.values[value_of], MEASURES[value_of[0]][0], rounded),
            )
            return sentence[0].upper() + sentence[1:]

        return say

    def invented_figure(self):
        number = self.random.randint
        false = self.random.choice(INVENTED).format(
            tens=10 * number(1, 9),
            percent=number(11, 95),
            small=number(2, 14),
            thousands=f"{number(2, 90)},000",
        )
        return false, self.wording(self.pick())()

    def unknown_measure(self):
        say = self.wording(key := self.pick())
        unknown = UNKNOWN_MEASURES.get(MEASURES[key[0]][0], UNKNOWN_MEASURES["count"])
        return say(measure=self.random.choice(unknown)), say()

    def unknown_subject(self):
        say = self.wording(self.pick())
        return say(store=self.random.choice(UNKNOWN_STORES)), say()

    def other_subject(self):
        key = self.pick(lambda measure, store, month: month == LATEST)
        other = self.pick(lambda measure, store, month: (measure, month) == (key[0], LATEST))
        say = self.wording(key)
        return say(value_of=other), say()

    def other_measure(self):
        key = self.pick(lambda measure, *_: MEASURES[measure][0] in ("%", "USD"))
        other = self.pick(
            lambda measure, *rest: MEASURES[measure][0] == MEASURES[key[0]][0] and (*rest,) == key[1:]
        )
        say = self.wording(key)
        return say(value_of=other), say()

    def month_as_year(self):
        say = self.wording(self.pick(lambda measure, *_: MEASURES[measure][0] != "%"))
        return say(when=self.random.choice(YEARLY)), say()

    def actual_as_target(self):
        say = self.wording(self.pick())
        return say(template=self.random.choice(TARGETS)), say()

    def old_value(self):
        old = self.pick(lambda measure, store, month: month < LATEST)
        say = self.wording((*old[:2], LATEST))
        return say(when="", value_of=old), say(when="")

    def other_share(self):
        choose = self.random.choice
        additive = [measure for measure in self.measures if MEASURES[measure][0] != "%"]
        measure, other = self.random.sample(additive, 2)
        store, template, when = choose(self.stores), choose(SHARES), choose(("", f" in {MONTHS[LATEST]}"))

        def say(share_of):
            share = self.values[share_of, store, LATEST] / self.values[share_of, None, LATEST]
            return template.format(store=store, share=f"{share:.1%}", measure=measure, when=when)

        return say(other), say(measure)

    def pairs(self, kind):
        """Where two values are written alike, the false sentence is true, and the pair is drawn again."""
        pairs = []
        while len(pairs) < PAIRS_OF_EACH_KIND:
            false, true = kind(self)
            if false != true:
                pairs.append((false, true))
        return pairs


KINDS = (
    Chain.invented_figure,
    Chain.unknown_measure,
    Chain.unknown_subject,
    Chain.other_subject,
    Chain.other_measure,
    Chain.month_as_year,
    Chain.actual_as_target,
    Chain.old_value,
    Chain.other_share,
)
SHAPES = {
    20: {"measures": 4, "stores": 3, "months": 2, "store_months": 1},
    2000: {"measures": 8, "stores": 24, "months": 10, "store_months": 10},
}


def written(value, unit, rounded):
    if unit == "%":
        return f"{value}%"
    if unit != "USD":
        return f"{value:,}"
    if not rounded:
        return f"${value:,}"
    return f"${value / 1e6:.2f} million" if value >= 1e6 else f"${value / 1e3:.1f}k"


@pytest.fixture(scope="module", params=SHAPES, ids="{} facts".format)
def mistakes(request):
    """The false sentences that pass, by kind, and the true ones that fail."""
    chain = Chain(**SHAPES[request.param])
    assert len(chain.values) == request.param
    guard = Guard(chain.facts())
    pairs = {kind.__name__: chain.pairs(kind) for kind in KINDS}
    passed = {kind: [false for false, _ in pairs[kind] if guard.check(false).passed] for kind in pairs}
    failed = [true for kind in pairs for _, true in pairs[kind] if not guard.check(true).passed]
    return passed, failed


def assert_at_most(share, sentences, total):
    assert len(sentences) <= share * total, "\n".join([f"{len(sentences)} of {total}:", *sentences])


def test_at_most_one_false_sentence_in_a_hundred_passes(mistakes):
    passed = [f"{kind}: {sentence}" for kind, sentences in mistakes[0].items() for sentence in sentences]
    assert_at_most(0.01, passed, len(KINDS) * PAIRS_OF_EACH_KIND)


@pytest.mark.parametrize("kind", [kind.__name__ for kind in KINDS])
def test_no_kind_passes_more_than_three_times_in_a_hundred(mistakes, kind):
    assert_at_most(0.03, mistakes[0][kind], PAIRS_OF_EACH_KIND)


def test_at_most_one_true_twin_in_a_hundred_fails(mistakes):
    assert_at_most(0.01, mistakes[1], len(KINDS) * PAIRS_OF_EACH_KIND)
