"""The encoders that users compare, each as a tiny random model in the files that its Hub repository has."""

import io
import json

import numpy as np
import pytest
import sentencepiece
import torch
from captum.attr import IntegratedGradients
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer, BertTokenizer

import indotweet

SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
DEBERTA = {
    **{"relative_attention": True, "position_buckets": 256, "norm_rel_ebd": "layer_norm", "share_att_key": True},
    **{"pos_att_type": "p2c|c2p", "position_biased_input": False, "type_vocab_size": 0, "pooler_hidden_size": 32},
}
LAYOUTS = {
    "indobert": ("bert", "vocab.txt", "pytorch_model.bin", {"num_labels": 5}),
    "indobert-lite": ("albert", "vocab.txt", "pytorch_model.bin", {"embedding_size": 16, "hidden_act": "gelu"}),
    "nusabert": ("bert", "tokenizer.json", "model.safetensors", {}),
    "xlm-r": ("xlm-roberta", "sentencepiece.bpe.model", "pytorch_model.bin", {"type_vocab_size": 1}),
    "mdeberta": ("deberta-v2", "spm.model", "pytorch_model.bin", DEBERTA),
}
PIECES = {
    "sentencepiece.bpe.model": {},
    "spm.model": {
        **{"pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3, "user_defined_symbols": "[MASK]"},
        **{"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"},
    },
}


@pytest.fixture
def write(tweets, tmp_path):
    def write(name, kind=AutoModel, **options):
        """The folder, and a function that splits a text without the help of Transformers."""
        family, words, weights, extra = LAYOUTS[name]
        folder, split = tmp_path / name, str.split
        folder.mkdir()
        if words in PIECES:
            model = io.BytesIO()
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(tweets.text), model_writer=model, vocab_size=60, minloglevel=2, **PIECES[words]
            )
            (folder / words).write_bytes(model.getvalue())
            split = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).encode_as_pieces
        else:
            known = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(" ".join(tweets.text).split()))]
            if words == "vocab.txt":
                (folder / words).write_text("\n".join(known))
                (folder / "tokenizer_config.json").write_text("{}")
            else:
                BertTokenizer({word: i for i, word in enumerate(known)}).save_pretrained(folder)
        if words == "spm.model":
            (folder / "tokenizer_config.json").write_text(json.dumps({"do_lower_case": False, "vocab_type": "spm"}))
        torch.manual_seed(0)
        model = kind.from_config(AutoConfig.for_model(family, vocab_size=70, **SIZES | extra | options))
        if weights == "model.safetensors":
            model.save_pretrained(folder)
        else:
            model.config.save_pretrained(folder)
            torch.save(model.state_dict(), folder / weights)
        return folder, split

    return write


@pytest.mark.parametrize("name", LAYOUTS)
def test_an_encoder_trains_saves_and_explains(name, write, tweets, quick, tmp_path):
    folder, split = write(name)
    trained = indotweet.train(tweets, tmp_path / "run", **quick | {"model": folder, "epochs": 3, "batch_size": 8})
    assert trained.metrics["valid"]["accuracy"] > 0.6

    model, texts = indotweet.load(tmp_path / "run"), tweets.text[:6].tolist()
    tokenizer = AutoTokenizer.from_pretrained(tmp_path / "run" / "model", trust_remote_code=False)
    assert [tokenizer.tokenize(text) for text in texts] == list(map(split, texts))
    library = AutoModelForSequenceClassification.from_pretrained(tmp_path / "run" / "model", use_kernels=False)
    expected = library(**tokenizer(texts, padding=True, return_tensors="pt")).logits.softmax(1).detach()
    np.testing.assert_allclose(trained.predict_proba(texts), expected, atol=1e-5)
    np.testing.assert_allclose(model.predict_proba(texts), expected, atol=1e-5)
    for reference in ("mask", "pad", "zero"):
        assert max(found.gap for found in model.explain(texts, reference=reference)) <= 0.05


@pytest.mark.parametrize("name", LAYOUTS)
def test_numbered_labels_take_the_names_given(name, write, tweets, capsys):
    folder, _ = write(name, AutoModelForSequenceClassification, num_labels=3, initializer_range=0.3)
    numbered = indotweet.predict(folder, tweets[:20])
    assert "--label-names LABEL_0=NAME,LABEL_1=NAME,LABEL_2=NAME" in capsys.readouterr().err
    names = {"LABEL_0": "positive", "LABEL_1": "neutral", "LABEL_2": "negative"}
    named = indotweet.predict(folder, tweets[:20], label_names=names)
    assert named.predicted.tolist() == numbered.predicted.map(names).tolist()
    assert named.prob_negative.tolist() == numbered.prob_LABEL_2.tolist()


def test_two_numbered_labels_cannot_share_a_name(write, tweets):
    folder, _ = write("indobert", AutoModelForSequenceClassification, num_labels=2)
    with pytest.raises(indotweet.UserError, match="a name of its own"):
        indotweet.predict(folder, tweets[:3], label_names="LABEL_0=a,LABEL_1=a")


def test_a_folder_without_a_tokenizer_says_which_files_serve(write):
    folder, _ = write("indobert-lite")
    (folder / "vocab.txt").unlink()
    with pytest.raises(indotweet.UserError, match=r"a vocab\.txt or a SentencePiece model"):
        indotweet.embed(["pasar"], model=folder)


@pytest.mark.parametrize("epsilon", [1e-7, 1e-12])
def test_deberta_is_explained_from_zero_although_its_layer_norm_undoes_scaling(epsilon, write, tweets):
    """With words of one size, that path is the straight one after the norm, where plain Captum has no trouble."""
    options = {"num_labels": 3, "initializer_range": 0.3, "layer_norm_eps": epsilon}
    folder, split = write("mdeberta", AutoModelForSequenceClassification, **options)
    weights = torch.load(folder / "pytorch_model.bin")
    table = weights["deberta.embeddings.word_embeddings.weight"]
    table.copy_(0.3 * torch.nn.functional.layer_norm(table, [32]))
    torch.save(weights, folder / "pytorch_model.bin")
    library = AutoModelForSequenceClassification.from_pretrained(folder, use_kernels=False)
    library.deberta.embeddings.LayerNorm = torch.nn.Identity()

    def output(words, target):
        logits = library(inputs_embeds=words).logits
        return logits[:, target] - logits.mean(1)

    text = tweets.text[0]
    (found,) = indotweet.load(folder).explain(text, reference="zero", precision="fp32", tolerance=0.01)
    words = table[AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt").input_ids] / 0.3
    baseline = words.clone()
    baseline[0, 1:-1] = 0
    tokens = IntegratedGradients(output).attribute(words, baseline, additional_forward_args=int(found.target[-1]))
    sizes = [len(split(word)) for word in text.split()]
    expected = np.array([part.sum().item() for part in tokens[0, 1:-1].split(sizes)])
    assert found.gap <= 0.01
    assert abs(found.scores - expected).sum() < 0.05 * abs(expected).sum()
