"""The answers to "Can I trust this?", each with a verdict in plain words."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from indotweet.config import Settings
from indotweet.explanation.faithfulness import Faithfulness
from indotweet.explanation.terms import term_finder
from indotweet.reporting.findings import Findings
from indotweet.reporting.wording import Wording
from indotweet.statistics.checked_shares import Checked
from indotweet.statistics.novelty import Novelty
from indotweet.text.phrases import Kind

_LEAST_ACCURACY, _LEAST_RECALL, _MOST_UNSURE, _LEAST_COMPLETE, _LEAST_FAITHFUL = 0.7, 0.5, 0.25, 0.9, 2
_MOST_CUT = 0.1


@dataclass
class Check:
    name: str
    """The start of its keys in the language files."""
    passed: bool | None
    """None if it could not be made."""
    value: str
    sentences: list[str]
    reason: str = ""
    """The clause that says, in the summary, why to take care if it did not pass."""

    @property
    def verdict(self) -> str:
        return {True: "good", False: "caution", None: "unknown"}[self.passed]


def checks(findings: Findings, say: Wording, settings: Settings) -> list[Check]:
    """The checks that this model and corpus allow."""
    analysis = findings.analysis
    made = [_scores(findings.held_out, findings, say)]
    if findings.checked and findings.checked.accuracy.rows:
        made.insert(0, _here(findings.checked, say))
    if findings.brief.misfits.language:
        made.append(Check("language", False, "", [say("foreign")]))
    if cut := findings.brief.misfits.cut:
        value = say("unsure_value", share=say.percent(cut / findings.total))
        made.append(Check("cut", cut <= _MOST_CUT * findings.total, value, [say("cut", n=say.number(cut))]))
    if analysis.novelty:
        made.append(_novelty(analysis.novelty, say, settings))
    value = say("unsure_value", share=say.percent(findings.unsure))
    sentence = say("unsure", threshold=say.percent(settings.unsure))
    made.append(Check("unsure", findings.unsure <= _MOST_UNSURE, value, [sentence]))
    if analysis.gaps:
        complete = float(np.mean(np.array(analysis.gaps) <= settings.tolerance))
        value = say("completeness_value", share=say.percent(complete))
        sentence = say("completeness", n=say.number(len(analysis.gaps)), tolerance=say.percent(settings.tolerance))
        made.append(Check("completeness", complete >= _LEAST_COMPLETE, value, [sentence]))
    if analysis.faithfulness:
        made.append(_faithfulness(analysis.faithfulness, say))
    return [replace(check, reason=check.reason or say(f"{check.name}_reason")) for check in made]


def _here(checked: Checked, say: Wording) -> Check:
    rate = checked.accuracy
    sentences = [say("here", n=say.number(rate.rows), range=say.interval(rate.low, rate.high))]
    if checked.learned:
        sentences.append(say(f"here_{checked.tested}", n=say.number(checked.learned)))
    if checked.tested == "stand-in":
        return Check("here", None, "", sentences[1:], say("here_unknown_reason"))
    return Check("here", rate.value >= _LEAST_ACCURACY, say("scores_value", share=say.percent(rate.value)), sentences)


def _scores(scores: dict[str, Any] | None, findings: Findings, say: Wording) -> Check:
    if not scores:
        return Check("scores", None, "", [say("scores_none")], say("scores_none_reason"))
    classes = scores["per_class"].values()
    sentences = [say("scores", n=say.number(sum(row["support"] for row in classes)))]
    sentences += [say("scores_valid")] * (findings.held_out_split == "valid")
    passed = scores["accuracy"] >= _LEAST_ACCURACY and all(row["recall"] >= _LEAST_RECALL for row in classes)
    return Check("scores", passed, say("scores_value", share=say.percent(scores["accuracy"])), sentences)


def _novelty(novelty: Novelty, say: Wording, settings: Settings) -> Check:
    sentences = [say("novelty", usual=say.percent(novelty.usual))] + [say("novelty_far")] * novelty.far
    finder = term_finder(settings)
    if words := [word for word in novelty.words if finder.read(word)[0] is Kind.CONTENT][:6]:
        sentences.append(say("novelty_words", words=say.quoted(words)))
    return Check("novelty", not novelty.far, say("novelty_value", share=say.percent(novelty.unseen)), sentences)


def _faithfulness(falls: Faithfulness, say: Wording) -> Check:
    # A ratio to a fall of next to nothing would be a large number that means nothing.
    if falls.random >= 0.005:
        value = say("faithfulness_value", ratio=say.number(falls.attributed / falls.random, 1))
    else:
        value = say("faithfulness_points", points=say.number(100 * falls.attributed, 1))
    passed = falls.attributed > max(_LEAST_FAITHFUL * falls.random, 0)
    return Check("faithfulness", passed, value, [say("faithfulness", n=say.number(falls.tweets))])
