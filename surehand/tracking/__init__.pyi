from .alignment import (
    Speeds as Speeds,
    find_offset as find_offset,
    glove_speeds as glove_speeds,
    hand_speeds as hand_speeds,
)
from .annotation import write_annotated as write_annotated
from .attempts import attempt_parts as attempt_parts, showing_of as showing_of
from .corrections import HandMark as HandMark, VideoCorrections as VideoCorrections
from .drift import (
    EARLIER_VIDEOS as EARLIER_VIDEOS,
    RECENT_VIDEOS as RECENT_VIDEOS,
    DetectorDrift as DetectorDrift,
    find_drift as find_drift,
)
from .metrics import MeasuredVideo as MeasuredVideo, measure_tracked as measure_tracked
from .moments import key_moment as key_moment
from .pipeline import analyse_video as analyse_video, track_video as track_video
from .results import (
    METRIC_VERSION as METRIC_VERSION,
    LengthUnit as LengthUnit,
    Stitch as Stitch,
    VideoAnalysis as VideoAnalysis,
    VideoTimeline as VideoTimeline,
    Viewpoint as Viewpoint,
    video_basis as video_basis,
)
from .storage import (
    load_timeline as load_timeline,
    load_tracked as load_tracked,
    save_measured as save_measured,
)
from .tracker import track_hands as track_hands
from .tracklets import TrackedVideo as TrackedVideo
from .tracks import Tracks as Tracks, TrackWindow as TrackWindow
