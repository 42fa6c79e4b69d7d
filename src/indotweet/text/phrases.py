"""The terms of a tweet: its words, emoji and two-word phrases, with each idiom and negation kept whole."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import emoji

from indotweet.text import lexicon
from indotweet.text.masking import address_places
from indotweet.text.tokens import plain, tokens

_AUXILIARIES = {
    *["ada", "akan", "bakal", "banyak", "bisa", "boleh", "dapat", "harus", "ingin", "jadi", "kena"],
    *["masuk", "mau", "mungkin", "perlu", "pernah", "punya", "sampai", "selalu", "tahu", "usah"],
}
"""After a negator these make a phrase (`gak bisa`), and the negation still reaches the next word."""
_FILLERS = {"ah", "aja", "bang", "bro", "doang", "iya", "kayaknya", "kek", "ko", "mas", "mbak", "min", "pakai", "si"}
"""The particles and pronouns of informal writing, which a formal list lacks."""
_ENGLISH = {"and", "are", "for", "in", "is", "it", "of", "that", "the", "this", "to", "you"}
_ENGLISH |= {"be", "have", "his", "just", "my", "on", "our", "their", "they", "we", "what", "with", "your"}
"""Indonesian tweets often switch to English for a sentence."""
_TELLING = {"dekat", "jauh", "lanjut", "panjang", "sedikit", "sendirian", "wah", "waduh"}
_TELLING |= {"alone", "enough", "fire", "interest", "sincere", "thick", "thin", "top", "well"}
"""Stop words that can say what someone thinks, and so may be terms."""
_NEW_CLAUSE = {
    *["agar", "apalagi", "atau", "bahkan", "dan", "jika", "kalau", "karena", "kenapa", "lalu", "makanya", "melainkan"],
    *["meski", "meskipun", "namun", "padahal", "sebab", "sedangkan", "sehingga", "soalnya", "supaya", "tapi", "tetapi"],
    *["walau", "walaupun", "deh", "dong", "kan", "kok", "lah", "loh", "nih", "sih", "tuh", "ya"],
    *["although", "and", "because", "but", "however", "if", "though", "while", "yet"],
}
"""Conjunctions, and the particles that end a clause. A negation does not reach past them."""
_REACH = 4
"""How many words after its negator a negated word may stand."""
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


_IDIOMS = {
    **dict.fromkeys(["luar biasa", "biasa saja", "sama saja", "apa adanya", "asal jadi", "masuk akal"], Kind.CONTENT),
    **dict.fromkeys(["tahu diri", "tanggung jawab", "bertanggung jawab", "setengah hati", "masa bodoh"], Kind.CONTENT),
    **dict.fromkeys(["tutup mata", "sebelah mata", "tepat waktu", "buang waktu"], Kind.CONTENT),
    **dict.fromkeys(["sama sekali", "bukan main"], Kind.INTENSIFIER),
    # These look like a negation or an opinion, and are neither.
    **dict.fromkeys(["kurang lebih", "lebih kurang", "kurang dari", "belum lagi", "jangan jangan"], Kind.STOP),
    **dict.fromkeys(["atau tidak", "atau bukan", "atau belum", "tidak lain", "salah satu", "salah satunya"], Kind.STOP),
    **dict.fromkeys(["not only", "not just", "nothing but", "or not", "no doubt", "as well"], Kind.STOP),
    **{
        f"{negator} {only}": Kind.STOP
        for negator in ("bukan", "tidak")
        for only in ("cuma", "cuman", "hanya", "saja", "sekadar", "sekedar")
    },
}
"""Two words that mean something else together, and act as one word of this kind."""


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
    if lexicon.is_acronym(word):
        return word.lower()
    word = plain(word)
    if twice := re.fullmatch(r"([a-z]{3,})2(nya)?", word):
        word = f"{twice[1]}-{twice[1]}{twice[2] or ''}"
    if len(word) > 3 and re.fullmatch("[wk]+", word) and "wk" in word:  # Laughter, of any length.
        return "wkwk"
    return "tidak" if word == "tak" else lexicon.standard(word) or word


def emoji_name(picture: str, lang: str) -> str:
    """`:wajah_menangis:`, the same for every skin tone. A cloud has one font, which cannot draw emoji."""
    toneless = re.sub("[\U0001f3fb-\U0001f3ff]", "", emoji.emojize(picture))
    found = emoji.emoji_list(toneless)
    return emoji.demojize(found[0]["emoji"], language=lang) if found else ""


class TermFinder:
    """Finds terms among words as they were written."""

    def __init__(self, language: str = "id", lang: str = "id", stop_words: Iterable[str] = ()) -> None:
        """`language` is that of the tweets, and `lang` that of the emoji names."""
        self._lang = lang
        self._spell = spelling if language == "id" else plain
        self._stop = (lexicon.stop_words(language) - _TELLING) | (_FILLERS | _ENGLISH if language == "id" else set())
        self._hidden = {
            emoji_name(entry, lang) if emoji.is_emoji(entry) else " ".join(map(self._spell, entry.lstrip("#").split()))
            for entry in stop_words
        }
        self.read = lru_cache(maxsize=1 << 18)(self._read)

    def _read(self, word: str) -> tuple[Kind, str, str]:
        """A word's kind, its key, and how it is shown."""
        shown, kinds = plain(word), [kind for kind, _ in tokens(word)]
        if kinds[:1] == ["emoji"] and (name := emoji_name(word, self._lang)).startswith(":"):
            return Kind.BREAK if name in self._hidden else Kind.EMOJI, name, name
        if not shown.strip("\"'*_"):
            return Kind.QUOTE, "", ""
        is_word = kinds in (["word"], ["hashtag"]) and len(shown) <= _LONGEST and any(map(str.isalpha, shown))
        if not is_word or sum(map(str.isdigit, shown)) > 6:  # So many digits may be a phone number.
            return Kind.BREAK, "", ""
        key = self._spell(word)
        return self._kind(key, shown), key, shown

    def _kind(self, key: str, shown: str) -> Kind:
        if key in lexicon.NEGATORS or (shown in lexicon.NEGATORS and " " not in key):
            return Kind.NEGATOR
        if key.lstrip("#") in self._hidden:
            return Kind.HIDDEN
        if key in lexicon.INTENSIFIERS or shown in lexicon.INTENSIFIERS:
            return Kind.INTENSIFIER
        if len(shown) == 1 or shown in self._stop or all(part in self._stop for part in key.split()):
            return Kind.STOP
        return Kind.CONTENT

    def readings(self, words: Sequence[str]) -> list[tuple[Kind, str, str]]:
        """`read` for each word of a tweet, in which the pieces of an address are no words."""
        private = address_places(words)
        return [self.read("@" if place in private else word) for place, word in enumerate(words)]

    def terms(self, words: Sequence[str]) -> list[Term]:
        """Every use of a term, in order. A negated word is never a term by itself."""
        found: list[Term] = []
        for term in self._scan(words):
            # A row of one emoji is a single, stronger use of it.
            if (
                found
                and term.key == found[-1].key
                and term.key[0] == ":"
                and term.places[0] == found[-1].places[-1] + 1
            ):
                term = term._replace(places=found.pop().places + term.places)
            found.append(term)
        hidden = {place for term in found if term.key in self._hidden for place in term.places}
        return [term for term in found if hidden.isdisjoint(term.places)] if hidden else found

    def _units(self, words: Sequence[str]) -> list[tuple[Kind, Term]]:
        """The words in order, with each idiom as one."""
        units: list[tuple[Kind, Term]] = []
        for place, (kind, key, shown) in enumerate(self.readings(words)):
            if kind is Kind.QUOTE:
                continue
            term = Term(key, shown, (place,))
            if units and Kind.HIDDEN not in (kind, units[-1][0]):
                last = units[-1][1]
                if idiom := _IDIOMS.get(f"{last.key} {key}"):
                    kind, term = idiom, _joined(units.pop()[1], term)
                elif last.key == "tidak" and len(units) > 1 and units[-2][1].key == key and key in ("mau", "suka"):
                    del units[-2:]  # `mau tidak mau` is "like it or not".
                    kind = Kind.STOP
            units.append((kind, term))
        return units

    def _scan(self, words: Sequence[str]) -> Iterator[Term]:
        previous: tuple[Kind, Term] | None = None
        negation: Term | None = None  # A negator and the small words after it, which wait for the word that matters.
        for kind, term in self._units(words):
            before, previous = previous, None
            if kind is Kind.NEGATOR:
                twice = negation and negation.key.startswith("bukan") and negation.key.isalpha()
                negation = _joined(negation, term) if negation and twice and term.key != negation.key else term
            elif kind in (Kind.BREAK, Kind.EMOJI, Kind.HIDDEN) or term.key in _NEW_CLAUSE:
                negation = None
                if kind is Kind.EMOJI:
                    yield term
            elif kind is Kind.CONTENT and term.key.startswith("tidak "):  # Two words written as one, such as `gabisa`.
                yield term
                negation = term if term.key.removeprefix("tidak ") in _AUXILIARIES else None
            elif negation and kind is Kind.INTENSIFIER:
                # `tidak terlalu bagus` counts as `tidak bagus`, with the score of all three.
                negation = negation._replace(places=negation.places + term.places)
            elif negation:
                longer = _joined(negation, term, negated=True)
                if kind is Kind.CONTENT or (term.key in _AUXILIARIES and " " not in negation.key):
                    yield longer
                negation = longer if kind is Kind.STOP and longer.key.count(" ") < _REACH else None
            elif kind is not Kind.STOP:
                if kind is Kind.CONTENT:
                    yield term
                if before and Kind.CONTENT in (kind, before[0]) and before[1].key != term.key and " " not in term.key:
                    yield _joined(before[1], term)
                previous = (kind, term) if " " not in term.key else None


def _joined(first: Term, second: Term, negated: bool = False) -> Term:
    return Term(f"{first.key} {second.key}", f"{first.written} {second.written}", first.places + second.places, negated)
