"""From parallel text or task files to training data: `.spacy` files, or task files."""

from .converter import Converter
from .merging import write_docs
from .sources import Parallel, Source, in_jobs, read_parallel, read_tasks
from .writing import write_shards, write_task

__all__ = [
    "Converter",
    "Parallel",
    "Source",
    "in_jobs",
    "read_parallel",
    "read_tasks",
    "write_docs",
    "write_shards",
    "write_task",
]
