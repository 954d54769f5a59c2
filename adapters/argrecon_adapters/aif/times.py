"""When a locution began. AIFdb serves a date, as OVA3 does, but its importer reads Unix seconds. Both are in UTC."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from argrecon_adapters.common.json import Record, records


def with_seconds(document: Record) -> Record:
    return _with_starts(document, str, _seconds)


def with_dates(document: Record) -> Record:
    return _with_starts(document, int, lambda start: f"{datetime.fromtimestamp(start, UTC):%Y-%m-%d %H:%M:%S}")


def _seconds(date: str) -> int | str:
    if date.isdecimal():
        return date
    time = datetime.fromisoformat(date)
    return int(time.replace(tzinfo=time.tzinfo or UTC).timestamp())


def _with_starts(document: Record, form: type, convert: Callable[[Any], object]) -> Record:
    def converted(locution: Record) -> Record:
        if type(locution.get("start")) is form:
            with suppress(ValueError, OverflowError, OSError):  # what is no time stays as it is
                return locution | {"start": convert(locution["start"])}
        return locution

    if locutions := records(document.get("locutions"), '"locutions"'):
        document["locutions"] = list(map(converted, locutions))
    return document
