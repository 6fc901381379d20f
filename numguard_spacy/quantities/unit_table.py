"""The spellings of units, and reading them in a text, a table's heading or a fact."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation

from numguard_spacy import lexicon
from numguard_spacy.errors import InputError
from numguard_spacy.quantities.quantity import ONE, ZERO, Unit
from numguard_spacy.quantities.vocabulary import SCALE_MARKS, SCALE_WORDS, SCALES

CURRENCY_SIGNS = "$€£¥₹₩₽₺₪₦₱฿₫₴₾₿₨"
# What may be a unit or its first word.
TOKEN = rf"[^\W\d_²³¹º¼-¾⁰-₉⅐-⅞①-⓿❶-➓]+|[%‰°º℃℉¢{CURRENCY_SIGNS}]"

_TOKEN = re.compile(TOKEN)
_POWER_BEFORE = re.compile(r"(?i:(square|sq\.?)|cubic|cu\.?)[ -]")
_POWER_AFTER = re.compile(r"(\^?2(?![.,]?\d)|²| squared)|\^?3(?![.,]?\d)|³| cubed")
_MINUS_ONE = r"(?:[-−]1|⁻¹)(?![\w%]|[.,]\d)"
_TIMES_INVERSE = re.compile(rf"[·⋅ ](?=[^\W\d]{{1,5}}({_MINUS_ONE}))")  # the " " of "mg kg-1"
_DIVIDES = re.compile(rf" ?/|[ -]per|-1|⁻¹|{_TIMES_INVERSE.pattern}")
_INVERSE = re.compile(r"(?:-1|⁻¹)(?![\w%]|[.,]\d| [a-zA-Z]{1,3}\b)")
_PER = re.compile(r" ?/ ?|[ -]per[ -]")
_THOUSANDS = re.compile(r"(?<![\d,.])'?000'?s?(?![\d,])")
_DEFINITION = re.compile(r"\s*([\d.]+(?:[eE][-+]?\d+)?)?\s*(.*?)\s*", re.DOTALL)
_OFFSETS = {"°F": Decimal(-160) / 9, "kelvin": Decimal("-273.15")}
_CALENDAR = ("days", "weeks", "months", "years")
_CAPITALS_ONLY = frozenset("cfjkuvw")
_PLURAL_FROM = 4  # letters: shorter spellings are symbols, whose case matters and which take no "s"

Found = tuple[Unit, int]  # a unit, and where its spelling ends


class UnitTable:
    """The built-in units and a user's own, which map spellings to sizes: `{"pallet": "48 cases"}`."""

    def __init__(self, own: Mapping[str, str] | None = None) -> None:
        self.openers = {"square", "sq", "cubic", "cu"}  # the first token of every spelling, in lower case
        self.prefixes: dict[str, Unit] = {}  # currencies as they stand before a number, in lower case
        self._symbols: dict[str, Unit] = {}
        self._folded: dict[str, Unit] = {}
        self._phrases: dict[str, list[tuple[str, Unit]]] = {}
        self._phrase_texts: dict[str, tuple[str, ...]] = {}  # the same, to rule them all out in one call
        for kind, entries in lexicon.load("units").items():
            for name, entry in entries.items():
                size, _, spellings = entry.partition(":")
                unit = Unit(name, kind, Decimal(size), _OFFSETS.get(name, ZERO))
                self._add(unit, [name, *lexicon.entries(spellings)])
        self.percent = self._symbols["%"]
        self._add_money()
        for spellings, definition in (own or {}).items():
            self._add_own(lexicon.entries(spellings), definition)

    def _add_money(self) -> None:
        money = lexicon.load("money")
        for code in lexicon.entries(money["codes"]):
            self._add(Unit(code, "money", currencies=frozenset([code])), [code])
        for table, factor in (("currencies", ONE), ("hundredths", Decimal("0.01"))):
            for name, entry in money[table].items():
                codes, spellings = map(lexicon.entries, entry.split(":"))
                self._add(Unit(name, "money", factor, currencies=frozenset(codes)), [*spellings])
        for spellings, listed in money["shared"].items():
            codes = lexicon.entries(listed)
            self._add(Unit(codes[0], "money", currencies=frozenset(codes)), lexicon.entries(spellings))
        self._add(self._symbols["penny"], ["pence"])
        # Weight or money: the text does not say.
        self._add(self._symbols["lb"]._replace(name="pounds", currencies=frozenset(["GBP"])), ["pound"])

    def _add_own(self, spellings: list[str], definition: str) -> None:
        parts = _DEFINITION.fullmatch(str(definition or ""))
        assert parts
        try:
            size = Decimal(parts[1] or 1)
        except InvalidOperation:
            size = ZERO
        if not size or not spellings or not all(map(_TOKEN.match, spellings)):
            raise InputError(
                f"unit {', '.join(spellings)!r}: give its spellings, which start with a letter, and a size "
                f"above zero such as '158.987 L', not {definition!r}"
            )
        base = self.named(parts[2] or spellings[0])
        if base.kind == "count":  # a measure of its own, in which the named unit is the base
            base = base._replace(kind=base.name)
            if parts[2] and _TOKEN.match(base.name):
                self._add(base, [base.name, base.name.removesuffix("s")])
        self._add(base._replace(name=spellings[0], factor=base.factor * size), spellings)

    def _add(self, unit: Unit, spellings: Iterable[str]) -> None:
        for spelling in spellings:
            folded = spelling.lower()
            is_word = spelling[-_PLURAL_FROM:].islower() and len(spelling) >= _PLURAL_FROM
            if unit.kind == "money" and unit.factor == 1 and not is_word:
                self.prefixes[folded] = unit
            first = _TOKEN.match(folded)
            assert first
            for ending in ("", "s") if is_word else ("",):
                if first[0] == folded:
                    self.openers.add(folded + ending)
                    self._symbols[spelling + ending] = unit
                    self._folded.setdefault(folded + ending, unit)
                else:
                    self.openers.add(first[0])
                    phrases = self._phrases.setdefault(first[0], [])
                    phrases.append((folded.replace("-", " ") + ending, unit))
                    phrases.sort(key=lambda entry: -len(entry[0]))
                    self._phrase_texts[first[0]] = tuple(phrase for phrase, _ in phrases)

    def at(self, text: str, start: int) -> Found | None:
        """The unit spelled from an offset on, with any divisor."""
        found = self._simple(text, start)
        return self.divided(text, *found) if found and _DIVIDES.match(text, found[1]) else found

    def divided(self, text: str, unit: Unit, end: int) -> Found:
        """A unit with the divisors that follow it: mg/dL, metres per second, mg/kg/day, mL·min−1."""
        if unit.name == "seconds" and text[end - 2 : end] == " s" and (inverse := _INVERSE.match(text, end)):
            return self._symbols["Hz"], inverse.end()
        for _ in range(2):
            per = _PER.match(text, end) or _TIMES_INVERSE.match(text, end)
            if not per or not (found := self._simple(text, per.end())):
                break
            divisor, end = found[0], per.end(1) if per.groups() else found[1]
            if divisor.kind == "time" and (power := _POWER_AFTER.match(text, end)) and power[1]:
                divisor, end = Unit(f"{_short_name(divisor)}²", "time²", divisor.factor**2), power.end()
            name = f"{unit.name}/{_short_name(divisor)}"
            if unit.kind in ("money", "percent", "points", "time") or divisor.name in _CALENDAR:
                unit = unit._replace(per="lb" if divisor.name == "pounds" else divisor.name)
            else:
                unit = Unit(name, f"{unit.kind}/{divisor.kind}", unit.factor / divisor.factor)
        return unit, end

    def _simple(self, text: str, start: int) -> Found | None:
        power = _POWER_BEFORE.match(text, start) if text[start : start + 1] in "sScC" else None
        found = self._spelled(text, power.end() if power else start)
        if not found or found[0].kind != "length":
            return None if power else found
        unit, end = found
        if not power and (power := _POWER_AFTER.match(text, end)):
            end = power.end()
        if not power:
            return found
        mark, kind, exponent = ("²", "area", 2) if power[1] else ("³", "volume", 3)
        return Unit(unit.name + mark, kind, unit.factor**exponent), end

    def _spelled(self, text: str, start: int) -> Found | None:
        if not (token := _TOKEN.match(text, start)):
            return None
        word = token[0]
        folded = word.lower()
        if phrases := self._phrases.get(folded):
            written = text[start : start + len(phrases[0][0])].lower().replace("-", " ")
            for phrase, unit in phrases if written.startswith(self._phrase_texts[folded]) else ():
                end = start + len(phrase)
                if written.startswith(phrase) and not text[end : end + 1].isalpha():
                    return unit, end
        known = self._symbols.get(word)
        if not known and (len(word) >= _PLURAL_FROM or (word == folded and word not in _CAPITALS_ONLY)):
            known = self._folded.get(folded)
        return (known, token.end()) if known else None

    def named(self, spelling: str) -> Unit:
        """The unit of a fact. A word that is no known unit is a thing counted."""
        spelling = spelling.strip()
        measure = _PER.split(spelling)[0]
        unit, scale = self.described(spelling, len(measure), anywhere=False)
        if unit is None:
            if spelling.lower() in ("percentage", "percentages"):
                return self.percent
            last = measure.rpartition(" ")[2].strip("()")  # "working days", "share (%)"
            found = self.at(last, 0) if last == "%" or len(last) >= _PLURAL_FROM else None
            return found[0] if found and found[1] == len(last) else Unit(spelling, "count", scale)
        if unit.name == "pounds" and scale > 1:
            unit = self._symbols["GBP"]
        return unit._replace(name=spelling, factor=unit.factor * scale) if scale > 1 else unit

    def described(self, text: str, end: int, *, anywhere: bool = True) -> tuple[Unit | None, Decimal]:
        """The unit and scale that a description gives: "USD m", "£000", "in millions of dollars"."""
        unit = None
        scale = Decimal(1000) if _THOUSANDS.search(text, 0, end) else ONE
        position = 0
        while token := _TOKEN.search(text, position, end):
            word, position = token[0].lower(), token.end()
            found = None if unit else self.at(text, token.start())
            is_money = unit.kind == "money" if unit else self._names_money(text, position, end)
            if word in SCALE_WORDS or word in SCALE_MARKS or (word in SCALES and is_money):
                if found and found[0].name == "kelvin" and text == "K":
                    return found[0], ONE
                scale = SCALES[word]
            elif found:
                unit, position = found
            elif unit is None and (glued := self.scaled_currency(token[0])):
                unit, scale = glued
            elif unit is None and token[0] in ("M", "MM", "B") and anywhere:
                scale = SCALES[word]
            elif not anywhere and word not in ("in", "of", "constant", "current", "real", "nominal"):
                break
        return unit, scale

    def _names_money(self, text: str, start: int, end: int) -> bool:
        token = _TOKEN.search(text, start, end)
        return bool(token and token[0].lower() in self.prefixes)

    def scaled_currency(self, word: str) -> tuple[Unit, Decimal] | None:
        """A currency code with a scale letter attached: MUSD, kEUR, EURm."""
        for letters, code in ((word[:-3], word[-3:]), (word[3:], word[:3])):
            unit = self._symbols.get(code)
            # The T of TEUR and TSEK is the German and Nordic thousand.
            scale = "k" if word == f"T{code}" else letters.lower()
            if unit and unit.kind == "money" and code.isupper() and scale in SCALES:
                return unit, SCALES[scale]
        return None


def _short_name(unit: Unit) -> str:
    return {"seconds": "s", "minutes": "min", "hours": "h"}.get(unit.name, unit.name)
