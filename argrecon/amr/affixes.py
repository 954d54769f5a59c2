"""Words that carry their own negation, such as "unsafe" and "harmless"."""

import re

from argrecon.amr.labels import stem_of

_NEGATIVE = re.compile(r"(?:un|non|dis|in|im(?=[bmp])|il(?=l)|ir(?=r))(\w{3,})|(\w{3,})less(?:ly|ness)?")


def positive_form(word: str) -> str | None:
    """Return a word without what looks like a negative affix, or None if it has none.

    >>> positive_form("Unsafe"), positive_form("harmless"), positive_form("safe")
    ('safe', 'harm', None)
    """
    match = _NEGATIVE.fullmatch(word.lower())
    return match[1] or match[2] if match else None


def drops_affix(word: str, label: str) -> bool:
    """Tell whether a label spells the positive form of a word, so that it needs a negation to mean the same.

    >>> drops_affix("unsafe", "safe-01"), drops_affix("unsafe", "unsafe"), drops_affix("invest", "invest-01")
    (True, False, False)
    """
    positive, stem = positive_form(word), stem_of(label)
    return positive is not None and stem[:3] == positive[:3] and not re.search("-|less", stem)
