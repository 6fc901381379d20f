description: Every number in the output is the right value for its sentence

# The echo provider returns the prompt, so this runs with no model. Put your own prompt and provider here.
prompts: ["{{draft}}"]
providers: [echo]

defaultTest:
  options:
    disableVarExpansion: true  # or promptfoo makes a test of each text in a list
  assert:
    - type: python
      value: file://numguard_assert.py
      config:
        facts: [{name: return_rate, value: 5.62, unit: "%", label: return rate}]
        banned_phrases: [best ever]

tests:
  - description: "passes: facts from a file"
    vars:
      facts: file://facts.json
      draft: North took 6,210 orders and South took 4,875.
  - description: "fails: a number that no fact supports"
    vars:
      facts: file://facts.json
      draft: North took 6,900 orders.
  - description: "passes: facts from a table"
    vars:
      facts: file://refunds.csv
      draft: North gave 349 refunds.
  - description: "passes: two passages"
    vars:
      sources: [The depot opened 3 bays., The fleet has 14 vans.]
      draft: The depot opened 3 bays, and the fleet has 14 vans.
  - description: "passes: a tool's result"
    vars:
      data: {late_deliveries: 27}
      draft: There were 27 late deliveries.
  - description: "passes: facts from the assertion's config"
    vars:
      draft: The return rate was 5.6%.
  - description: "fails: a banned phrase"
    vars:
      draft: The return rate of 5.6% is our best ever.
