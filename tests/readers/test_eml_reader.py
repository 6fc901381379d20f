from email.message import EmailMessage

import pytest

from numguard_spacy import InputError
from numguard_spacy.readers import read_draft

BODY = "Sales rose to €5.2 million, " + "as we had hoped, " * 6 + "in May."


@pytest.fixture
def read(tmp_path):
    def read(message):
        (path := tmp_path / "note.eml").write_bytes(bytes(message))
        return read_draft(path)

    return read


def mail(body=BODY, **options):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Up 4% – May", "Mon, 01 Jun 2026 09:30:00 +0000"
    message.set_content(body, **options)
    return message


def with_page():
    message = mail("Open this in a mail program.")
    message.add_alternative(f"<p>{BODY}", subtype="html")
    return message


@pytest.mark.parametrize(
    "message",
    [
        mail(cte="quoted-printable"),
        mail(cte="base64"),
        mail(charset="iso-8859-15"),
        mail(BODY.replace("5.2 ", "5.2 \n"), params={"format": "flowed"}),
        bytes(mail()).replace(b"\n", b"\r\n"),
        bytes(mail(cte="base64")).decode().encode("utf-16"),
        with_page(),
    ],
    ids=range(7),
)
def test_the_same_mail_however_it_is_sent(read, message):
    draft = read(message)
    assert draft.text == f"# Up 4% – May\n\n{BODY}\n"
    assert [draft.place_at(draft.text.index(text))[1:3] for text in ("4%", "5.2")] == [
        ("subject", None),
        ("paragraph 1", None),
    ]


def test_a_forwarded_mail_is_read_and_other_attachments_are_named(read):
    message = mail()
    message.add_attachment(mail("Costs were 7."))
    message.add_attachment(b"PK", maintype="application", subtype="zip", filename="pack.xlsx")
    message.add_attachment(b"GIF", maintype="image", subtype="gif", filename="logo.gif")
    draft = read(message)
    assert "Costs were 7." in draft.text
    assert [(part.reason, part.may_hold_figures) for part in draft.skipped] == [
        ("an attached file (pack.xlsx)", True),
        ("a picture (logo.gif)", False),
    ]


@pytest.mark.parametrize("charset", [b"none", b"utf\0"])
def test_an_unknown_encoding(read, charset):
    with pytest.raises(InputError, match=r"note\.eml: .*unknown encoding"):
        read(b"Content-Type: text/plain; charset=" + charset + b"\n\nUp 5%")
