import random
from collections import Counter

import pytest

from indotweet.config import resolve
from indotweet.explanation.terms import cloud_terms, term_table
from indotweet.text.attribution import Attribution

FILLER = [first + second + "n" for first in ("bro", "kli", "spu", "dre", "flo", "gru") for second in "xzqvw"]
PLANTED = {"negative": "buruk", "neutral": "jadwal", "positive": "mantap"}


def tweet(label, *scored):
    words, scores = zip(*scored, strict=True)
    return Attribution(1, label, list(words), list(scores), sum(scores), 0.0, 1)


def among_filler(label, *scored, count=40):
    rng = random.Random(label + str(scored))

    def filler():
        return [(word, rng.gauss(0, 0.1)) for word in rng.sample(FILLER, 3)]

    return [tweet(label, *filler(), *scored, *filler()) for _ in range(count)]


def planted():
    return [t for label, word in PLANTED.items() for t in among_filler(label, (word, 2.0), ("kebijakan", 0.4))]


def cloud(tweets, label, measure="attribution", **options):
    return list(cloud_terms(term_table(iter(tweets), resolve(**options)), label, measure, 50)["term"])


@pytest.mark.parametrize("label", PLANTED)
def test_a_planted_word_tops_its_cloud_and_its_neighbours_do_not_ride_on_it(label):
    top = cloud(planted(), label)
    assert top[0] == PLANTED[label]
    assert sum(PLANTED[label] in term for term in top[:5]) <= 2


def test_the_table_matches_a_count_by_hand():
    tweets = [
        tweet("a", ("Beras", 1.0), (",", 9.0), ("beras", 3.0)),
        tweet("a", ("berasss", 5.0), ("mahal", -1.0)),
        tweet("b", ("beras", -2.0), ("murah", 1.0)),
    ]
    table = term_table(tweets, resolve(min_tweets=1)).set_index(["label", "term"])
    assert table.loc[("a", "beras"), ["tweets", "frequency", "mean_attribution"]].tolist() == [2, 3, 3.5]
    assert table.loc[("a", "berasss mahal"), "mean_attribution"] == 4
    assert table.loc[("b", "beras"), "mean_attribution"] == -2
    assert table.loc["a", "rank"].tolist() == [1, 2, 3]


@pytest.mark.parametrize("measure", ["attribution", "frequency"])
def test_a_pasted_tweet_does_not_own_the_cloud(measure):
    text = "ayo dukung program hebat demi generasi emas bangsa maju sehat cerdas"
    slogan = [(word, 9.0) for word in text.split()]
    endings = [[("ayo", 0.0)], *([(word, 0.0)] for word in FILLER)]
    pasted = [
        tweet("positive", (f"@akun{i}", 0.0), *slogan, *endings[i % 31], (f"https://t.co/{i}", 0.0)) for i in range(500)
    ]
    assert not {"dukung", "generasi emas"} & set(cloud(planted() + pasted, "positive", measure))


def test_a_rare_or_erratic_word_does_not_beat_a_steady_one():
    rare = among_filler("positive", ("langka", 50.0), count=2)
    erratic = among_filler("positive", ("untung", 30.0), count=1) + among_filler("positive", ("untung", 0.0), count=3)
    top = cloud(planted() + rare + erratic, "positive")
    assert top[0] == "mantap" and "langka" not in top


def test_a_negation_is_neither_praise_nor_bare_blame():
    tweets = [
        *among_filler("positive", ("bagus", 2.0)),
        # The model missed the negation here, and called these positive.
        *among_filler("positive", ("tidak", -0.2), ("bagus", 2.5), count=10),
        *among_filler("negative", ("gak", 1.0), ("bagus", 1.5), count=25),
        *among_filler("negative", ("tidak", 2.0), ("terlalu", 0.1), ("bagus", 0.4), count=10),
    ]
    assert not [term for term in cloud(tweets, "positive") if term.endswith(" bagus") and term.split()[0] not in FILLER]
    assert cloud(tweets, "negative")[0] == "gak bagus"
    negative = term_table(tweets, resolve()).query("label == 'negative'")
    assert negative.loc[negative["term"].str.contains("bagus"), ["term", "tweets"]].values.tolist() == [
        ["gak bagus", 35]
    ]


def test_a_fixed_expression_stands_in_for_its_words():
    top = cloud(among_filler("positive", ("terima", 1.5), ("kasih", 0.5)) + planted(), "positive")
    assert "terima kasih" in top[:2] and "terima" not in top[:3]


def test_phrases_of_one_word_do_not_fill_the_top():
    nouns, others = ["harga", "jalan", "menu", "sekolah", "aturan", "dapur"], ["gagal", "lambat", "kacau", "mahal"]
    tweets = [t for noun in nouns for t in among_filler("negative", (noun, 0.8), ("buruk", 2.0), count=12)]
    tweets += [t for word in others for t in among_filler("negative", (word, 1.2), count=12)]
    assert Counter(word for term in cloud(tweets, "negative")[:6] for word in term.split())["buruk"] <= 2


def test_tiny_and_empty_corpora():
    assert cloud([tweet("a", ("mantap", 1.0))], "a") == ["mantap"]
    assert cloud([tweet("a", ("mantap", 1.0))], "a", min_tweets=2) == []
    assert cloud([tweet("a", ("!", 1.0))], "a") == cloud([], "a") == []
