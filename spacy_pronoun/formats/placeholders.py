"""Placeholders that software fills in, as they stand in plain text: `%s`, `{name}`, `$name`."""

import re

from .records import NAME_PLACEHOLDER, NUMBER_PLACEHOLDER, PLACEHOLDER

_COMMON = (
    r"%\d\$\d*(?:ll?)?[a-z@]|%\(\w{1,60}\)[-+#0-9.]{0,6}[a-z]|%[A-Z]\b"
    r"|\{\{[^{}]{1,60}\}\}|[$%]?\{[\w$][^{}\s]{0,60}\}|\$[A-Za-z_]\w*|&\w{2,30};"
    r"|%[-+#0]?\d{0,3}(?:\.\d{1,3})?(?:ll?|h|z)?[sdiufxXgecrp@]"
)
_RARER = (
    r"%(?:\d+\$|\(\w+\))?[-+0#]?\d{0,3}(?:\.\d)?l{0,2}[sdifu@]"
    r"|[$%]?\{\{? ?[\w.$]{0,60}(?:[:!][^{}\s]*+)? ?\}\}?"
)
"""Such as `%1$.2f`, `{:>8}` and `${ name }`."""

_TYPED = PLACEHOLDER + NUMBER_PLACEHOLDER + NAME_PLACEHOLDER

UNKNOWN = re.compile(rf"[{_TYPED}]|(?:%\w{{1,60}}%|{_RARER}|{_COMMON})(?!\B[^\W\d])")
"""Anything that stands for words which the checker cannot see. The %d of "50%de" does not."""
