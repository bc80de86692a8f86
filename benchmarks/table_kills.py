"""Kills the table 100 times in mid-fight: python benchmarks/table_kills.py [KILLS]"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from web.kills import kill_repeatedly

kills = int(sys.argv[1]) if sys.argv[1:] else 100
with tempfile.TemporaryDirectory() as folder:
    acknowledged, lost = kill_repeatedly(folder, kills)
print(f"{kills} kills, {acknowledged} actions acknowledged, {lost} lost")
sys.exit(1 if lost else 0)
