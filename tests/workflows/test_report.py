import gzip
import re
import shutil
import zipfile
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import indotweet
from indotweet.cli import main
from indotweet.model.interface import Model
from indotweet.reporting.wording import Wording

MARKUP = "</template></script><img src=x onerror=alert(1)><mark>tebal</mark>"
OPTIONS = {"cloud_terms": 12, "group": "kota"}


@pytest.fixture(scope="module")
def source(tweets, tmp_path_factory):
    private = "@rahasia_ani https://t.co/tautanrahasia surelrahasia@contoh.id 0812-7654-3210"
    openings = ["obat desa pasar kota", "guru sawah pupuk taman", "gula tarif sungai camat"]
    odd = [f"buruk {words} {ending}" for words in openings for ending in (MARKUP, private)]
    texts = [*tweets["text"][:90], *odd, *[odd[1]] * 4, ""]
    table = pd.DataFrame(
        {
            "created_at": [f"2025-03-0{1 + row % 2} 10:00" for row in range(len(texts))],
            "text": texts,
            "kota": [["=1+1", "<i>Solo</i>", "@rahasia_ani"][row % 3] for row in range(len(texts))],
        }
    )
    path = tmp_path_factory.mktemp("source") / "posts.csv"
    table.to_csv(path, index=False)
    path.with_name("topics.yaml").write_text("Sekolah: [guru, murid]\nKosong: [astronaut]\n")
    return path


@pytest.fixture(scope="module")
def report(run, source, tmp_path_factory):
    out = tmp_path_factory.mktemp("report") / "report.html"
    return indotweet.report(run, source, out, lang="en", topics=source.with_name("topics.yaml"), **OPTIONS)


def test_the_numbers_match_the_model_and_the_file(report, run, source, planted):
    table = pd.read_csv(source).dropna()
    predicted = pd.Series(indotweet.load(run).predict(table["text"]))
    findings = report.findings
    assert dict(zip(report.shares["label"], report.shares["tweets"], strict=True)) == predicted.value_counts().to_dict()
    assert findings.brief.skipped == 1 and findings.repeated["copies"][0] >= 5
    assert findings.parts["time"].groupby("part")["total"].first().to_dict() == {"2025-03-01": 50, "2025-03-02": 50}
    assert findings.parts["topic"]["total"][0] == table["text"].str.contains("guru|murid").sum()
    assert findings.terms.query("rank == 1").set_index("label")["term"].to_dict() == planted
    falls = findings.analysis.faithfulness
    assert falls.attributed > 2 * falls.random


def test_the_workbook_and_figures_keep_text_as_text(report):
    book = openpyxl.load_workbook(report.workbook)
    assert {"Shares", "Over time", "Topics", "Groups", "Words", "Checks", "Model test"} <= set(book.sheetnames)
    assert {cell.data_type for cell in book["Groups"]["A"] if cell.value == "=1+1"} == {"s"}
    names = {path.stem for path in report.figures.glob("*.png")}
    assert names == {path.stem for path in report.figures.glob("*.svg")}
    assert {"shares", "shares_over_time", "shares_by_topic", "scatter_negative", "cloud_frequency_neutral"} <= names
    assert "<i>Solo</i>" in "".join(ElementTree.parse(report.figures / "shares_by_group.svg").getroot().itertext())


def test_nothing_written_holds_what_the_page_masks(report):
    with zipfile.ZipFile(report.workbook) as book:
        written = [book.read("xl/sharedStrings.xml")]
    written += [gzip.decompress(path.read_bytes()) for path in report.figures.glob("*.gz")]
    written += [path.read_bytes() for path in [report.page, *report.figures.glob("*.svg")]]
    everything = b"".join(written).decode()
    assert "@•••" in everything and "08•••" in everything
    assert not re.search("rahasia|0812-7654", everything)


def test_another_language_colour_or_stop_word_needs_no_model_work(report, run, source, monkeypatch):
    monkeypatch.delattr(Model, "explainer")
    monkeypatch.delattr(Model, "score_corpus")
    out = report.page.with_name("laporan.html")
    again = indotweet.report(run, source, out, stop_words="buruk", colors="negative=#123456", **OPTIONS)
    page = out.read_text(encoding="utf-8")
    assert 'lang="id"' in page and "Dapatkah ini dipercaya?" in page and "#123456" in page
    assert not again.findings.terms["term"].str.contains("buruk").any()
    assert again.shares.equals(report.shares)
    with pytest.raises(AttributeError, match="score_corpus"):
        indotweet.report(run, pd.read_csv(source)[1:], out.with_name("other.html"), **OPTIONS)


def test_a_model_folder_without_scores_says_so(run, tmp_path):
    folder = shutil.copytree(run / "model", tmp_path / "bare")
    result = indotweet.report(folder, ["mantap @ani", "mantap desa"], tmp_path / "r.html", lang="en", mask=False)
    page = result.page.read_text(encoding="utf-8")
    assert np.allclose(result.shares["share"], result.shares["counted"])
    assert "without test results" in page and "Too few tweets" in page and "@ani" in page and "NOT hidden" in page


def test_fast_says_which_tweets_are_approximate(run, tweets, tmp_path):
    corpus = [*tweets.text, *(tweets.text[:90] + " desa kota"), tweets.text[0] + " !"]
    result = indotweet.report(run, corpus, tmp_path / "r.html", lang="en", fast=True, cloud_terms=3)
    exact = sum(tweet.exact for tweet in result.findings.analysis.tweets)
    assert 0 < exact <= 330 / 4
    assert len(result.findings.analysis.gaps) == 200 and not result.findings.analysis.tweets[-1].scored
    assert f"Of those, {exact} were explained exactly" in result.page.read_text(encoding="utf-8")


def test_a_baseline_gets_shares_and_frequent_words(tweets_file, tmp_path, capsys):
    indotweet.train(tweets_file, tmp_path / "run", baseline="tfidf:lr")
    out = tmp_path / "r.html"
    assert main(["report", str(tmp_path / "run"), str(tweets_file), "--out", str(out), "--cloud-terms", "5"]) == 0
    assert "33%" in capsys.readouterr().out
    page = out.read_text(encoding="utf-8")
    assert "Kata paling sering" in page and "Kata paling berpengaruh" not in page


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--out", "r.pdf"], "End its name with .html"),
        (["--out", "r.html", "--topics", "none.yaml"], "no topics file"),
        (["--out", "r.html", "--colors", "angry=#112233"], "the labels are"),
        (["--out", "posts.html", "--overwrite"], "would replace your input"),
    ],
)
def test_mistakes_are_refused_and_leave_nothing(run, tmp_path, monkeypatch, capsys, flags, message):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"text": ["mantap"]}).to_excel("posts.xlsx")
    assert main(["report", str(run), "posts.xlsx", *flags]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["posts.xlsx"]


def test_both_languages_have_every_sentence_with_the_same_blanks():
    def blanks(texts):
        if isinstance(texts, dict):
            return {key: blanks(value) for key, value in texts.items() if key != "labels"}
        return set(re.findall(r"{(\w+)", str(texts)))

    assert blanks(Wording("id").texts) == blanks(Wording("en").texts)
    assert Wording("id").number(-12345.678, 2) == "−12.345,68"


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_in_a_browser_a_term_shows_its_tweets_and_markup_stays_text(report):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        trouble, requests = [], []
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda item: trouble.append(str(item)))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.page.as_uri())

        page.locator(".attribution .cloud").get_by_text("mantap", exact=True).last.click()
        assert page.inner_text("#reader-term") == "mantap"
        assert page.locator("#reader blockquote").count() == 10
        assert set(page.locator("#reader [data-term]").all_inner_texts()) == {"mantap"}
        tint = page.locator("#reader [data-term]").first.evaluate("word => getComputedStyle(word).backgroundColor")
        assert tint != "rgba(0, 0, 0, 0)"
        page.keyboard.press("Escape")

        page.fill("#search", "TEBAL")
        page.locator("#matches a").first.click()
        assert MARKUP in page.locator("#reader blockquote p").first.inner_text()
        assert page.locator("#reader img, #reader mark").count() == 0
        page.get_by_role("button", name="Close").click()
        assert not page.is_visible("#reader")

        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert trouble == [] and requests == [report.page.as_uri()]
