import pytest

from indotweet.text.masking import join_words, mask_text, mask_words, spaces_before
from indotweet.text.normalize import PROFILES, Normalizer
from indotweet.text.phrases import TermFinder

PRIVATE = {
    "@•••": ["@budi_01", "＠budi", "@budi.santoso", "@budi-fiktif", "@budi-fiktif.bsky.social"],
    "http://•••": ["https://t.co/Ab1?x=1", "www.contoh.id/a", "wa.me/6281234567890", "contoh.co.id"],
    "•••@•••": [
        "siti.aminah+x@kantor.co.id",
        "siti[at]kantor.com",
        "siti @ gmail.com",
        "siti at gmail dot com",
        "siti@gmail",
    ],
    "•••": [
        "3201010101900001",
        "3201 0101 0190 0001",
        "32.01.01.010190.0001",
        "320101-010190-0001",
        "32 01 01 01 01 90 0001",
        "91.234.567.8-901.000",
        "123-456-7890",
        "1234567890",
    ],
    "08•••": [
        "081234567890",
        "0812-3456-7890",
        "+62 812 3456 7890",
        "(021) 555 1234",
        "0812.3456.7890",
        "628123456789",
        "0812/3456/7890",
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
    [
        "Rp 10.000.000.000",
        "Rp62.500.000.000",
        "03-08-2021",
        "jam 08.00 - 17.00",
        "0,005% saja",
        "bagus.tapi",
        "anak²",
        "Rp10000000000",
        "10.000-20.000 orang",
        "193.700.000.000.000",
        "2019 2020 2021 2022",
        "2021-08-03 10.30.15",
        "03/08/2021 10.30",
        "level 1 2 3 4",
        "3.14159265358",
    ],
)
def test_amounts_dates_and_times_stay(text):
    assert mask_text(text) == text


def test_a_number_is_masked_beside_a_date_or_a_word():
    assert mask_text("03-08-2021 081234567890 NIK:3201010101900001") == "03-08-2021 08••• NIK:•••"


@pytest.mark.parametrize("profile", PROFILES)
def test_no_part_of_a_name_becomes_a_term(profile):
    words = [word.written for word in Normalizer(profile).words("kata @budi-fiktif, @siti.contoh mahal")]
    assert [term.key for term in TermFinder().terms(words)] == ["mahal"]
