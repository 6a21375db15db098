"""The report's sections, in order. A new one is a file beside this one, and a line here."""

from toolkit.report.blocks import Section
from toolkit.report.sections import (
    categories,
    clusters,
    comparisons,
    datasets,
    differences,
    layers,
    methods,
    provenance,
    ranks,
    supersenses,
    unscored,
)

SECTIONS = [
    Section("Datasets", overall=datasets.blocks),
    Section("Methods", each=methods.blocks),
    Section("Paired tests", each=comparisons.blocks),
    Section("Categories", each=categories.blocks),
    Section("Ranks", each=ranks.blocks),
    Section("Layers", each=layers.blocks),
    Section("Disagreements", each=differences.blocks),
    Section("Sense clusters", overall=clusters.blocks),
    Section("Unscored items", each=unscored.blocks),
    Section("Supersenses", overall=supersenses.blocks),
    Section("Provenance", overall=provenance.blocks),
]
