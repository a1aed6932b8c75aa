"""The checker: from pronouns and their candidate antecedents to verdicts and findings.

Nothing here knows a target language. Each function is given a `Grammar`.
"""
