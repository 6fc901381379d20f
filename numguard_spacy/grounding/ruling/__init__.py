"""From bound numbers and their values to verdicts."""
