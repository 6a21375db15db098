"""Time every stage beside its peer: python -m benchmarks DATA [STAGE...]

DATA holds wikipedia-text/*.parquet, wikipedia-dumps/enwiki-*.bz2, wordnets/omw-en.xml.gz,
norms/rosch1975_ratings.csv and reference/ic-brown.dat. See docs/benchmarks.md.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks import corpus, lexicon, models, startup
from benchmarks.harness import Setting

STAGES = {
    "ingest": corpus.ingest,
    "sample": corpus.sample,
    "wordnet": lexicon.wordnet,
    "lin": lexicon.lin,
    "embed": models.embed,
    "probes": models.probes,
    "cluster": models.cluster,
    "default": models.default,
    "startup": startup.commands,
    "scale": models.scale,
    "paper": models.paper,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("stages", nargs="*", metavar="STAGE", help=", ".join(STAGES))
parser.add_argument("--device", default="cpu")
parser.add_argument("--scratch", type=Path, help="keeps the prepared inputs for the next run")
arguments = parser.parse_args()
sys.path.append(str(Path(__file__).parents[1] / "tests"))
os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
os.environ["TK_QUIET"] = "1"
with tempfile.TemporaryDirectory() as temporary:
    scratch = arguments.scratch or Path(temporary)
    scratch.mkdir(exist_ok=True)
    print("| stage | input | tk | peer, and how much faster tk is | |\n|---|---|---|---|---|")
    usual = [name for name in STAGES if name != "paper" or arguments.device != "cpu"]
    for name in arguments.stages or usual:
        STAGES[name](Setting(arguments.data, scratch, arguments.device))
