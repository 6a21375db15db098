"""Wordnets, information content and Lin similarity."""

import random

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.harness import call, report, timed, tk
from toolkit import Workspace


def _ingest(workspace, path):
    with timed():
        Workspace(workspace).ingest_wordnet(path)


def _wn(folder):
    import wn

    folder.mkdir(exist_ok=True)
    wn.config.data_directory = folder
    return wn


def _wn_add(folder, path):
    wn = _wn(folder)
    with timed():
        wn.add(path, progress_handler=None)


def _ic(workspace, counts):
    from toolkit.lexicon.ic import from_counts

    table = pa.table({"word": list(counts), "count": list(counts.values())})
    with timed():
        from_counts(Workspace(workspace)._store.db, table)


def _wn_ic(folder, counts):
    wordnet = _wn(folder).Wordnet("omw-en")
    from wn.ic import compute

    with timed():
        compute(counts, wordnet)


def wordnet(setting):
    path, target, theirs = setting.data / "wordnets/omw-en.xml.gz", setting.fresh(), setting.fresh()
    ours = {
        "API": call(_ingest, setting.fresh(), path),
        "CLI": tk(target, "ingest", "wordnet", path),
    }
    peers = {"wn.add": call(_wn_add, theirs, path)}
    report("ingest wordnet", "WordNet 3.0", ours, peers, "tk's time includes counts and IC")
    for n in (30_000, 300_000):
        query = "FROM word_counts ORDER BY count DESC, word LIMIT ?"
        counts = dict(Workspace(target).sql(query, [n]).fetchall())
        peers = {"wn.ic.compute": call(_wn_ic, theirs, counts)}
        report("information content", f"{n:,} words", {"API": call(_ic, target, counts)}, peers)


def _lin(path, query, is_second=False):
    workspace = Workspace(path)
    if is_second:
        workspace.sql(query).fetchall()
    with timed():
        workspace.sql(query).fetchall()


def _nltk_lin(folder, ic_file, path):
    from peers import nltk_ic, nltk_wordnet

    nltk, ic, pairs = nltk_wordnet(folder), nltk_ic(ic_file), pq.read_table(path).to_pydict()
    with timed():
        synset = nltk.synset
        sum(synset(a).lin_similarity(synset(b), ic) for a, b in zip(*pairs.values(), strict=True))


def lin(setting):
    workspace, ic_file = Workspace(setting.fresh()), setting.data / "reference/ic-brown.dat"
    workspace.ingest_ic(ic_file)
    query = "SELECT name FROM synsets WHERE pos = 'n' AND name <> 'entity.n.01' ORDER BY 1"
    names, lots = [name for (name,) in workspace.sql(query).fetchall()], random.Random(0)
    for n in (100_000, 1_000_000):
        path = setting.scratch / f"pairs-{n}.parquet"
        pq.write_table(pa.table({side: lots.choices(names, k=n) for side in "ab"}), path)
        query = f"SELECT sum(lin(a, b)) FROM '{path}'"
        ours = {"SQL": call(_lin, workspace.path, query), "CLI": tk(workspace.path, "sql", query)}
        ours["SQL, a second query"] = call(_lin, workspace.path, query, True)
        peers = {"NLTK": call(_nltk_lin, setting.scratch / "nltk", ic_file, path)}
        report("lin", f"{n:,} pairs", ours, peers)
