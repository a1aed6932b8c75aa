"""How a text is spelt for the resolver, in training and in use."""

from ...formats.records import NAME_PLACEHOLDER, NUMBER_PLACEHOLDER, PLACEHOLDER

_STAND_INS = {NUMBER_PLACEHOLDER: "5", NAME_PLACEHOLDER: "X", PLACEHOLDER: "Z"}
_PLAIN = str.maketrans(_STAND_INS | dict(zip("’‘“”\n\r\t\xa0", "''\"\"    ", strict=True)))


def spell_plainly(text: str) -> str:
    """Give each placeholder a stand-in, and straighten quotes. No character moves."""
    return text.translate(_PLAIN)
