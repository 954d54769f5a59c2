"""Where each input's result goes, and in which format. All of it is checked before any work is done."""

import os
from collections import Counter
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from argrecon.errors import FormatError
from argrecon.io import files, registry
from argrecon.io.inputs import FoundInputs, Input
from argrecon.model.format import Index, Join


@dataclass(frozen=True)
class Job:
    input: Input
    format: str
    path: Path | None  # None is standard output
    named: bool = True  # the user gave the path, and not just its folder


@dataclass(frozen=True)
class IndexJob:
    format: Index
    path: Path

    def write(self, entries: dict[Path, Any]) -> None:
        """Write the index of these outputs, each with what ``format.entry`` gave for its map."""
        with files.replacing(self.path) as stream:
            stream.write(self.format.write({path.relative_to(self.path.parent): entries[path] for path in entries}))


@dataclass(frozen=True)
class Plan:
    jobs: list[Job]
    join: Join | None = None  # every job adds to one output
    index: IndexJob | None = None


def plan_outputs(inputs: FoundInputs, output: str | None, format: str | None = None) -> Plan:
    """Plan one file, standard output, one joined file, or a folder with a file for each input."""
    format = format and registry.writer_named(format)
    path = None if output in (None, "-") else Path(output or ".")
    names_folder = path is not None and (path.is_dir() or str(output).endswith(("/", os.sep)))
    if path and not names_folder and not format and registry.with_suffix(path, registry.writable()):
        format = registry.output_format(path, None if inputs.several else next((i.format for i in inputs.maps), None))
    if not inputs.several and not names_folder:
        return _checked(Plan([Job(i, format or registry.output_format(path, i.format), path) for i in inputs.maps]))

    targets = [format or registry.output_format(None, item.format) for item in inputs.maps]
    join = registry.formats()[targets[0]].join if len(set(targets)) == 1 else None
    is_one_file = bool(registry.with_suffix(path, registry.writable())) if path else len(inputs.maps) > 1
    if join and not names_folder and (is_one_file or join.always):
        plan = Plan([Job(item, targets[0], path) for item in inputs.maps], join)
    elif path is None:
        if len(inputs.maps) > 1:
            raise FormatError("several inputs need an output folder: add -o FOLDER, or --to table for one table")
        plan = Plan([Job(item, target, None) for item, target in zip(inputs.maps, targets, strict=True)])
    elif not names_folder and is_one_file:
        joinable = ", ".join(name for name, format in registry.formats().items() if format.join)
        cause = f"several inputs need an output folder, and this is a file's name (only these join maps: {joinable})"
        raise FormatError(cause, file=str(path))
    else:
        names = _distinct_names(inputs.maps, [registry.formats()[target].suffixes[0] for target in targets])
        jobs = [Job(*job, named=False) for job in zip(inputs.maps, targets, map(path.joinpath, names), strict=True)]
        plan = Plan(jobs, index=_index_job(path, names, format) if format and inputs.several else None)
    for job in plan.jobs:
        if job.path and files.identity(job.path) in inputs.identities:
            raise FormatError("the output would overwrite this input; choose another output", file=str(job.path))
    return _checked(plan)


def _index_job(folder: Path, outputs: list[Path], format: str) -> IndexJob | None:
    """Name the index so that it replaces neither a map's output nor any file but an earlier index."""
    index, suffix = registry.formats()[format].index, registry.formats()[format].suffixes[0]
    if index is None:
        return None
    taken = {str(name).casefold() for name in outputs}
    paths = (folder / f"index{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    free = (path for path in paths if not path.exists() or (path.is_file() and index.mark in path.read_bytes()))
    return IndexJob(index, next(path for path in free if path.name not in taken))


def _checked(plan: Plan) -> Plan:
    files.check_writable(job.path for job in (*plan.jobs, plan.index) if job and job.path)
    return plan


def _distinct_names(inputs: list[Input], suffixes: list[str]) -> list[Path]:
    """Name each output after its input. Where two would clash, keep their folders, and then their old suffixes."""
    names = [item.relative.with_suffix(suffix) for item, suffix in zip(inputs, suffixes, strict=True)]
    if clashing := _clashing(names):
        paths = {index: (inputs[index].path or inputs[index].relative).resolve() for index in clashing}
        root = os.path.commonpath([path.parent for path in paths.values()])
        if len({path.parent for path in paths.values()}) > 1:
            for index, path in paths.items():
                names[index] = path.relative_to(root).with_suffix(suffixes[index])
    for index in _clashing(names):
        names[index] = names[index].with_name(inputs[index].relative.name + suffixes[index])
    if clashing := _clashing(names):
        cause = f"another input would also be written to {names[clashing[0]]}; rename one of them"
        raise FormatError(cause, file=str(inputs[clashing[0]]))
    return names


def _clashing(names: list[Path]) -> list[int]:
    keys = [str(name).casefold() for name in names]  # many file systems ignore case
    counts = Counter(keys)
    return [index for index, key in enumerate(keys) if counts[key] > 1]
