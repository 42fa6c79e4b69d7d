"""The normalisation profiles. Each keeps the link from what a model reads back to what was written."""

import re
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from anyascii import anyascii

from indotweet.errors import UserError
from indotweet.text import lexicon as lists
from indotweet.text.escapes import unescape
from indotweet.text.masking import MENTION
from indotweet.text.slang_file import read_slang
from indotweet.text.tokens import Kind, PerChunk, emoji_name, plain, repair, tokens

if TYPE_CHECKING:  # An export carries a copy of this module, and of all that it imports.
    from indotweet.config.data import Normalizing

PROFILES = ("indobertweet", "paper", "none")
_PLACEHOLDERS = {"mention": "@USER", "link": "HTTPURL"}
_LONG_STRETCH = re.compile(r"([^\W\d]|[.!?()])\1{3,}")
_DOUBLED = re.compile(r"([a-z]{3,})2(nya)?")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")
_DIGITS = re.compile(r"\d+")
_CONTROL_TOKEN = re.compile(
    r"(?i)([<\[])((?:/?s|pad|unk|mask|cls|sep|[be]os|extra_id_\d+|\|\w+\|)>|(?:pad|unk|mask|cls|sep)\])"
)
"""What tokenizers take for an instruction, such as `</s>` and `[SEP]`. A space after the bracket makes it text again.

It is done here, and not by an option of the tokenizer, so that it holds for a saved or exported model too.
"""


class Word(NamedTuple):
    """A word as it was written, and what a model reads for it: nothing, one word or several."""

    written: str
    normalized: str


class Normalizer:
    """A function from a tweet to the text that a model reads. `lexicon` is the user's slang, which comes first."""

    def __init__(
        self,
        profile: str = "indobertweet",
        language: str = "id",
        stem: bool = False,
        lexicon: Mapping[str, str] | None = None,
    ) -> None:
        if profile not in PROFILES:
            raise UserError(f"The normalisation profile should be one of {', '.join(PROFILES)}, but got {profile!r}.")
        self.profile, self.language, self.stem = profile, language, stem
        self.lexicon = {plain(word): plain(formal) for word, formal in (lexicon or {}).items()}
        self._words = PerChunk(self._chunk_words)
        self._texts = PerChunk(self._chunk_text)

    @classmethod
    def from_settings(cls, settings: "Normalizing") -> "Normalizer":
        slang = read_slang(Path(settings.lexicon)) if settings.lexicon else None
        return cls(settings.normalize, settings.language, settings.stem, slang)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Normalizer":
        return cls(**saved)

    def to_dict(self) -> dict[str, Any]:
        return {"profile": self.profile, "language": self.language, "stem": self.stem, "lexicon": self.lexicon}

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies, such as those sent to other processes, leave the caches behind."""
        return Normalizer, tuple(self.to_dict().values())

    def __call__(self, text: str) -> str:
        if self.profile == "none" and not (self.stem or self.lexicon):
            text = unescape(text)
        else:
            text = " ".join(filter(None, map(self._texts.__getitem__, self._chunks(text))))
        return _CONTROL_TOKEN.sub(r"\1 \2", text) if "<" in text or "[" in text else text

    def words(self, text: str) -> list[Word]:
        """The words. Their normalised forms make up the normalised text, in order, with at most spaces between."""
        return list(chain.from_iterable(map(self._words.__getitem__, self._chunks(text))))

    def _chunks(self, text: str) -> list[str]:
        return (unescape if self.profile == "none" else repair)(text).split()

    def _chunk_words(self, chunk: str) -> list[Word]:
        words: list[Word] = []
        start = name_end = 0
        for kind, token in tokens(chunk):
            if start < name_end and kind in ("word", "mark"):
                # The rest of `@budi-fiktif` is part of the name, and must not be shown as a word of the tweet.
                written = words.pop().written + token
                words.append(Word(written, self._chunk_text(written)))
            else:
                words.append(Word(token, self._normalized(kind, token)))
            if kind == "mention" and (name := MENTION.match(chunk, start)):
                name_end = name.end()
            start += len(token)
        return words

    def _chunk_text(self, chunk: str) -> str:
        # Punctuation stays where it was, since SentencePiece tells "bagus," from "bagus ,". Names need room.
        text, last = "", ""
        for kind, token in tokens(chunk):
            if word := self._normalized(kind, token):
                apart = self.profile == "paper" or (
                    self.profile == "indobertweet" and ("emoji" in (kind, last) or (kind, last) == ("link", "word"))
                )
                text += " " * (apart and bool(text)) + word
                last = kind
        return text

    def _normalized(self, kind: Kind, token: str) -> str:
        if self.profile == "none":
            return self._finish(self.lexicon.get(token.lower(), token).split())
        return self._finish(self._paper(kind, token) if self.profile == "paper" else self._indobertweet(kind, token))

    def _finish(self, words: list[str]) -> str:
        if self.stem:
            words = [lists.stem(word, self.language) if word.islower() else word for word in words]
        return " ".join(words)

    def _indobertweet(self, kind: Kind, token: str) -> list[str]:
        if kind in _PLACEHOLDERS:
            return [_PLACEHOLDERS[kind]]
        if kind == "emoji":
            token = emoji_name(token)
        # The vocabulary has words stretched to three letters, such as "bangettt", and few beyond.
        word = _LONG_STRETCH.sub(r"\1\1\1", plain(token))
        return self.lexicon.get(word, word).split()

    def _paper(self, kind: Kind, token: str) -> list[str]:
        if plain(token) in self.lexicon:
            words = _ASCII_WORD.findall(anyascii(self.lexicon[plain(token)]).lower())
        elif kind in ("word", "hashtag", "mention"):
            parts = _ASCII_WORD.findall(anyascii(plain(token)).lower())
            acronym = self.language == "id" and lists.is_acronym(token)
            words = parts if acronym else _ASCII_WORD.findall(" ".join(map(self._standard, parts)))
        else:
            return []
        stop_words = lists.stop_words(self.language)
        words = [part.strip("'") for word in words for part in _DIGITS.split(word)]
        return [word for word in words if word and (word not in stop_words or word in lists.ADVERBS)]

    def _standard(self, word: str) -> str:
        if doubled := _DOUBLED.fullmatch(word):  # "anak2" is how people write "anak-anak".
            word = doubled[1]
        for spelling in (word, lists.unstretch(word, self.language)):
            if spelling in self.lexicon:
                return self.lexicon[spelling]
        return lists.standard(word) if self.language == "id" else spelling
