import json

import pandas as pd
import pytest

import indotweet
from indotweet.cli import main

RATINGS = pd.DataFrame(
    [
        ["satu", "Positif", "positif ", "negatif"],
        ["dua", "negatif", "positif", ""],
        ["tiga", "none", "None", "positif"],
        ["empat", "", "", ""],
        ["lima", "", "negatif", "negatif"],
    ],
    columns=["text", "label", "b", "c"],
)


def test_majority_ties_and_exclusion(tmp_path, capsys):
    RATINGS.to_csv(tmp_path / "in.csv", index=False)
    command = ["agree", f"{tmp_path}/in.csv", "--raters", "label", "b", "c", "--exclude", "none"]
    assert main([*command, "--out", f"{tmp_path}/out.csv", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [found[key] for key in ("ties", "excluded", "unrated", "missing_ratings")] == [[2], 1, 1, 5]
    written = indotweet.read(tmp_path / "out.csv").fillna("")
    assert written.text.tolist() == ["satu", "dua", "empat", "lima"]
    assert written.label.tolist() == ["positif", "", "", "negatif"]
    assert written.label_input.tolist() == ["Positif", "negatif", "", ""]
    assert main(command) == 0
    assert f"{found['fleiss_kappa']:.3f}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"raters": ["b"]}, "two or more"),
        ({"raters": ["b", "3"]}, "different columns"),
        ({"raters": ["b", "text"]}, "no other rater"),
        ({"raters": ["b", "c"], "exclude": "spam"}, "--exclude names spam"),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(indotweet.UserError, match=message):
        indotweet.agree(RATINGS, **options)
