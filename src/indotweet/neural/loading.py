"""Loading and saving Hugging Face folders. No code in a folder is ever run, and no pickle beyond plain weights."""

import gc
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    BertTokenizer,
)
from transformers.utils import cached_file

from indotweet.config import Settings
from indotweet.data.run_folder import FORMAT_VERSION, check_format, model_location
from indotweet.errors import UserError
from indotweet.neural import modeling_indotweet
from indotweet.neural.hub import reachable, without_conversion
from indotweet.neural.modeling_indotweet import IndoTweetConfig, IndoTweetForSequenceClassification
from indotweet.neural.tokens import Tokens
from indotweet.progress import note
from indotweet.text.normalize import Normalizer

AutoConfig.register(IndoTweetConfig.model_type, IndoTweetConfig)
AutoModelForSequenceClassification.register(IndoTweetConfig, IndoTweetForSequenceClassification)

RECORD = "indotweet.json"


@dataclass
class Checkpoint:
    """A model with its way of reading."""

    model: Any
    tokens: Tokens
    has_pooler: bool
    """Whether the encoder has a pooler that was ever trained."""


@contextmanager
def _quietly() -> Iterator[None]:
    """The library's loading report alarms users about heads that are meant to be missing. We read it instead."""
    logging = transformers.logging
    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Parsing a large vocabulary sets off several searches of every object that torch's imports made."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@contextmanager
def _reading(name: str) -> Iterator[str]:
    try:
        with _quietly(), _without_garbage_collection(), without_conversion():
            yield reachable(model_location(name))
    except (UserError, MemoryError):
        raise
    except Exception as error:  # The Hub, safetensors, torch and tokenizers each have their own kinds.
        reason = str(error).strip().partition("\n")[0]
        advice = (
            "The folder is damaged or holds no model: copy it again, or train again."
            if Path(name).exists()
            else "No folder has that name either. Check the name and your connection to huggingface.co, "
            "or download the model on another machine and give its folder."
        )
        raise UserError(f"Cannot load the model {name}: {reason}\n{advice}") from error


def check_encoder(name: str) -> Any:
    """The configuration of a model, or a quick error if it cannot be had."""
    with _reading(name) as location:
        return AutoConfig.from_pretrained(location, trust_remote_code=False)


def load_encoder(settings: Settings) -> Checkpoint:
    """The encoder of `settings.model`, without any head."""
    checkpoint = _load(settings.model, settings, classifier=False)
    checkpoint.model = checkpoint.model.base_model
    return checkpoint


def load_classifier(name: str, settings: Settings) -> Checkpoint:
    """A trained classifier: indotweet's own, or any that Transformers has code for."""
    return _load(name, settings, classifier=True)


def _weights(kind: Any, location: str) -> tuple[Any, dict[str, Any]]:
    """Unless told otherwise, Transformers would download kernels from the Hub and run them on a GPU."""
    return kind.from_pretrained(
        location,
        dtype=torch.float32,
        trust_remote_code=False,
        use_kernels=False,
        weights_only=True,
        output_loading_info=True,
    )


def _tokenizer(location: str) -> Any:
    """IndoBERT-lite is an ALBERT with BERT's `vocab.txt`. ALBERT's own tokenizer would load with no words in it."""
    tokenizer = AutoTokenizer.from_pretrained(location, trust_remote_code=False)
    return tokenizer if _has_words(tokenizer) else BertTokenizer.from_pretrained(location)


def _has_words(tokenizer: Any) -> bool:
    return len(tokenizer) > 2 * len(tokenizer.all_special_ids)


def _name_labels(config: Any, name: str, settings: Settings) -> None:
    """Many ready-made classifiers call their labels LABEL_0, LABEL_1 and so on. `--label-names` names them."""
    given = {old.upper(): new for old, new in settings.label_names.items()}
    numbered = {index: label for index, label in config.id2label.items() if re.fullmatch(r"LABEL_\d+", str(label))}
    labels = config.id2label | {index: given.get(label, label) for index, label in numbered.items()}
    if not all(map(str, labels.values())) or len(set(labels.values())) < len(labels):
        raise UserError(
            f"Each label of {name} needs a name of its own, but --label-names makes them {list(labels.values())}. "
            "Give each a different name."
        )
    if unnamed := [label for label in numbered.values() if label not in given]:
        note(
            f"{name} does not say what its labels mean. Look them up in its model card, and name them with "
            f"--label-names {','.join(f'{label}=NAME' for label in unnamed)}"
        )
    config.id2label, config.label2id = labels, {label: index for index, label in labels.items()}


def _load(name: str, settings: Settings, classifier: bool) -> Checkpoint:
    config = check_encoder(name)
    ours = isinstance(config, IndoTweetConfig)
    with _reading(name) as location:
        record = json.loads(Path(str(cached_file(location, RECORD))).read_bytes()) if ours else {}
        if ours:
            check_format(record, name)
        tokenizer = _tokenizer(location)
        model, report = _weights(AutoModelForSequenceClassification if classifier or ours else AutoModel, location)
        if ours:
            normalizer = Normalizer.from_dict(record["normalizer"])

    missing = sorted(report["missing_keys"])
    if classifier and missing and not ours:
        raise UserError(f"{name} is not a trained classifier: it has no {missing[0]}. Run `indotweet train` first.")
    if lost := [key for key in missing if ours or not key.startswith("pooler.")]:
        raise UserError(f"{name} lacks {len(lost)} of its weights, such as {lost[0]}. Copy or download it again.")
    if not tokenizer.is_fast or tokenizer.pad_token_id is None or not _has_words(tokenizer):
        raise UserError(
            f"{name} has no usable tokenizer. It needs a padding token, and a tokenizer.json, a vocab.txt or a "
            "SentencePiece model such as spm.model. Copy those files from the encoder that it was trained from."
        )
    if classifier and not ours:
        _name_labels(model.config, name, settings)

    given = settings.model_fields_set
    if not ours:  # Someone else's classifier expects text as it is written.
        normalizer = Normalizer.from_settings(
            settings.but(normalize="none") if classifier and "normalize" not in given else settings
        )
    elif not classifier and "normalize" in given:
        normalizer = Normalizer.from_settings(settings)
    limit = _longest_input(model.base_model)
    if "max_length" in given and settings.max_length > limit:
        raise UserError(f"{name} takes at most {limit} tokens, but --max-length is {settings.max_length}. Lower it.")
    trained_length = record.get("max_length", tokenizer.model_max_length if classifier else settings.max_length)
    max_length = settings.max_length if "max_length" in given else min(trained_length, limit)
    has_pooler = record.get("has_pooler", getattr(model.base_model, "pooler", None) is not None and not missing)
    return Checkpoint(model.eval(), Tokens(tokenizer, normalizer, max_length), has_pooler)


def _longest_input(encoder: Any) -> int:
    table = getattr(getattr(encoder, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)  # RoBERTa and its kin count positions from after this.
    return getattr(encoder.config, "max_position_embeddings", 512) - (0 if padding is None else padding + 1)


def save(checkpoint: Checkpoint, folder: Path) -> None:
    """Write a trained model as a folder that Transformers can load by itself."""
    model, tokens = checkpoint.model, checkpoint.tokens
    source = Path(modeling_indotweet.__file__)
    model.config.auto_map = {
        "AutoConfig": f"{source.stem}.{IndoTweetConfig.__name__}",
        "AutoModelForSequenceClassification": f"{source.stem}.{type(model).__name__}",
    }
    tokens.tokenizer.model_max_length = tokens.max_length
    with _quietly():
        model.save_pretrained(folder)
        tokens.tokenizer.save_pretrained(folder)
    shutil.copyfile(source, folder / source.name)
    record = {
        "format_version": FORMAT_VERSION,
        "max_length": tokens.max_length,
        "has_pooler": checkpoint.has_pooler,
        "normalizer": tokens.normalizer.to_dict(),
    }
    (folder / RECORD).write_text(json.dumps(record, indent=2), encoding="utf-8")
