"""Translate documents into French one sentence at a time, to make real errors for the checker."""

import json
from pathlib import Path

import typer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from spacy_pronoun.formats import read_documents
from spacy_pronoun.util.outputs import write_text


def main(corpus: Path, output: Path, model: str = "google-t5/t5-small", batch_size: int = 48):
    tokenizer = AutoTokenizer.from_pretrained(model)
    network = AutoModelForSeq2SeqLM.from_pretrained(model)
    documents = list(read_documents([corpus]))
    sentences = {segment.source for document in documents for segment in document.segments}
    waiting = sorted(sentences, key=lambda sentence: (len(sentence), sentence))
    translations = {}
    for start in range(0, len(waiting), batch_size):
        batch = waiting[start : start + batch_size]
        prompts = [f"translate English to French: {sentence}" for sentence in batch]
        inputs = tokenizer(prompts, return_tensors="pt", padding=True)
        ids = network.generate(**inputs, num_beams=1, max_length=2 * inputs.input_ids.shape[1])
        texts = tokenizer.batch_decode(ids, skip_special_tokens=True)
        translations.update(zip(batch, texts, strict=True))
    with write_text(output) as file:
        for document in documents:
            source = [segment.source for segment in document.segments]
            target = [translations[sentence] for sentence in source]
            record = {"id": document.id, "source": source, "target": target}
            print(json.dumps(record, ensure_ascii=False), file=file)


if __name__ == "__main__":
    typer.run(main)
