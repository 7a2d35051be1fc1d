"""Muon (Jordan et al. 2024): momentum, with each weight matrix's update made orthogonal.

PyTorch's own version always works in bfloat16, which is very slow on processors that lack it.
"""

from collections.abc import Iterable

import torch
from torch import Tensor


def orthogonalize(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalize(matrices.mT).mT
    x: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):
    """For matrices of one shape. It is scaled to AdamW's updates, so as to share its rate."""

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay, "momentum": 0.95})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        matrices, rate, momentum = group["params"], group["lr"], group["momentum"]
        gradients = torch.stack([matrix.grad for matrix in matrices])
        velocity = self.state[matrices[0]].setdefault("velocity", torch.zeros_like(gradients))
        updates = orthogonalize(gradients.lerp(velocity.lerp_(gradients, 1 - momentum), momentum))
        for matrix, update in zip(matrices, updates, strict=True):
            matrix.mul_(1 - rate * group["weight_decay"])
            matrix.sub_(update, alpha=rate * 0.2 * max(matrix.shape) ** 0.5)
