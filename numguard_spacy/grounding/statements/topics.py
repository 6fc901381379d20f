"""The figures that a statement may be about: those that its numbers state, or else that its words name."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, pairwise, takewhile

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.formulas import Across, Quotient
from numguard_spacy.grounding.figures import rate
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_a_length, is_a_rate, is_additive, kind_of
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.periods import in_its_years
from numguard_spacy.grounding.signs import SCALES, on_scale, polarity
from numguard_spacy.grounding.statements.statement import Statement
from numguard_spacy.grounding.statements.topic import History, Topic
from numguard_spacy.grounding.statements.words import WORDS, having, says
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.period import Period, When

_SAID, _ALL_SAID = 0.45, 0.8  # of a name. "Sales" says half of "cost of sales", and none of its meaning.
_SHORT = 3  # terms; of a longer name, less need be said
_MARGIN = 0.2  # a series whose names go this little more unsaid than the best's is another reading
_MOST_SEEN, _MOST_READINGS = 300, 40
_ASKED_FOR = NOT_AMOUNTS | SCENARIOS | {"ytd", "min", "max"}  # roles that go without saying only if absent
_HARMLESS = WORDS["harmless"] | WORDS["members"]


class Topics:
    """`known` are the words that the statement's piece has itself read, or that are not about this figure."""

    def __init__(self, statement: Statement, known: Iterable[Token | None] = (), role: str = "") -> None:
        self.statement, self._source = statement, statement.scene.source
        self._known = {statement.word, statement.move, *known}
        words = [token for token in statement.around if token not in self._known]
        base = [token for token in statement.base if token not in self._known]
        self.base = self._compared_with(base, [token for token in words if token not in statement.base])
        self.words = [token for token in dict.fromkeys((*words, *base)) if token not in self.base]
        self.numbers = [claim for claim in statement.numbers if claim.token not in self._known]
        self._whens = [token.when for token in self.words if token.when][:1]
        self._roles = {role for role in SCENARIOS if having(self.words, role)} | ({role} - {""})
        if any(when.to_date for when in self._whens) or having(self.words, "to_date"):
            self._roles.add("ytd")

    @property
    def is_dated(self) -> bool:
        return bool(self._whens)

    def is_said(self, name: Name) -> bool:
        return name.coverage(self._said) >= _SAID

    def _compared_with(self, base: list[Token], own: list[Token]) -> list[Token]:
        """Of "beat its sales plan in May", only the plan. The rest says which figure beat it."""
        named = [m for m in self.statement.mentions(base) if m.is_firm]
        others = [m for m in self.statement.mentions(own) if m.is_firm and not m.when]
        rivals = [m for m in named if any(map(m.rivals, others))]
        first = having(base, *SCENARIOS) or (rivals[0].words[0] if rivals else None)
        times = [m for m in named if m.when and (not first or m.when.compares or m.when.start < first.start)]
        times += [
            m for m in named if first and having(self.statement.parse.between(first, m.words[0]), "and")
        ]
        kept = [*rivals, *times] if first or times else named
        return [t for t in base if not any(t in m.words for m in named if m not in kept)]

    def find(self, within: int = -1) -> list[Topic]:
        """Its readings. If a number of its own has a finding, that is enough."""
        if self.stated or not all(map(self.statement.scene.support.get, self.numbers[:1])):
            return self.stated
        return [topic for topic in self.named(within) if not self.unexplained(topic)]

    @cached_property
    def stated(self) -> list[Topic]:
        """The figures of its numbers, if its words may be about those."""
        statement = self.statement
        first = list(takewhile(lambda claim: not claim.is_base, self.numbers))
        following = [c for c in self.numbers if c in first or (having(c.before[:1], "to") and not c.is_base)]
        preceding = [c for c in statement.preceding if c.token in statement.around or not self._whens]
        base = next(
            (topic for claim in self.numbers if claim.is_base for topic in self.topic_of(claim)), None
        )
        if base and not base.is_change and statement.is_comparative:  # "fell 2, and is now below May's 7"
            levels = [topic.level for claim in preceding for topic in self.topic_of(claim) if topic.is_change]
            if like := [each for each in levels if each.series is base.series and each.period != base.period]:
                return like[-1:]
        if following[:1] and self._is_its_own(following[0]):
            preceding = []
        for claims in (following, preceding):
            found = [
                topic for claim in claims for topic in self.topic_of(claim) if self._is_about(claim, topic)
            ]
            if found and base and claims is preceding:  # "3.6 stars from 90 reviews, down from 4.4"
                return [min(reversed(found), key=base.distance)]
            if found:
                return found
        return []

    def _is_its_own(self, claim: Claim) -> bool:
        """Whether a number is the 5 of "fell to 5" or "the highest, at 5", which no other can replace."""
        gap = self.statement.parse.between(self.statement.word, claim.token)
        return bool(having(gap[-1:], "to", "at")) and claim.kind != "time" and not any(map(is_verb, gap[2:]))

    def topic_of(self, claim: Claim) -> Iterator[Topic]:
        if claim.token not in self._known and (found := self.statement.scene.found(claim)):
            yield Topic.of(self._source.kin, found)

    def _is_about(self, claim: Claim, topic: Topic) -> bool:
        """A number with no words of its own has those of the statement: "the best rate, at 5"."""
        statement, series, unknown = self.statement, topic.series, self.unexplained(topic)
        is_plan = series.roles & SCENARIOS - self._roles and "change" not in series.roles
        if is_plan or (series.is_prose and not series.periods[1:]):
            return False
        if statement.after[:2] == [*claim.before[:1], claim.token] and having(claim.before[:1], "to", "at"):
            return True
        if (
            claim.token.start < statement.phrase[0].start
            and not set(unknown).isdisjoint(statement.after)
            and not statement.adjective
        ):
            return says([statement.word], "superlatives") is not None and not any(t.in_name for t in unknown)
        if says(unknown, "effects"):
            return False
        if self.says_measure(series) and any(c.previous is claim and c.tie == "versus" for c in self.numbers):
            return not any(t.names_subject for t in unknown)
        if any(t.in_name and not t.is_loose for t in unknown):
            return False
        if self.says_measure(series) or (topic.is_change and statement.pace):
            return not unknown or claim in statement.numbers or not statement.head
        gap = statement.parse.between(statement.word, claim.token) if claim in statement.numbers else []
        has_verb = any(
            is_verb(t) and not (having([t], "is") or t.text.endswith("ing") or t in unknown) for t in gap[2:]
        )
        is_bare = not any(t.is_noun or t.in_name for t in claim.after[:1]) or having(claim.before[:1], "at")
        return not has_verb and self._suits(series) and (not unknown or bool(is_bare))

    def named(self, within: int = -1, is_open: bool = False) -> list[Topic]:
        """Those that its words name best. If it `is_open`, they need name nothing."""
        statement, index = self.statement, self._source.index
        mask = self._levels & within
        names = [m for m in statement.mentions(self.words) if m.meaning.names and m not in self._divisor]
        names = [mention for mention in names if not all(word.is_loose for word in mention.words)]
        if statement.is_qualified or says(self.words, "effects") or not (names or is_open or self._whens):
            return []
        for mention in sorted(names, key=self._vagueness):
            mask = mask & mention.meaning.series or mask
        for mention in self._context:
            is_its_own = mention in self._headings and mention.is_subject
            mask = (
                mask & mention.meaning.series or mask if is_its_own or mask.bit_count() > _MOST_SEEN else mask
            )
        series = [s for s in islice(index.among(mask), _MOST_SEEN) if self._may_be(s)]
        unsaid = {s: sum(1 - name.coverage(self._all_said) for name in self._needed(s)) for s in series}
        for role in ("events", "size"):
            unsaid |= {
                s: unsaid[s] + _SAID for s in series if role in s.roles and not having(self.words, role)
            }
        if statement.move or not statement.is_comparative:  # "pain fell" is of the change in pain
            unsaid |= {s: unsaid[s] - _SAID for s in series if "change" in s.roles and not s.periods}
        least = min(unsaid.values(), default=0)
        best = [each for each in series if unsaid[each] <= least + _MARGIN]
        labels = {s.measure for s in best if s.measure and 0 < s.measure.coverage(self._said) < _ALL_SAID}
        if (
            len(labels) > (not (statement.is_attribute and statement.is_comparative))
            and not statement.numbers
        ):
            return []  # "lower freight costs" need not be the accrued ones
        stored = (Topic.stored(self._source.kin, s, period) for s in best for period in self._periods(s))
        found = self._in_total(best) or stored
        topics = [
            topic for each in islice(found, _MOST_SEEN) for topic in self._divided(each) if topic.figure
        ]
        return topics if len(best) <= _MOST_READINGS or is_open else []

    def _in_total(self, parts: list[Series]) -> Iterator[Topic] | None:
        """ "Total sales", where the evidence has only each shop's."""
        kin, first = self._source.kin, next(iter(parts), None)
        if not (first and parts[1:] and says(self.words, "totalling") and is_additive(first)):
            return None
        keys = frozenset(key for key in kin.subject_keys(first) if not self.is_said(first.facets[key]))
        total = Across(kin, first, keys, "sum")
        is_all = set(parts) == set(total.parts)
        return (Topic(kin, total, first, period) for period in self._periods(first)) if is_all else None

    def _vagueness(self, mention: Mention) -> tuple[bool, bool, bool]:
        word = mention.words[0]
        return _is_harmless(word) or is_verb(word), not mention.is_firm, word in self.statement.head

    @property
    def _levels(self) -> int:
        """The series that are plain figures, or else of a kind that the text asks for."""
        index = self._source.index
        mask = index.everything
        for role in index.roles & _ASKED_FOR - self._roles:
            mask &= ~index.series_as[role]
        for role in self._roles:  # a year to date may be worked out
            mask = mask & index.series_as[role] or mask * (role == "ytd")
        return mask

    def _needed(self, series: Series) -> frozenset[Name]:
        """The names that tell it from the other series."""
        return frozenset(
            name for name in series.names - self._source.index.implied[series] if not name.is_total
        )

    def _may_be(self, series: Series) -> bool:
        label = series.facets.get(LABEL)
        if series.is_prose or series.is_faceless or is_a_length(series):
            return False
        if self.says_measure(series):
            return True
        is_touched = label in self._needed(series) and label and label.coverage(self._said) > _MARGIN
        return not is_touched and self._suits(series)

    def says_measure(self, series: Series) -> bool:
        word, label = self.statement.adjective or self.statement.word, series.facets.get(LABEL)
        if word.text in SCALES and not self._suits(series):
            return False
        if not label:
            return any(name.coverage(self._said) for name in series.context)
        least = (
            _ALL_SAID
            if is_a_rate(series) or " of " in label.text
            else _SAID * min(1, _SHORT / len(label.terms))
        )
        return label.coverage(self._said) >= least

    def _suits(self, series: Series) -> bool:
        """Whether its word can speak of a measure that goes unsaid: "largest" of sales, but not of faults."""
        statement = self.statement
        word = statement.adjective or statement.word
        if statement.move:
            return True
        if word.text in SCALES:
            return bool(on_scale(word, series))
        is_size = is_additive(series) and polarity(series) >= 0 and kind_of(series) != "time"
        return is_size or not says([word], "sizes") or len(series.facets) == 1

    def unexplained(self, topic: Topic, words: list[Token] | None = None) -> list[Token]:
        """The nouns and names that neither a figure's names nor its title has."""
        figure, keys = topic.figure, self._source.index.key_terms
        series = {entry.series for entry in figure.entries[:2]} if figure else {topic.series}
        terms = {term for each in series for name in (*each.names, *each.context) for term in name.terms}
        is_amount = is_additive(topic.series) and not (figure and figure.working)
        is_money = kind_of(topic.series) == "money" and self.says_measure(topic.series)
        unknown = [
            token
            for token in (self.words if words is None else words)
            if terms.isdisjoint(token.terms) and token.stem not in keys
            if not (token.names_subject and "p" in topic.series.roles and self._is_an_arm(token, topic))
        ]
        return [
            token
            for token in unknown
            if (is_amount if says([token], "rates") else self._may_name(token))
            and not (is_money and token.text.lower() in WORDS["of_money"])
        ]

    def _is_an_arm(self, token: Token, test: Topic) -> bool:
        """Whether a name is of a facet that a test lacks, since it compares the values of that."""
        mentions = (each for each in self.statement.parse.mentions if token in each.words)
        return all(each.meaning.keys.isdisjoint(test.series.facets) for each in mentions)

    def _may_name(self, token: Token) -> bool:
        """Whether a word is a noun or qualifies one, as in "deferred sales", and is no verb."""
        parse = self.statement.parse
        at = parse.index[token]
        before, after = parse.tokens[max(0, at - 1) : at], parse.tokens[at + 1 : at + 2]
        if (
            not token.stem
            or token.quantity
            or token.when
            or _is_harmless(token)
            or token is self.statement.adjective
        ):
            return False
        if (token.in_name and not is_verb(token)) or having(before, "per"):
            return True
        if token.text.endswith(("ed", "ing", "er")) and not token.is_noun:
            is_noun = any(t.is_noun or t.in_name or says([t], "members") for t in after) or having(
                before, "preposition", "of"
            )
            return bool(is_noun) and not any(
                t.is_noun or t.in_name or t.when or says([t], "doers") for t in before
            )
        return token.is_noun and not says(after, "articles", "determiners")

    @cached_property
    def _divisor(self) -> list[Mention]:
        """The "order" of "cost per order", if no name has both."""
        after_per = [two for one, two in pairwise(self.words) if one.text == "per"]
        return [mention for mention in self.statement.mentions(after_per) if not mention.is_subject]

    def _divided(self, topic: Topic) -> Iterator[Topic]:
        kin = self._source.kin
        is_a_count = kind_of(topic.series) == "count" and not (self._divisor or is_a_rate(topic.series))
        if is_a_count and says(self.words, "rates") and (wholes := kin.wholes[topic.series]):
            yield Topic(kin, Quotient(topic.formula, History(kin, wholes[0])), topic.series, topic.period)
        elif not self._divisor or is_a_rate(topic.series):
            yield topic
        elif whole := kin.named(topic.series, self._divisor[0], any_unit=True):
            yield Topic(kin, Quotient(topic.formula, History(kin, whole), rate), topic.series, topic.period)

    @cached_property
    def _said(self) -> dict[str, float]:
        return {
            term: 1.0 for token in self.words for term in token.terms if self.numbers or not token.is_loose
        }

    @cached_property
    def _all_said(self) -> dict[str, float]:
        """With what the text around says."""
        return {t: 1.0 for m in self._context for word in m.words for t in word.terms} | self._said

    @cached_property
    def _headings(self) -> list[Mention]:
        frame = self.statement.scene.discourse.context(self.statement.parse.sentence)
        return [mention for _, position, mention in frame.attached if position == "heading"]

    @cached_property
    def _context(self) -> list[Mention]:
        """The names and times of the rest of its sentence, the sentence before, and the headings."""
        statement, block = self.statement, self.statement.parse.sentence.block
        parses = [
            statement.parse,
            *(each for each in statement.previous[-1:] if each.sentence.block == block),
        ]
        near = (m for each in parses for m in each.mentions if not m.words[0].base)
        return [m for m in (*near, *self._headings) if m.is_firm and m.words[0] not in self._known]

    def _periods(self, series: Series) -> list[Period | None]:
        """The one that it names. With none, the report's, and any that the text around has named."""
        if not series.periods:
            is_named = any(not series.terms.isdisjoint(t.terms) for t in self.words if t.when)
            return [None] if is_named or not self._whens else []
        own = self.statement.scene.calendar.period
        usual = [own.nominal] if own and own.nominal in series.by_period else []
        last = (series.latest(1, own.last) if own else series.periods)[-1:]
        usual = (
            usual or [*([own.nominal] if own else []), *series.ending_in(last[0].last, last[0].last)[::-1]]
            if last
            else usual
        )
        whens = self._whens or [mention.when for mention in self._context if mention.when][:3]
        named = [period for when in whens for period in self.resolve(when, series, next(iter(usual), None))]
        return list(dict.fromkeys(named if self._whens else [*usual, *named]))

    def resolve(self, when: When, series: Series, anchor: Period | None) -> list[Period]:
        found = self.statement.scene.calendar.resolve(when, anchor)
        return [in_its_years(period, series) for period in found] if series.is_yearless else found


def _is_harmless(token: Token) -> bool:
    return not _HARMLESS.isdisjoint((token.text.lower(), token.text.lower().removesuffix("s")))
