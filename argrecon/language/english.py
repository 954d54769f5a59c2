"""Tells English from other languages, which the models would misread without a sign."""

from functools import cache
from typing import Any

_DOUBT = 0.05  # English wins unless another language is twenty times as likely


def foreign_language(text: str) -> str | None:
    """Return the ISO code of the text's language, or None if it may well be English."""
    ranking = _identifier().rank(text.lower())
    language, best = ranking[0]
    return str(language) if dict(ranking)["en"] < _DOUBT * best else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
