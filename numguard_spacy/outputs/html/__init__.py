"""The review page: one self-contained file from which a person signs off a batch."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template
from markupsafe import Markup

from numguard_spacy.batch import Result
from numguard_spacy.draft import Draft
from numguard_spacy.guard import Guard
from numguard_spacy.outputs.escaping import xml_safe
from numguard_spacy.outputs.html.digests import Digests
from numguard_spacy.outputs.html.sheet import Sheet
from numguard_spacy.outputs.marks import KINDS, alias_of
from numguard_spacy.outputs.wording import MOST_FACTS, decided, meaning, value_of

_STYLES = ("draft.css", "page.css", "print.css")
_SCRIPTS = ("decisions.js", "filters.js", "page.js")
# Runs before the body is read, so that the browser lays out only the draft that is shown.
_FIRST_SCRIPT = 'document.documentElement.classList.add("live");'


def render_page(results: Iterable[Result], settings: Mapping[str, Any]) -> str:
    """The page for a batch that was checked with `Guard.settings`, failures first."""
    digests, addresses = Digests(settings), Counter[str]()
    ordered = sorted(results, key=lambda result: (result.report.passed, result.ok))
    sheets = [Sheet(result, f"d{at}", digests, addresses) for at, result in enumerate(ordered, 1)]
    # A saved file repeats these, so that it can stand alone. Decisions on other drafts stay out of the page.
    decisions = {it.id: dict(it.decision) for sheet in sheets for it in sheet.report.findings if it.decision}
    aliases = [line for line in settings.get("decisions", ()) if "alias" in line]
    return _template().render(
        sheets=sheets,
        version=digests.version,
        profile=settings.get("rule"),
        decisions=json.dumps([*aliases, *decisions.values()]),
    )


class Review:
    """Checks drafts, and shows their review page as the value of a Jupyter cell."""

    def __init__(self, guard: Guard, *drafts: str | Draft) -> None:
        named = [Draft(it, f"Draft {at}") if isinstance(it, str) else it for at, it in enumerate(drafts, 1)]
        gathered = [(draft, guard.evidence_for(draft)) for draft in named]
        results = [Result(draft, guard.check_against(draft, facts), facts) for draft, facts in gathered]
        self.reports = [result.report for result in results]
        self.html = render_page(results, guard.settings)

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and keys out of the notebook, and MathJax away from its "$" signs.
        return (
            f'<iframe title="Figure review" sandbox="allow-scripts allow-downloads allow-modals" '
            f'srcdoc="{escape(self.html)}" '
            'style="width: 100%; height: 44rem; border: 1px solid #d5d9e0"></iframe>'
        )


@cache
def _template() -> Template:
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    style, script = "".join(map(_asset, _STYLES)), "".join(map(_asset, _SCRIPTS))
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_allowed(style)}; script-src {_allowed(_FIRST_SCRIPT)} {_allowed(script)}"
    )
    environment.globals |= {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}
    environment.globals |= {"first_script": Markup(_FIRST_SCRIPT), "kinds": KINDS, "most_facts": MOST_FACTS}
    environment.globals |= {
        function.__name__: function for function in (alias_of, decided, meaning, value_of)
    }
    return environment.get_template("page.html.jinja")


def _shown(value: object) -> object:
    return xml_safe(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _allowed(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
