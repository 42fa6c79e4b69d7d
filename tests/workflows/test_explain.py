import json

import numpy as np
import pandas as pd
import pytest

import indotweet
from indotweet.cli import main
from indotweet.neural.attribution.explainer import Explainer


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
    assert 0 < len(lines) <= len(corpus) // 4
    exact = indotweet.load(run).explain([corpus[line["row"] - 1] for line in lines])
    for line, attribution in zip(lines, exact, strict=True):
        np.testing.assert_allclose(line["scores"], attribution.scores, atol=0.05 * np.abs(attribution.scores).sum())


def test_a_notebook_shows_tinted_words(run):
    assert "buruk" in indotweet.load(run).explain(["pasar buruk"])._repr_html_()


@pytest.mark.parametrize("options", [{}, {"sample": 25}, {"fast": True, "sample": 0}])
def test_a_report_has_the_same_terms(run, tweets, tmp_path, monkeypatch, options):
    monkeypatch.setattr("indotweet.explanation.pipeline.FEWEST_FOR_FAST", 10)
    texts = [*tweets.text[:60], *("RT @warga: " + tweets.text[:5]), *(tweets.text[:9] + " 0812 7654 3210 desa"), ""]
    terms = indotweet.explain(run, texts, **options)
    report = indotweet.report(run, texts, tmp_path / "r.html", cloud_terms=2, **options)
    assert len(terms) > 10
    pd.testing.assert_frame_equal(report.findings.terms.reset_index(drop=True), terms)


def test_one_model_explains_a_corpus_once_unless_it_reads_it_differently(run, tweets, monkeypatch):
    model, calls, results = indotweet.load(run), [], Explainer.results
    monkeypatch.setattr(Explainer, "results", lambda *arguments: calls.append(1) or results(*arguments))
    for options in ({}, {"stop_words": "desa"}, {"max_length": 6}):
        indotweet.explain(model, tweets[:9], **options)
    assert len(calls) == 2


def test_stop_words_follow_the_tweets_language(run):
    texts = [f"only if we have {word} would the people be happy" for word in ("buruk", "mantap", "jadwal")]
    assert not {"only", "if", "have"} & set(indotweet.explain(run, texts)["term"])
