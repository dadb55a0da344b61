"""The whole-board tests use the board harness in tests/boards."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "boards"))
