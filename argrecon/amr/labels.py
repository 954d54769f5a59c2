"""Node labels: a concept (`want-01`), or a constant behind an equals sign (`=-`, `=24`, `="Europe"`)."""

import re

NEGATION = "=-"

# The kinds of label that a word can spell. The sense of a frame, such as "-01", is a kind too.
NOTHING, PLAIN, STRING, NUMBER = "nothing", "plain", "string", "number"

_SENSE = re.compile(r"-\d\d$")


def is_constant(label: str) -> bool:
    """Tell whether a label is that of a constant, which has no variable and no children."""
    return label.startswith("=")


def kind_of(label: str) -> str:
    """Return what remains of a label without its spelling.

    >>> [kind_of(label) for label in ("want-01", "boy", "=24", '="Europe"')]
    ['-01', 'plain', 'number', 'string']
    """
    if is_constant(label):
        return STRING if label.startswith('="') else NUMBER
    sense = _SENSE.search(label)
    return sense.group() if sense else PLAIN


def stem_of(label: str) -> str:
    """Return the spelling of a label, in lower case.

    >>> stem_of("give-up-07"), stem_of('="Europe"')
    ('give-up', 'europe')
    """
    return (label[1:].strip('"') if is_constant(label) else _SENSE.sub("", label)).lower()
