import pandas as pd
import pytest

from indotweet import UserError
from indotweet.reporting.breakdowns import by_group, by_period
from indotweet.reporting.questions.topics import by_topic, read_topics
from indotweet.reporting.questions.words import Words
from indotweet.text.masking import mask_text
from indotweet.text.phrases import TermFinder


def listed(parts):
    return {name: rows.tolist() for name, rows in parts.items()}


def test_days_are_those_of_the_dates_zone():
    dates = pd.Series(pd.to_datetime(["2025-01-01T16:59Z", "2025-01-01T17:00Z", None])).dt.tz_convert("Asia/Jakarta")
    assert listed(by_period(dates, "day")[1]) == {"2025-01-01": [0], "2025-01-02": [1]}


@pytest.mark.parametrize(
    ("days", "rows", "period"),
    [
        (1, 5000, "hour"),
        (30, 5000, "day"),
        (270, 12000, "week"),
        (270, 400, "month"),
        (3, 20, "day"),
        (900, 90, "year"),
    ],
)
def test_the_period_leaves_enough_tweets_in_each(days, rows, period):
    start = pd.Timestamp("2025-01-01", tz="Asia/Jakarta")
    assert by_period(pd.Series(pd.date_range(start, start + pd.Timedelta(days=days), rows)), "auto")[0] == period


def test_bursts_weeks_apart_are_charted_by_month():
    bursts = pd.date_range("2025-01-06", periods=8, freq="21D", tz="Asia/Jakarta").repeat(500)
    assert by_period(pd.Series(bursts), "auto")[0] == "month"


def test_groups_that_are_accounts_are_masked_but_kept_apart():
    parts, rest = by_group(pd.Series(["@ani", "@budi", "@ani", None, "Jawa"]), mask=True)
    assert listed(parts) == {"@••• (1)": [0, 2], "@••• (2)": [1], "Jawa": [4]}
    assert rest.tolist() == [3]


def test_keywords_match_whole_words_in_any_form():
    texts = ["Anak KERACUNAN lagi", "#gizi", "uang rakyatnya habis", "rakyat perlu uang", "ruangan", "@gizi halo"]
    topics = {"racun": ["racun"], "gizi": ["Gizi"], "dana": ["uang rakyat"], "uang": ["uang"]}
    assert listed(by_topic(Words(map(mask_text, texts), TermFinder()), topics, "id")) == {
        "racun": [0],
        "gizi": [1],
        "dana": [2],
        "uang": [2, 3],
    }


def test_topics_stay_text_and_come_from_a_file_or_a_folder(tmp_path):
    (tmp_path / "topics.yaml").write_text("no: [on, 2025]\nmenu: susu, telur\n", encoding="utf-8-sig")
    expected = {"no": ["on", "2025"], "menu": ["susu", "telur"]}
    assert read_topics(tmp_path / "topics.yaml") == read_topics(tmp_path) == expected


@pytest.mark.parametrize("document", ["", "- a", "a:", "a: {b: c}", "a: [b", "a: #tagar"])
def test_a_wrong_topics_file_shows_the_right_form(tmp_path, document):
    (tmp_path / "t.yaml").write_text(document)
    with pytest.raises(UserError, match="one line a topic"):
        read_topics(tmp_path / "t.yaml")
