"""From what people wrote to token ids, and from tokens back to the words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from indotweet.text.normalize import Normalizer

CHUNK = 2048
"""Texts tokenised at a time. The tokenizer's own records are many times larger than the ids that are kept."""


@dataclass
class Tokens:
    """A model's way of reading. Methods take texts that are already normalised, except `normalize` and `words`."""

    tokenizer: Any
    normalizer: Normalizer
    max_length: int

    def normalize(self, texts: Sequence[str]) -> list[str]:
        return [self.normalizer(text) for text in texts]

    def _encodings(self, texts: Sequence[str], max_length: int) -> Iterator[Any]:
        for start in range(0, len(texts), CHUNK):
            chunk = list(texts[start : start + CHUNK])
            yield from self.tokenizer(
                chunk, truncation=True, max_length=max_length, return_attention_mask=False, return_token_type_ids=False
            ).encodings

    def ids(self, texts: Sequence[str]) -> list[np.ndarray]:
        return [np.array(encoding.ids, np.int32) for encoding in self._encodings(texts, self.max_length)]

    def truncated(self, texts: Sequence[str]) -> int:
        """How many texts are longer than the limit."""
        return sum(len(encoding) > self.max_length for encoding in self._encodings(texts, self.max_length + 1))

    def frame(self) -> tuple[int, int]:
        """How many special tokens stand before and after every text."""
        special = next(self._encodings(["a"], self.max_length)).special_tokens_mask
        return special.index(0), special[::-1].index(0)

    def words(self, texts: Sequence[str]) -> Iterator[tuple[list[str], np.ndarray]]:
        """For each raw text: its words as written, and the word that each token other than the frame comes from."""
        normalized = self.normalize(texts)
        for text, normal, encoding in zip(texts, normalized, self._encodings(normalized, self.max_length), strict=True):
            words, ends, end = self.normalizer.words(text), [], 0
            for word in words:
                end = normal.index(word.normalized, end) + len(word.normalized)
                ends.append(end)
            spans = zip(encoding.offsets, encoding.special_tokens_mask, strict=True)
            # A token's last character says where it belongs: its first may be the space before its word.
            owners = np.searchsorted(ends, [stop for (_, stop), special in spans if not special])
            yield [word.written for word in words], np.minimum(owners, len(words) - 1)
