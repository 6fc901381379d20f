"""What Word and PowerPoint draw alike: tables, charts, diagrams, pictures and embedded files."""

import posixpath
from xml.etree.ElementTree import Element

from numguard_spacy.document import Skipped
from numguard_spacy.readers import charts
from numguard_spacy.readers.drawing_text import table, texts
from numguard_spacy.readers.ooxml import Package, Part, outermost, setting, whole
from numguard_spacy.text.boxes import Content

_ICON_SIZE = 300_000  # a third of an inch, in Office's units; a picture no larger holds no figure
_PROGRAMS = {
    "Excel": "an embedded workbook",
    "Word": "an embedded document",
    "Equation": "an embedded equation",
}


class Drawings:
    """Reads the drawings of one file, and lists those that it cannot as `skipped`."""

    def __init__(self, package: Package) -> None:
        self.skipped: list[Skipped] = []
        self._package = package

    def read(self, element: Element, owner: Part, place: str) -> Content:
        """The content of a chart, a diagram, a table, a picture or an embedded object."""
        if element.tag == "tbl":
            return table(element, place)
        if element.tag == "chart":
            return self._chart(element, owner, place)
        if element.tag == "relIds":
            diagram = self._package.part(owner.links[element.get("r:dm", "")].path)
            return list(texts(diagram.root, place, is_list=True))
        if element.tag in ("object", "oleObj"):
            for each in (*element.iter("OLEObject"), *element.iter("objectEmbed"), element)[:1]:
                program = (each.get("ProgID") or each.get("progId", "")).partition(".")[0]
                self.skip_embedded(each, owner, place, _PROGRAMS.get(program, "an embedded file"))
        elif not _is_icon(element):
            image = element if element.tag == "imagedata" else element.find("blipFill/blip")
            link = owner.links.get(setting(image, "@r:embed") or setting(image, "@r:id") or "")
            self.skipped.append(Skipped.picture(place, posixpath.basename(link.path) if link else ""))
        return []

    def skip_embedded(self, element: Element, owner: Part, place: str, kind: str) -> None:
        link = owner.links.get(element.get("r:id", ""))
        self.skipped.append(
            Skipped.embedded(place, "", self._package.checksum(link.path if link else ""), kind)
        )

    def _chart(self, reference: Element, owner: Part, place: str) -> Content:
        chart = self._package.part(owner.links[reference.get("r:id", "")].path)
        grids = charts.grids(chart.root, place)
        if not grids:
            self.skip_embedded(reference, owner, place, "a chart that does not keep its data")
        labels = [
            *outermost(chart.root, "dLbl", "trendlineLbl"),
            self._package.linked(chart, "chartUserShapes").root,
        ]
        return [*grids, *(text for label in labels for text in texts(label, place, is_list=True))]


def _is_icon(picture: Element) -> bool:
    sizes = (whole(setting(picture, "spPr", "xfrm", "ext", side), _ICON_SIZE + 1) for side in ("@cx", "@cy"))
    return max(sizes) <= _ICON_SIZE
