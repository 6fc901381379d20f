"""The profiles, installed as `numguard_spacy.configs`."""
