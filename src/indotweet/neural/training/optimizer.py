"""Fused AdamW, with the large matrices held in bf16 where a CPU computes in it."""

from collections.abc import Collection
from typing import Any

import torch
from torch.optim.adamw import adamw

from indotweet.config import Settings
from indotweet.neural.encoder.network import Network
from indotweet.neural.modeling_indotweet import IndoTweetForSequenceClassification


def build_optimizer(network: Network, learning_rate: float, settings: Settings) -> torch.optim.AdamW:
    dense = {module.weight for module in network.modules() if isinstance(module, torch.nn.Linear)}
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    has_head = isinstance(network.model, IndoTweetForSequenceClassification)
    new = set(network.model.head.parameters()) if has_head else set()
    groups: list[dict[str, Any]] = [
        {
            "params": [p for p in trained if (p in dense, p in new) == (decays, in_head)],
            "weight_decay": settings.weight_decay * decays,
            "lr": learning_rate * (settings.head_rate if in_head else 1),
        }
        for in_head in (False, True)
        for decays in (True, False)
    ]
    if network.fast and network.precision == "bf16" and network.model.device.type == "cpu":
        matrices = [p for p in network.fast.module.encoder.parameters() if p in dense]
        optimizer = MasterAdamW(groups, matrices, learning_rate)
        optimizer.stand_in(network)
        return optimizer
    return torch.optim.AdamW(groups, lr=learning_rate, fused=True)


class MasterAdamW(torch.optim.AdamW):
    """Turns `matrices` to bf16, and updates an fp32 master copy of each (Micikevicius et al. 2018).

    The arithmetic is that of autocast with fused AdamW, which casts every weight and gradient on each step in
    separate sweeps through memory. Here each matrix is cast, updated and cast back while it is in the CPU's cache.
    """

    def __init__(self, groups: list[dict[str, Any]], matrices: Collection[torch.Tensor], lr: float) -> None:
        self.working = {matrix.detach(): matrix for matrix in matrices}
        masters = {matrix: master for master, matrix in self.working.items()}
        groups = [{**group, "params": [masters.get(p, p) for p in group["params"]]} for group in groups]
        super().__init__(groups, lr=lr, fused=True)
        self.gradient = torch.empty(max(matrix.numel() for matrix in matrices))
        for master, matrix in self.working.items():
            matrix.data = master.bfloat16()
            self.state[master] = {
                "step": torch.zeros(()),
                "exp_avg": torch.zeros_like(master),
                "exp_avg_sq": torch.zeros_like(master),
            }

    def stand_in(self, module: torch.nn.Module) -> None:
        """Have `module` save and load the masters for its matrices, so that its checkpoints suit any device."""
        names: dict[torch.Tensor, str] = {parameter: name for name, parameter in module.named_parameters()}
        masters = {names[matrix]: master for master, matrix in self.working.items()}

        def save(module: Any, state: dict[str, torch.Tensor], prefix: str, *_: Any) -> None:
            state.update({prefix + name: master for name, master in masters.items()})

        def load(module: Any, state: dict[str, torch.Tensor], prefix: str, *_: Any) -> None:
            for name, master in masters.items():
                master.copy_(state[prefix + name])

        module.register_state_dict_post_hook(save)
        module.register_load_state_dict_pre_hook(load)

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        super().step()  # Masters have no gradient, so this passes over them.
        for group in self.param_groups:
            for master in filter(self.working.__contains__, group["params"]):
                matrix, state = self.working[master], self.state[master]
                assert matrix.grad is not None
                adamw(
                    [master],
                    [self.gradient[: matrix.numel()].view_as(matrix).copy_(matrix.grad)],
                    [state["exp_avg"]],
                    [state["exp_avg_sq"]],
                    [],
                    [state["step"]],
                    fused=True,
                    amsgrad=False,
                    maximize=False,
                    beta1=group["betas"][0],
                    beta2=group["betas"][1],
                    lr=group["lr"],
                    weight_decay=group["weight_decay"],
                    eps=group["eps"],
                )
                matrix.copy_(master)
