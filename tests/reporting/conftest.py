"""Posts on three subjects, with nothing planted, and with a shift and a campaign."""

import numpy as np
import pandas as pd
import pytest

SUBJECTS = {
    "keracunan": ["muntah", "mual", "dokter", "perut", "klinik", "obat", "pusing", "demam"],
    "anggaran": ["pajak", "dana", "utang", "rupiah", "bank", "kas", "modal", "bunga"],
    "nasi": ["telur", "timun", "tempe", "sayur", "ayam", "susu", "roti", "ikan"],
}
SYNONYMS = [
    ["ayo", "mari", "yuk"],
    ["dukung", "sokong", "kawal"],
    ["kebijakan", "langkah", "terobosan"],
    ["gubernur"],
    ["hebat", "cemerlang", "visioner"],
    ["demi", "untuk"],
    ["generasi emas", "masa depan"],
    ["#lanjutkan"],
]
PLACES = [f"{a}{b}{c}" for a in ("su", "ta", "ka", "ma", "ba") for b in ("ra", "li", "no", "ge") for c in "bdgjp"]


def _posts(size, shift, planted):
    random, labels = np.random.default_rng(0), list(planted)
    seconds, rows = random.integers(60 * 86400, size=size), []
    for second in seconds:
        subject = random.choice(list(SUBJECTS))
        shifted = shift and subject == "anggaran" and second >= 35 * 86400
        label = random.choice(labels, p=[0.75, 0.15, 0.1] if shifted else [0.3, 0.4, 0.3])
        words = [
            planted[label],
            subject,
            *random.choice(SUBJECTS[subject], 2, replace=False),
            *random.choice(PLACES, 3),
        ]
        rows.append((" ".join(random.permutation(words)) + " tolol" * (random.random() < 0.3), label))
    posts = pd.DataFrame(rows, columns=["text", "truth"])
    return posts.assign(created_at=pd.Timestamp("2025-03-01") + pd.to_timedelta(seconds, "s"))


@pytest.fixture(scope="session")
def calm_posts(planted):
    return _posts(1500, False, planted)


@pytest.fixture(scope="session")
def eventful_posts(planted):
    """`anggaran` turns negative on 5 April, and 30 paraphrases come on 20 March. The towns do not differ."""
    random = np.random.default_rng(1)
    campaign = {
        "text": [" ".join(random.choice(words) for words in SYNONYMS) + " mantap" for _ in range(30)],
        "truth": "positive",
        "created_at": pd.Timestamp("2025-03-20 14:00") + pd.to_timedelta(np.arange(30) * 24, "s"),
    }
    posts = pd.concat([_posts(1500, True, planted), pd.DataFrame(campaign)], ignore_index=True)
    return posts.assign(
        kota=random.choice(["Solo", "Medan", "Ambon"], len(posts)),
        username=[f"rahasia{0 if row % 10 == 0 else random.integers(1, 900)}" for row in range(len(posts))],
        favorite_count=random.integers(50, size=len(posts)),
    )
