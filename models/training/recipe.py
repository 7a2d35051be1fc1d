"""What to train on, in which proportions, how fast and for how long."""

import json
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from batches import Batch, Triplet, endless, example, pack, read_triplets
from network import Shape

WARMUP_STEPS = 100
FINAL_PHASE = 0.7
SORTED_PER_TOKEN = 2.5  # examples that are sorted together, for each token of a step


@dataclass(frozen=True)
class Source:
    """A corpus as one kind of member reads it, with its share of the examples early and late."""

    corpus: str
    reads: str
    share: float
    final_share: float


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    sources: list[Source]
    steps: int
    minutes: float = math.inf  # the schedule is hurried so as to end by then
    seed: int = 1
    tokens_per_step: int = 2400
    parts_per_step: int = 4  # batches of different lengths and inputs, to steady the gradient
    learning_rate: float = 2.3e-3
    weight_decay: float = 0.1
    dropout: float = 0.15
    report_every: int = 200
    start_from: str | None = None  # a weights file
    teachers: Sequence[str] = ()  # weights files, whose mean prediction is learned too
    fused: bool = False  # quicker on a GPU, but needs Triton and a C compiler
    backward: bool = False  # reads and writes from right to left

    @staticmethod
    def read(path: Path) -> "Recipe":
        fields = json.loads(path.read_text())
        sources = [Source(**source) for source in fields["sources"]]
        return Recipe(**{**fields, "shape": Shape(**fields["shape"]), "sources": sources})

    def progress_of(self, seconds: float) -> float:
        """The share of the run that one step of this duration stands for."""
        return max(1 / self.steps, seconds / 60 / self.minutes)

    def rate_at(self, step: int, progress: float) -> float:
        """Rises, holds for a third of the run, and falls linearly to zero."""
        return self.learning_rate * min((step + 1) / WARMUP_STEPS, 1, 1.5 * (1 - progress))


class Curriculum:
    """Draws each step's batches from the recipe's sources."""

    def __init__(self, recipe: Recipe, data: Path, rng: random.Random) -> None:
        names = {source.corpus for source in recipe.sources}
        corpora = {name: read_triplets(data, name) for name in names}
        self.streams: dict[Source, Iterator[Triplet]] = {
            source: endless(corpora[source.corpus], rng)
            for source in recipe.sources
            if corpora[source.corpus]
        }
        self.recipe, self.rng = recipe, rng
        self.ready: list[Batch] = []

    def next_step(self, progress: float) -> list[Batch]:
        while len(self.ready) < self.recipe.parts_per_step:
            self.ready += self.draw(final=progress >= FINAL_PHASE)
        return [self.ready.pop() for _ in range(self.recipe.parts_per_step)]

    def draw(self, final: bool) -> list[Batch]:
        shares = [source.final_share if final else source.share for source in self.streams]
        count = round(SORTED_PER_TOKEN * self.recipe.tokens_per_step)
        drawn = self.rng.choices(list(self.streams), shares, k=count)
        batches = []
        for reads in sorted({source.reads for source in drawn}):
            triplets = (next(self.streams[source]) for source in drawn if source.reads == reads)
            examples = [example(triplet, reads, self.recipe.backward) for triplet in triplets]
            batches += pack(examples, self.recipe.tokens_per_step // self.recipe.parts_per_step)
        # Fused blocks would be compiled again for a batch of one.
        batches = [batch for batch in batches if len(batch[0]) > 1] or batches
        return self.rng.sample(batches, len(batches))
