from .data.bundles import export_bundle as export_bundle, write_bundle as write_bundle
from .data.examples import ImageDataset as ImageDataset, Picture as Picture
from .data.reading import open_dataset as open_dataset
from .data.summary import (
    MAX_SAMPLES as MAX_SAMPLES,
    DatasetFormat as DatasetFormat,
    DatasetSummary as DatasetSummary,
    ExportFormat as ExportFormat,
)
from .data.writing import original_pictures as original_pictures, write_dataset as write_dataset
from .inference.loading import load_predictor as load_predictor
from .inference.predictor import Predictor as Predictor
from .network import (
    LoadedDetector as LoadedDetector,
    load_detector as load_detector,
    save_detector as save_detector,
)
from .refinement.ablation import ablate_filters as ablate_filters
from .refinement.corrections import Correction as Correction, read_checks as read_checks
from .refinement.cycle import (
    CycleResult as CycleResult,
    RefinementSetup as RefinementSetup,
    run_cycle as run_cycle,
)
from .refinement.driver import RefinementRun as RefinementRun
from .refinement.results import (
    ENOUGH_CHECKED_FRAMES as ENOUGH_CHECKED_FRAMES,
    CycleOutcome as CycleOutcome,
    PaperFilters as PaperFilters,
    RefinementRecipe as RefinementRecipe,
    RefinementStage as RefinementStage,
    best_cycle as best_cycle,
    estimate_seconds_left as estimate_seconds_left,
    refinement_verdict as refinement_verdict,
)
from .refinement.sampling import masked_stills as masked_stills
from .refinement.schedule import (
    CyclePlan as CyclePlan,
    NextCycle as NextCycle,
    next_cycle as next_cycle,
    plan_cycles as plan_cycles,
)
from .refinement.stills import (
    NEAR_S as NEAR_S,
    REVIEW_FRAMES_OF_EACH_USE as REVIEW_FRAMES_OF_EACH_USE,
    Corners as Corners,
    FrameUse as FrameUse,
    MarkedBox as MarkedBox,
    Still as Still,
    StillKind as StillKind,
)
from .synthetic.gloving import (
    can_wear_gloves as can_wear_gloves,
    gloved_pictures as gloved_pictures,
)
from .synthetic.hands import synthetic_pictures as synthetic_pictures
from .synthetic.landmarks import LandmarkModel as LandmarkModel, with_landmarks as with_landmarks
from .synthetic.preview import (
    gloved_sample as gloved_sample,
    labelled_sample as labelled_sample,
    save_samples as save_samples,
)
from .synthetic.style import GloveStyle as GloveStyle
from .synthetic.video import write_demo_video as write_demo_video
from .training.comparison import (
    markdown_table as markdown_table,
    score_on_dataset as score_on_dataset,
)
from .training.evaluation import (
    evaluate_dataset as evaluate_dataset,
    evaluate_detector as evaluate_detector,
)
from .training.mixture import TrainingSource as TrainingSource
from .training.pretraining import pretrain_detector as pretrain_detector
from .training.pretraining_plan import (
    DatasetScore as DatasetScore,
    PretrainingPlan as PretrainingPlan,
    PretrainingReport as PretrainingReport,
)
from .training.scores import DetectorScore as DetectorScore
from .weights import (
    BACKBONE as BACKBONE,
    BACKBONE_SHA256 as BACKBONE_SHA256,
    STARTER as STARTER,
    DetectorSpec as DetectorSpec,
    read_spec as read_spec,
)
