"""What markup looks like. `scanning.py` says what each kind reads as.

Every repeat is either bounded or tried once for each word, so a search takes linear time.
"""

import re

INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
"""The soft hyphen and the zero-width characters."""

MAY_HAVE_MARKUP = re.compile(
    rf"[<&%{{$*_`\[\\~|/@\ufffc\ufdd0\ufdd1{INVISIBLE}]|\.[a-zA-Z]|-(?<!\w-)[-a-zA-Z]|\(\)|''"
)
"""A quick test that most plain text fails."""

_CODE_TAGS = "code|tt|kbd|samp|var|command|filename|literal|function|varname|envar"
_PRINTF = r"""
    %(?: \d{1,2}\$ | \([\w.-]{1,60}\) )? [-+#0']{0,4} (?: \d{1,3} | \*(?:\d\$)? )?
    (?: \.(?: \d{1,3} | \*(?:\d\$)? ) )?
    (?: (?:hh?|ll?|[Lqjzt])? [sdiufxXgGeEcrpo@] | <PRI\w{2,9}> )
"""
_PATH_PART = r"[\w.*+-]*[\w*]"
_SYSTEM_FOLDERS = "Applications|Developer|Library|System|Users|Volumes"
MENU_PATH = re.compile(rf"\A/(?!(?:{_SYSTEM_FOLDERS})(?:/|\Z))(?=_?[A-Z]_?[a-z]|_[A-Z])(?!\S*\.\w)")
"""The start of a text that is a path through menus, as GTK wrote them: `/View/Sh_ow all`."""

_RULES = {
    "invisible": f"[{INVISIBLE}]",
    "typed": r"[\ufffc\ufdd0\ufdd1]",
    "entity": r"&\#?\w{1,30};",
    "tex_command": r"\\[a-zA-Z]{2,30}+(?:\{[^{}]{0,60}\})++ | \\(?![nrtu])[a-zA-Z]{2,30}+",
    "coded_break": r"\\r\\n | \\[nrt]",
    "escape": r"\\u[0-9a-fA-F]{4} | \\[\\'\"*_`\[\]<>@\ ] | %% | (?<=\w)''(?=\w)",
    # Code that is marked as such.
    "literal": rf"""
        ``[^`](?:[^`]|`(?!`)){{0,500}}+``
        | <(?P<code_tag>{_CODE_TAGS})(?:\s[^<>]{{0,500}}+)?> .{{0,500}}? </(?P=code_tag)>
        | \[code\] .{{0,500}}? \[/code\]
    """,
    "role": r"""
        :(?:\w{1,20}:)?(?P<role_name>[\w-]{1,30}):
        `[~!]?(?P<role_text>[^`]{1,300}?)(?P<role_target>\s?<[^<>`]{1,300}>)?`
    """,
    "rest_link": r"`(?P<rest_link_text>[^`<\s][^`<]{0,300}?)(?:\s?<[^<>`]{1,500}>)?`__?(?!\w)",
    "quoted_code": r"`[^`\s][^`]{0,300}+(?<!\s)`(?!\w\w) (?:__?(?!\w))?",
    # Formatting.
    "bare_formatting": r"""
        <!\[CDATA\[ | \]\]> | <!--.{0,500}?--> | <!DOCTYPE[^<>]{0,300}>
        | \{\w{1,10}> | <\w{1,10}\} | \{\\[^{}]{1,100}\} | \[(?:\#\w{0,30}|\d{1,3})\]_
    """,
    "bracketed_address": r"<(?:\w{2,10}://|[\w.+-]{1,64}@)[^\s<>]{1,500}>",
    "tag": r"</?(?P<tag_name>[^\W\d_][\w:.-]{0,60}+|\d{1,2})(?:\s[^<>]{0,1000}+)?/?>",
    "link": r"""
        !?\[(?P<link_text>[^\[\]]{1,300}+)\]
        (?: \((?![a-z]{1,2}\)) (?:[^()\s]|\([^()\s]{0,60}\)){1,500}+ (?:\s"[^"]{0,100}")? \)
          | \[\w[\w-]{0,40}\](?!\w) )
    """,
    "square_tag": r"\[/?(?P<square_tag_name>[a-zA-Z_]{1,20})(?:[=\ ][^\[\]]{0,300}+)?\]",
    "special_name": r"(?<!\w)__[a-z][a-z_]{0,40}__(?:\.py|\(\))?(?!\w)",
    "emphasis": r"""
        (?<![^\W_])(?P<marks>\*{1,3}+|_{1,3}+|~~)(?![\s.,/)])
        (?P<emphasis_text>.{1,300}?)(?<![\s/\\])(?P=marks)(?![\w*])
    """,
    # Placeholders.
    "message": r"""
        \{\s{0,20}[\w.]{1,60}\s{0,20},\s{0,20}(?P<message_type>plural|selectordinal|select)
        \s{0,20},(?:\s{0,20}offset:\s?\d{1,5})?
    """,
    # After a number, as in "50%de", a percent sign before a word is only a percent sign.
    "placeholder": rf"""
        %[A-Z_][A-Z_\d]{{1,60}}% | %[a-z_]{{3,60}}%(?!\w)
        | (?<!\d)(?<!\d\s){_PRINTF} | {_PRINTF}(?!['’]?[^\W\d])
        | %L?\d{{1,2}}(?!\d)%? | (?<!\d)(?<!\d\s)%(?:L?n|[A-Za-z]|[A-Z]{{2,30}})\b
        | \{{\{{[^{{}}]{{1,100}}\}}\}} | \{{%[^{{}}]{{1,200}}%\}}
        | [$%\#]?\{{\ ?[\w.$\[\]-]{{0,60}}
          (?: [:!][^{{}}\s]{{0,30}} | \ ?,\ ?(?:number|date|time)[^{{}}]{{0,60}} )? \ ?\}}
        | \$\(\w{{1,60}}\) | \$[A-Za-z_]\w*+(?:\.[a-z_]\w*+)*+[$|]? | \$\d(?![.,]?\d)
        | (?<![\w|])\|[A-Za-z][\w-]{{0,40}}\|(?![\w|])
    """,
    # Code that only its shape gives away.
    "address": r"""
        \b(?:[a-z]{2,10}://|www\.)[^\s<>"`]{0,2000}[\w/]
        | (?<![\w.+-])[\w.+-]{1,64}+@[\w-]{1,64}+(?:\.[\w-]{1,64}+){1,8}
    """,
    "path": rf"""
        (?<![\w./*~<)\]}}%-]) (?:
            (?!{MENU_PATH.pattern}) (?:~|\.\.?)?/(?=[A-Za-z_.]){_PATH_PART}(?:/{_PATH_PART})*+/?
            | [A-Z]:(?:\\{{1,2}}{_PATH_PART})++
            | (?:[\w.-]++/)++ (?: \*(?:\.\w++)? | [\w-]*+(?:\.[a-z]\w*+)++ | (?=\s|$) )
            | \*?\.[a-z]\w++(?:\.[a-z]\w*+)*+
        )
    """,
    "option": r"""
        (?<![\w-]) (?: --[a-zA-Z][\w-]*+(?:=[\w<>-]++)? | (?<![^\s(\["'])-[a-zA-Z](?![\w'’-]|\ -) )
    """,
    "identifier": r"""
        (?<![\w.]) (?:
            \w++(?:(?:\.|::)\w++){0,10}+\(\)
            | (?a:[A-Za-z_]\w++(?:\.\w{2,}+(?=\.\w)){0,10}+\.(?:[a-z_]\w++|[ch]))(?!\w)
        )
    """,
    # A keyboard shortcut's mark, or a name in snake case.
    "added_accelerator": r"\ ?\([&_~][A-Za-z\d]\)",
    "underscored": r"(?<!\w)[^\W_]*+_\w*+",
    "accelerator": r"(?:(?<![A-Z&])&|(?<!&)&(?![A-Z])|(?<!~)~)(?=[^\W\d_])",
}

_MAY_START = r"(?= [^\w\s] | _ | \ \( | (?<!\w)[^\W_]++[-+.@/:(_] )"
"""Every rule starts at a mark, or at a word that runs into one. Testing that first spares the
rules most places in a text. A new rule that starts otherwise must be allowed for here."""
_ANY_RULE = "|".join(f"(?P<{name}>{rule})" for name, rule in _RULES.items())

MARKUP = re.compile(f"{_MAY_START}(?:{_ANY_RULE})", re.VERBOSE | re.DOTALL)
"""Any markup. The name of the group that matches is the name of the rule."""

CLOSING_TAG = re.compile(r"[<\[]/([\w:.-]{1,61})[>\]]")
BRANCH_NAME = re.compile(r"\s*+(=?[\w.-]{1,60})\s*+(?=\{)")
NUMBER_FORMAT = re.compile(
    r"""
    %.*(?:[diufgGeE]|<PRI\w+>) | %L?n | \{.*:[^{}]*[dfn%]\} | \{[^,]*,\ ?number.*
    """,
    re.VERBOSE,
)
"""A whole placeholder whose format shows that it is a number."""
NUMBER_NAMES = {"count", "n", "nb", "num", "number", "total", "amount", "quantity"}
"""A placeholder is a number if its name starts or ends with one of these."""
NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")

STYLE_TAGS = {
    *("a", "b", "i", "u", "s", "em", "strong", "span", "font", "big", "small", "sub", "sup"),
    *("html", "head", "body", "qt", "center", "color", "size", "url", "wbr", "tt", "meta"),
}
"""These are formatting even where the closing tag is in another segment."""
BREAK_TAGS = {
    *("br", "hr", "p", "div", "li", "ul", "ol", "dt", "dd", "tr", "td", "th"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
}
PROSE_ROLES = {
    *("term", "abbr", "dfn", "emphasis", "strong", "sub", "sup", "guilabel", "menuselection")
}
"""The reST roles that hold words. Others hold code, unless they have a title of their own."""
SHORT_NAME_PARTS = {
    *("id", "is", "to", "on", "of", "no", "by", "at", "up", "my", "db", "io", "os", "ip", "fd"),
    *("n", "x", "y"),
}
"""Short parts that are common in snake case, so `user_id` is a name while `fi_le` is not."""
