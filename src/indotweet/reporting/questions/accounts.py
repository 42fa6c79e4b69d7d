"""Who wrote each tweet, and how much it was liked and retweeted, where the file says so."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.columns.cells import column_text
from indotweet.data.columns.finding import pick
from indotweet.data.columns.names import Role
from indotweet.data.corpus import Corpus
from indotweet.data.duplicates import RETWEET
from indotweet.errors import UserError
from indotweet.progress import note


def _role(option: str, *tiers: str) -> Role:
    return Role(option, tuple(frozenset(tier.split()) for tier in tiers))


# Only whole names count: `in_reply_to_screen_name` is someone else, and `user.favourites_count` is not the tweet's.
_ACCOUNT = _role(
    "--account",
    """username screenname userscreenname userusername authorusername authorscreenname ownerusername handle userhandle
    authorhandle akun namaakun namapengguna account accountname uniqueid authormetaname""",
    "useridstr userid authorid accountid ownerid idakun idpengguna authorchannelid",
    "user author pengguna penulis pengirim authorname authordisplayname",
)
_ENGAGEMENT = {
    "likes": _role(
        "",
        """favoritecount favouritecount likecount likescount publicmetricslikecount diggcount nlikes jumlahlike
        jumlahlikes jumlahsuka likes like favorites suka""",
    ),
    "retweets": _role(
        "",
        """retweetcount retweetscount publicmetricsretweetcount repostcount sharecount nretweets jumlahretweet retweets
        retweet reposts shares""",
    ),
}
_SCALES = {"": 1, "k": 1e3, "rb": 1e3, "m": 1e6, "jt": 1e6}


@dataclass
class Accounts:
    """The authors of a corpus."""

    column: str
    number: np.ndarray
    """Each row's account, from 0 for the busiest. A row that names none has a number of its own, after the rest."""
    names: list[str]

    @property
    def votes(self) -> np.ndarray:
        """A weight for each row, which adds up to 1 for each account."""
        return 1 / np.bincount(self.number)[self.number]

    @property
    def unnamed(self) -> int:
        return int(np.sum(self.number >= len(self.names)))


def is_account_column(name: str) -> bool:
    """Whether this is a usual name for the column of authors."""
    return _ACCOUNT.is_name(name)


def read_accounts(corpus: Corpus, settings: Settings) -> Accounts | None:
    """The accounts in the column given, or else in the one with the likeliest name."""
    given = settings.account and pick(settings.account, list(corpus.table.columns), "column", corpus.name)
    for column in [given] if given else _named(corpus, _ACCOUNT):
        names = column_text(corpus.table[column]).str.strip().str.lstrip("@").str.lower()
        busiest = names[names != ""].value_counts().index
        if len(busiest):
            number = busiest.get_indexer(names)
            number[number < 0] = len(busiest) + np.arange(np.sum(number < 0))
            if not given:
                note(f"{corpus.name}: Took '{column}' for the accounts. --account chooses another column.")
            return Accounts(column, number, list(busiest))
    if given:
        raise UserError(f"Column '{given}' of {corpus.name} should hold account names, but is empty. Check --account.")
    return None


def are_retweets(corpus: Corpus) -> np.ndarray:
    """Whether each row starts as a retweet does."""
    return np.array([bool(RETWEET.match(text)) for text in corpus.text], bool)


def read_engagement(corpus: Corpus, copies: np.ndarray, retweets: np.ndarray) -> dict[str, np.ndarray]:
    """Each row's `likes` and `retweets`, for those that the file has."""
    # An export repeats the original's counts on each of its retweets, where they must not count again.
    original = pd.Series(~retweets).groupby(copies).transform("any").to_numpy()
    repeats = retweets & (original | pd.Series(copies).duplicated().to_numpy())
    found = {}
    for kind, role in _ENGAGEMENT.items():
        for column in _named(corpus, role):
            counts = _counts(corpus.table[column])
            if counts is None:
                note(f"{corpus.name}: Column '{column}' does not hold counts, so no share is weighted by it.")
            elif counts[~repeats].any():
                found[kind] = np.where(repeats, 0, counts)
                break
    return found


def _named(corpus: Corpus, role: Role) -> list[str]:
    names = [name for name in corpus.table.columns if role.is_name(name) and name not in corpus.text_columns]
    return sorted(names, key=lambda name: role.rank(name) or 0)


def _counts(column: pd.Series) -> np.ndarray | None:
    """Whole numbers as a screen shows them: 1234, 1.234, 1,234, 1.2K and 1,2 rb. None if they are anything else."""
    cells = column_text(column).str.strip().str.lower().str.replace(r"^(?:|-|nan|null|n/a)$", "0", regex=True)
    cells = cells.str.replace(r"[.,](\d{3})\b", r"\1", regex=True)
    parts = cells.str.extract(r"^(\d+(?:[.,]\d+)?) ?(k|rb|m|jt|)$")
    if parts[0].isna().mean() > 0.05:
        return None
    return (parts[0].str.replace(",", ".").astype(float) * parts[1].map(_SCALES).astype(float)).fillna(0).to_numpy()
