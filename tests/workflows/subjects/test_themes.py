import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import indotweet
from indotweet.cli import main
from indotweet.data.arff import read_arff
from indotweet.reporting.questions.topics import read_topics

SUBJECTS = [
    ["keracunan", "muntah", "mual", "dokter", "perut", "klinik", "obat", "pusing", "demam", "rawat"],
    ["pajak", "dana", "gaji", "utang", "anggaran", "rupiah", "bank", "kas", "modal", "bunga"],
    ["nasi", "telur", "timun", "tempe", "sayur", "ayam", "susu", "roti", "ikan", "jeruk"],
]
RANDOM = np.random.default_rng(0)
TRUTH = [0, 1, 2] * 60
TEXTS = ["@budi yang " + " ".join(RANDOM.choice(SUBJECTS[subject], 5, replace=False)) for subject in TRUTH]


@pytest.mark.parametrize("vectors", ["word2vec", "tfidf"])
def test_finds_the_planted_subjects(vectors):
    result = indotweet.themes(TEXTS, theme_vectors=vectors, max_themes=3)
    assert adjusted_rand_score(TRUTH, result["assignments"]["theme"]) == 1
    assert sorted(sorted(terms.split(", ")) for terms in result["themes"]["terms"]) == sorted(map(sorted, SUBJECTS))


def test_an_encoders_embeddings_can_be_clustered(encoder):
    result = indotweet.themes(TEXTS, theme_vectors="encoder", model=encoder, max_themes=2)
    assert result["themes"]["rows"].tolist() == result["assignments"]["theme"].value_counts().tolist()
    assert result["themes"]["rows"].sum() == len(TEXTS)


def test_the_files_agree_and_copies_count_only_in_the_sizes(tmp_path, capsys):
    source, out = tmp_path / "tweets.csv", tmp_path / "out"
    pd.DataFrame({"text": [*TEXTS, "😀", *[TEXTS[1]] * 100]}).to_csv(source, index=False)
    assert main(["themes", str(source), "--max-themes", "3", "--out", str(out)]) == 0
    themes, rules, assigned = (pd.read_csv(out / f"{name}.csv") for name in ("themes", "rules", "assignments"))
    assert themes["rows"].tolist() == [160, 60, 60]
    assert assigned["row"].tolist() == list(range(1, 282))
    assert assigned["theme"].isna().tolist() == [row == 180 for row in range(281)]
    rule = rules.iloc[0]
    assert rule["tweets"] == sum(rule["rule"] in text.split() for text in TEXTS) <= 60
    assert (rule["theme"], rule["confidence"], rule["lift"]) == (1, 1, 3)
    assert set(read_topics(str(out))[themes["name"][0]]) == set(SUBJECTS[1])
    assert read_arff(out / "themes.arff")["label"].value_counts().tolist() == [60, 60, 60]
    assert "budi" not in capsys.readouterr().out + (out / "themes.csv").read_text(encoding="utf-8")


def test_a_theme_is_named_by_its_own_keywords_and_never_by_insults():
    texts = [
        text + " tolol anjing goblok" * (row % 2) + " keracunan" * (row % 5 == 0) for row, text in enumerate(TEXTS)
    ]
    topics = indotweet.themes(texts, theme_vectors="tfidf", min_themes=3, max_themes=3)["topics"]
    assert all(name.split(". ")[1].split(", ") == keywords[:3] for name, keywords in topics.items())
    assert sorted(map(sorted, topics.values())) == sorted(map(sorted, SUBJECTS))


def test_too_few_distinct_tweets_are_refused():
    with pytest.raises(indotweet.UserError, match="at least 20 distinct tweets, but found 1"):
        indotweet.themes(["harga beras naik"] * 50)
