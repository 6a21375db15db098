"""Information content: IC(s) = -ln P(s), where P(s) is the share of s and all below it."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from toolkit import resources
from toolkit.errors import ToolkitError
from toolkit.lexicon.taxonomy import Taxonomy
from toolkit.store.database import Database


def from_counts(db: Database, counts: pa.Table) -> pa.Table:
    """Rows of `ic`, in the order of the taxonomy's nodes."""
    taxonomy: Taxonomy = db.once(Taxonomy.load)
    shares = db.sql(resources.sql("stages/own_counts"), {"counts": counts}).fetchnumpy()
    own = 1 + np.bincount(shares["node"], shares["share"], len(taxonomy)).astype(float)
    return _table(taxonomy, taxonomy.add_up(own), np.bincount(taxonomy.word_class, own))


def from_file(db: Database, path: Path) -> pa.Table:
    """The same from one of Pedersen's files, whose lines read `1740n 1915712 ROOT`."""
    taxonomy: Taxonomy = db.once(Taxonomy.load)
    ids = (re.search(r"(\d+)-([nv])$", synset_id) for synset_id in taxonomy.ids.to_pylist())
    nodes = {f"{int(found[1])}{found[2]}": node for node, found in enumerate(ids) if found}
    counts, roots = np.zeros(len(taxonomy)), np.zeros(len(taxonomy))
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not line.strip() or line.startswith("wnver::"):
            continue
        found = re.fullmatch(r"\s*0*(\d+[nv])\s+(\d+\.?\d*(?:e[-+]?\d+)?)(\s+ROOT)?\s*", line)
        if not found or found[1] not in nodes:
            problem = "names a synset that the wordnet lacks" if found else "is not an IC entry"
            raise ToolkitError(
                f'{path}, line {number}: "{line[:40]}" {problem}. Nothing was stored. Give a '
                "WordNet::Similarity file (`1740n 1915712 ROOT`) made for the active wordnet."
            )
        counts[nodes[found[1]]] = float(found[2])
        roots[nodes[found[1]]] = float(found[2]) if found[3] else 0
    if not roots.any():
        raise ToolkitError(f"{path} has no line that ends in ROOT. Give the whole file.")
    return _table(taxonomy, counts, np.bincount(taxonomy.word_class, roots))


def _table(taxonomy: Taxonomy, counts: NDArray[np.float64], totals: NDArray[np.number]) -> pa.Table:
    with np.errstate(divide="ignore", invalid="ignore"):
        ic = np.log(totals[taxonomy.word_class] / counts)
    return pa.table(
        {"synset_id": taxonomy.ids, "count": counts, "ic": pa.array(ic, mask=counts == 0)}
    )
