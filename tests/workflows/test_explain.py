import json

import numpy as np
import pandas as pd

import indotweet
from indotweet.cli import main


def read_lines(folder):
    return [json.loads(line) for line in (folder / "attributions.jsonl").read_text(encoding="utf-8").splitlines()]


def test_planted_words_top_the_clouds(run, tweets, tweets_file, planted, tmp_path):
    assert main(["explain", str(run), str(tweets_file), "--out", str(tmp_path)]) == 0
    terms, lines = pd.read_csv(tmp_path / "terms.csv"), read_lines(tmp_path)
    assert terms[terms["rank"] == 1].set_index("label")["term"].to_dict() == planted
    assert [line["row"] for line in lines] == list(range(1, len(tweets) + 1))
    assert [line["target"] for line in lines] == indotweet.load(run).predict(tweets)
    gaps = [abs(sum(line["scores"]) - line["output_change"]) / max(abs(line["output_change"]), 0.5) for line in lines]
    assert max(gaps) <= 0.0501
    expected = {
        f"cloud_{kind}_{label}.{suffix}"
        for kind in ("attribution", "frequency")
        for label in planted
        for suffix in ("png", "svg")
    }
    assert expected < {path.name for path in tmp_path.iterdir()}


def test_a_class_with_no_rows_gets_a_note(run, tweets, tmp_path, capsys):
    indotweet.explain(run, tweets[tweets.label == "negative"][:12], tmp_path)
    assert "no clouds for 'positive'" in capsys.readouterr().err
    assert not list(tmp_path.glob("*positive*"))


def test_fast_finds_the_same_words_and_records_only_full_explanations(run, tweets, planted, tmp_path):
    corpus = [*tweets.text, *(tweets.text[:90] + " desa kota")]
    terms = indotweet.explain(run, corpus, tmp_path, fast=True)
    assert terms[terms["rank"] == 1].set_index("label")["term"].to_dict() == planted
    lines = read_lines(tmp_path)
    assert len(lines) == len(corpus) // 5
    exact = indotweet.load(run).explain([corpus[line["row"] - 1] for line in lines])
    for line, attribution in zip(lines, exact, strict=True):
        np.testing.assert_allclose(line["scores"], attribution.scores, atol=0.05 * np.abs(attribution.scores).sum())


def test_a_notebook_shows_tinted_words(run):
    assert "buruk" in indotweet.load(run).explain(["pasar buruk"])._repr_html_()
