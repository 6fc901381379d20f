"""Finding the drafts of a run: in files, folders, batches of records and standard input."""

from numguard_spacy.inputs.folders import find_files, sources_of

__all__ = ["find_files", "sources_of"]
