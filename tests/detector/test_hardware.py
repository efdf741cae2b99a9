import openvino
import pytest
import torch

from surehand.detector import hardware, precision
from surehand.detector.inference import openvino_engine


def test_a_gpu_that_is_announced_and_cannot_compute_gives_way_to_the_cpu(monkeypatch, caplog):
    def without_kernels(*_arguments, **_options):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "conv2d", without_kernels)
    assert hardware.device.__wrapped__().type == "cpu"
    assert "The GPU cannot be used" in caplog.text


PROCESSORS = {
    "Arrow Lake": ("avx2 avx_vnni avx_ne_convert", False),
    "Skylake server": ("avx2 avx512f avx512bw", False),
    "Zen 4": ("avx2 avx512f avx512_bf16", True),
    "with AMX alone": ("avx2 avx512f amx_bf16 amx_tile", True),
}


@pytest.mark.parametrize("listed", [True, False], ids=["Linux", "elsewhere"])
@pytest.mark.parametrize(("flags", "native"), PROCESSORS.values(), ids=PROCESSORS)
def test_bfloat16_is_used_only_with_avx512_bf16_or_amx(
    monkeypatch, tmp_path, flags, native, listed
):
    if listed:
        (tmp_path / "cpuinfo").write_text(f"flags\t\t: {flags}\n")
    monkeypatch.setattr(precision, "CPU_INFO", tmp_path / "cpuinfo")
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: "avx512_bf16" in flags)
    monkeypatch.setattr(torch.cpu, "_is_amx_tile_supported", lambda: "amx_tile" in flags)
    monkeypatch.setattr(hardware, "device", lambda: torch.device("cpu"))
    assert hardware._has_bfloat16() is native
    bf16, f32 = openvino.Type.bf16, openvino.Type.f32
    assert openvino_engine.precision(proposed=bf16) == (bf16 if native else f32)
    assert openvino_engine.precision(proposed=f32) == f32
