# An example for business writing. Copy it, and fit it to your own style guide.

# Promises and praise that figures alone cannot support.
banned_phrases:
  - best-in-class
  - world-class
  - industry-leading
  - game-changing
  - game changer
  - unprecedented
  - skyrocketed
  - guaranteed returns
  - guaranteed growth
  - risk-free
  - without a doubt

# Internal words, each with what a reader should see.
jargon:
  nugget: figure
  north star metric: main measure
  learnings: lessons
  deep dive: analysis
  low-hanging fruit: easy gains
  move the needle: make a difference
  fact table: data
