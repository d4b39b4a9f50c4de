from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def project(monkeypatch):
    """Run at the project's root, where the paths of the cases and the manual start."""
    root = Path(__file__).resolve().parents[2]
    monkeypatch.chdir(root)
    return root
