#!/bin/sh
# The whole pipeline on WordNet's own glosses. Its argument is the workspace to make.
set -eux
export TK_WORKSPACE="${1:-demo-workspace}"

tk ingest wordnet
tk ingest text --wordnet-glosses
tk use counts wordfreq
tk ingest norms "$(dirname "$0")/stimuli.csv"
tk sample --per-word 40
tk embed --layer 10
tk cluster
tk score mpro wnic mpro+wnic
tk sql "SELECT category, exemplar, rank, score FROM rankings WHERE method = 'mpro+wnic'"
