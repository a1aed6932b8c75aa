"""Build the machine-translated sets on which the checker is measured.

Three commands, run in this order:

    python measuring_sets.py pick DATA DEBIAN passages.jsonl
    python measuring_sets.py translate passages.jsonl en-fr translated.en-fr.jsonl
    python measuring_sets.py join translated.en-fr.jsonl assets/measuring/mt.en-fr.tsv en-fr OUT

DATA is the data folder. DEBIAN holds one folder for each Debian package named
below, as `dpkg -x PACKAGE.deb DEBIAN/PACKAGE` leaves it.

The pronouns are model-labelled. The labels hold hashes and offsets, and no
sentences, because the text belongs to other people.
"""

import csv
import gzip
import hashlib
import html
import json
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import polib
import typer

app = typer.Typer(help=__doc__, add_completion=False)

MODEL = "google-t5/t5-base"
LANGUAGE_NAMES = {"en-fr": "French", "en-de": "German"}
SEED = "1"

INTERFACE_PACKAGES = [
    "ardour-data",
    "audacity-data",
    "calligra-data",
    "claws-mail-i18n",
    "darktable",
    "digikam-data",
    "epiphany-browser-data",
    "evolution-common",
    "filezilla-common",
    "gimp-data",
    "gnome-software-common",
    "gnumeric-common",
    "hugin-data",
    "k3b-i18n",
    "kdenlive-data",
    "kexi-data",
    "kio",
    "kmail",
    "kmymoney-common",
    "krita-l10n",
    "krusader",
    "kwin-data",
    "lyx-common",
    "network-manager",
    "pidgin-data",
    "plasma-desktop-data",
    "plasma-workspace-data",
    "rhythmbox-data",
    "skrooge-common",
    "vlc-l10n",
]
MANUAL_PACKAGES = ["gimp-help-en", "postgresql-doc-15"]
GAME_PACKAGES = ["freedroidrpg-data", "naev-data", "widelands-data"]

# How many passages of each kind make up a round of 20 in one domain.
KINDS_PER_ROUND = {"it": 12, "they": 2, "object it": 4, "them": 1, "other": 1}
ROUNDS = 15

# The rounds gave too few wrong French pronouns, so the two domains with passages
# to spare each add this many more of the kind "it".
EXTRA_PASSAGES = 80
EXTRA_DOMAINS = ["manuals", "talks"]

FEWEST_WORDS = 4
MOST_WORDS = 24

SENTENCE_BREAK = re.compile(r"(?<!e\.g\.)(?<!i\.e\.)(?<=[.!?])\s+(?=[A-Z])")
PLAIN_SENTENCE = re.compile(r"[A-Z](?:[A-Za-z0-9 ,'\"():;-]|%s|\.(?=\w))*[.!?]")
ANY_PRONOUN = re.compile(r"\b(it|they|them)\b", re.IGNORECASE)
SINGULAR_NOUN = re.compile(
    r"\b(the|an?|this|my|your|our|his|her|each) (?!lot|bit|few|little)[a-z]{2,}[a-rt-z]\b",
    re.IGNORECASE,
)
PLURAL_NOUN = re.compile(r"\b(?!this|does|always|perhaps)[a-z]{3,}[a-hj-rtv-z]s\b", re.IGNORECASE)

# The patterns below leave no room for a noun before the pronoun, so that its
# antecedent is likely to be in an earlier sentence.
OPENING = (
    r"^((and|but|so|if|when|once|now|then|however|because|well|also|otherwise"
    r"|by default|unfortunately|i think|i hope|note that|yes|no),? ){0,2}"
)
NO_DETERMINER = r"^((?!(the|an?|this|that|these|those|my|your|our|some)\b)[\w']+,? ){1,7}"
OBJECT_VERB = (
    r"(use|find|change|open|see|get|take|put|keep|read|remove|delete|save|move|add"
    r"|make|give|call|set|enable|disable|select|create|edit|replace|overwrite|send"
    r"|bring|fix|build|buy|need|want|try|found|took|made|built|used|saw|bought|sell"
    r"|install|close|leave|show|turn|activate|modify|apply|load|copy|rename|eat|have) "
)
KIND_PATTERNS = {
    "it": re.compile(OPENING + r"it\b", re.IGNORECASE),
    "they": re.compile(OPENING + r"they\b", re.IGNORECASE),
    "object it": re.compile(NO_DETERMINER + OBJECT_VERB + r"it\b(?!')", re.IGNORECASE),
    "them": re.compile(NO_DETERMINER + OBJECT_VERB + r"them\b", re.IGNORECASE),
    "other": re.compile(r"\b(this one|the one|(in|on|to|for|with|from) which)\b", re.IGNORECASE),
}

# Interface messages are short and few of them fit, so there the pronoun may come anywhere.
INTERFACE_PATTERNS = KIND_PATTERNS | {
    "it": re.compile(
        OPENING + r"it\b|\bit (is|was|has|will|can|cannot|may|does|should)\b", re.IGNORECASE
    ),
    "they": re.compile(r"\bthey\b", re.IGNORECASE),
    "object it": re.compile(OBJECT_VERB + r"it\b(?!')", re.IGNORECASE),
    "them": re.compile(OBJECT_VERB + r"them\b", re.IGNORECASE),
}
SPOKEN_DOMAINS = ["dialogue", "talks"]

# An "it" that refers to nothing, or that is usually translated by "ce" or "das".
EMPTY_IT = re.compile(
    r"\bit('s| is| was| will be| would be| may be| can be| might be)( not| also| \w+ly)? "
    r"(an?|the|like|about|time|just|all|what|because|\w+ (to|that|if|how|for))\b"
    r"|\bit (seems|seemed|turns out|turned out|means|looks like|takes|took|depends)\b"
    r"|\bit (doesn't|does not) matter",
    re.IGNORECASE,
)
# In speech, "it's" nearly always becomes "c'est", which has no gender.
SPOKEN_IT_IS = re.compile(r"\bit('s| is| was)\b(?! \w+(ed|ing)\b)", re.IGNORECASE)


def read_jsonl(path: Path) -> list[dict]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_jsonl(path: Path, records: Iterable[dict]) -> None:
    lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in records]
    path.write_text("".join(lines), encoding="utf-8")


def short_hash(texts: list[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]


def split_sentences(text: str) -> list[str]:
    text = " ".join(text.split())
    text = text.translate(str.maketrans("’‘“”", "''\"\""))
    return SENTENCE_BREAK.split(text)


def catalogue_texts(debian: Path, packages: list[str]) -> Iterator[str]:
    """Yield the English messages of the packages' French and German catalogues."""
    for package in packages:
        for language in ["fr", "de"]:
            for path in sorted((debian / package).glob(f"**/{language}/LC_MESSAGES/*.mo")):
                for entry in polib.mofile(str(path)):
                    yield entry.msgid


def manual_texts(debian: Path) -> Iterator[str]:
    """Yield the paragraphs of the HTML manuals, without their tags."""
    for package in MANUAL_PACKAGES:
        for path in sorted((debian / package).glob("**/*.html")):
            page = path.read_text(encoding="utf-8")
            for paragraph in re.findall(r"<p>(.*?)</p>", page, re.DOTALL):
                yield html.unescape(re.sub(r"<[^>]*>", "", paragraph))


def dialogue_texts(data: Path, debian: Path) -> Iterator[str]:
    """Yield each run of lines that was written in English, then the game's lines."""
    for dialogue in read_jsonl(data / "mt-output/dialogues.en-fr.jsonl.gz"):
        run = []
        for line, is_original in zip(
            dialogue["source"], dialogue["machine_translated"], strict=True
        ):
            if is_original:
                run.append(line)
            else:
                yield " ".join(run)
                run = []
        yield " ".join(run)
    yield from catalogue_texts(debian, GAME_PACKAGES)


def talk_texts(data: Path) -> Iterator[str]:
    for name in ["ted.heldout", "ted.train"]:
        for talk in read_jsonl(data / f"parallel/en-fr/{name}.jsonl.gz"):
            yield " ".join(talk["source"])


def is_plain(sentence: str) -> bool:
    if not FEWEST_WORDS <= len(sentence.split()) <= MOST_WORDS:
        return False
    return bool(PLAIN_SENTENCE.fullmatch(sentence))


def pronoun_kind(sentence: str, domain: str) -> str | None:
    if EMPTY_IT.search(sentence):
        return None
    if domain in SPOKEN_DOMAINS and SPOKEN_IT_IS.search(sentence):
        return None
    patterns = INTERFACE_PATTERNS if domain == "interface" else KIND_PATTERNS
    for kind, pattern in patterns.items():
        if pattern.search(sentence):
            return kind
    return None


def find_passages(text: str, domain: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the kind and the sentences of each suitable passage. None overlap."""
    sentences = split_sentences(text)
    first_unused = 0
    for last, sentence in enumerate(sentences):
        kind = pronoun_kind(sentence, domain)
        if kind is None:
            continue
        noun = PLURAL_NOUN if kind in ("they", "them") else SINGULAR_NOUN
        # The passage opens with a sentence that has a noun and no pronoun.
        for first in [last - 1, last - 2]:
            if first < first_unused:
                break
            if ANY_PRONOUN.search(sentences[first]):
                continue
            # Interface messages often drop the article by which a noun is spotted.
            if domain != "interface" and not noun.search(sentences[first]):
                continue
            passage = sentences[first : last + 1]
            if all(map(is_plain, passage)):
                yield kind, passage
                first_unused = last + 1
            break


def shuffled_passages(texts: Iterable[str], domain: str) -> dict[str, list[list[str]]]:
    """Sort a domain's passages by kind, each kind in a seeded order."""
    by_kind = defaultdict(list)
    seen_sentences = set()
    for text in texts:
        for kind, passage in find_passages(text, domain):
            # Catalogues and manuals repeat themselves.
            if seen_sentences.isdisjoint(passage):
                by_kind[kind].append(passage)
                seen_sentences.update(passage)
    for passages in by_kind.values():
        passages.sort(key=lambda passage: short_hash([SEED, *passage]))
    return by_kind


def as_records(passages: list[list[str]], domain: str) -> list[dict]:
    return [{"id": short_hash(source), "domain": domain, "source": source} for source in passages]


@app.command()
def pick(data: Path, debian: Path, output: Path) -> None:
    """Pick the English passages. A domain that runs out of a kind gives fewer."""
    texts_by_domain = {
        "interface": catalogue_texts(debian, INTERFACE_PACKAGES),
        "manuals": manual_texts(debian),
        "dialogue": dialogue_texts(data, debian),
        "talks": talk_texts(data),
    }
    picked = []
    extra = []
    for domain, texts in texts_by_domain.items():
        by_kind = shuffled_passages(texts, domain)
        for kind, share in KINDS_PER_ROUND.items():
            picked += as_records(by_kind[kind][: share * ROUNDS], domain)
        if domain in EXTRA_DOMAINS:
            unused = by_kind["it"][KINDS_PER_ROUND["it"] * ROUNDS :]
            extra += as_records(unused[:EXTRA_PASSAGES], domain)
    write_jsonl(output, picked + extra)
    typer.echo(f"Picked {len(picked + extra)} passages.")


@app.command()
def translate(passages: Path, pair: str, output: Path, converted: Path | None = None) -> None:
    """Translate each sentence on its own, greedily, with 8-bit weights.

    --converted names a folder that keeps the converted model between runs.
    """
    # 8-bit results depend on the processor's instructions. These are the ones behind the labels.
    os.environ.update(ONEDNN_MAX_CPU_ISA="AVX2", CT2_FORCE_CPU_ISA="AVX2", CT2_USE_MKL="0")
    # These are slow to import, and only this command needs them.
    import ctranslate2
    from transformers import AutoTokenizer

    with tempfile.TemporaryDirectory() as temporary:
        folder = converted or Path(temporary) / "model"
        if not folder.exists():
            converter = ctranslate2.converters.TransformersConverter(MODEL)
            converter.convert(str(folder), quantization="int8")
        translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)

    records = read_jsonl(passages)
    prompt = f"translate English to {LANGUAGE_NAMES[pair]}: "
    # One domain at a time, as when the labels were made: batching can change a word.
    for _, group in groupby(records, key=lambda record: record["domain"]):
        in_domain = list(group)
        sentences = [sentence for record in in_domain for sentence in record["source"]]
        inputs = [[*tokenizer.tokenize(prompt + sentence), "</s>"] for sentence in sentences]
        results = translator.translate_batch(
            inputs, beam_size=1, max_batch_size=64, max_decoding_length=100
        )
        translations = {}
        for sentence, result in zip(sentences, results, strict=True):
            token_ids = tokenizer.convert_tokens_to_ids(result.hypotheses[0])
            translations[sentence] = tokenizer.decode(token_ids, skip_special_tokens=True)
        for record in in_domain:
            record["target"] = [translations[sentence] for sentence in record["source"]]
    write_jsonl(output, records)


def read_labels(path: Path) -> dict[str, list[dict]]:
    """Group the rows by passage. A passage with no pronoun has one row, with no label."""
    rows_by_passage = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            rows_by_passage[row["passage"]].append(row)
    return rows_by_passage


def labelled_pronoun(row: dict, target: list[str]) -> dict:
    segment = int(row["segment"])
    start = int(row["start"])
    return {
        "segment": segment,
        "start": start,
        "found": target[segment][start : int(row["end"])],
        "label": row["label"],
        "right": row["right"] or None,
        "kind": row["kind"] or None,
        "role": row["role"],
    }


def half_of(source: list[str]) -> str:
    """Only the English decides, so a passage is in the same half in every language."""
    return "choose" if int(short_hash(source), 16) % 2 == 0 else "report"


@app.command()
def join(translated: Path, labels: Path, pair: str, output: Path) -> None:
    """Join the labels to the translations, and write the two halves.

    A passage whose text is not the text that was labelled is left out.
    """
    rows_by_passage = read_labels(labels)
    halves = {"choose": [], "report": []}
    for record in read_jsonl(translated):
        rows = rows_by_passage.get(short_hash(record["source"] + record["target"]))
        if rows is None:
            continue
        record["pronouns"] = [
            labelled_pronoun(row, record["target"]) for row in rows if row["label"]
        ]
        halves[half_of(record["source"])].append(record)

    output.mkdir(parents=True, exist_ok=True)
    for half, records in halves.items():
        write_jsonl(output / f"mt.{pair}.{half}.jsonl", records)
    joined = sum(len(records) for records in halves.values())
    typer.echo(f"Found {joined} of the {len(rows_by_passage)} labelled passages.")


if __name__ == "__main__":
    app()
