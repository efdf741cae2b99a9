import pytest
import torch

from surehand.detector.hardware import device


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine's GPU works")
def test_a_gpu_that_is_announced_and_cannot_compute_gives_way_to_the_cpu(monkeypatch, caplog):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert device.__wrapped__().type == "cpu"
    assert "The GPU cannot be used" in caplog.text
