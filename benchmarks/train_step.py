"""Time a training step of the paper's network against the same network in eager PyTorch.

Both get the same batches of Zipf-distributed words, SGD, L2 on the dense layers and sparse
embeddings. Set OMP_NUM_THREADS to choose the number of threads for both.
"""

import time

import numpy as np
import typer
from thinc.api import SGD

from spacy_pronoun.ml.layers.loss import marginal_cross_entropy
from spacy_pronoun.ml.layers.paper import PaperNetwork
from spacy_pronoun.util.devices import require_torch_device, use_gpu

WORDS, COLUMNS, WIDTH, CLASSES = 50_000, 23, 50, 9


def ours(batches):
    """Return a function that takes a step, and the batches as it wants them."""
    model = PaperNetwork([4, 4], [4, 4], 3, 3, WIDTH, WIDTH, min_count=1)
    model.initialize(X={"words": np.arange(WORDS, dtype=np.uint32)}, Y=np.zeros((1, CLASSES)))
    optimizer = SGD(0.01, L2=1e-4, L2_is_weight_decay=False, grad_clip=0, use_averages=False)

    def step(words, labels):
        logits, backprop = model.begin_update({"words": words})
        backprop(marginal_cross_entropy(model.ops, logits, labels)[1])
        model.finish_update(optimizer)

    return step, [(words.astype(np.uint32), labels) for words, labels in batches]


def pytorch(batches, device):
    """Return the same for PyTorch. Like ours, its step reads the loss back from the device."""
    import torch

    nn = torch.nn
    embed = nn.Embedding(WORDS, WIDTH, sparse=True)
    dense = [nn.Linear(COLUMNS * WIDTH, WIDTH), nn.Tanh(), nn.Linear(WIDTH, CLASSES)]
    model = nn.Sequential(embed, nn.Flatten(), nn.Tanh(), *dense).to(device)
    groups = [
        {"params": embed.parameters()},
        {"params": model[1:].parameters(), "weight_decay": 1e-4},
    ]
    optimizer = torch.optim.SGD(groups, lr=0.01)

    def step(words, labels):
        optimizer.zero_grad()
        logits = model(words.to(device))
        loss = nn.functional.cross_entropy(logits, labels.to(device), reduction="sum")
        loss.backward()
        optimizer.step()
        loss.item()

    return step, [tuple(map(torch.from_numpy, batch)) for batch in batches]


def torch_device(gpu_id):
    return "cpu" if gpu_id < 0 else f"cuda:{gpu_id}"


def speeds(batch_size, steps, rounds, gpu_id, with_pytorch=True):
    """Return each side's examples a second in its best round. Call `use_gpu` first."""
    rng = np.random.default_rng(0)
    batches = [
        (rng.zipf(1.2, (batch_size, COLUMNS)) % WORDS, rng.integers(CLASSES, size=batch_size))
        for _ in range(steps)
    ]
    runners = {"ours": ours(batches)}
    if with_pytorch:
        runners["PyTorch"] = pytorch(batches, torch_device(gpu_id))
    best = dict.fromkeys(runners, 0.0)
    for _ in range(rounds):
        for name, (step, inputs) in runners.items():
            start = time.perf_counter()
            for batch in inputs:
                step(*batch)
            best[name] = max(best[name], steps * batch_size / (time.perf_counter() - start))
    return best


def main(batch_size: int = 100, steps: int = 500, rounds: int = 5, gpu_id: int = -1):
    use_gpu(gpu_id)
    require_torch_device(torch_device(gpu_id))
    best = speeds(batch_size, steps, rounds, gpu_id)
    for name, speed in best.items():
        print(f"{name:8} {speed:9,.0f} examples a second")
    print(f"ratio    {best['ours'] / best['PyTorch']:9.2f}")


if __name__ == "__main__":
    typer.run(main)
