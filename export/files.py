"""Writing a file that may already hold someone's work."""

import os
import shutil
from pathlib import Path


def write(path: Path, text: str) -> None:
    """Whole or not at all. click's atomic files take the old one's place even if a write fails."""
    if path.exists() and not path.is_file():  # a pipe or a device, which must stay one
        path.write_bytes(text.encode())
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".semcat-{os.getpid()}")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        draft.write_bytes(text.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
