"""What `run.py` times through spaCy, from raw text. A case returns the call to time."""

import zlib
from collections import deque
from functools import cache, partial
from pathlib import Path

import spacy
from plain_cases import cache_of, memory_file
from samples import documents, segments, stock_models

import spacy_pronoun
from spacy_pronoun import conversion
from spacy_pronoun.formats import read_documents
from spacy_pronoun.formats.task import read_task
from spacy_pronoun.lang import Agreement, get_grammar
from spacy_pronoun.pipeline.teachers import load_tagging_pipeline, teach
from spacy_pronoun.pronouns.evaluation import predict_lines
from spacy_pronoun.tagging import training
from spacy_pronoun.util.files import read_lines

TAGGERS = "source_tagger", "target_tagger"
CLASSIFIER = *TAGGERS, "word_aligner", "pronoun_slots", "pronoun_classifier"
CHECKER = *TAGGERS, "word_aligner", "pronoun_checker"
EPOCHS = 10


@cache
def _shipped(*names, model="en-fr"):
    return spacy_pronoun.load(model, enable=names)


def _bilingual(names, path, piped=False, read=len, model="en-fr"):
    nlp, texts = _shipped(*names, model=model), documents(path)
    run = nlp.pipe if piped else partial(map, nlp)
    return lambda: deque(map(read, run(spacy_pronoun.make_doc(nlp, *text) for text in texts)), 0)


align = partial(_bilingual, ["word_aligner"])
tag = partial(_bilingual, TAGGERS)
predict = partial(_bilingual, CLASSIFIER)
check = partial(_bilingual, CHECKER, read=spacy_pronoun.findings)
check_german = partial(check, model="en-de")
predict_with_encoder = partial(predict, model="en-fr-trf")
check_with_encoder = partial(check, model="en-fr-trf")


@cache
def _chunker(lang, memory=None):
    nlp = spacy.blank(lang)
    nlp.add_pipe("marker_chunker")
    if memory:
        nlp.add_pipe("analogy_translator").initialize(memory=memory)
    return nlp


def _monolingual(nlp, path, piped):
    run, lines = nlp.pipe if piped else partial(map, nlp), list(read_lines(path))
    return lambda: deque(run(lines), 0)


def chunk(path, piped=False):
    return _monolingual(_chunker("nl"), path, piped)


def translate(path, piped=False):
    return _monolingual(_chunker("en", memory_file(path.parent)), path, piped)


def _convert(job, write, suffix, path):
    def run():
        read = (conversion.Parallel(document.segments) for document in read_documents([path]))
        write(map(job, conversion.in_jobs(read)), path.with_suffix(suffix))

    return run


convert = partial(_convert, conversion.Converter().to_docs, conversion.write_docs, ".spacy")
convert_to_task = partial(_convert, conversion.Converter().to_text, conversion.write_task, ".csv")


def tag_words(path):
    taggers = [_shipped(*TAGGERS).get_pipe(name).tagger for name in TAGGERS]
    pairs = [[side.split() for side in pair] for pair in segments(path)]
    return lambda: [tagger(words) for p in pairs for tagger, words in zip(taggers, p, strict=True)]


def train_tagger(path):
    teacher = cache_of(load_tagging_pipeline, stock_models()[0])
    sentences = [source for source, _ in segments(path)]
    return lambda: training.train_tagger(teach(teacher, sentences, morphology=False), lang="en")


def predict_task(path):
    nlp = _shipped(*CLASSIFIER)
    return lambda: deque(predict_lines(nlp, read_task(path.with_suffix(".csv"))), 0)


def repair_all(path):
    """Repair one pronoun for every 20 segments, in text that is tagged already."""
    nlp = _shipped("target_tagger")
    docs = [nlp(" ".join(target)) for _, target in documents(path)]
    french = get_grammar("fr")
    pronouns = [(doc, pronoun) for doc in docs for pronoun in french.pronouns(doc)]
    pronouns = [(doc, pronoun) for doc, pronoun in pronouns if pronoun.role == "subject"]
    del pronouns[1 + len(segments(path)) // 20 :]

    def switch(doc, pronoun):
        ((gender, number),) = pronoun.allowed
        other = Agreement("Fem" if gender == "Masc" else "Masc", number)
        return french.rewrite(doc, {pronoun: other}, keep=())

    def run():
        return [switch(doc, pronoun) for doc, pronoun in pronouns]

    run()  # The table of inflections is read when a word first needs it.
    return run


def train(path):
    overrides = {"paths.train": str(path.with_suffix(".spacy"))}
    config = spacy.util.load_config(Path(__file__).parents[1] / "configs/efficiency.cfg", overrides)
    read = spacy.registry.resolve(config.interpolate()["corpora"])["train"]
    nlp = spacy.blank("fr")
    pipe = nlp.add_pipe("pronoun_classifier")

    def run():
        pipe.initialize(lambda: read(nlp))
        optimizer = nlp.create_optimizer()
        for example in list(read(nlp)) * EPOCHS:
            nlp.update([example], sgd=optimizer)

    return run


def _both_sides(load, names, path):
    pipelines = [cache_of(load, name) for name in names]
    sides = list(zip(*segments(path), strict=True))
    return lambda: [deque(nlp.pipe(side), 0) for nlp, side in zip(pipelines, sides, strict=True)]


def stock_taggers(path):
    """tagging both sides with spaCy's stock models, without their parsers and other pipes"""
    return _both_sides(load_tagging_pipeline, stock_models(), path)


def tokenize(path):
    """only tokenising with spaCy"""
    if path.suffix == ".txt":
        return _monolingual(cache_of(spacy.blank, "nl"), path, piped=True)
    return _both_sides(spacy.blank, ["en", "de" if ".de" in path.suffixes else "fr"], path)


def pipe_digest(path, n_process):
    """Run the whole shipped pipeline, and return a checksum of its answers."""
    nlp = spacy_pronoun.load("en-fr")
    docs = (spacy_pronoun.make_doc(nlp, *text) for text in documents(path))
    answers = [
        [(s.start, s.label_) for key in ("pronouns", "pronoun_verdicts") for s in doc.spans[key]]
        for doc in nlp.pipe(docs, n_process=n_process, batch_size=16)
    ]
    return zlib.crc32(repr(answers).encode())
