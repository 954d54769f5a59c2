"""Tells English from other languages, which the models would misread without a sign."""

from functools import cache
from typing import Any

from argrecon import thresholds


def foreign_language(text: str) -> str | None:
    """Return the ISO code of the text's language, or None if it may well be English."""
    ranking = _identifier().rank(text.lower())
    language, best = ranking[0]
    return str(language) if dict(ranking)["en"] * thresholds.FOREIGN_ODDS < best else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
