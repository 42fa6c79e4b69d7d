"""What people call their columns, in English and Indonesian."""

import re
from dataclasses import dataclass
from functools import lru_cache


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """`Full Text`, `full_text` and `fullText` all give ("full", "text")."""
    return tuple(re.findall(r"[a-z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).lower()))


@dataclass(frozen=True)
class Role:
    """A column's job. `names` are its usual names, in tiers from the likeliest, without spaces or underscores."""

    option: str
    names: tuple[frozenset[str], ...]

    def is_name(self, name: str) -> bool:
        """Whether this is one of the usual names, and nothing more."""
        return len(name) < 40 and any("".join(name_words(name)) in tier for tier in self.names)

    def likelier(self, name: str, other: str) -> bool:
        """Whether one usual name is preferred to another."""
        return (self.rank(name) or 0) < (self.rank(other) or 0)

    def rank(self, name: str) -> float | None:
        """Lower is likelier, and a name that only contains a usual one comes after those that are one."""
        words = name_words(name)
        for rank, tier in enumerate(self.names):
            if "".join(words) in tier:
                return rank
        partial = [rank for rank, tier in enumerate(self.names) if tier.intersection(words)]
        return len(self.names) + partial[0] if partial else None


TEXT = Role(
    "--text",
    (
        _set("fulltext rawcontent rawtext textraw originaltext textoriginal teksasli textasli tweetasli"),
        _set("""
        text teks tweet tweets twit cuitan kicauan content konten komentar comment ulasan review kalimat sentence
        tweettext texttweet tekstweet isitweet tweetcontent isikomentar commenttext reviewtext textdisplay
        """),
        _set(
            "isi body message pesan post postingan caption opini pendapat tanggapan comments reviews dokumen document"
        ),
    ),
)
LABEL = Role(
    "--label",
    (
        _set("label labels sentimen sentiment sentiments kelas class polarity polaritas labeling pelabelan"),
        _set("kategori category emotion emosi stance target klasifikasi anotasi annotation choice choices"),
    ),
)
DATE = Role(
    "--date",
    (
        _set("createdat datetime tweetcreatedat datecreated publishedat postedat"),
        _set("date tanggal tgl"),
        _set("timestamp waktu time created published createtime createtimeiso createdutc at"),
    ),
)

PROCESSED = _set("""
    clean cleaned cleaning cleansing bersih stem stemmed stemming token tokens tokenized tokenize tokenizing tokenisasi
    normal normalized normalisasi normalization stopword stopwords filtering casefolding folding lower preprocessed
    preprocessing processed prepro lemma translated translate english
""")
"""In the name of a text column, these mark a copy that has been worked on."""
ABOUT_OTHERS = _set("""
    user users author account profile bio description quoted quote retweeted referenced parent entities place
""")
"""These mark a text or date that is not the tweet's own."""
ACCOUNTS = _set("""
    user username screen screenname handle author account akun pengguna penulis pengirim penerima sender recipient owner
    channel mention mentions source from to dari kepada
""")
"""These mark a column of account names."""
CLOCK = _set("time jam waktu pukul hour column")
"""These mark a time of day that stands apart from its date. A column without a header is called `column_2`."""
METADATA = (
    ABOUT_OTHERS
    | _set("""
    id no nomor index unnamed row count likes like retweets retweet replies reply favorite favorites views lang language
    bahasa username name nama akun source sumber location lokasi kota city provinsi url link is has verified truncated
    timezone type keyword query search hashtags predicted prediksi prediction pred prob confidence split fold rater
    sensitive video media gender length annotator status suggestion
""")
    | ACCOUNTS
)
"""A column with one of these in its name is not taken for the labels because of what it holds."""
SENTIMENTS = _set("positif negatif netral positive negative neutral pos neg net neu")
_KNOWN = frozenset().union(*TEXT.names, *LABEL.names, *DATE.names)


def is_known(name: str) -> bool:
    """Whether a cell is the usual name of a text, label or date column."""
    return len(name) < 40 and "".join(name_words(name)) in _KNOWN
