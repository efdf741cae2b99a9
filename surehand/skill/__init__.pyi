from .cfs import CfsSelector as CfsSelector
from .examples import (
    LEVELS as LEVELS,
    Example as Example,
    Recipe as Recipe,
    Target as Target,
    check_recipe as check_recipe,
)
from .feedback.advice import (
    EARLIER_ATTEMPTS as EARLIER_ATTEMPTS,
    NOT_MEASURED as NOT_MEASURED,
    Advice as Advice,
    ComparedMetric as ComparedMetric,
    ComparisonTable as ComparisonTable,
    MetricSource as MetricSource,
    nothing_to_single_out as nothing_to_single_out,
    what_improved as what_improved,
    what_to_practise as what_to_practise,
    where_they_stand as where_they_stand,
)
from .feedback.figures import (
    CohortFigures as CohortFigures,
    Departure as Departure,
    cohort_figures as cohort_figures,
    find_departures as find_departures,
)
from .feedback.outlines import OUTLINE as OUTLINE
from .feedback.overlay import Overlay as Overlay, overlay_on_experts as overlay_on_experts
from .feedback.pass_marks import GroupContrast as GroupContrast, contrast_groups as contrast_groups
from .feedback.ranges import (
    LEAST_EXPERTS as LEAST_EXPERTS,
    ExpertRange as ExpertRange,
    expert_range as expert_range,
)
from .feedback.trends import (
    LEAST_ATTEMPTS as LEAST_ATTEMPTS,
    RECENT_ATTEMPTS as RECENT_ATTEMPTS,
    is_improving as is_improving,
)
from .inputs import (
    BEST_INFORMED_FIRST as BEST_INFORMED_FIRST,
    INPUT_NAMES as INPUT_NAMES,
    InputKind as InputKind,
    JointSummary as JointSummary,
    SessionSummary as SessionSummary,
    VideoSummary as VideoSummary,
    combine_summaries as combine_summaries,
    possible_input_kinds as possible_input_kinds,
    summarise_video as summarise_video,
)
from .level_sizes import LevelCount as LevelCount, levels_too_small as levels_too_small
from .models.model import FittedModel as FittedModel, SkillScore as SkillScore
from .models.scoring import score_session as score_session
from .study import Study as Study, load_study as load_study
from .training import evaluate_recipe as evaluate_recipe, train_model as train_model
from .validation.agreement import icc as icc, rank_correlation as rank_correlation
from .validation.card import Estimate as Estimate, ModelCard as ModelCard
