"""The control words of RTF that bear on its text, and the patterns that find them."""

import re

from numguard_spacy.text.runs import Script

CHARACTERS = {
    "line": "\n",
    "tab": "\t",
    "~": "\u00a0",
    "_": "-",
    "bullet": "•",
    **dict.fromkeys(("pmartabql", "pmartabqc", "pmartabqr", "pindtabql", "pindtabqc", "pindtabqr"), "\t"),
    "emdash": "—",
    "endash": "–",
    "emspace": " ",
    "enspace": " ",
    "{": "{",
    "}": "}",
    "\\": "\\",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
SWITCHES = {"b": "is_bold", "v": "is_hidden", "deleted": "is_deleted", "intbl": "in_table"}
SETTINGS = {"f": "font", "uc": "fallback", "li": "indent", "fi": "first_indent", "outlinelevel": "outline"}
SCRIPTS: dict[str, Script] = {"super": "super", "up": "super", "sub": "sub", "dn": "sub", "nosupersub": ""}
STORIES = {
    **dict.fromkeys(("header", "headerl", "headerr", "headerf"), "header"),
    **dict.fromkeys(("footer", "footerl", "footerr", "footerf"), "footer"),
    **dict.fromkeys(("footnote", "shptxt", "dptxbxtext"), "aside"),
}
UNSHOWN = {"fonttbl", "colortbl", "stylesheet", "info", "pict", "objdata", "fldinst", "listtext", "pntext"}
UNSHOWN |= {"nonshppict", "shprslt", "nonesttables", "sp", "xe", "tc"}
ENTERED = {"shpinst", "shppict", "do", "nesttableprops"}  # optional groups that hold what is shown
_LAYOUT = {"par", "pard", "plain", "cell", "row", "page", "pagebb", "sect", "u", "bin", "fldrslt", "chftn"}
_LAYOUT |= {"trowd", "trleft", "trhdr", "cellx", "clmrg", "clvmrg", "ansicpg", "mac", "deff", "s"}
_LAYOUT |= {"nestcell", "nestrow", "nesttableprops"}
_WORDS = {*CHARACTERS, *SWITCHES, *SETTINGS, *SCRIPTS, *STORIES, *UNSHOWN, *_LAYOUT}
_KNOWN = "|".join(  # by first letter, which makes the search three times as fast
    f"{first}(?:{'|'.join(word[1:] for word in sorted(_WORDS) if word[0] == first)})"
    for first in sorted({word[0] for word in _WORDS if word.isalpha()})
)
# Most of a file is borders and padding, which the pattern passes over with no step in Python.
TOKEN = re.compile(
    rf"(?:\\(?!(?:{_KNOWN})(?![a-zA-Z]))[a-zA-Z]++(?:-?\d++)? ?|[\r\n\0])*+"
    r"(?:(?P<optional>\\\*[\r\n ]*+)?\\(?P<word>[a-zA-Z]++)(?P<number>-?\d{1,10})?+\d*+ ?|(?P<brace>[{}])"
    r"|(?P<text>(?:[^\\{}\r\n\0]++|\\'[0-9a-fA-F]{2}[\r\n]*+)++)|\\(?P<symbol>.))",
    re.DOTALL,
)
# A cell of ASCII text and its formats, and the borders of a row: these mean the same each time.
_STYLE = r"\\(?:pard|plain|intbl|[bi]|fs?|[lfr]i|q[lrcj]|c[fb]|s[ab]|keepn?|nowidctlpar)(?![a-zA-Z])"
_PLAIN = rf"[^\\{{}}\x80-\xff]++|{_STYLE}"
PLAIN_CELL = re.compile(rf"(?:{_PLAIN}|\{{(?:{_PLAIN}|\{{(?:{_PLAIN})*+\}})*+\}})*+\\cell(?![a-zA-Z\d-]) ?")
DEFINITION = re.compile(
    r"(?:\\(?!trowd)(?:tr|cl|brdr|cellx)[a-zA-Z]*+(?:-?\d++)? ?|[\r\n])*\\cellx-?\d++[ \r\n]"
)
