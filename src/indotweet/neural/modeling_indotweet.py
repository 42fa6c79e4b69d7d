"""An encoder with a dense classification head.

This file is copied into every saved model, so that Transformers can load the model where indotweet is not installed.
It must import nothing but torch and transformers.
"""

from typing import Any

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, PreTrainedConfig, PreTrainedModel
from transformers.modeling_outputs import SequenceClassifierOutput

ACTIVATIONS = {"gelu": nn.GELU, "tanh": nn.Tanh, "none": nn.Identity}


class IndoTweetConfig(PreTrainedConfig):
    """`encoder` is the encoder's own configuration, as a dictionary."""

    model_type = "indotweet"

    def __init__(
        self,
        encoder: dict[str, Any] | None = None,
        pooling: str = "cls",
        head_width: int = 256,
        head_activation: str = "gelu",
        head_dropout: float = 0.1,
        **kwargs: Any,
    ) -> None:
        self.encoder = encoder
        self.pooling = pooling
        self.head_width = head_width
        self.head_activation = head_activation
        self.head_dropout = head_dropout
        super().__init__(**kwargs)


class IndoTweetForSequenceClassification(PreTrainedModel):
    """encoder -> pooling -> dense -> activation -> dense to the classes."""

    config_class = IndoTweetConfig
    base_model_prefix = "backbone"
    _supports_sdpa = True

    def __init__(self, config: IndoTweetConfig, backbone: PreTrainedModel | None = None) -> None:
        super().__init__(config)
        if backbone is None:
            # `from_pretrained` passes on the type that was asked for as torch's default.
            encoder = AutoConfig.for_model(**config.encoder or {})
            backbone = AutoModel.from_config(encoder, dtype=torch.get_default_dtype())
        self.backbone = backbone
        self.head = nn.Sequential(
            # No dropout here. A few of an encoder's channels are large and the same for every text, and dropping them
            # adds far more noise than the texts differ by. The place stays, since it numbers the stored weights.
            nn.Identity(),
            nn.Linear(backbone.config.hidden_size, config.head_width),
            ACTIVATIONS[config.head_activation](),
            nn.Dropout(config.head_dropout),
            nn.Linear(config.head_width, len(config.id2label or ())),
        )
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        """The encoder arrives initialised, and the head keeps torch's own initialisation."""

    def get_input_embeddings(self) -> nn.Module:
        return self.backbone.get_input_embeddings()

    def set_input_embeddings(self, value: nn.Module) -> None:
        self.backbone.set_input_embeddings(value)

    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        attention_mask: torch.Tensor | None = None,
        token_type_ids: torch.Tensor | None = None,
        inputs_embeds: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> SequenceClassifierOutput:
        if token_type_ids is not None:
            kwargs["token_type_ids"] = token_type_ids
        kwargs["return_dict"] = True
        encoded = self.backbone(
            input_ids=input_ids, attention_mask=attention_mask, inputs_embeds=inputs_embeds, **kwargs
        )
        tokens = encoded.last_hidden_state
        if self.config.pooling == "pooler":
            pooled = encoded.pooler_output
        elif self.config.pooling == "cls":
            pooled = tokens[:, 0]
        elif attention_mask is None:
            pooled = tokens.mean(1)
        else:
            pooled = (tokens * attention_mask[..., None]).sum(1) / attention_mask.sum(1, keepdim=True)
        logits = self.head(pooled)
        return SequenceClassifierOutput(
            loss=None if labels is None else nn.functional.cross_entropy(logits, labels),
            logits=logits,
            hidden_states=encoded.hidden_states,
            attentions=encoded.attentions,
        )
