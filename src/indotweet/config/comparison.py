"""Settings of the baselines and their comparison."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, model_validator

from indotweet.config.fields import Commas, Group, Locations


def _numbers(value: Any) -> Any:
    if isinstance(value, str):
        return [part for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, int | float) else value


class Baselines(Group):
    """Baselines"""

    baseline: str | None = None
    """Fit FEATURES:CLASSIFIER, such as tfidf:lr, instead of the transformer."""
    params: dict[str, dict[str, Any]] = {}
    """Hyperparameters of one kind of features, classifier or model: --set params.lr.C=2,
    --set params.bert:svc.gamma=0.5, --set params.finetune:gelu.learning_rate=2e-5."""
    library_defaults: bool = False
    """Give TF-IDF and the main paper's seven classifiers their libraries' default settings, which score lower."""


class Testing(Group):
    """Test rows"""

    test_share: Annotated[float, Field(gt=0, lt=1)] | None = None
    """Hold out this share of the rows to test on, such as 0.2, in place of a --test file or of folds."""


class Searching(Group):
    """Search"""

    trials: PositiveInt | None = None
    """The number of settings that tune tries. Unset, it tries every combination of the values that you list, as in
    --learning-rate 2e-5,5e-5 --batch-size 16,32. With a range such as 1e-5..1e-4, or with no list, it tries 12."""
    prune: bool = True
    """Stop a fine-tuning trial early when it falls behind most of the finished ones."""


class Sharing(Group):
    """Several GPUs"""

    folds_per_gpu: PositiveInt = 1
    """Fine-tuning folds or trials to run at once on each GPU. Tweets are too short for one to fill a large GPU."""


class EnglishResults(Group):
    """Results"""

    lang: Literal["id", "en"] = "en"
    """The language of the tables, the pictures and the page."""


def results_language(settings: Any) -> str:
    """A report's `lang` is Indonesian unless set. A comparison's and a search's is English."""
    return str(settings.lang) if "lang" in settings.model_fields_set else EnglishResults().lang


class Comparing(Testing):
    """Comparison"""

    models: Commas = []
    """The models to compare, and the sets baselines (14), finetune (3) and paper. Unset, the main paper's 17.
    Add @NAME=VALUE to give one entry its own settings, as in tfidf:lr@C=1 or finetune:gelu@epochs=3@batch_size=16."""
    tuned: Locations = []
    """A run from `indotweet tune`, whose model is added. No model is tested on the rows that chose its settings.
    Repeat it for more."""
    folds: Annotated[int, Field(ge=2)] = 10
    """The number of cross-validation folds."""
    repeats: PositiveInt = 1
    """Draw the folds, or the single split, this many times."""
    train_sizes: Annotated[list[Annotated[float, Field(gt=0)]], BeforeValidator(_numbers)] = []
    """Also train on this many rows (280,560) or these shares of them (0.25,0.5), and draw score against size."""
    metric: Literal["f1_macro", "accuracy", "f1_weighted", "kappa", "mcc", "auc"] = "f1_macro"
    """The score that ranks the models."""
    alpha: Annotated[float, Field(gt=0, lt=1)] = 0.05
    """A difference counts as real when its Holm-adjusted, corrected p-value is below this."""
    dispute_confidence: Annotated[float, Field(gt=0.5, le=1)] = 0.8
    """List a row for rechecking when the best models give another label at least this probability."""
    jobs: NonNegativeInt = 0
    """Classical folds to run at once. 0 is one for each core."""
    dask: str | None = None
    """Run the classical folds on the Dask cluster at this address, such as tcp://scheduler:8786."""

    @model_validator(mode="after")
    def _one_way_to_split(self) -> Self:
        if self.test_share and self.folds != Comparing.model_fields["folds"].default:
            raise ValueError("Expected --folds or --test-share, but got both. Drop one (--set test_share=null).")
        if any(size >= 1 and (size % 1 or size < 2) for size in self.train_sizes):
            raise ValueError(
                f"--train-sizes takes shares below 1 or whole numbers above 1, but got {self.train_sizes}."
            )
        return self
