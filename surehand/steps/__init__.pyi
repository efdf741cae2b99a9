from .evaluation import (
    cross_validate_steps as cross_validate_steps,
    evaluate_step_model as evaluate_step_model,
    held_out_models as held_out_models,
)
from .figures import (
    StepFigures as StepFigures,
    costliest_step as costliest_step,
    step_figures as step_figures,
)
from .files import read_steps as read_steps, write_steps as write_steps
from .labels import (
    BETWEEN as BETWEEN,
    TimedStep as TimedStep,
    step_names as step_names,
    stitches_of as stitches_of,
)
from .marked import MarkedAttempt as MarkedAttempt
from .measures import StepScores as StepScores, score_steps as score_steps
from .model import (
    FoundSteps as FoundSteps,
    StepModel as StepModel,
    find_steps as find_steps,
    load_step_model as load_step_model,
)
from .movement import (
    Movement as Movement,
    movement_of_recording as movement_of_recording,
    movement_of_tracks as movement_of_tracks,
)
from .study import (
    MarkedStudy as MarkedStudy,
    MovementReader as MovementReader,
    load_marked as load_marked,
)
from .training import BATCHES as BATCHES, train_step_model as train_step_model
