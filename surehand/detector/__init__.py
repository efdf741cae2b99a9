"""Finding hands in pictures, and teaching a detector a lab's own footage.

Only this package imports ultralytics, OpenVINO, timm or the Hugging Face client. They read their
switches once, on import, so the switches are set here, which Python runs before any module below.
"""

import os

import lazy_loader
import platformdirs

os.environ.update(
    YOLO_OFFLINE="1",
    YOLO_AUTOINSTALL="0",
    YOLO_VERBOSE="0",  # It logs to standard output, where commands print their JSON.
    YOLO_CONFIG_DIR=platformdirs.user_cache_dir("surehand"),
    ULTRALYTICS_SAFE_LOAD="1",
    OPENVINO_TELEMETRY_OPTOUT="1",
    NNCF_CI="1",
    ORT_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_PROGRESS_BARS="1",
)

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
