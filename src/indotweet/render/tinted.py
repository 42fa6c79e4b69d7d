"""Tweets with each word tinted by its attribution, for a notebook."""

from collections.abc import Sequence

from indotweet.render.pages import render_page
from indotweet.text.attribution import GAP_FLOOR, Attribution

MOST_SHOWN = 200


def tints(scores: Sequence[float]) -> list[int]:
    """Scores from -100 to 100, against the tweet's strongest word. A tweet of faint scores stays faint."""
    strongest = max([GAP_FLOOR, *map(abs, scores)])
    return [round(100 * score / strongest) for score in scores]


def tinted_html(attributions: Sequence[Attribution]) -> str:
    """An HTML fragment with inline styles only, since notebooks strip style sheets."""
    tweets = [
        (tweet, list(zip(tweet.words, tweet.scores, tints(tweet.scores), strict=True)))
        for tweet in attributions[:MOST_SHOWN]
    ]
    return render_page("tinted.html", tweets=tweets, more=len(attributions) - len(tweets))
