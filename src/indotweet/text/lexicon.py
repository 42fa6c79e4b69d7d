"""Word lists: negators, intensifiers, stop words, slang and stems."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_INFORMAL_NOT = _words("""
    enggak engga nggak ngga gak ga gk g ngak nggk ngk gag gaa gaak kagak kaga ndak nda indak tdk tida tidk
""")
_JOINED_NOT = {
    prefix + spelling: f"tidak {word}"
    for prefix in ("ga", "gak", "gk", "ngga", "nggak")
    for spelling, word in [
        *((word, word) for word in _words("bisa boleh mau usah jelas suka perlu pernah punya akan enak guna becus")),
        *((word, word) for word in _words("ada percaya paham sabar mungkin niat dapat peduli setuju bakal")),
        ("dapet", "dapat"),
        ("bole", "boleh"),
        ("ngerti", "mengerti"),
        ("tau", "tahu"),
        ("papa", "apa-apa"),
    ]
} | {"gada": "tidak ada", "gaje": "tidak jelas", "gajadi": "tidak jadi", "gakuat": "tidak kuat"}

NEGATORS = (
    _words("""
    tidak tak tiada bukan belum jangan kurang tanpa ogah tidaklah tidakkah bukanlah bukannya belumlah janganlah
    bkn bukn blm blum belom blom lom jgn jngn jangn krg krng tnp tnpa ora
    no not never nor neither none nothing nobody cannot without hardly barely
    don't doesn't didn't isn't aren't wasn't weren't can't couldn't won't wouldn't shouldn't hasn't haven't ain't
    dont doesnt didnt isnt arent wasnt cant couldnt wont
    """)
    | _INFORMAL_NOT
    | frozenset(_JOINED_NOT)
)
INTENSIFIERS = _words("""
    sangat sangatlah amat amatlah sekali terlalu paling lebih makin semakin agak cukup sungguh begitu benar-benar
    banget bgt bngt bget bgtt bangett bingit sgt sngt tllu trlalu lbh bener-bener
    very too so really most more less least quite rather extremely
""")
ADVERBS = _words("""
    akan baru bahkan cuma hampir hanya harus jarang juga justru lagi malah masih memang mungkin nyaris pasti pernah
    saja saling sedang segera selalu sempat sering sudah telah tentu terus tetap
""")
"""The adverbs among Sastrawi's stop words, which the `paper` profile keeps."""

# The libraries' lists hold these, though they carry an opinion or name what it is about.
_MEANINGFUL = _words("""
    baik benar betul berlebihan enak jelas keterlaluan kelamaan lama masalah mampu naik pantas penting percuma
    seenaknya semaunya tegas tepat yakin kerja bekerja kasus besar kecil against serious cry empty
    luar biasa guna laku nyata siap meyakinkan sepihak
""")
_INFORMAL_STOP_WORDS = _words("sih deh nih tuh kayak lho loh kah eh oh yah yuk mah kak rt dll")

# indoNLP's table comes from Instagram comments. In tweets on public affairs these are words in their own right,
# or are short for something else as often as for what the table says.
_NOT_SLANG = _words("""
    haru minta diksi pan pala kaya amen samara rana mbg km kk kg sma smk smp sd pns tv hp pt ri as uu pp pk dpr kpk
    blt bst pln krl mrt lrt ojk ktp sim rs rp ppn pph pbb ump umr ikn bgn ma mk bi pdp odp otg
    bca sby abg abs cd co kw mg sp ps gg tx wk so than week past tah mkn ngeh kate sam ema alu
""")
_ACRONYMS = _words("ad bg dak dn jk kl mn pd sdg sm spt tk")
"""In capitals these name a person, a place or a body, though they are also short for some very common word."""
_SHOUTED = _words("anjing anjir bagus tahi")
_SLANG = (
    dict.fromkeys(_INFORMAL_NOT, "tidak")
    | _JOINED_NOT
    | dict.fromkeys(_words("gue gua gw guwe"), "saya")
    | dict.fromkeys(_words("lo lu elo elu loe"), "kamu")
    | {"kalo": "kalau", "tau": "tahu", "krg": "kurang", "mantul": "mantap", "dah": "sudah", "ngapain": "mengapa"}
    | {"gimana": "bagaimana", "gitu": "begitu", "gini": "begini", "belom": "belum", "bener": "benar"}
    | dict.fromkeys(_words("ky kya kyy"), "kayak")
)
_STRETCH = re.compile(r"([a-z])\1+")


@cache
def stop_words(language: str) -> frozenset[str]:
    """Sastrawi's list for `id` and scikit-learn's for `en`, without the words that change or carry an opinion."""
    if language == "en":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        listed = frozenset(ENGLISH_STOP_WORDS)
    else:
        from Sastrawi.StopWordRemover.StopWordRemoverFactory import StopWordRemoverFactory

        listed = _INFORMAL_STOP_WORDS.union(StopWordRemoverFactory().get_stop_words())
    return listed - NEGATORS - INTENSIFIERS - _MEANINGFUL


@cache
def slang() -> dict[str, str]:
    """Informal Indonesian spellings, each with its standard form of one or more words."""
    from indoNLP.preprocessing import SLANG_DATA

    borrowed = {
        word: " ".join(_SLANG.get(part, part) for part in formal.split())
        for word, formal in SLANG_DATA.items()
        if word not in _NOT_SLANG
    }
    return borrowed | _SLANG


@cache
def roots() -> frozenset[str]:
    """Sastrawi's dictionary of Indonesian root words."""
    from Sastrawi.Stemmer.StemmerFactory import StemmerFactory

    return frozenset(filter(None, StemmerFactory().get_words()))


def is_acronym(written: str) -> bool:
    """Whether a word is a name such as `SK` or `HR`, and not slang. Someone who shouts still means `YG` and `GAK`."""
    if not (1 < len(written) <= 3 and written.isupper() and (formal := slang().get(written.lower()))):
        return False
    everyday = stop_words("id") | NEGATORS | INTENSIFIERS
    return written.lower() in _ACRONYMS or (everyday.isdisjoint(formal.split()) and formal not in _SHOUTED)


@lru_cache(maxsize=200_000)
def standard(word: str) -> str:
    """The standard form of a lower-case Indonesian word that may be slang or stretched: `bgttt` gives `banget`."""
    word = word if word in slang() else unstretch(word, "id")
    return slang().get(word, word)


def unstretch(word: str, language: str) -> str:
    """`mantaaap` gives `mantap`, and `maaaaf` gives `maaf`. English has no dictionary here, so it keeps two letters."""
    runs = [run for run in _STRETCH.finditer(word) if len(run[0]) > 2 or run.end() == len(word)]
    if not runs or len(set(word)) == 1:  # PPP is a party, and III a number.
        return word
    if language != "id":
        return _STRETCH.sub(r"\1\1", word)
    if len(word) == 3 or re.fullmatch(r"(.)\1\1[^aeiou]+", word):  # SPP, dll and PPPK are whole as they are.
        return word
    spellings = []
    for lengths in product((1, 2), repeat=min(len(runs), 4)):
        spelling = word
        for run, length in reversed(list(zip(runs, lengths + (1,) * len(runs), strict=False))):
            spelling = spelling[: run.start() + length] + spelling[run.end() :]
        spellings.append(spelling)
    known = (spelling for spelling in spellings if spelling in slang() or stem(spelling, "id") in roots())
    return next(known, spellings[0] if any(len(run[0]) > 2 for run in runs) else word)


@lru_cache(maxsize=200_000)
def stem(word: str, language: str) -> str:
    """The stem of a lower-case word: Sastrawi's for `id`, Porter's for `en`. Anything else comes back as it is."""
    if len(word) > 40 or word in NEGATORS or not (word.isascii() and word.replace("-", "").isalpha()):
        return word
    return _stemmer(language)(word) or word


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    if language == "en":
        from nltk.stem.porter import PorterStemmer

        return PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem  # Stored English runs hold this variant's stems.
    from Sastrawi.Dictionary.ArrayDictionary import ArrayDictionary
    from Sastrawi.Stemmer.Stemmer import Stemmer

    return Stemmer(ArrayDictionary(roots())).stem_word
