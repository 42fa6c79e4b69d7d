"""Settings of the encoder, its training and its explanation."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from indotweet.config.fields import Commas, Group, Location

Share = Annotated[float, Field(ge=0, lt=1)]


class Encoding(Group):
    """Encoder"""

    model: Location = "indolem/indobertweet-base-uncased"
    """The encoder: a Hugging Face Hub name, a model folder or a run."""
    max_length: Annotated[int, Field(ge=4)] = 128
    """Texts are cut to this many tokens. A trained model keeps its own."""
    pooling: Literal["mean", "cls", "pooler"] = "mean"
    """How a text's token vectors become one."""


class Training(Group):
    """Fine-tuning"""

    activation: Literal["gelu", "tanh", "none"] = "gelu"
    """The activation after the head's dense layer."""
    head_width: PositiveInt = 256
    """The width of the head's dense layer."""
    dropout: Share = 0.1
    """Dropout after the head's activation."""
    encoder_dropout: Share | None = None
    """Dropout inside the encoder. Unset, it is the checkpoint's own."""
    token_dropout: Share = 0.1
    """The share of a training tweet's tokens that is left out each time it is seen. Negators stay."""
    epochs: PositiveInt | None = None
    """The most passes over the training rows. Unset, enough for about 400 steps, from 3 to 12."""
    patience: PositiveInt = 5
    """Stop after this many epochs without a better validation macro F1."""
    epoch_margin: NonNegativeFloat = 1
    """Keep the latest epoch whose validation macro F1 is within this many standard errors of the highest."""
    batch_size: PositiveInt = 32
    """Rows in each optimiser step, over all processes together."""
    learning_rate: PositiveFloat | None = None
    """AdamW's peak rate, which then falls linearly to zero. Unset, 5e-5 for BERT-base, and up to 1e-4 if narrower."""
    head_rate: PositiveFloat = 10
    """The head's learning rate, as a multiple of the encoder's. The head starts from nothing."""
    warmup: Share = 0.1
    """The share of steps over which the learning rate rises."""
    weight_decay: NonNegativeFloat = 0.0
    """AdamW's weight decay. Word embeddings, biases and layer norms get none."""
    class_weight: Literal["auto", "none", "balanced"] = "auto"
    """How rows of small classes are weighed up. balanced makes every class count equally."""
    label_smoothing: Share = 0.0
    """Label smoothing of the cross-entropy."""
    exact_gradients: bool = False
    """On a CPU, run the backward pass on every token, instead of on an unbiased sample. Slower."""
    valid_share: Annotated[float, Field(gt=0, le=0.5)] = 0.1
    """The share of rows held out for validation when there is no --valid file."""
    report_to: Commas = []
    """Trackers for Trainer to log to, such as tensorboard or wandb."""

    def epochs_for(self, rows: int) -> int:
        """A new head learns little in a couple of hundred steps, and a large corpus needs few passes."""
        return self.epochs or min(max(3, round(400 * self.batch_size / rows)), 12)

    def learning_rate_for(self, width: int) -> float:
        """Adam moves a layer's output in proportion to its width, so the rate goes with the inverse."""
        return self.learning_rate or min(5e-5 * 768 / width, 1e-4)


class OtherFiles(Group):
    """Other files for training"""

    valid: Location | None = None
    """A file of validation rows. Without it they are split off the training file."""
    test: Location | None = None
    """A file of rows to score at the end. They decide nothing."""
    unlabelled: Location | None = None
    """More tweets on the same subject, to learn from by guessing their labels. It helps when labels are few."""
    unlabelled_epochs: PositiveInt = 3
    """Passes over those tweets."""


class Attributing(Group):
    """Attribution"""

    target: str | None = None
    """Explain this label for every tweet. Unset, each tweet's predicted label is explained."""
    reference: Literal["zero", "pad", "mask"] = "mask"
    """What stands in for each word at the start of the path: [MASK], [PAD] or the paper's zero vector."""
    tolerance: PositiveFloat = 0.05
    """The completeness gap that each tweet's path is refined to."""
    max_steps: Annotated[int, Field(ge=16)] = 200
    """The most gradient evaluations spent on one tweet."""
    sample: NonNegativeInt = 0
    """Explain at most this many distinct texts, drawn evenly by class. 0 explains all. A report's default is 2,000."""


class Exporting(Group):
    """Export"""

    int8: bool = False
    """Quantise the weights to 8-bit integers."""
