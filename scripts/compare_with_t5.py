"""Put t5-base beside the translator and the fuzzy match, on a sample of held-out French entries.

    ct2-transformers-converter --model google-t5/t5-base --quantization int8 --output_dir t5
    python scripts/compare_with_t5.py DRAFTS t5

DRAFTS is what cross_validate_translator.py writes. t5-base decodes greedily. It knows nothing of
accelerators, so they are taken out of its input, and out of all the texts that are compared.
"""

import argparse
import json
import random
from pathlib import Path

import ctranslate2
from sacrebleu import CHRF
from tokenizers import Tokenizer

from spacy_pronoun.analogy.translation.evaluation import is_right
from spacy_pronoun.analogy.translation.marking import mark, unmark
from spacy_pronoun.analogy.translation.tokens import plain

SAMPLE = 300


def by_t5(sources: list[str], folder: Path) -> list[str]:
    tokenizer = Tokenizer.from_pretrained("google-t5/t5-base")
    model = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
    prompts = [tokenizer.encode(f"translate English to French: {text}").tokens for text in sources]
    results = model.translate_batch(
        prompts, beam_size=1, max_batch_size=32, max_decoding_length=200
    )
    return [tokenizer.decode(list(map(tokenizer.token_to_id, r.hypotheses[0]))) for r in results]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drafts", type=Path)
    parser.add_argument("model", type=Path)
    args = parser.parse_args()

    records = map(json.loads, args.drafts.read_text("utf-8").split("\n")[:-1])
    french = [record for record in records if ".fr." in record["catalogue"]]
    sample = random.Random(0).sample(french, SAMPLE)
    sources = [mark(record["source"]) for record in sample]

    def bare(texts: list[str]) -> list[str]:
        pairs = zip(texts, sources, strict=True)
        return [plain(unmark(mark(text, source).text)) for text, source in pairs]

    references = bare([record["reference"] for record in sample])
    systems = {
        "ours": [record["best"]["translation"] if record["best"] else "" for record in sample],
        "fuzzy": [record["fuzzy"] for record in sample],
        "t5-base": by_t5([unmark(source.text) for source in sources], args.model),
    }
    for name, drafts in systems.items():
        texts = bare(drafts)
        right = sum(is_right(text, [each]) for text, each in zip(texts, references, strict=True))
        chrf = CHRF().corpus_score(texts, [references]).score
        print(f"{name:8} exact {right / SAMPLE:5.1%}, chrF {chrf:4.1f}")


if __name__ == "__main__":
    main()
