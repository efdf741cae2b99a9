import pytest

from surehand.errors import InputError
from surehand.tracking.corrections import HandMark, VideoCorrections
from surehand.video.info import VideoInfo

AN_HOUR = VideoInfo(width=640, height=360, duration_s=3600, frame_rate=30, codec="h264")


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ({"stitches_s": [3700]}, "nothing can be marked at 3700"),
        ({"person": HandMark(time_s=1, x=10, y=400)}, "outside"),
        ({"speed_factor": 100}, "100 hours"),
    ],
)
def test_a_correction_that_the_video_cannot_hold_is_refused(corrections, cause):
    with pytest.raises(InputError, match=cause):
        VideoCorrections(**corrections).check_against(AN_HOUR, name="clip")
