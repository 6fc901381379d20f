"""Counts, shares and totals of the rows that meet the conditions of a sentence."""
