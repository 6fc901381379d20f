"""Mail: the subject and the body that a reader sees."""

from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage

from numguard_spacy.document import Cell, Document, Grid, Paragraph, Place, Skipped
from numguard_spacy.errors import InputError
from numguard_spacy.files import decode
from numguard_spacy.readers import html, text

_BODIES = ("text/html", "text/plain")
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")


def read(data: bytes) -> Document:
    """Attachments are not read: each is a draft, or evidence, of its own."""
    document = Document()
    data = decode(data).encode() if b"\0" in data[:4] else data  # as some Windows tools save it
    try:
        _add_message(message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default), document)
    except InputError:
        raise
    except (MessageError, LookupError, RecursionError, ValueError, AttributeError, TypeError) as error:
        raise InputError(
            "this is not a readable EML file. It is damaged or in an unknown encoding."
        ) from error
    return document


def _add_message(message: EmailMessage, document: Document) -> None:
    if subject := " ".join(str(message.get("subject", "")).split()):
        document.blocks.append(Paragraph(subject, "heading", 1, [Place(0, "subject")]))
    parts = list(_shown(message))
    has_page = any(part.get_content_type() == "text/html" for part in parts)  # which names its own pictures
    for part in parts:
        kind, name = part.get_content_type(), part.get_filename() or ""
        if kind == "message/rfc822":
            _add_message(part.get_content(), document)
        elif kind in _BODIES and not part.is_attachment():
            body = html.parse(_text(part)) if kind == "text/html" else text.parse(_text(part))
            document.blocks += map(_unplaced, body.blocks)
            document.skipped += [each._replace(place="body") for each in body.skipped]
        elif part.get_content_maintype() == "image":
            document.skipped += (
                [] if has_page and "content-id" in part else [Skipped.picture("attachment", name)]
            )
        elif kind not in _SIGNATURES:
            document.skipped.append(Skipped.embedded("attachment", name, _bytes(part), "an attached file"))


def _shown(part: EmailMessage) -> Iterator[EmailMessage]:
    """The parts that a mail program shows. Of alternatives, that is the last that it can."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    parts = [list(_shown(each)) for each in part.iter_parts()]  # type: ignore[arg-type]
    if part.get_content_subtype() == "alternative":
        parts = [form for form in parts if any(each.get_content_type() in _BODIES for each in form)][
            -1:
        ] or parts
    yield from (each for form in parts for each in form)


def _bytes(part: EmailMessage) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: EmailMessage) -> str:
    charset = part.get_content_charset("us-ascii")
    is_usual = charset in (
        "us-ascii",
        "utf-8",
        "iso-8859-1",
    )  # often mislabelled
    body = (decode(_bytes(part)) if is_usual else _bytes(part).decode(charset, "replace")).replace(
        "\r\n", "\n"
    )
    if str(part.get_param("format", "")).lower() == "flowed":
        return body.replace(" \n", "" if str(part.get_param("delsp", "")).lower() == "yes" else " ")
    return body


def _unplaced(block: Paragraph | Grid) -> Paragraph | Grid:
    """A block without lines and columns, which are those of the decoded body and not of the file."""
    if isinstance(block, Paragraph):
        return replace(block, places=())
    rows = [
        [cell._replace(places=()) if isinstance(cell, Cell) else cell for cell in row] for row in block.rows
    ]
    return replace(block, rows=list(rows), caption_places=())
