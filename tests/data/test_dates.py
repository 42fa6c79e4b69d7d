import pandas as pd
import pytest

import indotweet
from indotweet import UserError

SPELLINGS = [
    "2025-08-22T19:15:00.000Z",
    "2025-08-22 19:15:00+00:00",
    "2025-08-23 02:15:00",
    "Fri Aug 22 19:15:00 +0000 2025",
    "Fri Aug 22 12:15:00 PDT 2025",
    "Fri, 22 Aug 2025 19:15:00 GMT",
    "2025-08-23 02:15:00 SE Asia Standard Time",
    "2025/08/23 2:15:00 AM GMT+7",
    "Sabtu, 23 Agustus 2025 pukul 02.15 WIB",
    "23 Agt 25 03:15 WITA",
    "23-Aug-2025 04:15 WIT",
    "Aug 22, 2025 · 7:15 PM UTC",
    "2:15 AM · Aug 23, 2025",
    "23.08.2025 02.15.00",
    "8/23/25 2:15",
    "1755890100",
    "1755890100000",
    "45892.09375",
]
MOMENT = pd.Timestamp("2025-08-23 02:15", tz="Asia/Jakarta")


def dates(cells, **options):
    return indotweet.read(pd.DataFrame({"text": "antre dari pagi", "tanggal": cells}), **options).date


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings(spelling):
    assert dates([spelling, "", spelling]).tolist() == [MOMENT, pd.NaT, MOMENT]


def test_spellings_mixed_in_one_column(capsys):
    assert dates([*SPELLINGS[:13], "kemarin"]).tolist() == [*[MOMENT] * 13, pd.NaT]
    assert "'kemarin' in row 14" in capsys.readouterr().err


def test_twitter_times_through_a_year():
    times = pd.Series(pd.date_range("2024-01-01", periods=400, freq="79999s", tz="UTC"))
    assert (dates(times.dt.strftime("%a %b %d %H:%M:%S +0000 %Y")) == times).all()


def test_order_is_decided_once_for_the_column():
    assert dates(["03/08/2025", "13/08/2025"]).dt.month.tolist() == [8, 8]
    assert dates(["03/08/2025", "03/13/2025"]).dt.month.tolist() == [3, 3]
    assert dates(["03/08/2025"], date_order="mdy").dt.month.tolist() == [3]
    for doubtful in (["03/08/2025", "04/08/2025"], ["13/08/2025", "08/14/2025"]):
        with pytest.raises(UserError, match="--date-order"):
            dates(doubtful)


def test_zone_of_dates_that_name_none():
    assert dates(["2025-08-23 03:15"], timezone="WITA")[0] == MOMENT
    assert dates([MOMENT.tz_localize(None)])[0] == MOMENT
    with pytest.raises(UserError, match="Asia/Jakarta"):
        dates(["2025-08-23"], timezone="Bandung")


def test_the_account_s_date_is_not_the_tweet_s():
    frame = pd.DataFrame({"user_created": ["2011-01-01"], "text": "antre dari pagi", "diposting": "2025-08-23"})
    assert indotweet.read(frame).date[0].year == 2025


@pytest.mark.parametrize(
    "columns",
    [
        {"createTime": 1755890100, "createTimeISO": "2025-08-22T19:15:00Z"},
        {"date": "2025-08-23", "tanggal": "23 Agustus 2025 02:15"},
        {"date": "2025-08-22", "timestamp": 1755890100},
        {"date": "2025-08-22 19:15:00", "tanggal": "2025-08-23 02:15 WIB"},
        {"tanggal": "23/08/2025", "jam": "02.15"},
        {"date": MOMENT.tz_localize(None).normalize(), "time": MOMENT.time()},
        {"date": "2025-08-23", "waktu_posting": "3:15 AM WITA"},
        {"date": "2025-08-23 02:15", "time": "09:00", "diambil": "2025-08-23 11:00"},
    ],
)
def test_a_time_in_two_columns(columns):
    tweets = indotweet.read(pd.DataFrame({"text": ["antre dari pagi"], **columns}))
    assert tweets.date[0] == indotweet.read(tweets).date[0] == MOMENT


def test_two_different_dates_are_a_doubt():
    with pytest.raises(UserError, match="--date"):
        indotweet.read(pd.DataFrame({"text": ["antre dari pagi"], "date": "2025-08-23", "tanggal": "2025-08-25"}))


@pytest.mark.parametrize("spelling", ["Agustus 2025", "08/2025", "31/02/2025", "2025-13-01", "23 Agt 2025 25:61"])
def test_no_part_of_a_date_is_made_up(spelling):
    assert dates(["2025-08-23", "2025-08-24", spelling]).isna().tolist() == [False, False, True]
