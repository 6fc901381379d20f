"""Rules by which the words rule a figure out, whatever the odds: a forecast is no actual, say."""
