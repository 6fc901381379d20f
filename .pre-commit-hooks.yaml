- id: numguard-spacy
  name: numguard-spacy
  description: Check every number in the staged reports against their facts.
  entry: numguard-spacy check --format text
  language: python
  types: [markdown]
  require_serial: true
- id: numguard-spacy-fix
  name: numguard-spacy fix
  description: Replace jargon with plain words, and add missing "preliminary" labels.
  entry: numguard-spacy fix --write
  language: python
  types: [markdown]
  require_serial: true
