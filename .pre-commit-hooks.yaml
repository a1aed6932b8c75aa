- id: spacy-pronoun
  name: check pronouns in translations
  description: Find pronouns that disagree with their antecedents in the changed translations.
  entry: spacy-pronoun check --changed
  language: python
  files: '(?i)\.(po|xlf|xliff|sdlxliff|mqxliff|mxliff|tmx|json|arb|xml|srt|vtt|sbv|tsv|csv|jsonl|ndjson|txt)$'
  # One process loads the model once.
  require_serial: true

- id: spacy-pronoun-fix
  name: repair pronouns in translations
  description: Repair the pronouns that are certainly wrong in the changed translations.
  entry: spacy-pronoun fix --changed --in-place
  language: python
  files: '(?i)\.(po|xlf|xliff|sdlxliff|mqxliff|mxliff|tmx|json|arb|xml|srt|vtt|sbv|tsv|csv|jsonl|ndjson|txt)$'
  require_serial: true
