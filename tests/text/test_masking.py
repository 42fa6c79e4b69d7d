import pytest

from indotweet.text.masking import join_words, mask_text, mask_words, spaces_before
from indotweet.text.normalize import Normalizer

PRIVATE = {
    "@•••": ["@budi_01", "＠budi", "@budi.santoso"],
    "http://•••": ["https://t.co/Ab1?x=1", "www.contoh.id/a", "wa.me/6281234567890", "contoh.co.id"],
    "•••@•••": ["siti.aminah+x@kantor.co.id", "siti[at]kantor.com"],
    "08•••": [
        "081234567890",
        "0812-3456-7890",
        "+62 812 3456 7890",
        "(021) 555 1234",
        "0812.3456.7890",
        "628123456789",
    ],
}


@pytest.mark.parametrize(("mask", "private"), [(mask, item) for mask, items in PRIVATE.items() for item in items])
def test_masking_text_and_words_agree_and_keep_the_total_score(mask, private):
    text = f"halo, hubungi {private} ya!"
    assert mask_text(text) == f"halo, hubungi {mask} ya!"
    words = [word.written for word in Normalizer().words(text)]
    masked, scores, spaces = mask_words(words, [1.0] * len(words), spaces_before(words, text))
    assert join_words(masked, spaces) == mask_text(text)
    assert sum(scores) == len(words)


@pytest.mark.parametrize(
    "text",
    ["Rp 10.000.000.000", "Rp62.500.000.000", "03-08-2021", "jam 08.00 - 17.00", "0,005% saja", "bagus.tapi", "anak²"],
)
def test_amounts_dates_and_times_stay(text):
    assert mask_text(text) == text
