import numpy as np

from indotweet.config import resolve
from indotweet.explanation.race import Race
from indotweet.explanation.terms import term_table
from indotweet.text.attribution import Attribution

WORDS = np.array([f"ka{a}u{b}o" for a in "bcdfghjlmnprstv" for b in "bcdfghjlmnprstv"])


def raced(size):
    """The leading terms by full scores and by a race, and the numbers of tweets sketched and explained in full."""
    random, settings = np.random.default_rng(0), resolve()
    effects = random.exponential(1, len(WORDS))
    drawn = [random.choice(len(WORDS), 6, replace=False) for _ in range(size)]
    exact = [effects[words] + random.normal(0, 0.3, 6) for words in drawn]

    def tweet(position, error):
        scores = exact[position] + error
        words = " , ".join(WORDS[drawn[position]]).split()
        spaced = np.column_stack([scores, np.zeros(6)]).ravel()[:-1].tolist()
        return Attribution(position, "a", words, spaced, exact[position].sum(), float(np.sum(error)), 0)

    tweets = [tweet(position, np.nan) for position in range(size)]
    race, spent = Race(tweets, settings), [0, 0]
    for positions, in_full in race.requests():
        for position in positions:
            tweets[position] = tweet(position, 0 if in_full else random.normal(0, 0.4, 6))
        race.record(positions, [tweets[position] for position in positions], in_full)
        spent[in_full] += len(positions)
    full = term_table([tweet(position, 0) for position in range(size)], settings)
    return full, term_table(tweets, settings), *spent


def test_a_race_finds_the_leaders_with_the_whole_counts_and_its_cost_lags_the_corpus():
    costs = []
    for size in (1000, 4000):
        full, fast, sketched, in_full = raced(size)
        assert len(set(full.index[:30]) & set(fast.index[:30])) >= 28
        assert fast["tweets"].to_dict() == full["tweets"].to_dict()
        assert (fast["mean_attribution"] - full["mean_attribution"]).abs().median() < 0.15
        costs.append(2 * sketched + 12 * in_full)
    assert costs[1] < 2 * costs[0] and costs[1] < 12 * 4000 / 5


def test_tweets_without_terms_need_no_gradients():
    assert list(Race([Attribution(1, "a", ["!"], [np.nan], 1, np.nan, 0)], resolve()).requests()) == []
