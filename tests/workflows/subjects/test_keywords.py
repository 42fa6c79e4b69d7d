import numpy as np
import pandas as pd

import indotweet
from indotweet.cli import main

SICK, MONEY = ["keracunan", "muntah", "mual", "dokter"], ["pajak", "dana", "gaji", "utang"]
RANDOM = np.random.default_rng(0)
TEXTS = ["@budi tidak " + " ".join(RANDOM.choice(words, 5)) for words in [SICK, MONEY] * 150]


def test_writes_the_near_terms_and_the_rows_that_hold_them(tmp_path, capsys):
    source, out = tmp_path / "tweets.csv", tmp_path / "out"
    pd.DataFrame({"text": TEXTS, "keyword": "mine"}).to_csv(source, index=False)
    assert main(["keywords", str(source), "--keywords", "Diracuni", "--nearest", "3", "--out", str(out)]) == 0
    terms, rows = pd.read_csv(out / "terms.csv"), pd.read_csv(out / "rows.csv")
    assert terms.iloc[0, :3].tolist() == ["keracunan", "Diracuni", 1]
    assert set(terms["term"]) == set(SICK)
    assert rows["row"].tolist() == list(range(1, 301, 2))
    assert rows["text"].str.removeprefix("'").tolist() == TEXTS[::2]
    assert set(rows["keyword_input"]) == {"mine"}
    assert (rows["similarity"] == 1).tolist() == ["keracunan" in text for text in TEXTS[::2]]
    printed = capsys.readouterr().out
    assert "Kept 150 of 300 rows" in printed
    assert "budi" not in printed


def test_mentions_negators_and_the_users_stop_words_are_never_terms():
    result = indotweet.keywords(TEXTS, keywords="pajak", min_cosine=-1, stop_words="mual")
    assert set(result["terms"]["term"]) == {*SICK, *MONEY} - {"mual"}


def test_an_unknown_keyword_leaves_nothing_behind(tmp_path, capsys):
    pd.DataFrame({"text": TEXTS}).to_csv(tmp_path / "tweets.csv", index=False)
    assert main(["keywords", str(tmp_path / "tweets.csv"), "--keywords", "pajakk1x", "--out", str(tmp_path / "o")]) == 2
    assert "pajakk1x" in capsys.readouterr().err
    assert not (tmp_path / "o").exists()
