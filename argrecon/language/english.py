"""Tells English from other languages, which the models would misread without a sign."""

import re
from functools import cache
from typing import Any

from argrecon import thresholds
from argrecon.language.lexicon import is_unknown


def foreign_language(text: str) -> str | None:
    """Return the ISO code of the text's language, or None if it may well be English."""
    ranking = _identifier().rank(text.lower())
    language, best = ranking[0]
    is_foreign = dict(ranking)["en"] * thresholds.FOREIGN_ODDS < best
    return str(language) if is_foreign and not _has_only_english_words(text) else None


def _has_only_english_words(text: str) -> bool:
    """A few words and names, such as "Ann met Bob", are too little for the identifier."""
    words = [word for word in re.findall(r"[^\W\d]+", text) if word.islower()]
    return bool(words) and not any(map(is_unknown, words))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
