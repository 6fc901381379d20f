"""How cells and headings spell dates and periods, as parts of regular expressions that ignore case."""

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
YYYY = r"(?:1[89]|20)\d\d"
DAY = r"[0-3]?\d(?:st|nd|rd|th)?(?!\d)"
COUNT = r"(?:\d\d?|three|six|nine|twelve|thirteen|twenty[- ]six|thirty[- ]nine|fifty[- ](?:two|three))"

# "Three months ended", "Year to".
LENGTH = (
    rf"(?:(?:{COUNT}|two|four)[- ](?:fiscal )?(?:months?|weeks?|quarters)(?: periods?)?"
    r"|(?:fiscal |financial )?(?:half[- ])?"
    rf"(?:year|quarter|month|week|period)s?) (?:end(?:ed|ing)(?: on)?|to(?= \d| {MONTH}))"
)
DAY_OR_MONTH = rf"{DAY}[ -]{MONTH}\.?|{MONTH}\.?(?: ?{DAY})?"
# A part of a year that is given apart from it: "Jan-Mar", "Jun Qtr", "30 June", "Q1", "9M".
PART = (
    rf"{MONTH}\.?(?: ?(?:[-–]|to) ?{MONTH}\.?| (?:quarter|qtr\.?|half))|{DAY_OR_MONTH}"
    r"|q[1-4]|h[12]|[1-4]q|p\d\d?(?= fy)|(?:[369]|12)m(?= ?(?:fy|20\d\d))"
    r"|first (?:three|six|nine) months"
    r"|(?:first|second|third|fourth|1st|2nd|3rd|4th)[ -](?:quarter|half)|(?:quarter|qtr)\.? ?[1-4]"
)
# "2026", "Fiscal 2026", "2025/26", "FY26".
NAMED_YEAR = (
    rf"(?:(?:fye?|f|cy|(?:fiscal|financial|calendar)(?: year)?) ?)?{YYYY}(?: ?[-–/] ?(?:{YYYY}|\d\d))?"
    r"|(?:fy|cy|fiscal) ?'?\d\d(?:[/-]\d\d)?"
)
# A period that is written in one piece: "2026-09-30", "2026Q3", "Sep-26", "3Q26".
WHOLE = (
    rf"{YYYY}-\d\d-\d\d|{YYYY}[- ]?(?:[qh]\d|[mw]\d\d?|{MONTH})|(?:\d\d?[ -]?)?{MONTH}[-'’]\d\d"
    r"|(?:q\d|\dq|h[12]|[12]h|[369]m)[ -]?['’]?\d\d"
)
CLOCK_AFTER = r"(?:[ t]\d\d?:[\d:.+z-]+(?: ?[ap]m)?(?: [a-z]{3})?)?"
NUMERIC_DATE = r"(?P<first>\d\d?)(?P<mark>[./-])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)"
ISO_DATE = r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
