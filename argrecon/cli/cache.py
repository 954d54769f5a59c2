"""``argrecon cache``"""

import shutil
from pathlib import Path

import click
from filelock import FileLock

from argrecon.neural.store.folder import ANSWERS, MODELS, cache_folder
from argrecon.neural.store.prepared import LOCK, name_of


@click.command("cache")
@click.argument("action", type=click.Choice(["show", "clear"]), default="show")
@click.option("--only", type=click.Choice(["answers", "models"]), help="The models' answers, or the prepared models.")
def command(action: str, only: str | None) -> None:
    """Show how much disk the cache takes, or clear it. All of it is made again when it is needed."""
    folder = cache_folder()
    (models := folder / MODELS).mkdir(exist_ok=True)
    with FileLock(models / LOCK):
        answers = dict.fromkeys(folder.glob(f"{ANSWERS}*"), "answers")
        prepared = {path: name_of(path) or "a model that is not used" for path in models.iterdir() if path.name != LOCK}
        parts = {None: answers | prepared, "answers": answers, "models": prepared}[only]
        sizes = {path: _size(path) for path in parts}
        for path in parts if action == "clear" else ():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for path in sorted(parts, key=sizes.__getitem__, reverse=True):
        click.echo(_row(sizes[path], parts[path]))
    click.echo(_row(sum(sizes.values()), f"{'cleared from' if action == 'clear' else 'in'} {folder}"))
    if action == "show" and not only:
        _show_downloads()


def _show_downloads() -> None:
    """Other programs share the hub's cache, so argrecon deletes nothing there."""
    from huggingface_hub import constants

    from argrecon.neural.store.hub import REVISIONS

    hub = Path(constants.HF_HUB_CACHE)
    size = sum(_size(hub / f"models--{name.replace('/', '--')}") for name in REVISIONS)
    click.echo(_row(size, f"of downloads in {hub}; remove one with: hf cache rm model/NAME"))


def _size(path: Path) -> int:
    return sum(file.lstat().st_size for file in [path, *path.rglob("*")] if file.is_file())


def _row(size: int, what: str) -> str:
    return f"{size / 1e6:9,.1f} MB  {what}"
