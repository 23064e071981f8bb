"""Presidio's analyzer, for privacy.py. It runs in an environment of its own, which needs
presidio-analyzer and spaCy's en_core_web_lg.

Reads [[header, cells], ...] as JSON on stdin. Prints the CPU time, and for each column the share of
its cells in which something personal was found.
"""

import json
import sys
import time

import tldextract
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine

NOT_PERSONAL = {"DATE_TIME", "URL", "ORGANIZATION", "LOCATION"}
THRESHOLD = 0.4

tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())  # or it would fetch a list
engine = BatchAnalyzerEngine(AnalyzerEngine())
engine.analyze_iterator(["Loads its models"], "en")
columns, shares = json.load(sys.stdin), []
start = time.process_time()
for header, cells in columns:
    results = engine.analyze_iterator(
        cells, "en", batch_size=64, context=header.split(), score_threshold=THRESHOLD
    )
    found = sum(any(r.entity_type not in NOT_PERSONAL for r in own) for own in results)
    shares.append(found / max(len(cells), 1))
json.dump({"shares": shares, "seconds": time.process_time() - start}, sys.stdout)
