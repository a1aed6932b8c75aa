"""Made-up inputs for `gpu.py` and the tests, which may download nothing."""

import random
from pathlib import Path

import numpy as np

# The English noun, its French translation with an article, and whether that is feminine.
NOUNS = [
    ("key", "la clé", True),
    ("lamp", "la lampe", True),
    ("door", "la porte", True),
    ("box", "la boîte", True),
    ("book", "le livre", False),
    ("boat", "le bateau", False),
    ("file", "le fichier", False),
    ("bag", "le sac", False),
]
OPENINGS = [("I found", "J'ai trouvé"), ("Here is", "Voici"), ("We saw", "Nous avons vu")]
ADJECTIVES = [("broken", "cassé"), ("open", "ouvert"), ("small", "petit"), ("heavy", "lourd")]
ASIDES = [("It is raining.", "Il pleut."), ("It is true.", "C'est vrai.")]

LETTERS = "eeeeetttaaaoooiiinnnssrrhhllddcumfpgwybvk"
MARKERS = 50
WORDS = 60_000


def documents(number: int) -> list[tuple[list[str], list[str]]]:
    """Return short documents as English and French segments. Half the feminines are wrong."""
    rng = random.Random(0)
    made = []
    for _ in range(number):
        opening, opening_fr = rng.choice(OPENINGS)
        noun, noun_fr, feminine = rng.choice(NOUNS)
        adjective, adjective_fr = rng.choice(ADJECTIVES)
        aside, aside_fr = rng.choice(ASIDES)
        pronoun, ending = ("Elle", "e") if feminine and rng.random() < 0.5 else ("Il", "")
        source = [f"{opening} the {noun}.", f"It is {adjective}.", aside]
        target = [f"{opening_fr} {noun_fr}.", f"{pronoun} est {adjective_fr}{ending}.", aside_fr]
        made.append((source, target))
    return made


def chunks(number: int) -> list[str]:
    """Return distinct strings that resemble chunks: a marker, and then one to three words."""
    rng = np.random.default_rng(0)
    spell = random.Random(0)

    def draw(vocabulary: list[str], size: int) -> list[str]:
        zipf = 1 / np.arange(1, len(vocabulary) + 1)
        return [vocabulary[i] for i in rng.choice(len(vocabulary), size, p=zipf / zipf.sum())]

    def invent(size: int, shortest: int, longest: int) -> list[str]:
        lengths = (spell.randint(shortest, longest) for _ in range(size))
        return ["".join(spell.choices(LETTERS, k=length)) for length in lengths]

    markers, words = invent(MARKERS, 2, 4), invent(min(WORDS, number), 3, 10)
    made: dict[str, None] = {}
    while len(made) < number:
        rows = zip(draw(markers, number), *(draw(words, number) for _ in range(3)), strict=True)
        made |= dict.fromkeys(" ".join(row[: spell.randint(2, 4)]) for row in rows)
    return list(made)[:number]


def write_encoder(folder: Path, texts: list[str]) -> None:
    """Save a tiny XLM-R with random weights, and a tokenizer that is learnt from some texts."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    special = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>"}
    special |= {"unk_token": "<unk>", "mask_token": "<mask>"}
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    trainer = trainers.BpeTrainer(special_tokens=list(special.values()), show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    fast = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special)
    fast.save_pretrained(folder)
    config = transformers.XLMRobertaConfig(
        vocab_size=len(fast),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=230,
        initializer_range=0.3,
    )
    torch.manual_seed(0)
    transformers.XLMRobertaForMaskedLM(config).save_pretrained(folder)
