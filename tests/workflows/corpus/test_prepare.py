import pandas as pd
import pytest

import indotweet
from indotweet.cli import main
from indotweet.data.sample import SAMPLE

TWEET = "Antrean di puskesmas dekat rumah sekarang cepat dan petugasnya ramah sekali"
FOREIGN = [
    "The government should really lower fuel prices this year",
    "El gobierno anuncia nuevas medidas para los trabajadores",
    "Ang mahal na ng bigas ngayon, hindi na kaya ng sahod ko",
    "政府は新しい経済対策を発表しました",
]
ADVERTS = [
    "Ready stock masker medis, harga promo! Order sekarang WA 081200000000",
    "Slot gacor hari ini, daftar di sini https://example.com",
    "Open PO keripik pedas, minat DM ya kak",
    "Butuh dana tunai tanpa jaminan? hubungi 0812-0000-0000",
]
INFORMAL = [
    "honestly pelayanannya so bad, gue literally nunggu 3 jam",
    "wkwk gpp lah",
    "bansos blm cair jg udh 3 bln",
    "katanya promo diskon listrik, kok tagihan naik",
    "Pengaduan bansos bisa lewat WA 081200000000",
    "berantas situs slot dong pak, tetangga pada bangkrut",
]


def test_drops_other_languages_and_adverts_but_not_informal_indonesian():
    kept = [*pd.read_csv(SAMPLE).text, *INFORMAL]
    result = indotweet.prepare([*kept, *FOREIGN, *ADVERTS])
    assert result["corpus"].text.tolist() == kept
    assert result["dropped"].reason.tolist() == ["other language"] * 4 + ["advertisement"] * 4
    assert len(indotweet.prepare(FOREIGN + ADVERTS, keep="languages,advertisements")["corpus"]) == 8


def test_merges_files_and_accounts_for_every_row(tmp_path, capsys):
    first = {"full_text": [f"RT @a: {TWEET}", TWEET, "", "jalan desa rusak"], "id": 1950000000000000001}
    second = {
        "Teks": [f"{TWEET} #sehat", TWEET.replace("cepat", "tidak cepat"), "tarif naik lagi", "Tarif naik lagi!"],
        "Sentimen": ["", "negatif", "Negatif", "netral"],
    }
    pd.DataFrame(first).to_csv(tmp_path / "a.csv", index=False)
    pd.DataFrame(second).to_excel(tmp_path / "b.xlsx", index=False)
    command = ["prepare", f"{tmp_path}/a.csv", f"{tmp_path}/b.xlsx", "--out", f"{tmp_path}/out.csv", "--to-label", "2"]
    assert main(command) == 0
    assert "near duplicate 1 5" in " ".join(capsys.readouterr().out.split())
    kept, dropped, conflicts, sample = (
        pd.read_csv(tmp_path / f"out{name}.csv", dtype=str) for name in ["", "_dropped", "_conflicts", "_sample"]
    )
    assert kept.text.tolist() == [TWEET, "jalan desa rusak", *second["Teks"][1:]]
    assert (kept.id[0], kept.label.nunique()) == ("1950000000000000001", 2)
    assert dropped[["source_row", "reason", "detail"]].fillna("").to_numpy().tolist() == [
        ["1", "duplicate", "of a.csv row 2"],
        ["3", "no text", ""],
        ["1", "near duplicate", "of a.csv row 2"],
    ]
    assert conflicts.text.tolist() == second["Teks"][2:]
    assert set(sample.text) == {TWEET, "jalan desa rusak"}
    assert main(command) == 2


def test_the_labelled_copy_stays():
    result = indotweet.prepare(pd.DataFrame({"text": [TWEET, f"RT @a: {TWEET}"], "label": [None, "positif"]}))
    assert result["corpus"].label.tolist() == ["positif"]


def test_never_replaces_its_input(tmp_path):
    (tmp_path / "a.csv").write_text(f"text\n{TWEET}\n{TWEET}\n")
    with pytest.raises(indotweet.UserError, match="replace your input"):
        indotweet.prepare(tmp_path / "a.csv", tmp_path / "a.csv", overwrite=True)
