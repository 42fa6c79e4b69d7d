"""Sentences and numbers in the reader's language."""

from importlib.resources import files
from typing import Any

import yaml


class Sentences:
    """Call it with a key and that sentence's values. It gives plain text, never markup.

    The keys are those of `languages/<lang>.yaml`, here and in the `package` that is named.
    """

    def __init__(self, lang: str = "en", package: str | None = None) -> None:
        self.lang = lang
        self.texts: dict[str, Any] = {}
        for name in filter(None, ["render", package]):
            self.texts |= yaml.safe_load((files(f"indotweet.{name}") / "languages" / f"{lang}.yaml").read_bytes())
        self._marks = str.maketrans(",.", self.texts["number_marks"])

    def __call__(self, key: str, **values: Any) -> str:
        return self.texts[key].format(**values)

    def marked(self, number: str) -> str:
        """A number that was written the English way, with this language's marks."""
        return number.translate(self._marks)

    def number(self, value: float, decimals: int = 0) -> str:
        return self.marked(f"{value:z,.{decimals}f}").replace("-", "−")
