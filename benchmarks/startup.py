"""Commands that should answer at once. Each is the best of five."""

from benchmarks import inputs
from benchmarks.harness import report, tk
from toolkit import Workspace


def commands(setting):
    workspace = Workspace(setting.fresh(inputs.base(setting).path))
    workspace.sample(per_word=2)
    workspace.embed(layer=10)
    workspace.score("frequency", "wnsp", "wnic", "avg", "mpro", "mpro+wnic")
    workspace.rank("bird", "robin", "penguin")
    lines = [
        ["--help"],
        ["sql", "SELECT exemplar, rank FROM rankings WHERE category = 'bird' LIMIT 5"],
        ["evaluate"],
        ["status"],
        ["ingest", "wikipedia", setting.data / "wikipedia-text"],
        ["embed", "--layer", "10"],
        ["cluster"],
        ["score", "mpro+wnic"],
        ["rank", "bird", "robin", "penguin"],
    ]
    for line in lines:
        best = min(tk(workspace.path, *line) for _ in range(5))
        report(f"`tk {line[0]}`", "results exist", {"CLI": best})
