"""The training loop that every column encoder shares."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from math import ceil
from typing import Any, ClassVar

import numpy as np
import torch
from numpy.random import Generator

from ...errors import SemcatError

# Given a description and a total, opens a progress bar and yields the function that advances it.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]

_FINAL_RATE = 1e-6
_NEW_LAYER_RATE = 2e-3


@dataclass(frozen=True)
class Recipe:
    """A paper's settings, and the most steps that semcat takes on a CPU unless asked for more."""

    epochs: int
    batch_size: int
    learning_rate: float = 5e-5
    cpu_steps: int = 200
    gpu_steps: int = 10_000

    def steps(self, items: int, batch_size: int, device: str) -> int:
        most = self.gpu_steps if device == "cuda" else self.cpu_steps
        return min(most, self.epochs * ceil(items / batch_size))


class Objective(torch.nn.Module):
    """What a method learns from: some items, and the loss of a batch of them.

    Layers under `head` start from nothing, and learn faster than pretrained ones.
    """

    recipe: ClassVar[Recipe]
    items: int

    def forward(self, batch: list[int], random: Generator) -> torch.Tensor:
        raise NotImplementedError


def no_progress(description: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda count: None)


def fit(
    objective: Objective,
    device: str,
    steps: int | None = None,
    batch_size: int | None = None,
    progress: Progress = no_progress,
) -> dict[str, Any]:
    """Trains in place, with AdamW, a warm-up and linear decay. Returns what was run, as JSON."""
    recipe = objective.recipe
    size = min(batch_size or recipe.batch_size, objective.items)
    steps = steps or recipe.steps(objective.items, size, device)
    history = []
    with progress("Training", steps) as advance:
        for step in _descend(objective.to(device).train(), device, steps, size):
            history.append(step)
            advance(1)
    losses, sizes = zip(*history, strict=True)
    objective.cpu().eval()
    tenth = ceil(steps / 10)
    return {
        "steps": steps,
        "batch_size": sizes[-1],
        "items": objective.items,
        "device": device,
        "first_loss": round(float(np.mean(losses[:tenth])), 4),
        "last_loss": round(float(np.mean(losses[-tenth:])), 4),
    }


def _descend(
    objective: Objective, device: str, steps: int, size: int
) -> Iterator[tuple[float, int]]:
    """Each step's loss and batch size, which halves whenever the GPU's memory runs out."""
    optimizer = _optimizer(objective)
    precision = _precision(device)
    scaler = torch.GradScaler(device, enabled=precision == torch.float16)
    random = np.random.default_rng(0)
    batches = _batches(objective.items, size, random)

    def gradients(batch: list[int]) -> float:
        optimizer.zero_grad()
        with torch.autocast(device, precision, enabled=precision != torch.float32):
            loss = objective(batch, random)
        scaler.scale(loss).backward()
        return float(loss.item())

    step = 0
    while step < steps:
        try:
            loss = gradients(next(batches))
        except torch.OutOfMemoryError as error:
            if size <= 2:
                raise SemcatError(
                    "The GPU has too little free memory to train this model. Use --device cpu."
                ) from error
            size = max(2, size // 2)
            batches = _batches(objective.items, size, random)
            continue
        if not np.isfinite(loss):
            raise SemcatError(f"Training diverged at step {step + 1}. Try another --model.")
        _set_rates(optimizer, step, steps)
        scaler.unscale_(optimizer)
        torch.nn.utils.clip_grad_norm_(objective.parameters(), 1)
        scaler.step(optimizer)
        scaler.update()
        step += 1
        yield loss, size


def _optimizer(objective: Objective) -> torch.optim.Optimizer:
    groups: dict[float, list[torch.nn.Parameter]] = {}
    for name, weights in objective.named_parameters():
        if weights.requires_grad:
            rate = _NEW_LAYER_RATE if name.startswith("head.") else objective.recipe.learning_rate
            groups.setdefault(rate, []).append(weights)
    settings = [{"params": weights, "peak": rate} for rate, weights in groups.items()]
    return torch.optim.AdamW(settings, fused=True)


def _set_rates(optimizer: torch.optim.Optimizer, step: int, steps: int) -> None:
    warm_up = ceil(steps / 10)
    share = min((step + 1) / warm_up, (steps - step) / (steps - warm_up + 1))
    for group in optimizer.param_groups:
        group["lr"] = max(_FINAL_RATE, share * group["peak"])


def _precision(device: str) -> torch.dtype:
    """Half precision where the hardware computes in it. The weights stay in full precision."""
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def _batches(items: int, size: int, random: Generator) -> Iterator[list[int]]:
    """Full batches for ever. None repeats an item, which would be its own negative."""
    while True:
        order = random.permutation(items).tolist()
        yield from (order[start : start + size] for start in range(0, items - size + 1, size))
