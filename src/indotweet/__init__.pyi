# Written by `make settings`.
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypedDict, Unpack
import numpy as np
import pandas as pd
from indotweet import estimators as estimators
from indotweet.errors import UserError as UserError
__version__: str
from indotweet.comparison.tables import Comparison
from indotweet.model.interface import Model
from indotweet.tuning.search import Search
from indotweet.workflows.corpus.sample import Sheet
from indotweet.workflows.report import Report
from pathlib import Path
class _Encoding(TypedDict, total=False):
    model: str | PathLike[str] | Model
    max_length: int
    pooling: Literal['mean', 'cls', 'pooler']
class _Training(TypedDict, total=False):
    activation: Literal['gelu', 'tanh', 'none']
    head_width: int
    dropout: float
    encoder_dropout: float | None
    token_dropout: float
    epochs: int | None
    patience: int
    epoch_margin: float
    batch_size: int
    learning_rate: float | None
    head_rate: float
    warmup: float
    weight_decay: float
    class_weight: Literal['auto', 'none', 'balanced']
    label_smoothing: float
    exact_gradients: bool
    valid_share: float
    report_to: Sequence[str] | str
class _Reporting(TypedDict, total=False):
    lang: Literal['id', 'en']
    title: str | None
    checked: Sequence[str] | str
    topics: str | None | PathLike[str]
    event: str | None
    account: str | None
    period: Literal['auto', 'hour', 'day', 'week', 'month', 'year']
    unsure: float
    mask: bool
class _Hardware(TypedDict, total=False):
    device: Literal['auto', 'cpu', 'cuda']
    precision: Literal['auto', 'fp32', 'bf16', 'fp16']
class _Seeding(TypedDict, total=False):
    seed: int
class _Output(TypedDict, total=False):
    overwrite: bool
class _Testing(TypedDict, total=False):
    test_share: float | None
class _Reading(TypedDict, total=False):
    text: Sequence[str] | str
    label: str | None
    date: str | None
    group: str | None
    numeric: Sequence[str] | str
    sheet: str | None
    label_names: dict[str, str] | str
    date_order: Literal['dmy', 'mdy'] | None
    timezone: str
class _Normalizing(TypedDict, total=False):
    language: Literal['id', 'en']
    normalize: Literal['indobertweet', 'paper', 'none']
    lexicon: str | None | PathLike[str]
    stem: bool
class _Baselines(TypedDict, total=False):
    baseline: str | None
    params: dict[str, dict[str, Any]] | str
    library_defaults: bool
class _Keywords(TypedDict, total=False):
    keywords: Sequence[str] | str
    min_cosine: float | None
    nearest: int | None
class _Resuming(TypedDict, total=False):
    overwrite: bool
    resume: bool
class _Searching(TypedDict, total=False):
    trials: int | None
    prune: bool
class _Sharing(TypedDict, total=False):
    folds_per_gpu: int
class _EnglishResults(TypedDict, total=False):
    lang: Literal['id', 'en']
class _Shortcuts(TypedDict, total=False):
    fast: bool
class _Attributing(TypedDict, total=False):
    target: str | None
    reference: Literal['zero', 'pad', 'mask']
    tolerance: float
    max_steps: int
    sample: int
class _Clouds(TypedDict, total=False):
    stop_words: Sequence[str] | str
    min_tweets: int | None
    cloud_terms: int
    colors: dict[str, str] | str
class _Language(TypedDict, total=False):
    language: Literal['id', 'en']
class _Comparing(TypedDict, total=False):
    test_share: float | None
    models: Sequence[str] | str
    tuned: Sequence[str] | str
    folds: int
    repeats: int
    train_sizes: Sequence[float] | str
    metric: Literal['f1_macro', 'accuracy', 'f1_weighted', 'kappa', 'mcc', 'auc']
    alpha: float
    dispute_confidence: float
    jobs: int
    dask: str | None
class _Preparing(TypedDict, total=False):
    keep: Sequence[Literal['duplicates', 'near-duplicates', 'languages', 'advertisements']] | str
    similarity: float
    to_label: int | None
class _Labelling(TypedDict, total=False):
    lang: Literal['id', 'en']
    labels: Sequence[str] | str
class _Sampling(TypedDict, total=False):
    rows: int
    for_training: bool
    skip: Sequence[str] | str
class _Agreeing(TypedDict, total=False):
    raters: Sequence[str] | str
    exclude: Sequence[str] | str
class _Themes(TypedDict, total=False):
    min_themes: int
    max_themes: int
    theme_vectors: Literal['word2vec', 'tfidf', 'encoder']
    rule_support: float
    examples: int
class _Exporting(TypedDict, total=False):
    int8: bool
class _demo(_Encoding, _Training, _Reporting, _Hardware, _Seeding, _Output, _Normalizing, _Baselines, _Keywords, _Resuming, _EnglishResults, _Shortcuts, _Attributing, _Clouds, _Language, total=False):
    config: str | PathLike[str]
def demo(out: str | Path | None=None, **options: Unpack[_demo]) -> Path:
    ...
class _train(_Encoding, _Training, _Hardware, _Seeding, _Output, _Testing, _Reading, _Normalizing, _Baselines, _Keywords, _Resuming, _Language, total=False):
    config: str | PathLike[str]
    unlabelled_epochs: int
def train(source: Any, out: str | Path | None=None, *, valid: Any=None, test: Any=None, unlabelled: Any=None, **options: Unpack[_train]) -> Model | None:
    ...
def tune(source: Any, out: str | Path | None=None, *, valid: Any=None, test: Any=None, unlabelled: Any=None, **options: Any) -> Search:
    ...
class _evaluate(_Hardware, _Seeding, _Output, _Reading, _Normalizing, _Shortcuts, _Language, total=False):
    config: str | PathLike[str]
    model: str | PathLike[str] | Model
    max_length: int
def evaluate(run: str | Path | Model, source: Any, out: str | Path | None=None, **options: Unpack[_evaluate]) -> dict[str, Any]:
    ...
class _predict(_Hardware, _Seeding, _Output, _Reading, _Normalizing, _Resuming, _Shortcuts, _Language, total=False):
    config: str | PathLike[str]
    model: str | PathLike[str] | Model
    max_length: int
def predict(run: str | Path | Model, source: Any, out: str | Path | None=None, **options: Unpack[_predict]) -> pd.DataFrame | None:
    ...
class _embed(_Encoding, _Hardware, _Seeding, _Output, _Reading, _Normalizing, _Resuming, _Shortcuts, _Language, total=False):
    config: str | PathLike[str]
def embed(source: Any, out: str | Path | None=None, **options: Unpack[_embed]) -> np.ndarray | Path | None:
    ...
class _explain(_Hardware, _Seeding, _Output, _Reading, _Normalizing, _Resuming, _EnglishResults, _Shortcuts, _Attributing, _Clouds, _Language, total=False):
    config: str | PathLike[str]
    model: str | PathLike[str] | Model
    max_length: int
    mask: bool
def explain(run: str | Path | Model, source: Any, out: str | Path | None=None, **options: Unpack[_explain]) -> pd.DataFrame | None:
    ...
class _report(_Reporting, _Hardware, _Seeding, _Output, _Reading, _Normalizing, _EnglishResults, _Shortcuts, _Attributing, _Clouds, _Language, total=False):
    config: str | PathLike[str]
    model: str | PathLike[str] | Model
    max_length: int
def report(run: str | Path | Model, source: Any, out: str | Path='report.html', **options: Unpack[_report]) -> Report:
    ...
class _compare(_Encoding, _Training, _Hardware, _Seeding, _Output, _Testing, _Reading, _Normalizing, _Baselines, _Keywords, _Resuming, _Sharing, _EnglishResults, _Language, _Comparing, total=False):
    config: str | PathLike[str]
def compare(source: Any, out: str | Path | None=None, **options: Unpack[_compare]) -> Comparison:
    ...
class _inspect(_Seeding, _Reading, total=False):
    config: str | PathLike[str]
    device: Literal['auto', 'cpu', 'cuda']
def inspect(source: Any, **options: Unpack[_inspect]) -> dict[str, Any]:
    ...
class _prepare(_Seeding, _Output, _Reading, _EnglishResults, _Language, _Preparing, _Labelling, total=False):
    config: str | PathLike[str]
    device: Literal['auto', 'cpu', 'cuda']
def prepare(source: Any, out: str | Path | None=None, **options: Unpack[_prepare]) -> dict[str, Any]:
    ...
class _sample(_Hardware, _Seeding, _Output, _Reading, _EnglishResults, _Shortcuts, _Labelling, _Sampling, total=False):
    config: str | PathLike[str]
def sample(source: Any, out: str | Path | None=None, *, run: str | Path | Model | None=None, **options: Unpack[_sample]) -> Sheet:
    ...
class _agree(_Seeding, _Output, _Reading, _Agreeing, total=False):
    config: str | PathLike[str]
    device: Literal['auto', 'cpu', 'cuda']
def agree(source: Any, out: str | Path | None=None, **options: Unpack[_agree]) -> dict[str, Any]:
    ...
class _themes(_Encoding, _Hardware, _Seeding, _Output, _Reading, _Normalizing, _Language, _Themes, total=False):
    config: str | PathLike[str]
    stop_words: Sequence[str] | str
    mask: bool
def themes(source: Any, out: str | Path | None=None, **options: Unpack[_themes]) -> dict[str, Any]:
    ...
class _keywords(_Seeding, _Output, _Reading, _Normalizing, _Keywords, _Language, total=False):
    config: str | PathLike[str]
    stop_words: Sequence[str] | str
    mask: bool
    device: Literal['auto', 'cpu', 'cuda']
def keywords(source: Any, out: str | Path | None=None, **options: Unpack[_keywords]) -> dict[str, Any]:
    ...
class _export(_Seeding, _Output, _Exporting, total=False):
    config: str | PathLike[str]
    device: Literal['auto', 'cpu', 'cuda']
def export(run: str | Path | Model, out: str | Path, **options: Unpack[_export]) -> dict[str, float]:
    ...
class _read(_Seeding, _Reading, total=False):
    config: str | PathLike[str]
    device: Literal['auto', 'cpu', 'cuda']
def read(source: Any, **options: Unpack[_read]) -> pd.DataFrame:
    ...
class _load(_Encoding, _Hardware, _Seeding, _Normalizing, _Shortcuts, _Attributing, _Language, total=False):
    config: str | PathLike[str]
    label_names: dict[str, str] | str
def load(run: str | Path | Model, **options: Unpack[_load]) -> Model:
    ...
