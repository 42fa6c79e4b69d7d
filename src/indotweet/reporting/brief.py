"""What a report is asked, and what the file offers to answer it with. It is read before the long work starts."""

from dataclasses import dataclass

from indotweet.config import Settings
from indotweet.data.columns.finding import pick
from indotweet.data.corpus import Corpus
from indotweet.data.label_sheets.answers import Answers, read_sheets
from indotweet.model.interface import Misfits
from indotweet.reporting.breakdowns import Parts, by_group
from indotweet.reporting.questions.accounts import Accounts, is_account_column, read_accounts
from indotweet.reporting.questions.timeline import Timeline, read_timeline
from indotweet.reporting.questions.topics import Topics, read_topics


@dataclass
class Brief:
    timeline: Timeline | None
    topics: Topics
    """The user's own. Empty if the report is to find some."""
    groups: Parts
    accounts: Accounts | None
    answers: Answers | None
    """What people said of the rows that they checked."""
    skipped: int
    """Rows with no text that the model reads."""
    misfits: Misfits


def read_brief(corpus: Corpus, everything: Corpus, labels: list[str], misfits: Misfits, settings: Settings) -> Brief:
    """Raises UserError for a date, a topics file, a sheet or a column that cannot be used.

    `everything` is the file as read, and `corpus` its rows that the model can read.
    """
    accounts, groups = read_accounts(corpus, settings), {}
    if settings.group and corpus.group is not None:
        column = pick(settings.group, list(corpus.table.columns), "column", corpus.name)
        are_accounts = is_account_column(column) or (accounts is not None and column == accounts.column)
        groups = by_group(corpus.group, settings.mask, are_accounts)[0]
    topics = read_topics(settings.topics) if settings.topics else {}
    answers = (
        read_sheets(settings.checked, corpus, labels, settings.label_names, everything) if settings.checked else None
    )
    timeline = read_timeline(corpus, settings, len(answers.rows) if answers else 0)
    return Brief(timeline, topics, groups, accounts, answers, len(everything) - len(corpus), misfits)
