from .info import VideoInfo as VideoInfo, VideoLimits as VideoLimits
from .io.decoding import VideoReader as VideoReader
from .io.frame_sampling import image_at as image_at
from .io.thumbnails import Thumbnails as Thumbnails, make_thumbnails as make_thumbnails
from .privacy.markings import Masks as Masks
from .privacy.masking import Masker as Masker
from .privacy.playback import make_playback_copy as make_playback_copy
from .privacy.view_matching import ReferenceView as ReferenceView, view_at as view_at
from .scale import KnownLength as KnownLength, mm_per_pixel_in as mm_per_pixel_in
