"""`predict`."""

from pathlib import Path
from typing import Annotated

import typer

from ..util.outputs import write_results
from .app import Encoding, GpuId, Output, app, progress
from .inputs import refuse_overwriting

Model = Annotated[str, typer.Argument(help="A shipped name, an installed pipeline or a folder.")]
DocIds = Annotated[Path | None, typer.Option(help="The document id of each line of a task file.")]


@app.command()
def predict(
    model: Model,
    task_file: Annotated[Path, typer.Argument(help="A file in the shared task's format.")],
    output: Output = None,
    doc_ids: DocIds = None,
    encoding: Encoding = None,
    gpu_id: GpuId = -1,
) -> None:
    """Fill in the classes of a task file."""
    from ..formats.task import read_task
    from ..loading import load
    from ..pronouns.evaluation import predict_lines
    from ..util.devices import use_gpu

    refuse_overwriting(output, task_file, doc_ids)
    use_gpu(gpu_id)
    documents = progress(read_task(task_file, doc_ids, encoding), "Predicting documents")
    with write_results(output) as file:
        file.writelines(f"{line}\n" for line in predict_lines(load(model), documents))
