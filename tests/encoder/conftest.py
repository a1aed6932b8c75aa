import pytest

import spacy_pronoun
from spacy_pronoun.formats import read_documents


@pytest.fixture(autouse=True)
def no_cache(monkeypatch):
    monkeypatch.delenv("SPACY_PRONOUN_CACHE", raising=False)


@pytest.fixture(scope="session")
def annotate():
    """The shipped taggers, aligner and slots."""
    return spacy_pronoun.load("en-fr", exclude=["pronoun_classifier", "pronoun_checker"])


@pytest.fixture(scope="session")
def sample(root):
    return list(read_documents([root / "assets/parallel/en-fr/sample.jsonl"]))


@pytest.fixture(scope="session")
def encoder(sample, tmp_path_factory):
    """The folder of a tiny XLM-R with random weights."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    special = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>"}
    special |= {"unk_token": "<unk>", "mask_token": "<mask>"}
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.train_from_iterator(
        [segment.target for document in sample for segment in document.segments],
        trainers.BpeTrainer(special_tokens=list(special.values()), show_progress=False),
    )
    folder = tmp_path_factory.mktemp("encoder")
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
    return folder
