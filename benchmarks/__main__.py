"""Runs every benchmark, or those named: python benchmarks [NAME ...]

Use the compiled wheel with its `test` extra, on an idle machine. All of them take half an hour.
"""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
NAMES = sorted(path.stem for path in HERE.glob("[!_]*.py"))

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, HERE / f"{name}.py"], check=True)
