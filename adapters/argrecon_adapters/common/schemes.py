"""The names of schemes, as AIF spells them."""

import re

PLACEHOLDER = re.compile(r"(RA|CA|MA|PA|TA|YA)(_\w+)?|Default")  # what old maps have in place of a scheme's name


def spaced(name: str) -> str:
    """Return a name as words.

    >>> spaced("CauseToEffect"), spaced("Ad hominem")
    ('Cause To Effect', 'Ad hominem')
    """
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.strip())
