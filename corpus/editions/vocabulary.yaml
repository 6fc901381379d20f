banned_phrases:
  - unprecedented
  - best-in-class
jargon:
  KPI: measure
  nugget: figure
