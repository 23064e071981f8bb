"""Fits the scorers of primary keys and of references: python -m models.keys DATA_FOLDER"""

import sys
from pathlib import Path

from models import scorers
from models.keys import fitting
from semcat.inference.keys import primary, references

if __name__ == "__main__":
    models = fitting.fit(fitting.databases(Path(sys.argv[1])))
    for model, path in zip(models, [primary.WEIGHTS, *references.WEIGHTS], strict=True):
        scorers.save(model, path)
