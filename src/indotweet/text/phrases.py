"""The terms of a tweet: its words, emoji and two-word phrases, with each negation kept whole."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import emoji

from indotweet.text import lexicon

_PLAIN_NEGATORS = frozenset("tidak tak tdk gak ga g gk enggak engga nggak ngga nga kagak kaga ndak".split())
_AUXILIARIES = frozenset(
    "ada akan bakal bisa boleh cuma dapat hanya harus ingin jadi mau mungkin perlu pernah punya usah".split()
)
"""After a negator these make a phrase (`gak bisa`), and the negation still reaches the next word."""
_OPINIONS = frozenset(
    """baik benar berlebihan besar betul cukup enak jelas kecil kerja keterlaluan lama lanjut mampu masalah meyakinkan
    nyata pantas penting percuma seenaknya semaunya sepihak siap tegas tepat yakin""".split()
)
"""Sastrawi counts these as stop words, but they are what a reader of a sentiment cloud is looking for."""
_FILLERS = frozenset(
    """ah aja amp bang bro dah deh doang dong eh elo elu gimana gini gitu gua gue gw iya kah kak kalo kan kayak kayaknya
    kek ko kok lho lo loh lu mah mas mbak min nih oh pake pakai rt si sih tau tuh udah via yah yuk""".split()
)
"""The particles and pronouns of informal writing, which a formal list lacks."""
_PLACEHOLDERS = frozenset({"httpurl", "url", "user", "username"})
_WORD = re.compile(r"#?\w+(?:['’-]\w+)*")
_LONGEST = 40


class Kind(Enum):
    """What a written word does in a term."""

    CONTENT = auto()
    EMOJI = auto()
    NEGATOR = auto()
    INTENSIFIER = auto()
    STOP = auto()
    HIDDEN = auto()
    """One of the user's stop words."""
    BREAK = auto()
    """Punctuation, a number, a mention, a link or an address. No phrase or negation crosses it."""
    QUOTE = auto()
    """Skipped, so that `tidak "bagus"` is still a negation."""


class Term(NamedTuple):
    """One use of a term."""

    key: str
    """The same for every spelling."""
    written: str
    places: tuple[int, ...]
    """Which of the tweet's words it covers."""
    negated: bool = False


@lru_cache(maxsize=1 << 18)
def spelling(word: str) -> str:
    """One form for `Bagusss`, `bgs` and `bagus`, and for `anak2` and `anak-anak`."""
    word = unicodedata.normalize("NFKC", word).casefold().replace("’", "'")
    if twice := re.fullmatch(r"([a-z]{3,})2(nya)?", word):
        word = f"{twice[1]}-{twice[1]}{twice[2] or ''}"
    word = re.sub(r"([a-z])\1{2,}", r"\1", word)
    if word in _PLAIN_NEGATORS:
        return "tidak"
    return " ".join("tidak" if part in _PLAIN_NEGATORS else part for part in lexicon.standard(word).split()) or word


def emoji_name(picture: str, lang: str) -> str:
    """`:wajah_menangis:`, the same for every skin tone. A cloud has one font, which cannot draw emoji."""
    plain = re.sub("[\U0001f3fb-\U0001f3ff]", "", picture)
    return emoji.demojize(plain if emoji.is_emoji(plain) else picture, language=lang)


class TermFinder:
    """Finds terms among words as they were written."""

    def __init__(self, language: str = "id", lang: str = "id", stop_words: Iterable[str] = ()) -> None:
        """`language` is that of the tweets, and `lang` that of the emoji names."""
        self._lang = lang
        self._spell = spelling if language == "id" else str.casefold
        self._stop = lexicon.stop_words(language)
        if language == "id":
            self._stop = (self._stop | _FILLERS) - _OPINIONS
        self._hidden = {
            emoji_name(entry, lang) if emoji.is_emoji(entry) else " ".join(map(self._spell, entry.lstrip("#").split()))
            for entry in stop_words
        }
        self.read = lru_cache(maxsize=1 << 18)(self._read)

    def _read(self, word: str) -> tuple[Kind, str, str]:
        """A word's kind, its key, and how it is shown."""
        if pictures := [] if word.isascii() else emoji.emoji_list(word):
            name = emoji_name(pictures[0]["emoji"], self._lang)
            if name.startswith(":") and not any(letter.isalpha() for letter in emoji.replace_emoji(word)):
                return Kind.BREAK if name in self._hidden else Kind.EMOJI, name, name
        shown = unicodedata.normalize("NFKC", word).lower()
        if not shown.strip("\"'“”‘’*_"):
            return Kind.QUOTE, "", ""
        if (
            len(shown) > _LONGEST
            or not _WORD.fullmatch(shown)
            or not any(map(str.isalpha, shown))
            or sum(map(str.isdigit, shown)) > 6
            or shown in _PLACEHOLDERS
        ):
            return Kind.BREAK, "", ""
        key = self._spell(shown)
        return self._kind(key, shown), key, shown

    def _kind(self, key: str, shown: str) -> Kind:
        if key in lexicon.NEGATORS or shown in lexicon.NEGATORS:
            return Kind.NEGATOR
        if key.lstrip("#") in self._hidden:
            return Kind.HIDDEN
        if key in lexicon.INTENSIFIERS or shown in lexicon.INTENSIFIERS:
            return Kind.INTENSIFIER
        if len(shown) == 1 or shown in self._stop or all(part in self._stop for part in key.split()):
            return Kind.STOP
        return Kind.CONTENT

    def terms(self, words: Sequence[str]) -> list[Term]:
        """Every use of a term, in order. A negated word is never a term by itself."""
        found = list(self._scan(words))
        hidden = {place for term in found if term.key in self._hidden for place in term.places}
        return [term for term in found if hidden.isdisjoint(term.places)] if hidden else found

    def _scan(self, words: Sequence[str]) -> Iterator[Term]:
        previous: tuple[Kind, Term] | None = None
        negation: Term | None = None  # A negator that waits for its word.
        reach = 0  # How many more words the negation may pass over.
        for place, word in enumerate(words):
            kind, key, shown = self.read(word)
            if kind is Kind.QUOTE:
                continue
            term, before, previous = Term(key, shown, (place,)), previous, None
            if kind is Kind.NEGATOR:
                negation, reach = term, 4
            elif kind in (Kind.BREAK, Kind.EMOJI, Kind.HIDDEN):
                negation, reach = None, 0
                if kind is Kind.EMOJI:
                    yield term
            elif reach:
                if negation and (kind is Kind.CONTENT or key in _AUXILIARIES):
                    yield _joined(negation, term, negated=True)
                    negation = None
                elif negation:  # `tidak terlalu bagus` counts as `tidak bagus`, with the score of all three.
                    negation = negation._replace(places=(*negation.places, place))
                reach = 0 if kind is Kind.CONTENT else reach - 1
            elif kind is not Kind.STOP:
                if kind is Kind.CONTENT:
                    yield term
                if " " in key:  # Two words written as one, such as `gabisa`.
                    reach = 3 if key.split()[0] == "tidak" and key.split()[1] in _AUXILIARIES else 0
                    continue
                if before and Kind.CONTENT in (kind, before[0]) and before[1].key != key:
                    yield _joined(before[1], term)
                previous = kind, term


def _joined(first: Term, second: Term, negated: bool = False) -> Term:
    return Term(f"{first.key} {second.key}", f"{first.written} {second.written}", first.places + second.places, negated)
