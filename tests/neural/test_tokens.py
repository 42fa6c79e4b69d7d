import pytest
from transformers import AutoTokenizer, XLMRobertaTokenizer

from indotweet.neural.tokens import Tokens
from indotweet.text.normalize import PROFILES, Normalizer


@pytest.fixture(params=["WordPiece", "SentencePiece"])
def tokenizer(request, encoder):
    if request.param == "WordPiece":
        return AutoTokenizer.from_pretrained(encoder)
    # Its control tokens are pieces of the vocabulary too, so `split_special_tokens` would not keep them out.
    control = [(token, 0.0) for token in ("<s>", "<pad>", "</s>", "<unk>", "<mask>")]
    return XLMRobertaTokenizer(vocab=control + [(chr(code), -5.0) for code in (*range(33, 127), ord("▁"))])


@pytest.mark.parametrize("profile", PROFILES)
def test_a_control_token_in_a_tweet_stays_text(tokenizer, profile):
    text = "harga <s>naik</s> [SEP] [PAD][MASK] <pad> &lt;mask&gt; buruk"
    tokens = Tokens(tokenizer, Normalizer(profile), 128)
    [normal] = tokens.normalize([text])
    [ids], [(words, owners)] = tokens.ids([normal]), tokens.words([text])
    assert set(ids[1:-1]) & set(tokenizer.all_special_ids) <= {tokenizer.unk_token_id}
    assert ids.tolist() == tokenizer(normal).input_ids  # What Transformers alone makes of the normalised text.
    assert (len(owners), words[owners[-1]]) == (len(ids) - 2, "buruk")
