import shutil

import numpy as np
import pytest
import torch
from transformers import AutoModelForMaskedLM, BertConfig, BertForMaskedLM, RobertaConfig

import indotweet
from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.dense import Dense
from indotweet.neural.training.pretraining import WordGuesser
from indotweet.neural.training.trainer import _Bar


@pytest.fixture(scope="module")
def options(encoder, quick, tmp_path_factory):
    folder = shutil.copytree(encoder, tmp_path_factory.mktemp("masked") / "encoder")
    (folder / "pytorch_model.bin").unlink()
    torch.manual_seed(0)
    BertForMaskedLM(BertConfig.from_pretrained(encoder)).save_pretrained(folder)
    return quick | {"model": folder, "epochs": 2, "device": "cpu"}


@pytest.mark.parametrize(("family", "tied"), [(BertConfig, True), (BertConfig, False), (RobertaConfig, True)])
def test_the_guesses_are_the_librarys(family, tied):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    model = AutoModelForMaskedLM.from_config(family(vocab_size=50, tie_word_embeddings=tied, **sizes)).eval()
    torch.nn.init.normal_(model.get_output_embeddings().bias)
    texts = [np.arange(5, 14), np.arange(20, 24)]
    guesser = WordGuesser(model.base_model, model, "fp32", Dense)
    ours = guesser(Batch(texts, torch.device("cpu")), torch.tensor([3, 9 + 1]))
    theirs = [model(torch.tensor(ids)[None]).logits[0, place] for ids, place in zip(texts, (3, 1), strict=True)]
    torch.testing.assert_close(ours, torch.stack(theirs), atol=1e-5, rtol=0)


def test_unlabelled_tweets_are_learned_but_never_the_held_out_ones(tweets, options, tmp_path):
    train, valid = tweets[:100], tweets[100:130]
    unlabelled = ["RT @warga: " + text for text in valid.text] + tweets.text[130:].tolist()
    model = indotweet.train(train, tmp_path, valid=valid, unlabelled=unlabelled, unlabelled_epochs=4, **options)
    record = model.metrics["train"]["unlabelled"]
    assert record["rows"] == 110
    assert record["losses"][-1] < record["losses"][0] - 0.3
    np.testing.assert_allclose(indotweet.load(tmp_path).predict_proba(valid), model.predict_proba(valid), atol=1e-6)
    assert abs(indotweet.train(train, valid=valid, **options).embed(valid) - model.embed(valid)).max() > 0.1


@pytest.mark.parametrize("activity", ["Reading unlabelled tweets", "Training"])
def test_either_stage_resumes_to_the_same_weights(activity, tweets, options, tmp_path, monkeypatch, capsys):
    def stop(self, args, state, control, **_):
        if self.activity == activity and state.epoch > 1.3:
            raise KeyboardInterrupt

    options = options | {"unlabelled": tweets.text[100:].tolist()}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_Bar, "on_step_end", stop)
        indotweet.train(tweets[:100], tmp_path / "stopped", **options)
    capsys.readouterr()
    indotweet.train(tweets[:100], tmp_path / "stopped", resume=True, **options)
    assert "Unlabelled epoch 1" not in capsys.readouterr().err
    indotweet.train(tweets[:100], tmp_path / "plain", **options)
    weights = [(tmp_path / name / "model" / "model.safetensors").read_bytes() for name in ("stopped", "plain")]
    assert weights[0] == weights[1]


def test_an_encoder_without_the_head_is_refused(tweets, quick, tmp_path):
    with pytest.raises(indotweet.UserError, match="masked-language head"):
        indotweet.train(tweets, tmp_path / "run", unlabelled=["pasar desa"], **quick)
    assert not (tmp_path / "run").exists()
