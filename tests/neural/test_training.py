import copy

import numpy as np
import pytest
import torch
from transformers import AutoModelForSequenceClassification

import indotweet
from indotweet import UserError
from indotweet.config import resolve
from indotweet.neural.encoder.dense import Dense
from indotweet.neural.encoder.network import Network
from indotweet.neural.encoder.onednn import has_products
from indotweet.neural.training.calibration import calibrate
from indotweet.neural.training.epochs import best_epoch
from indotweet.neural.training.optimizer import MasterAdamW
from indotweet.neural.training.recipe import fine_tune
from indotweet.neural.training.trainer import FineTuner


@pytest.fixture
def fit(tweets, quick):
    def fit(**options):
        train, valid = tweets[:180], tweets[180:]
        parts = [part.tolist() for part in (train.text, train.label, valid.text, valid.label)]
        return fine_tune(*parts, resolve(**quick | options))

    return fit


@pytest.mark.parametrize(
    ("device", "precision"),
    [("cpu", "fp32"), ("cpu", "bf16")]
    + [pytest.param("cuda", precision, marks=pytest.mark.gpu) for precision in ("auto", "fp16", "fp32")],
)
def test_learns_the_planted_words(fit, tweets, device, precision):
    classifier = fit(device=device, precision=precision, pooling="mean")
    predicted = np.array(classifier.labels)[classifier.predict_proba(tweets.text[180:].tolist()).argmax(1)]
    assert (predicted == tweets.label[180:]).mean() > 0.95
    assert {parameter.dtype for parameter in classifier.model.parameters()} == {torch.float32}


def test_a_large_channel_that_all_texts_share_adds_no_noise_to_the_head(fit):
    """XLM-R has one of 18, where texts differ by about 1 in all."""
    head, vectors = fit(epochs=1, device="cpu").model.head.train(), torch.zeros(200, 32)
    vectors[:, 0] = 18
    assert head[:3](vectors).std(0).max() < 1e-5


def test_the_encoders_dropout_is_on_from_the_first_epoch(fit):
    losses = [fit(epochs=1, dropout=0, encoder_dropout=rate).history[0]["train_loss"] for rate in (0, 0.5)]
    assert abs(losses[0] - losses[1]) > 1e-4


def test_token_dropout_spares_the_frame_and_the_negators(tweets, quick, monkeypatch):
    seen, loss = [], FineTuner.loss
    monkeypatch.setattr(FineTuner, "loss", lambda *args: seen.extend(row["ids"] for row in args[3]) or loss(*args))
    texts, labels = ["tidak " + "pasar " * 20] * 64, ["a", "b"] * 32
    fine_tune(texts, labels, texts, labels, resolve(**quick | {"epochs": 1, "token_dropout": 0.5}))
    start, end, negator, word = range(4)  # Ids are renumbered in order, over the tokens of the corpus.
    assert {(ids[0], ids[1], ids[-1]) for ids in seen} == {(start, negator, end)}
    assert np.mean([(ids == word).sum() for ids in seen]) == pytest.approx(10, abs=1)


def test_a_step_has_the_gradient_of_the_library_model_on_each_text(encoder, tmp_path):
    settings = resolve(model=str(encoder), token_dropout=0, device="cpu")
    model = AutoModelForSequenceClassification.from_pretrained(encoder, num_labels=2).eval()
    rows = [{"ids": [3, 5, 9, 12, 4], "label": 0, "row": 0}, {"ids": [3, 7, 4], "label": 1, "row": 1}]
    for row in rows:
        (model(torch.tensor([row["ids"]]), labels=torch.tensor([row["label"]])).loss / 2).backward()
    expected = {name: parameter.grad.clone() for name, parameter in model.named_parameters()}

    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0
    columns, network = {"ids": [row["ids"] for row in rows]}, Network(model, "fp32", kind=Dense)
    trainer = FineTuner(network, columns, columns, np.ones(20, bool), settings, tmp_path, saves=False)
    trainer.training_step(network, {"rows": rows})
    found = {name: parameter.grad for name, parameter in model.named_parameters()}
    torch.testing.assert_close(found, expected, atol=1e-6, rtol=1e-3)


@pytest.mark.skipif(not has_products(), reason="only oneDNN's path samples")
def test_sampled_gradients_learn_as_well_as_exact_ones(fit):
    """Batches of 48 tweets hold enough tokens to be sampled. A guess has a loss of 1.1."""
    options = {"epochs": 25, "patience": 25, "batch_size": 48, "precision": "fp32", "device": "cpu"}
    exact, sampled = (fit(exact_gradients=choice, **options).history[-1] for choice in (True, False))
    assert sampled["train_loss"] != exact["train_loss"]
    assert sampled["valid_loss"] < min(0.6, 1.2 * exact["valid_loss"])
    assert sampled["valid_accuracy"] > 0.95


def test_the_number_of_epochs_follows_the_rows():
    assert [resolve().epochs_for(rows) for rows in (100, 1000, 3000, 11_000, 100_000)] == [12, 12, 4, 3, 3]
    assert resolve(epochs=5).epochs_for(100) == 5


def test_the_head_learns_at_its_own_rate(fit):
    """Adam's first step moves a weight by the learning rate."""
    options = {"epochs": 1, "batch_size": 256, "warmup": 0, "precision": "fp32", "learning_rate": 1e-3, "device": "cpu"}
    slow, quick = (fit(head_rate=rate, **options).model for rate in (1, 10))
    assert (quick.head[1].weight - slow.head[1].weight).abs().max().item() == pytest.approx(9e-3, rel=0.01)
    torch.testing.assert_close(quick.backbone.state_dict(), slow.backbone.state_dict())


def test_a_narrow_encoder_gets_a_higher_rate_unless_one_is_given():
    rates = [resolve().learning_rate_for(width) for width in (128, 384, 768, 1024)]
    assert rates == pytest.approx([1e-4, 1e-4, 5e-5, 3.75e-5])
    assert resolve(learning_rate=2e-5).learning_rate_for(384) == 2e-5


def test_the_seed_decides_the_run(fit):
    first, again, other = (fit(epochs=1, device="cpu", seed=seed).predict_proba(["pasar buruk"]) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_every_layer_trains_and_unseen_words_keep_their_embeddings(fit, encoder):
    before = torch.load(encoder / "pytorch_model.bin", weights_only=True)
    after = fit(epochs=1, precision="fp32", weight_decay=0.1, device="cpu").model.backbone.state_dict()
    assert all(not torch.equal(after[name.removeprefix("bert.")], weight) for name, weight in before.items())
    name = "embeddings.word_embeddings.weight"
    assert torch.equal(after[name][-30:], before[f"bert.{name}"][-30:])


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_running_out_of_memory_keeps_the_effective_batch(fit, monkeypatch, device):
    options = {"epochs": 3, "precision": "fp32", "dropout": 0, "encoder_dropout": 0, "device": device}
    expected, forward = fit(**options), Network.forward

    def cramped(self, batch, words=None):
        if len(batch.ids) > 100:
            raise torch.OutOfMemoryError
        return forward(self, batch, words)

    monkeypatch.setattr(Network, "forward", cramped)
    assert fit(**options).history == [pytest.approx(epoch, abs=1e-4) for epoch in expected.history]


@pytest.mark.gpu
def test_a_step_never_waits_for_the_gpu(fit, monkeypatch):
    from indotweet.neural.training.trainer import _Bar

    def watch(self, args, state, control, **kwargs):
        torch.cuda.set_sync_debug_mode("error" if 3 <= state.global_step % 12 < 8 else "default")

    monkeypatch.setattr(_Bar, "on_step_end", watch)
    try:
        assert len(fit(epochs=3, device="cuda").history) == 3
    finally:
        torch.cuda.set_sync_debug_mode("default")


@pytest.mark.parametrize(("rows", "margin", "kept"), [(400, 0, 2), (400, 1, 4), (400, 3, 5), (10_000, 1, 2)])
def test_a_later_epoch_is_kept_unless_an_earlier_one_is_clearly_better(rows, margin, kept):
    """On 400 rows, the standard error of a score of 0.8 is 0.02."""
    scores = [0.7, 0.8, 0.77, 0.79, 0.75]
    history = [{"epoch": i, "valid_f1_macro": score, "valid_loss": 1} for i, score in enumerate(scores, 1)]
    assert best_epoch(history, rows, margin)["epoch"] == kept


def test_the_model_is_that_of_the_epoch_on_record(tweets, quick):
    valid = tweets[180:].assign(label=tweets.label.shift(1).bfill())
    metrics = indotweet.train(tweets[:180], valid=valid, **quick | {"precision": "fp32"}).metrics
    kept = metrics["train"]["history"][metrics["train"]["best_epoch"] - 1]
    assert metrics["valid"]["f1_macro"] == kept["valid_f1_macro"]


def test_stops_early_and_keeps_the_best_epoch(tweets, quick):
    """Validation labels that contradict the training rows get worse as training goes on."""
    wrong = tweets.label.shift(1).bfill()[180:].tolist()
    texts = tweets.text.tolist()
    settings = resolve(
        **quick | {"epochs": 12, "patience": 2, "epoch_margin": 0, "precision": "fp32", "pooling": "mean"}
    )
    classifier = fine_tune(texts[:180], tweets.label[:180].tolist(), texts[180:], wrong, settings)
    best = best_epoch(classifier.history, len(wrong), 0)
    assert len(classifier.history) == best["epoch"] + 2 < 12
    predicted = np.array(classifier.labels)[classifier.predict_proba(texts[180:]).argmax(1)]
    assert (predicted == wrong).mean() == best["valid_accuracy"] > classifier.history[-1]["valid_accuracy"]


@pytest.mark.parametrize(("seconds", "saved"), [(0.1, [1, 2, 3, 4, 5]), (2, [1, 5])])
def test_slow_checkpoints_are_written_less_often(tweets, quick, tmp_path, monkeypatch, seconds, saved):
    """An epoch takes 12 s by this clock, and a 2 s checkpoint is due after 40 s."""
    clock, epochs, save, evaluate = [0], [], FineTuner.save_model, FineTuner.evaluate

    def slow_save(self, *args, **kwargs):
        clock[0] += seconds
        epochs.append(round(self.state.epoch))
        save(self, *args, **kwargs)

    def slow_epoch(self, *args, **kwargs):
        clock[0] += 12
        return evaluate(self, *args, **kwargs)

    monkeypatch.setattr("indotweet.neural.training.epochs.monotonic", lambda: clock[0])
    monkeypatch.setattr(FineTuner, "save_model", slow_save)
    monkeypatch.setattr(FineTuner, "evaluate", slow_epoch)
    rows = tweets.text[:30].tolist(), tweets.label[:30].tolist()
    fine_tune(*rows, *rows, resolve(**quick | {"patience": 6}), tmp_path)
    assert epochs == saved


def test_a_loss_that_is_no_number_is_said_plainly(fit):
    with pytest.raises(UserError, match="Lower --learning-rate"):
        fit(learning_rate=1e30, epochs=1)


def test_master_weights_follow_adamw():
    torch.manual_seed(0)
    ours = torch.nn.Linear(8, 4)
    theirs = copy.deepcopy(ours)
    master = MasterAdamW([{"params": list(ours.parameters()), "weight_decay": 0.1}], [ours.weight], lr=1e-2)
    plain = torch.optim.AdamW(theirs.parameters(), lr=1e-2, weight_decay=0.1)
    for _ in range(20):
        for mine, reference in zip(ours.parameters(), theirs.parameters(), strict=True):
            mine.grad = torch.randn_like(mine)
            reference.grad = mine.grad.float()
        master.step()
        plain.step()
    assert torch.equal(ours.weight, theirs.weight.bfloat16())
    torch.testing.assert_close(ours.bias, theirs.bias)


def test_calibration_undoes_a_known_temperature():
    random = np.random.default_rng(0)
    logits = random.normal(0, 1.5, (20000, 3))
    truth = (logits + random.gumbel(size=logits.shape)).argmax(1)
    layer = torch.nn.Linear(1, 3)
    before = layer.weight.detach().clone()
    calibrate(layer, logits * 2, truth)
    torch.testing.assert_close(layer.weight.detach(), before / 2, rtol=0.04, atol=0)
