import pytest

from numguard_spacy.document import Grid


def _cell(cell):
    if isinstance(cell, str):
        return cell
    span = f"<{cell.rows}x{cell.columns}>" if cell.rows * cell.columns > 1 else ""
    return f"{'>' * bool(cell.indent)}{' '.join(cell.text.split())}{span}"


@pytest.fixture
def sketch():
    """A document as lines: a paragraph's text, or a row's cells with ">" for an indent and their spans."""

    def sketch(document):
        lines = []
        for block in document.blocks:
            if isinstance(block, Grid):
                lines += [
                    f"[{block.caption}]",
                    *("|".join(map(_cell, row)).rstrip("|") for row in block.rows),
                ]
            else:
                lines.append(block.text)
        return lines

    return sketch
