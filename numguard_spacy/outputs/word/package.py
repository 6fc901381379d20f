"""A Word file's parts, of which only those that are edited are written anew."""

import posixpath
from io import BytesIO
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from lxml.etree import _Element as Element

STAMP = b"Annotated by numguard-spacy"  # the archive's comment, which an editor drops when it saves

_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)


class Package:
    """lxml keeps every namespace prefix, which Word needs: `mc:Ignorable` names them in its value."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._edited: dict[str, Element] = {}
        link = next(it for it in self._read("_rels/.rels") if it.get("Type", "").endswith("/officeDocument"))
        self._link_types = link.get("Type", "").removesuffix("officeDocument")  # strict files have their own
        self.main = _resolved("", link)

    def edit(self, name: str) -> Element:
        if name not in self._edited:
            self._edited[name] = self._read(name)
        return self._edited[name]

    def comments(self) -> Element:
        """The root of the comments part, which is added if the file has none."""
        folder, file = posixpath.split(self.main)
        links_name, names = posixpath.join(folder, "_rels", f"{file}.rels"), self._archive.namelist()
        links = (
            self._read(links_name) if links_name in names else _root(_RELATIONSHIPS, "Relationships", None)
        )
        for link in links:
            if link.get("Type") == f"{self._link_types}comments":
                return self.edit(_resolved(folder, link))
        targets = (f"comments{n or ''}.xml" for n in count())
        target = next(it for it in targets if posixpath.join(folder, it) not in names)
        name, taken = posixpath.join(folder, target), {link.get("Id") for link in links}
        id = next(id for n in count(1) if (id := f"rId{n}") not in taken)
        _add(links, "Relationship", Id=id, Type=f"{self._link_types}comments", Target=target)
        _add(self.edit("[Content_Types].xml"), "Override", PartName=f"/{name}", ContentType=_COMMENTS_TYPE)
        self._edited[links_name] = links
        self._edited[name] = _root(etree.QName(self.edit(self.main)).namespace or "", "comments", "w")
        return self._edited[name]

    def to_bytes(self) -> bytes:
        with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as copy:
            copy.comment = STAMP
            for name in dict.fromkeys([*self._archive.namelist(), *self._edited]):
                root = self._edited.get(name)
                copy.writestr(name, self._archive.read(name) if root is None else _serialized(root))
        return data.getvalue()

    def _read(self, name: str) -> Element:
        return etree.fromstring(self._archive.read(name), _PARSER)


def _resolved(folder: str, link: Element) -> str:
    return posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")


def _root(namespace: str, tag: str, prefix: str | None) -> Element:
    return etree.Element(f"{{{namespace}}}{tag}", nsmap={prefix: namespace})  # type: ignore[dict-item]


def _add(root: Element, tag: str, **attributes: str) -> None:
    etree.SubElement(root, f"{{{etree.QName(root).namespace}}}{tag}", attributes)


def _serialized(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True, standalone=True)
