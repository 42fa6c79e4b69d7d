"""The page as a reader meets it, in a browser."""

import json
import re
import shutil
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import indotweet
from indotweet.model.baseline import Baseline
from indotweet.model.interface import Misfits
from indotweet.reporting import reader

pytestmark = pytest.mark.filterwarnings("error:constrained_layout not applied")


@pytest.fixture(scope="module")
def model(tweets, tmp_path_factory):
    return indotweet.train(tweets, tmp_path_factory.mktemp("baseline") / "run", baseline="tfidf:lr")


@pytest.fixture(scope="module")
def source(eventful_posts, tmp_path_factory):
    path = tmp_path_factory.mktemp("source") / "posts.csv"
    eventful_posts.drop(columns="truth").to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def posts(eventful_posts, model):
    return eventful_posts.assign(predicted=model.predict(eventful_posts["text"]))


@pytest.fixture(scope="module")
def report(model, source):
    return indotweet.report(model, source, source.with_name("r.html"), lang="en", group="kota", cloud_terms=12)


@pytest.fixture(scope="module")
def checked(model, source, posts):
    """With checked rows and an event, in Indonesian, and as if the file were too large for the page."""
    sheet = source.with_name("check.csv")
    indotweet.sample(source, sheet, rows=400, labels=model.labels)
    rows = pd.read_csv(sheet)
    rows.assign(label=posts["truth"].to_numpy()[rows["row"] - 1]).to_csv(sheet, index=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "ROOM", 30_000)
        return indotweet.report(
            model, source, source.with_name("c.html"), checked=sheet, event="2025-04-05", period="month", cloud_terms=5
        )


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, report):
    page, errors = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(report.page.as_uri())
    yield page
    page.close()
    assert errors == []


def words_in(report, section):
    html = report.page.read_text(encoding="utf-8")
    return " ".join(re.sub("<[^>]+>", " ", re.search(f'id="{section}".*?</section>', html, re.DOTALL)[0]).split())


def sheet(report, name):
    return pd.read_excel(report.workbook, name, engine="openpyxl")


def split(posts, phrase):
    counts = posts["predicted"][posts["text"].str.contains(rf"\b{phrase}\b")].value_counts().sort_index()
    return counts.sum(), counts.to_dict()


def test_the_first_screen_names_the_shift_and_the_campaign_and_no_difference_between_groups(report):
    summary = words_in(report, "summary")
    assert re.search(r"topic “anggaran, .*?”, the negative share rose from \d+% to \d+% around [3-7] April", summary)
    assert re.search(r"burst of 30 tweets .* within 12 min on 20 March 2025, 14:00", summary)
    assert "The groups do not differ" in summary
    assert not re.search("“(keracunan|nasi)", words_in(report, "changed"))


def test_without_checked_rows_nothing_claims_a_range(report):
    assert report.shares["share"].equals(report.shares["counted"]) and report.shares["low"].isna().all()
    summary = words_in(report, "summary")
    assert "The model counts" in summary and "Not for quoting" in summary and "--checked" in summary
    assert "95%" not in summary + repr(report)
    assert list(sheet(report, "Shares")) == ["Category", "Tweets", "Model's count"]


def test_checked_rows_give_ranges_that_hold_and_confirm_the_change(checked, posts):
    truth = posts["truth"].value_counts(normalize=True).sort_index().to_numpy()
    assert (checked.shares["low"] < truth).all() and (truth < checked.shares["high"]).all()
    summary = words_in(checked, "summary")
    assert "Layak dikutip" in summary and "kisaran 95%" in summary and "95% range" in repr(checked)
    assert re.search(
        r"anggaran.*naik dari \d+% menjadi \d+% sejak 5 April 2025\. Cuitan yang diperiksa menguat", summary
    )
    assert "pada cuitan ini? 100% benar" in words_in(checked, "trust")
    before = sheet(checked, "Sebelum dan sesudah").iloc[0]
    assert before["Semua cuitan"] == (posts["created_at"] < "2025-04-05").sum() and before["Batas bawah"] > 0


def test_every_count_in_the_workbook_is_of_the_whole_file(report, posts):
    words = sheet(report, "Words").query("Word == 'anggaran'")
    assert dict(zip(words["Category"], words["Tweets"], strict=True)) == split(posts, "anggaran")[1]
    negative, ways = posts["predicted"] == "negative", sheet(report, "Ways of counting").query("Category == 'negative'")
    shares = dict(zip(ways["Way of counting"], ways["Model's count"], strict=True))
    assert shares["One vote an account"] == round(negative.groupby(posts["username"]).mean().mean(), 4)
    assert shares["Weighted by likes"] == round(np.average(negative, weights=posts["favorite_count"]), 4)
    assert sheet(report, "Busiest accounts").iloc[0, :2].tolist() == ["@••• (1)", 153]
    burst = sheet(report, "Bursts of similar text")
    assert burst["Text"].tolist() == posts["text"][burst["Row"] - 2].tolist()


def test_accounts_are_in_no_file(report):
    cells = [str(list(each.values)) for each in openpyxl.load_workbook(report.workbook)]
    written = [path.read_text(encoding="utf-8") for path in [report.page, *report.figures.glob("*.svg")]]
    assert "rahasia" not in "".join(cells + written)


def test_every_picture_has_a_caveat_and_the_page_can_save_it(report):
    html = report.page.read_text(encoding="utf-8")
    pictures = json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["pictures"]
    assert (
        set(re.findall(r'data-picture="(\w+)"', html))
        == set(pictures)
        == {p.stem for p in report.figures.glob("*.png")}
    )
    assert all(
        "1,530" in svg and ("model's" in svg.replace("&#39;", "'") or "keyword" in svg) for svg in pictures.values()
    )


def test_numbered_classes_sort_as_numbers_and_another_language_is_said_first(tweets, tmp_path, monkeypatch):
    numbered = tweets.assign(label=tweets["label"].map({"negative": "1", "neutral": "10", "positive": "2"}))
    model = indotweet.train(numbered, tmp_path / "run", baseline="tfidf:lr")
    monkeypatch.setattr(Baseline, "misfits", lambda *_: Misfits(cut=0, emptied=0, language="en"))
    result = indotweet.report(model, ["jadwal"] * 3 + ["mantap"], tmp_path / "r.html", lang="en")
    assert "With each copied text once, the model counts 50% as 10." in words_in(result, "summary")
    assert result.shares[["label", "tweets"]].to_numpy().tolist() == [["1", 0], ["2", 1], ["10", 3]]
    assert re.search("another language.*The model counts 75% of the tweets as 10", words_in(result, "summary"))


@pytest.mark.parametrize("phrase", ["anggaran", "generasi emas", "untuk"])
def test_search_counts_the_whole_file_and_gives_spreadsheet_rows(page, posts, phrase):
    total, counts = split(posts, phrase)
    page.fill("#search", phrase.upper())
    found = page.locator("#matches a").first.inner_text()
    assert found.startswith(f"{phrase} {total}:") and all(f"{label} {n}" in found for label, n in counts.items())
    page.keyboard.press("Enter")
    assert page.inner_text("#reader-count") == f"10 of {total}"
    text, footer = page.locator("#reader blockquote").first.locator("p, footer").all_inner_texts()
    assert posts["text"][int(footer.split("Row ")[1]) - 2] == text


def test_search_says_when_nothing_matches_and_offers_longer_words(page):
    page.fill("#search", "racun")
    assert "No tweet holds exactly “racun”" in page.inner_text("#matches")
    assert page.locator("#matches a").first.inner_text().startswith("keracunan")


def test_past_its_room_the_search_still_counts_the_whole_file_or_says_at_least(page, checked, posts):
    page.goto(checked.page.as_uri())
    assert page.evaluate("tweets.length") < len(posts) / 5
    assert "terlalu besar" in page.inner_text(".search")
    page.fill("#search", "anggaran")
    assert page.locator("#matches a").first.inner_text().startswith(f"anggaran {split(posts, 'anggaran')[0]}:")
    page.keyboard.press("Enter")
    while page.is_visible("#reader-more"):
        page.click("#reader-more")
    assert "Selebihnya tidak didaftar" in page.inner_text("#reader-count")
    three_words = " ".join(page.locator("#reader blockquote p").first.inner_text().split()[:3])
    page.keyboard.press("Escape")
    page.fill("#search", three_words)
    assert "sedikitnya" in page.inner_text("#matches")


def test_the_keyboard_reads_a_finding_and_keeps_its_place(page):
    stops = "[...document.querySelectorAll('a, button, input, summary, [tabindex]')]"
    assert page.evaluate(f"{stops}.filter(e => e.tabIndex >= 0 && e.checkVisibility()).length") < 70
    link = page.locator("#leading [data-kind=campaign] a")
    link.focus()
    page.keyboard.press("Enter")
    page.keyboard.press("End")
    page.wait_for_function("() => document.querySelector('#reader .body').scrollTop > 0")
    assert page.evaluate("scrollY") == 0
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#reader-more")).to_be_focused()
    assert page.inner_text("#reader-count") == "20 of 30"
    page.keyboard.press("Enter")
    expect(page.locator("#reader .body")).to_be_focused()
    page.keyboard.press("Escape")
    expect(link).to_be_focused()


def test_back_closes_the_window_and_stays_on_the_page(page, report):
    for close in (lambda: page.get_by_role("button", name="Close").click(), page.go_back):
        page.locator("#about .part a").first.click()
        close()
        expect(page.locator("#reader")).to_be_hidden()
        page.wait_for_function("() => history.state === null")
    assert page.url == report.page.as_uri()


@pytest.mark.parametrize(("width", "height", "last"), [(1280, 720, "#leading"), (360, 740, "#leading li")])
def test_the_answer_is_on_the_first_screen_and_nothing_is_wider_than_it(page, width, height, last):
    page.set_viewport_size({"width": width, "height": height})
    assert page.locator(last).first.evaluate("e => e.getBoundingClientRect().bottom") < height
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.locator("#about .part a").first.click()
    assert page.locator("#reader-more").evaluate("e => e.getBoundingClientRect().bottom") < height


def test_a_picture_is_saved_from_the_page(page):
    with page.expect_download() as saving:
        page.click("[data-picture=shares_by_topic]")
    assert saving.value.suggested_filename == "shares_by_topic.png"
    assert np.asarray(Image.open(saving.value.path()).convert("L")).std() > 20


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext on PATH")
def test_printing_unfolds_the_tables_and_ends_no_page_with_a_heading(page, tmp_path):
    headings = set(page.locator("main h2, main h3, main h4, summary").all_text_contents())
    page.pdf(path=tmp_path / "r.pdf", prefer_css_page_size=True)
    printed = subprocess.check_output(["pdftotext", "-layout", tmp_path / "r.pdf", "-"], encoding="utf-8")
    assert "Period starting" in printed and "Shares are rounded" in " ".join(printed.split())
    assert "Save picture" not in printed and page.locator("details[open]").count() == 0
    assert headings.isdisjoint(sheet.strip().splitlines()[-1].strip() for sheet in printed.split("\f")[:-1])
