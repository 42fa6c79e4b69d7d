import pytest

from indotweet.config import parse_assignments, resolve
from indotweet.errors import UserError
from indotweet.estimators.params_check import check_params


def check(names, assignment, tweets):
    settings = resolve(**parse_assignments([f"params.{assignment}"]))
    check_params(names, settings, list(tweets["text"]), list(tweets["label"]))


@pytest.mark.parametrize(
    ("name", "assignment", "message"),
    [
        ("finetune:gelu", "finetune:gelu.bogus=3", "params.finetune:gelu.bogus: expected one of .*learning_rate"),
        ("finetune:gelu", "finetune.activation=tanh", "params.finetune.activation"),
        ("finetune:gelu", "finetune.epochs=-1", "In params.finetune: Setting epochs"),
        ("finetune:gelu", "finetune:relu.epochs=1", "finetune:gelu, finetune:tanh"),
        ("finetune:gelu", "logistic.C=1", "name under params"),
        ("tfidf:lr", "rf.bogus=3", "rf has no hyperparameter called bogus"),
        ("tfidf:lr", "bwf.bogus=3", "bwf has no hyperparameter called bogus"),
        ("tfidf:lr", "lr.C=0", "C should be above 0"),
        ("word2vec:lr", "word2vec.window=0", "1 or more"),
        ("tfidf:lightgbm", "lightgbm.classifier__bogus=3", "LightGBM would ignore it"),
        ("tfidf:lightgbm", "lightgbm.classifier__eta=0.5", "LightGBM would ignore it"),
        ("tfidf:xgboost", "xgboost.classifier__bogus=3", "bogus.* not used"),
    ],
)
def test_a_name_or_value_that_cannot_work_is_refused(name, assignment, message, tweets):
    with pytest.raises(UserError, match=message):
        check([name], assignment, tweets)


@pytest.mark.parametrize(
    ("name", "assignment", "used"),
    [
        ("tfidf:lr", "rf.n_estimators=5", False),
        ("tfidf:lr", "tfidf.max_words=5", False),
        ("tfidf:lr", "finetune.epochs=1", False),
        ("finetune:gelu", "finetune:tanh.epochs=1", False),
        ("finetune:gelu", "finetune.epochs=1", True),
        ("tfidf:lr", "tfidf.min_df=1", True),
        ("tfidf:lightgbm", "lightgbm.classifier__path_smooth=1", True),
    ],
)
def test_a_param_that_no_model_of_the_job_reads_is_named(name, assignment, used, tweets, capsys):
    check([name], assignment, tweets)
    assert (f"params.{assignment.partition('=')[0]} has no effect" in capsys.readouterr().err) != used
