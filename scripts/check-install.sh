#!/bin/sh
# Install the last commit as a stranger would, from a wheel and through git, each into a new
# environment. Then run the README's first commands from outside the checkout.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet "$checkout" source
python3 -m pip wheel --quiet --no-deps --wheel-dir wheels ./source
mv source/examples source/constraints.txt .
rm -rf source

for package in wheels/*.whl "git+file://$checkout"; do
    echo "== $package"
    rm -rf venv tk-workspace demo-workspace
    python3 -m venv venv
    venv/bin/pip install --quiet --constraint constraints.txt "$package"
    (
        PATH="$scratch/venv/bin:$PATH"
        tk rank bird
        sh examples/demo.sh
        tk --workspace demo-workspace export rankings rankings.xlsx --force
        tk --workspace demo-workspace report report.html --force
    )
done
echo "Both installs work."
