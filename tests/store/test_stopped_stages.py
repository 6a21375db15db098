"""Every writing stage is killed, interrupted and denied disk, in a process of its own.

TK_TEST_STOPS=50 tries fifty points for each stage and signal.
"""

import os
import random
import shutil
import signal
from collections import Counter
from functools import partial

import miniature
import pytest
from running import SIGNALLED, fill_disk, fork, list_lines, signal_at, tk

from toolkit import Workspace

N_STOPS = int(os.environ.get("TK_TEST_STOPS", "2"))
# Each runs on a workspace that is scored already, so that there is finished work to lose.
COMMANDS = {
    "wordnet": "ingest wordnet other.xml",
    "counts": "ingest counts counts.csv",
    "norms": "ingest norms ratings.csv --name toy --lower-is-typical",
    "sample": "sample --per-word 5",
    "embed": "embed robin plum --layer 1",
    "cluster": "cluster --max-k 2",
    "score": "score wnsp mpro+wnsp",
    "remove": f"remove embeddings {miniature.ENCODER}",
    "export": "export rankings out/rankings.csv --force",
}


class Desk:
    """A copy of the workspace, beside the files that a command names."""

    def __init__(self, folder, workspace, command):
        self.path, self.out = shutil.copytree(workspace.path, folder / "ws"), folder / "out"
        self.out.mkdir()
        (self.out / "rankings.csv").write_text("an earlier export")
        miniature.write_wordnet(folder / "other.xml", lexicon="other")
        miniature.write_counts(folder / "counts.csv", {"robin": 5, "bird": 9})
        miniature.write_norms(folder / "ratings.csv")
        is_file = lambda word: word.endswith((".xml", ".csv"))  # noqa: E731
        self.arguments = [folder / word if is_file(word) else word for word in command.split()]

    def fork(self, first):
        return fork(self.path, *self.arguments, first=first)

    def visible(self):
        """Each run with the bytes of its parts, and each exported file with its own."""
        runs = Workspace(self.path)._store.log.runs
        found = {run.run_id: self._parts(run) for run in runs}
        return found | {path.name: path.read_bytes() for path in self.out.glob("[!.]*")}

    def status(self):
        rows = Workspace(self.path).status().fetchall()
        return [row for row in rows if row[0] != "workspace"]

    def litter(self):
        return [*self.path.glob("unfinished/*"), *self.out.glob(".*")]

    def _parts(self, run):
        names = [name for parts in run.files.values() for name in parts]
        return {name: (self.path / name).read_bytes() for name in names}


@pytest.mark.parametrize("stage", COMMANDS)
def test_a_stopped_stage_loses_nothing_and_ends_as_if_undisturbed(scored_once, tmp_path, stage):
    calm = Desk(tmp_path / "calm", scored_once, COMMANDS[stage])
    before = calm.visible()
    status, errors = calm.fork(partial(list_lines, tmp_path / "lines"))
    after = calm.visible()
    assert status == 0 and after != before, errors
    lines = Counter((tmp_path / "lines").read_text().splitlines())
    n_stopped = 0
    for number, (fault, expected_status, advice) in enumerate(faults(stage, lines)):
        desk = Desk(tmp_path / str(number), scored_once, COMMANDS[stage])
        status, errors = desk.fork(fault)
        if fault.func is signal_at and SIGNALLED not in errors:
            expected_status, advice = 0, ""  # A few lines run only when the machine is slow.
        n_stopped += status != 0
        assert status == expected_status, (fault, errors)
        assert advice in errors and "Traceback" not in errors, (fault, errors)
        left = desk.visible()
        assert before.keys() & after.keys() <= left.keys(), fault
        assert all(left[name] in (before.get(name), after.get(name)) for name in left), fault
        if stage != "remove" or left != after:  # There is no removing what has gone.
            tk(desk.path, *desk.arguments)
        assert desk.visible() == after and desk.status() == calm.status(), fault
        assert not desk.litter(), fault
    assert n_stopped > N_STOPS


def faults(stage, lines):
    """What to do to the process, the exit status that it must give, and what it must say."""
    lots = random.Random(stage)
    # Half of the points lie in the store, where a slip would cost most.
    pools = [sorted(lines), [place for place in sorted(lines) if "/toolkit/store/" in place]]
    for turn in range(N_STOPS):
        for how, status, advice in (signal.SIGKILL, -9, ""), (signal.SIGINT, 130, "run it again"):
            place = lots.choice(pools[turn % 2])
            yield partial(signal_at, place, lots.randint(1, lines[place]), how), status, advice
    if stage != "remove":
        yield partial(fill_disk), 1, "Free some space"


def test_a_full_disk_does_not_keep_remove_from_making_room(scored):
    status, errors = fork(scored.path, "remove", "embeddings", miniature.ENCODER, first=fill_disk)
    assert status == 0 and not list(scored.path.glob("runs/*embed-*")), errors
