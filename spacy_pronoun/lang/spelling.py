"""Writing a new word in the style of the word that it replaces."""


def spell_like(word: str, model: str) -> str:
    """Give a word the capitals of another.

    word: The new word, in lower case.
    model: The word that it replaces.
    RETURNS: The new word in capitals, with a first capital, or as it is.

    >>> [spell_like("they", model) for model in ("it", "It", "IT", "I")]
    ['they', 'They', 'THEY', 'They']
    """
    if model.isupper() and sum(map(str.isalpha, model)) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
