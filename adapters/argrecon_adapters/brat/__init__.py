"""brat standoff annotations: ``x.ann``, whose offsets count in the ``x.txt`` beside it."""

import re

from argrecon.model import Source
from argrecon.model.format import Format, deferred
from argrecon_adapters.common.text import comments_by, head

IMPLICIT = "ImplicitPremise"
LINKED, AIMED = "linked with", "aimed at"
"""brat's relations join two spans. A note on one, such as "linked with R1", says what they can't."""


def _recognise(source: Source) -> bool:
    return bool(re.match(r"(?:[RAME#][0-9]+\t.*\s+)*+T[0-9]+\s+\S+ [0-9]+ [0-9]", source.parsed(head)))


FORMAT = Format(
    "brat standoff annotations",
    (".ann",),
    deferred("argrecon_adapters.brat.reader:read"),
    deferred("argrecon_adapters.brat.writer:write"),
    recognise=_recognise,
    may_be_empty=True,
    remarks=comments_by(rf"(?m)^#.*?\t.*?\t(?!{LINKED} |{AIMED} )(.*)"),
    companion=deferred("argrecon_adapters.brat.writer:text_file"),
)
