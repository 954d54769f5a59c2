"""The errors that argrecon raises. Each message is one line: the place, the cause and the way out."""


class ArgreconError(Exception):
    """The base of every error that bad input or a missing resource can cause."""


class FormatError(ArgreconError):
    """A file can't be read or written in the format asked for."""

    def __init__(self, cause: str, *, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class ModelError(ArgreconError):
    """A model can't be found, downloaded or loaded."""


class NotAMapError(FormatError):
    """A file is in none of the formats. In a folder, such a file is passed over."""


class ConversionWarning(UserWarning):
    """Reading repaired something, or writing left something out."""
