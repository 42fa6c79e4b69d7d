"""Telling tweets in other languages from informal and code-mixed ones, which language identifiers often mistake."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from indotweet.text.lexicon import roots, slang, stop_words
from indotweet.text.tokens import PerChunk, plain, repair, tokens

_SAME = {"id": {"id", "ms"}, "en": {"en"}}
"""A tweet is too short to tell Malay from Indonesian."""
_FEWEST_LETTERS = 15


def _chunk_words(chunk: str) -> list[str]:
    # Hashtags and mentions are names, in any language.
    return [plain(token) for kind, token in tokens(chunk) if kind == "word" and not token[0].isdigit()]


_WORDS = PerChunk(_chunk_words)


def other_language(text: str, language: str = "id") -> str | None:
    """The code of the text's language if it is clearly not `language`. In doubt, None."""
    words = [word for chunk in repair(text[:1000]).split() for word in _WORDS[chunk]]
    sentence = " ".join(words)
    if len(sentence.encode()) < _FEWEST_LETTERS:
        return None
    common, known = _vocabulary(language)
    everyday = len(common.intersection(words))
    familiar = sum(word in known for word in words) / len(words)
    if everyday >= 3 or familiar >= 0.6:
        return None
    ranking = _identifier().rank(sentence)
    best = ranking[0][0]
    own = sum(chance for code, chance in ranking if code in _SAME[language])
    # English is what Indonesians mix in, so beside English a word or two of Indonesian is enough.
    mixed = familiar >= 0.3 and everyday >= 1 if best == "en" else familiar >= 0.4 and everyday >= 1
    return None if mixed or own > 0.02 or ranking[0][1] < 0.3 else best


@cache
def _vocabulary(language: str) -> tuple[frozenset[str], frozenset[str]]:
    """The language's everyday words, and all the words known to be in it. Short words belong to many languages."""
    if language == "en":
        common = frozenset(word for word in stop_words("en") if len(word) > 2)
        return common, common
    everyday = stop_words("id").union(*(formal.split() for word, formal in slang().items() if formal in roots()))
    english = stop_words("en")
    common = frozenset(word for word in everyday if len(word) > 2) - english
    return common, common | frozenset(word for word in (*roots(), *slang()) if len(word) > 2) - english


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def main_language(texts: Sequence[str]) -> str | None:
    """The code of the language that most of some texts are in, judged by up to 200 of them. In doubt, None."""
    sample = [text for text in texts[:: len(texts) // 200 + 1] if len(text.split()) >= 4]
    found = Counter(other_language(text) or "id" for text in sample).most_common(1)
    return found[0][0] if found and found[0][1] > len(sample) / 2 else None
