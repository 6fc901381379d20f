name: Check figures
on: [push, pull_request]

permissions:
  contents: read
  actions: read
  security-events: write

jobs:
  figures:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "numguard-spacy @ git+https://example.com/numguard-spacy.git"
      - run: >
          numguard-spacy check reports/ --facts facts.json
          --format text --sarif figures.sarif --html review.html
      # The check fails the job when a draft does, so these two must run even then.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('figures.sarif') != '' }}
        with:
          sarif_file: figures.sarif
          category: numguard-spacy
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: review
          path: review.html
