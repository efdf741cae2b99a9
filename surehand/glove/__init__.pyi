from .analysis.attempts import (
    GloveAttempt as GloveAttempt,
    MarkedRecording as MarkedRecording,
    measure_attempt as measure_attempt,
)
from .analysis.display import (
    HandPoses as HandPoses,
    SignalWindow as SignalWindow,
    hand_poses as hand_poses,
    signal_window as signal_window,
)
from .analysis.quality import QualityFinding as QualityFinding, check_quality as check_quality
from .analysis.repetitions import find_repetitions as find_repetitions
from .analysis.summary import GloveSummary as GloveSummary
from .channels import (
    FINGERS as FINGERS,
    LENGTH_UNITS_M as LENGTH_UNITS_M,
    PLACES as PLACES,
    Channel as Channel,
)
from .column_names import unit_of as unit_of
from .io.device import (
    BUILT_IN_DEVICES as BUILT_IN_DEVICES,
    Device as Device,
    ReadingPreview as ReadingPreview,
    ReadingQuestion as ReadingQuestion,
    SensorSetting as SensorSetting,
    load_device as load_device,
)
from .io.reading import (
    find_device as find_device,
    inspect_file as inspect_file,
    preview_reading as preview_reading,
    read_recording as read_recording,
)
from .io.sensor_questions import (
    find_sensor as find_sensor,
    sensor_settings as sensor_settings,
    set_sensors as set_sensors,
)
from .io.storage import load_recording as load_recording, save_recording as save_recording
from .pipeline import summarise_files as summarise_files
from .recording import Signals as Signals
from .serial.calibration import Calibration as Calibration
from .serial.connection import connect_glove as connect_glove
from .serial.protocols import CyberGloveProtocol as CyberGloveProtocol, LineProtocol as LineProtocol
from .serial.recorder import (
    RecorderCommand as RecorderCommand,
    record_session as record_session,
    take_calibration as take_calibration,
)
from .simulation import (
    SimulatedSession as SimulatedSession,
    simulate_lab as simulate_lab,
    write_csv as write_csv,
)
