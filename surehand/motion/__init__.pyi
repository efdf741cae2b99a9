from .attempts import (
    AttemptForm as AttemptForm,
    Expectation as Expectation,
    Part as Part,
    Showing as Showing,
    Span as Span,
    counted_file as counted_file,
    expectation_from as expectation_from,
    why_incomplete as why_incomplete,
)
from .basis import (
    LENGTHS as LENGTHS,
    Basis as Basis,
    Covers as Covers,
    are_alike as are_alike,
    deciding_fields as deciding_fields,
    most_common_basis as most_common_basis,
    needs_only_a_clock as needs_only_a_clock,
    unit_of_measure as unit_of_measure,
    why_unlike as why_unlike,
)
from .definitions import (
    DEFINITIONS as DEFINITIONS,
    DURATION as DURATION,
    IDLE_TIME as IDLE_TIME,
    MOVEMENTS as MOVEMENTS,
    PATH_LENGTH as PATH_LENGTH,
    Definition as Definition,
)
from .kinematics import (
    Motion as Motion,
    coordination as coordination,
    measure_motion as measure_motion,
    speed_of as speed_of,
    working_area as working_area,
)
from .metric import Metric as Metric, values_of as values_of
from .sampling import low_pass as low_pass, resample as resample
from .smoothness import log_dimensionless_jerk as log_dimensionless_jerk, sparc as sparc
from .trajectory import Trajectories as Trajectories
