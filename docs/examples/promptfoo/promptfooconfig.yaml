description: Every number in the output is the right value for its sentence

# The echo provider returns the prompt, so this runs with no model. Put your own prompt and provider here.
prompts: ["{{draft}}"]
providers: [echo]

defaultTest:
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
  - description: "passes: facts from the assertion's config"
    vars:
      draft: The return rate was 5.6%.
  - description: "fails: a banned phrase"
    vars:
      draft: The return rate of 5.6% is our best ever.
