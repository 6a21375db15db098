"""Ingesting and sampling."""

import bz2
import os
import shutil
import sys

from benchmarks import inputs
from benchmarks.harness import call, command, report, timed, tk
from toolkit import Workspace
from toolkit.store.runs import size_on_disk


def _ingest(workspace, path):
    with timed():
        Workspace(workspace).ingest_wikipedia(path)


def _decompress(path):
    with timed(), bz2.open(path) as file:
        while file.read(1 << 20):
            pass


def ingest(setting):
    for megabytes in (100, 1000):
        path, target = inputs.dump(setting, megabytes), setting.fresh()
        ours = {"CLI": tk(target, "ingest", "wikipedia", path)}
        extract = [sys.executable, "-m", "wikiextractor.WikiExtractor", "--json", "--no-templates"]
        options = ["--processes", os.cpu_count(), "-q", "-o", output := setting.fresh()]
        peers = {"wikiextractor": command(*extract, *options, path)}
        stored = size_on_disk(Workspace(target)._store.log.runs) / 1e6
        note = f"{stored:,.0f} MB stored"
        if megabytes == 100:
            ours["API"] = call(_ingest, setting.fresh(), path)
            floor = call(_decompress, path).seconds / os.cpu_count()
            note += f"; Python's bz2 alone, over all cores: {floor:.2f} s"
        report("ingest wikipedia", f"{megabytes:,} MB of XML", ours, peers, note)
        shutil.rmtree(output)


def _sample(workspace, words):
    with timed():
        Workspace(workspace).sample(words)


def sample(setting):
    base = inputs.base(setting)
    for n in (100, 1000):
        words = inputs.nouns(base, n, least=50)
        ours = {"CLI": tk(setting.fresh(base.path), "sample", *words)}
        ours["API"] = call(_sample, setting.fresh(base.path), words)
        report("sample", f"{n:,} words", ours)
