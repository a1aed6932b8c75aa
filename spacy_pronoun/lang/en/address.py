"""What the English of a segment shows about who is speaking, and to whom.

English has one form of address, but it settles what a translation leaves open: whether a verb is
a command, whether a pronoun means "you", and whether several people are meant.
"""

import re
from functools import cached_property

_WORD = re.compile(r"[^\W\d_]+")
_USER_VERBS = """
    answer attend beware choose click come consider consult contact double-click drag enjoy enter
    feel forget hurry imagine note press provide re-enter remember retry right-click sit specify
    supply swipe tap type visit wait worry
"""
_OTHER_VERBS = """
    accept activate add adjust allow apply ask avoid be bring browse build buy call cancel change
    check clean clear close configure confirm connect continue copy correct create define delete
    disable discover do download drink drop eat edit enable ensure fill find finish fix follow get
    give go have help hold insert install invite join keep learn leave let listen load log look make
    move open paste pay pick play pretend put read reload remove rename repeat replace report
    restart return run save say scan scroll search see select send set share show sign speak start
    stay stop switch take talk tell think throw try turn update upgrade upload use verify watch
    write
"""
_CLAUSE_START = r"(?:^|[.!?:;,(–—\n]|\ -|\b(?:and|or|then|but|so|just|now))\s{0,9}"
_NO_SUBJECT_NEXT = r"(?![\w'’-]|\ (?:I|we|they|he|she)\b)"


def _opens_clause(verbs: str, *phrases: str) -> re.Pattern[str]:
    choices = "|".join([*verbs.split(), *phrases])
    return re.compile(rf"{_CLAUSE_START}(?:{choices}){_NO_SUBJECT_NEXT}", re.IGNORECASE)


YOU = re.compile(r"\b(?:you|your|yours|yourself|yourselves|ya)\b", re.IGNORECASE)
"""Any pronoun or possessive of the second person."""
OPENS_WITH_YOU = re.compile(r"^\W*your?\b", re.IGNORECASE)
YOUR = re.compile(r"\byours?\b", re.IGNORECASE)
THEY = re.compile(r"\b(?:they|these|those)\b", re.IGNORECASE)
THEIR = re.compile(r"\b(?:theirs?|its|hers?)\b", re.IGNORECASE)
THIRD_PERSON = re.compile(r"\b(?:its?|they|them|their|these|those|she|her)\b", re.IGNORECASE)

PLEASE = re.compile(r"\b(?:please|kindly)\b", re.IGNORECASE)
OPENS_WITH_PLEASE = re.compile(r"^\W*please\b", re.IGNORECASE)
COMMAND = _opens_clause(_USER_VERBS + _OTHER_VERBS, "don['’]t", "never")
"""A bare verb that opens a clause. In an interface, most of these tell the program what to do."""
USER_COMMAND = _opens_clause(
    _USER_VERBS, "(?:make|be) sure", "be careful", r"try(?! to\b)", "don['’]t (?:forget|worry)"
)
"""A command that only a person can carry out."""
PROGRESS = re.compile(r"(?:^|[.,:;–—-]\s)\s{0,9}[a-z]{2,}ing\b", re.IGNORECASE)
"""A clause such as "Saving the file", in which the program says what it is doing."""
SENTENCE = re.compile(r"(?<!\.)[.!]\s*$")
"""A closing stop, which a label does not have."""
EXCLAMATION = re.compile(r"!\s*$")

SPEAKER = re.compile(r"\bI(?:['’]\w+| (?=[a-z]{2}))|\bi['’]m\b|\b(?:me|[Mm]y|myself)\b")
"""The first person singular, which a program hardly ever uses of itself."""
LIVELY = re.compile(
    r"!|\b(?:we|us|our|oh|ah|hey|hi|hello|yeah|okay|sir|madam|thanks?)\b", re.IGNORECASE
)
"""Weaker signs of speech, which a friendly interface also has."""
SAMPLE = re.compile(
    r"^\W*(?:hi|hey|hello|dear)\b|\bhow are you\b|\b(?:example|sample(?: text)?|e\.g\.) ?:",
    re.IGNORECASE,
)
"""A greeting or an example: text that an interface shows, but does not say itself."""

_GROUPS = """
    boys brothers children citizens colleagues comrades everybody everyone fellows folks friends
    gentlemen girls guys kids ladies lads lords men people sisters soldiers students team
"""
_GROUP = rf"(?:(?:my|dear|my\ dear)\ )?(?:{'|'.join(_GROUPS.split())})"
SEVERAL = re.compile(
    rf"""
    \byou(?:['’](?:re|ve|ll)|\ are|\ were|\ can|\ will|\ have)?\ (?:both|all)\b(?!\ (?:the|your)\b)
    | \byou\ (?:two|three|four|lot|{_GROUP})\b
    | \b(?:all|both|each|any|one|none|some|many|most|two|three|which|either|neither|rest)\ of\ you\b
    | \b(?:yourselves|y['’]all|each\ other|one\ another|ladies\ and\ gentlemen)\b
    | \b(?:among\ you|you\ and\ your)\b
    | (?:^|[.!?,]\ |\b(?:hi|hey|hello|welcome|okay|ok|thanks|morning|evening|on)\ )
      {_GROUP}\ ?(?:[,.!?]|$)
    """,
    re.IGNORECASE | re.VERBOSE,
)
"""Signs that more than one person is addressed."""


class English:
    """Some English, which is searched at most once for each sign, however often it is asked.

    text: A sentence or a segment, without markup.

    >>> english = English("Please open it.")
    >>> english.has(PLEASE), english.has(YOU), english.addresses_reader
    (True, False, True)
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._signs: dict[re.Pattern[str], bool] = {}

    def has(self, sign: re.Pattern[str]) -> bool:
        """Return whether a pattern, such as those of this module, is found in the text."""
        if sign not in self._signs:
            self._signs[sign] = sign.search(self.text) is not None
        return self._signs[sign]

    @property
    def addresses_reader(self) -> bool:
        """Whether it speaks to someone, with "you", "please" or a command."""
        return self.has(YOU) or self.has(PLEASE) or self.has(COMMAND)

    @cached_property
    def words(self) -> set[str]:
        """Its words in lower case. One that is also in the translation is a name or a command."""
        return set(_WORD.findall(self.text.lower()))
