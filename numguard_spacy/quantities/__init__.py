"""Numbers, units, dates and periods, read from text."""
