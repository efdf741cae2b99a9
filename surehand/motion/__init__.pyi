from .attempts import (
    AttemptForm as AttemptForm,
    Expectation as Expectation,
    Part as Part,
    Showing as Showing,
    Span as Span,
    counted_file as counted_file,
    expect as expect,
    why_incomplete as why_incomplete,
)
from .basis import (
    LENGTHS as LENGTHS,
    Basis as Basis,
    Covers as Covers,
    alike as alike,
    most_common as most_common,
    needs_only_a_clock as needs_only_a_clock,
    unit_on as unit_on,
    what_matters as what_matters,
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
from .metric import Metric as Metric, values_of as values_of
