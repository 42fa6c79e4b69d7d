import numpy as np
import pytest

import indotweet
from indotweet.model import self_training
from indotweet.neural.training.trainer import _Bar


def test_the_joint_guess_beats_each_model_and_keeps_a_rare_class():
    random = np.random.default_rng(0)
    shares = np.array([0.85, 0.1, 0.05])
    truth = random.choice(3, 3000, p=shares)
    noisy = [np.exp(scale * (2 * np.eye(3)[truth] + random.normal(size=(3000, 3)))) for scale in (0.05, 3)]
    noisy[0] *= shares  # Like an underfitted model, it always names the largest class.
    opinions = [one / one.sum(1, keepdims=True) for one in noisy]
    guesses = self_training.joint_guess(opinions, shares)
    np.testing.assert_allclose(guesses.mean(0), shares, atol=1e-3)
    assert np.mean(guesses.argmax(1) == truth) > max(np.mean(one.argmax(1) == truth) for one in opinions) + 0.05


def test_unlabelled_tweets_are_learned_but_never_the_held_out_ones(tweets, quick, tmp_path):
    train, valid, options = tweets[:30], tweets[100:160], quick | {"epochs": 2, "device": "cpu"}
    unlabelled = [*("RT @warga: " + valid.text), *tweets.text[:100], *tweets.text[160:]]
    model = indotweet.train(train, tmp_path, valid=valid, unlabelled=unlabelled, unlabelled_epochs=6, **options)
    record = model.metrics["train"]["unlabelled"]
    assert record["rows"] == 150
    assert record["losses"][-1] < record["losses"][0] - 0.3
    np.testing.assert_allclose(indotweet.load(tmp_path).predict_proba(valid), model.predict_proba(valid), atol=1e-6)
    alone = indotweet.train(train, valid=valid, **options)
    assert model.metrics["valid"]["f1_macro"] > alone.metrics["valid"]["f1_macro"] + 0.2


@pytest.mark.parametrize("stage", [1, 2])
def test_either_stage_resumes_to_the_same_weights(stage, tweets, quick, tmp_path, monkeypatch, capsys):
    def stop(self, args, state, control, **_):
        if args.output_dir.endswith("first") == (stage == 1) and state.epoch > 1.3:
            raise KeyboardInterrupt

    options = quick | {"epochs": 2, "unlabelled_epochs": 2, "device": "cpu", "unlabelled": list(tweets.text[100:150])}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_Bar, "on_step_end", stop)
        indotweet.train(tweets[:100], tmp_path / "stopped", **options)
    capsys.readouterr()
    indotweet.train(tweets[:100], tmp_path / "stopped", resume=True, **options)
    assert capsys.readouterr().err.count("Epoch 1:") == 2 - stage
    indotweet.train(tweets[:100], tmp_path / "plain", **options)
    weights = [(tmp_path / name / "model" / "model.safetensors").read_bytes() for name in ("stopped", "plain")]
    assert weights[0] == weights[1]


def test_a_file_with_nothing_new_is_refused(tweets, quick, tmp_path):
    with pytest.raises(indotweet.UserError, match="labelled already"):
        indotweet.train(tweets, tmp_path / "run", unlabelled=tweets[:50], **quick)
    assert not (tmp_path / "run").exists()
