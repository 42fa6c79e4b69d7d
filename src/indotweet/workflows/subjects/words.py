"""The words that can name a subject, which `themes` and `keywords` both start from."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain

from indotweet.config import Settings
from indotweet.estimators.papers.bag_of_words import BagOfWords, Words, word_normalizer
from indotweet.estimators.papers.word2vec import Word2Vec
from indotweet.text import lexicon
from indotweet.text.captions import caption
from indotweet.text.masking import mask_text
from indotweet.text.phrases import Kind, TermFinder
from indotweet.text.subjects import names_subject
from indotweet.text.tokens import repair

_SHOWN = 220


@dataclass(frozen=True)
class SubjectWords:
    """Each text's stems, and for each stem the word that people use for it most: `keracunan` for `racun`."""

    words: Words
    spellings: dict[str, str]

    def spelled(self, term: str) -> str:
        return " ".join(self.spellings[stem] for stem in term.split())


def subject_words(texts: Iterable[str], settings: Settings, keep: Collection[str] = ()) -> SubjectWords:
    """Drop mentions, links and the words that name nothing, such as insults, except for the stems in `keep`."""
    normalizer = word_normalizer(settings)
    written = BagOfWords(normalizer=normalizer | {"stem": False}).prepare(map(mask_text, texts)).texts
    uses = Counter(chain.from_iterable(written))
    stems = {word: lexicon.stem(word, settings.language) if normalizer["stem"] else word for word in uses}
    finder = TermFinder(settings.language, stop_words=settings.stop_words)
    hidden = {stems.get(word, word) for word in uses if finder.read(word)[0] is Kind.HIDDEN}
    stems = {
        word: stem
        for word, stem in stems.items()
        if stem in keep or (names_subject(word, finder) and stem not in hidden)
    }
    spellings = {stems[word]: word for word, _ in reversed(uses.most_common()) if word in stems}
    return SubjectWords(Words([[stems[word] for word in text if word in stems] for text in written]), spellings)


def subject_word2vec(settings: Settings, min_df: int = 2) -> Word2Vec:
    """A window as wide as a tweet makes neighbours of words that share a subject, and not only a grammatical role."""
    return Word2Vec(window=10, min_df=min_df, random_state=settings.seed)


def example(text: str, settings: Settings) -> str:
    """A tweet on one short line, with nothing that a terminal would act on."""
    return caption(mask_text(repair(text)) if settings.mask else repair(text), _SHOWN)
