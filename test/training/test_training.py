import gzip
import json
import os
import random
from dataclasses import replace

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import pytest
import torch

from batches import example, pack, read_triplets
from checkpoints import KEPT, load_state
from export import export_graphs
from invent import invent
from network import END, PAD, START, Network, Shape
from recipe import Recipe, Source
from train import dev_loss, train
from weights import load_float

SHAPE = Shape(vocabulary=48, width=32, hidden=64, heads=2, encoder_layers=1, decoder_layers=2)
WRONG, RIGHT = 20, 21
RECIPE = Recipe(
    SHAPE,
    [Source("real", "src+mt", 1, 1)],
    150,
    tokens_per_step=400,
    learning_rate=0.02,
    dropout=0,
    report_every=25,
)


def write_corpus(folder, name, triplets):
    lines = "\n".join(map(json.dumps, triplets))
    (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """An editor who always replaces one word, and keeps the rest."""
    folder = tmp_path_factory.mktemp("data")
    rng = random.Random(1)
    for name, count in {"real": 2000, "dev": 30}.items():
        mts = [rng.choices([WRONG, *range(22, 30)], k=rng.randint(2, 7)) for _ in range(count)]
        triplets = [
            [[i + 18 for i in mt], mt, [RIGHT if i == WRONG else i for i in mt]] for mt in mts
        ]
        write_corpus(folder, name, triplets)
    (folder / "vocabulary.json").write_text("[]")
    return folder


@pytest.fixture(scope="module")
def dev(data):
    return read_triplets(data, "dev")


@pytest.fixture(scope="module")
def weights(data):
    return train(RECIPE, data, data / "run")


@pytest.fixture(scope="module")
def graphs(weights):
    export_graphs(weights)
    return weights.parent


def loss_of(network, triplets, reads="src+mt"):
    return dev_loss(network, [example(triplet, reads) for triplet in triplets])


def test_training_learns_to_copy_and_to_correct(weights, dev):
    assert loss_of(load_float(weights), dev) < 0.05
    assert loss_of(Network(SHAPE), dev) > 0.05


def test_the_steps_with_the_lowest_loss_are_kept(weights, data):
    losses = load_state(data / "run")["losses"]
    kept = [int(folder.name.removeprefix("step-")) for folder in (data / "run").glob("step-*")]
    assert len(losses) > len(kept) == KEPT
    assert sorted(losses[step] for step in kept) == sorted(losses.values())[:KEPT]
    assert weights.parent.name == f"step-{min(losses, key=losses.get)}"


def test_a_finished_run_resumes_without_training_again(weights, data):
    written = weights.stat().st_mtime_ns
    assert train(RECIPE, data, data / "run").stat().st_mtime_ns == written


def test_training_can_start_from_exported_weights(weights, data, dev):
    recipe = replace(RECIPE, steps=1, start_from=str(weights))
    assert loss_of(load_float(train(recipe, data, data / "continued")), dev) < 0.05


def test_training_that_only_harms_gives_the_starting_weights_back(weights, data):
    recipe = replace(RECIPE, steps=3, learning_rate=50, start_from=str(weights))
    assert train(recipe, data, data / "spoiled").parent.name == "step-0"


def test_a_backward_run_reads_every_side_from_its_end():
    triplet = np.array([[30, 31, PAD], [22, 23, 24], [25, 26, PAD]])
    assert example(triplet, "src+mt", backward=True) == (
        [31, 30, START, 24, 23, 22, END],
        [26, 25, END],
    )


def test_a_network_learns_from_its_teacher_what_its_data_contradicts(weights, data, dev):
    unedited = [
        [src.tolist(), mt.tolist(), mt.tolist()] for src, mt, _ in read_triplets(data, "real")
    ]
    write_corpus(data, "unedited", unedited)
    recipe = replace(RECIPE, sources=[Source("unedited", "src+mt", 1, 1)], report_every=1000)
    alone = train(recipe, data, data / "alone")
    taught = train(replace(recipe, teachers=[str(weights)]), data, data / "taught")
    assert loss_of(load_float(taught), dev) < loss_of(load_float(alone), dev) / 4


def test_invented_triplets_follow_the_rules_of_the_real_ones(data):
    sources = [Source("real", reads, 1, 1) for reads in ("pe", "src+pe", "nothing")]
    inventor = train(replace(RECIPE, sources=sources, steps=400), data, data / "inventor")
    invent(inventor, data, 0, ["dev"])
    for corpus in ("erred-dev", "invented"):
        triplets = read_triplets(data, corpus)
        sound = [
            mt.tolist() == np.where(pe == RIGHT, WRONG, pe).tolist()
            and src.tolist() == np.where(mt == PAD, PAD, mt + 18).tolist()
            for src, mt, pe in triplets
        ]
        assert np.mean(sound) > 0.7
    assert len({pe.tobytes() for _, _, pe in triplets}) > len(triplets) / 2


def test_the_next_token_probabilities_add_up_to_one():
    tokens = torch.tensor([[30, 31, START, 22, 23, 22, END, PAD]] * SHAPE.vocabulary)
    targets = torch.tensor([[22, token] for token in range(SHAPE.vocabulary)])
    with torch.no_grad():
        probabilities = Network(SHAPE).eval()(tokens, targets)[1:, 1].exp()
    assert float(probabilities.sum()) == pytest.approx(1, abs=1e-3)


def run_graphs(folder, device, tokens, targets, new):
    """Each target token's probability, `new` tokens a call, with two hypotheses for each input."""
    encoder, decoder = (
        onnxruntime.InferenceSession(folder / f"{part}.{device}.onnx")
        for part in ("encoder", "decoder")
    )
    names = [output.name for output in encoder.get_outputs()]
    memory = {
        "tokens": tokens,
        **dict(zip(names, encoder.run(None, {"tokens": tokens}), strict=True)),
    }
    places = np.arange(len(targets), dtype=np.int32)
    history = np.pad(targets, ((0, 0), (1, 0)), constant_values=START)[:, :-1]
    cache = [np.zeros((1, 2 * SHAPE.width), np.float32)] * SHAPE.decoder_layers
    ancestors = np.zeros((len(targets), 0), np.int32)
    steps = []
    for known in range(0, targets.shape[1], new):
        feeds = {
            "slots": places.reshape(-1, 2),
            "places": places,
            "ancestors": ancestors,
            "history": history[:, : known + new],
        }
        feeds |= memory | {f"cache{layer}": rows for layer, rows in enumerate(cache)}
        probabilities, *present = decoder.run(None, feeds)
        steps.append(probabilities)
        added = len(cache[0]) + np.arange(present[0][..., 0].size, dtype=np.int32)
        ancestors = np.hstack([ancestors, added.reshape(len(targets), -1)])
        cache = [np.vstack([rows, *more]) for rows, more in zip(cache, present, strict=True)]
    entries = np.hstack(
        [np.tile(np.arange(SHAPE.vocabulary), (len(targets), 1)), tokens.repeat(2, 0)]
    )
    return (np.hstack(steps) * (entries[:, None] == targets[..., None])).sum(-1)


@pytest.mark.parametrize("new", [1, 3])
@pytest.mark.parametrize(("device", "tolerance"), [("gpu", 1e-4), ("cpu", 0.05)])
def test_graphs_agree_with_pytorch(weights, graphs, dev, device, tolerance, new):
    [(tokens, right)] = pack([example(triplet, "src+mt") for triplet in dev], 10_000)
    targets = torch.stack([right, right.roll(1, 0)], 1).flatten(0, 1)
    with torch.no_grad():
        expected = load_float(weights)(tokens.repeat_interleave(2, 0), targets).exp()
    found = run_graphs(graphs, device, tokens.int().numpy(), targets.int().numpy(), new)
    real = (targets != PAD).numpy()
    np.testing.assert_allclose(found[real], expected.numpy()[real], atol=tolerance)
