"""What kind of figure a number is: a budget, a mean, a spread, a group's size."""

from collections.abc import Sequence
from itertools import takewhile

from numguard_spacy.facts.names import PEOPLE
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.syntax.phrases import WORDS, cues_of
from numguard_spacy.grounding.tokens import MOVES, Token

SCENARIOS = frozenset({"budget", "forecast", "prior"})
COMPLETES = frozenset({"lower", "upper", "p", "size"})  # such a figure has fewer names than its estimate
_STATISTICS = frozenset({"mean", "median", "max", "min", "events"})
_ENDS = frozenset({"lower", "upper", "min", "max"})
_BESIDE = _ENDS | {"spread", "size", "events", "p"}  # what may follow an estimate, in brackets
_HINTS = {"future": "forecast", "intended": "budget"}
_CARRIED = ("trailing", "previous", "heading")
_QUARTER = 3  # months
_NEAR = 3  # tokens
_LONGEST_LEAD = 150  # tokens; with the next, this keeps an endless sentence linear
_MOST_CLAIMS = 60


def role(claim: Claim, parse: Parse, headings: Sequence[Token]) -> None:
    """Set the roles that a claim's fact must have, and those that it may have."""
    roles: set[str] = set()
    allowed: set[str] = set()
    for pattern in (_scenario, _statistic, _interval, _time, _change, _test):
        pattern(claim, parse, headings, roles, allowed)
    claim.hinted = frozenset(role for cue, role in _HINTS.items() if cue in claim.cues)
    if "future" in parse.cues and _is_foretold(claim, parse):
        claim.hinted |= {"forecast"}
    claim.hinted |= {"size"} if _is_a_group(claim) or _is_headed_n(claim, headings) else set()
    claim.roles, claim.allowed = frozenset(roles), claim.hinted.union(allowed, roles)


def _is_foretold(claim: Claim, parse: Parse) -> bool:
    """Whether it follows "will", and no past tense: "the year will end well, with a profit of 5"."""
    for token in parse.tokens[: parse.index[claim.token]][:-_LONGEST_LEAD:-1]:
        if "future" in token.cues or token.text in ("was", "were", "had") or "clause" in token.cues:
            return "future" in token.cues
    return False


def _is_a_group(claim: Claim) -> bool:
    """ "Of the 120 patients", "among 120 evaluable patients"."""
    before = [token for token in claim.before[:2] if token.text != "the"][:1]
    is_whole = any(token.text.lower() in ("of", "among") for token in before)
    is_total = any("total" in token.cues for token in claim.before[:2])
    if before and before[0].text == "Of" and claim.kind == "bare":
        return True
    is_enrolled = any(token.text in WORDS["enrolling"] for token in (*claim.before[:2], *claim.after[1:3]))
    return (
        ((is_whole and not is_total) or is_enrolled)
        and claim.kind == "bare"
        and any(t.stem in PEOPLE for t in claim.after[:2])
    )


def _is_headed_n(claim: Claim, headings: Sequence[Token]) -> bool:
    table = claim.sentence.table
    cells = [cell for side in table.headings(claim.sentence) for cell in side] if table else []
    return any(t.text in ("n", "N") and (t.start, t.end) == (c.start, c.end) for t in headings for c in cells)


def _scenario(
    claim: Claim, parse: Parse, headings: Sequence[Token], roles: set[str], allowed: set[str]
) -> None:
    """ "A budget of 5". In "we planned 5 in May and 7 in June", the 7 may be one too."""
    is_bare = claim.kind == "money" and claim.previous and claim.before and not claim.after
    if is_bare and claim.before[0].text in ("against", "of"):
        allowed.add("budget")  # "spent £1.7m of £3.2m"
    if SCENARIOS.isdisjoint(claim.all_cues):
        return
    own = (
        [t for t in (*claim.before, *claim.after) if t.base == claim.token.base]
        if claim.is_base and claim.previous
        else None
    )
    roles |= SCENARIOS & (claim.cues if own is None else cues_of(own)) - (
        claim.base_roles if claim.is_share else set()
    )
    if claim.quantity.form in ("multiple", "fraction") and not SCENARIOS.isdisjoint(cues_of(claim.after[:3])):
        claim.base_roles |= roles  # "twice the budget"
        roles.clear()
    if claim.tie == "list" and claim.is_base and any(t.when and t.when.offset == -1 for t in claim.after[:1]):
        roles.clear()  # "against a budget of 5 and 4 last year"
        return
    if len(roles) > 1:  # "a budget of 5 and a forecast of 6"
        sides = (
            cues_of(list(takewhile(lambda t: not t.quantity, side))) for side in (claim.before, claim.after)
        )
        roles &= next((found for side in sides if (found := side & roles)), roles)
    part = claim.head if claim.head and claim.tie == "bracket" else claim
    if "budget" in roles and part.partner and (part.tie != "out of" or part is not claim):
        roles -= {"budget"} - cues_of(part.before)  # in "used 40 of its 50 budgeted hours", only the 50 is
    if (
        claim.after
        and "of" in claim.after[0].cues
        and (whole := next((t for t in claim.after[:4] if t.quantity), None))
    ):
        roles -= cues_of(claim.after[claim.after.index(whole) :]) - cues_of(
            claim.before
        )  # "4 of the 6 planned"
    allowed |= roles
    if claim.is_earlier:  # "is forecast to fall from 5"
        roles -= {"forecast"} - cues_of([t for t in (*claim.before, *claim.after) if t.base])
    at = parse.index[claim.token]
    earlier = [t for t in parse.tokens[max(0, at - _LONGEST_LEAD) : at] if not t.base or claim.is_base]
    allowed |= SCENARIOS & (cues_of(earlier) | (claim.all_cues - parse.cues))
    near = cues_of([*takewhile(lambda token: "to" not in token.cues, claim.before[:_NEAR]), *claim.after[:1]])
    words = [claim.token, *reversed(claim.before), claim.token, *claim.after, claim.token]
    budgets = [
        _is_a_budget(*words[at - 1 : at + 2]) for at, word in enumerate(words) if "budget" in word.cues
    ]
    is_loose = {
        "forecast": "forecast" not in near or "future" in parse.cues,
        "budget": (budgets and not any(budgets))
        or any(t.text in WORDS["attaining"] for t in (claim.items or [claim])[0].before[1:4]),
    }
    claim.loose_roles = frozenset(role for role in is_loose if is_loose[role])


def _is_a_budget(before: Token, word: Token, after: Token) -> bool:
    """Not so in "the Pro plan", "your plan" or "the budget option"."""
    if word.text.lower() == "plan":
        is_a_kind = before.text and before.stem and (before.names_subject or not before.in_name)
        return not (is_a_kind or before.text.lower() in ("your", "my"))
    is_a_thing = after.text and after.stem and not (after.terms or after.cues)
    return not (word.text == "budget" and is_a_thing and not after.text.endswith(("s", "ed")))


def _statistic(
    claim: Claim, parse: Parse, headings: Sequence[Token], roles: set[str], allowed: set[str]
) -> None:
    """ "The mean was 5.4 (4.1)", "5.4 ± 4.1", "SD 4.1"."""
    roles |= _STATISTICS & claim.cues
    allowed |= _STATISTICS & claim.all_cues
    if claim.after and claim.after[0].stem in PEOPLE:  # "6 subjects" are no count of events
        roles.discard("events")
        allowed.discard("events")
    elif claim.kind == "bare" and any(t.in_name and t.text.endswith("s") for t in claim.after[:1]):
        allowed.add("events")  # "6 infections"
    if "mean" in parse.cues and any(token.stem == "averag" for token in parse.tokens[:_LONGEST_LEAD]):
        allowed.add("median")
    is_spread = "spread" in parse.cues and "spread" in cues_of(
        [token for token in claim.before[:_NEAR] if "aside" not in token.cues]
    )
    if claim.tie == "out of":
        allowed.add("size")
    elif claim.head and claim.tie != "move":
        allowed |= _BESIDE if claim.quantity.step < 1 and 0 <= claim.quantity.value <= 1 else _BESIDE - {"p"}
        roles -= {"mean", "median"}
        in_legend = any({"spread", "aside"} <= token.cues for token in (*parse.tokens[:80], *headings))
        is_spread = is_spread or claim.tie == "plus-minus" or (claim.tie == "bracket" and in_legend)
        if claim.kind == "percent" and claim.head.kind != "percent":
            is_spread = False
            roles.discard("events")
    elif "mean" not in claim.cues:
        is_spread = is_spread or ("spread" in claim.all_cues and "spread" in cues_of(list(headings)))
    if is_spread and not any(
        token.quantity and token.quantity.link == "plus-minus" for token in claim.after[:2]
    ):
        roles.add("spread")


def _interval(
    claim: Claim, parse: Parse, headings: Sequence[Token], roles: set[str], allowed: set[str]
) -> None:
    """ "95% CI 3 to 7", "ranged from 3 to 7", "3-7"."""
    allowed |= claim.cues & {"lower", "upper"}
    if len(parse.claims) == 1 and "range" not in claim.cues:
        return
    following = next((token.quantity for token in claim.after[:_NEAR] if token.quantity), None)
    is_tied = any(other.previous is claim and other.tie == "range" for other in parse.claims[:_MOST_CLAIMS])
    opens = bool(following and (following.link in ("range", "dash") or claim.items or is_tied))
    closes = claim.tie in ("range", "dash", "list", "move")
    opening = claim.previous.before[:_NEAR] if closes and claim.previous else []
    is_named = (opens or closes) and "interval" in claim.cues | cues_of(opening)
    if (
        is_named
        or "range" in claim.cues
        or claim.tie in ("range", "dash")
        or (following and following.link in ("range", "dash"))
    ):
        allowed |= _ENDS
    elif claim.token.bracket and claim.items and len(claim.items) == 2 and claim.items[0].previous:
        allowed |= _ENDS  # "(1.2; 0.9, 1.5)"
    elif claim.previous and "range" in claim.previous.cues and "to" in cues_of(claim.before[: 2 * _NEAR]):
        allowed |= _ENDS  # "from 3 at night to 7"
    if is_named and claim.token.bracket and claim.head:
        roles.add("upper" if closes and not opens else "lower")


def _time(claim: Claim, parse: Parse, headings: Sequence[Token], roles: set[str], allowed: set[str]) -> None:
    """ "Year to date" and "a year ago", for facts that say so in words."""
    for at, (_, position, mention) in enumerate(claim.times):
        if when := mention.when:
            is_its_time = position in OWN or position == "lead" or (at == 0 and position in _CARRIED)
            if when.to_date or (when.count > 1 and when.grain == "month" and when.count != _QUARTER):
                (roles if is_its_time else allowed).add("ytd")
            elif when.count > 1 or (when.grain in ("year", "half") and when.offset != -1) or claim.span:
                allowed.add("ytd")
            if when.offset == -1 and (when.grain == "year" or position in OWN):
                allowed.add("prior")
    if claim.is_base and any(at != "base" and m.when and m.when.to_date for _, at, m in claim.outdone):
        roles.add("ytd")  # "year to date it is 5, against 4 last year"
    if "to_date" in claim.all_cues:
        (roles if "to_date" in claim.cues else allowed).add("ytd")
    if claim.is_earlier or (claim.is_base and claim.previous and not any(t.in_name for t in claim.after)):
        allowed.add("prior")
    for mention in claim.bases if claim.motion != "level" else ():
        if mention.when and mention.when.grain == "year" and mention.when.offset == -1:
            allowed.add("prior")


def _change(
    claim: Claim, parse: Parse, headings: Sequence[Token], roles: set[str], allowed: set[str]
) -> None:
    """A stored change, and what it is a change from. "Favourable" alone is to the budget."""
    head = (
        claim.head if claim.head and claim.tie not in ("move", "restated") and claim.kind == "bare" else claim
    )
    if head.motion == "change" and claim.kind != "multiple":
        roles.add("change")
    if claim.motion != "level" or not (
        claim.direction or claim.is_earlier or claim.all_cues.isdisjoint(MOVES)
    ):
        allowed.add("change")
    if claim.motion != "level" or claim.is_share:
        allowed |= claim.base_roles
    if claim.motion != "level":
        is_judged = claim.direction and not claim.direction.cues.isdisjoint(("better", "worse", "moved"))
        if not claim.bases and not claim.base_roles:
            allowed |= {"budget", "prior"} if is_judged else {"prior"}
        elif claim.has_base:
            allowed -= SCENARIOS - claim.base_roles - {"prior"}
        if claim.direction and "gap" in claim.direction.cues and not claim.base_roles:
            allowed |= SCENARIOS & claim.all_cues | {"budget"}


def _test(claim: Claim, parse: Parse, headings: Sequence[Token], roles: set[str], allowed: set[str]) -> None:
    """ "p < 0.05", "7 of 9", "n = 24"."""
    quantity = claim.quantity
    is_bare = claim.kind == "bare"
    if quantity.is_p_value or ("p" in claim.cues and is_bare and quantity.step < 1):
        roles.clear()
        roles.add("p")
        allowed |= {"change", "mean"}
    elif (claim.tie == "out of" and claim.kind != "money") or (
        is_bare and quantity.lead > 1 and quantity.bound == "exact"
    ):
        roles.clear()
        (roles if claim.tie == "out of" or not claim.head else allowed).add("size")
