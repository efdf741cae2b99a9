import pytest

from surehand.glove.analysis.features import summarise
from surehand.glove.recording import Take
from surehand.glove.simulation import simulate_lab
from surehand.skill.examples import Example
from surehand.skill.training import train_model


@pytest.fixture(scope="session")
def lab():
    return list(simulate_lab(subjects=12, sessions=2, seed=1))


@pytest.fixture(scope="session")
def examples(lab):
    return [
        Example(
            f"{session.subject}-{session.number}",
            session.subject,
            session.level,
            session.rating,
            summarise(
                [Take(session.recording, session.repetitions)], left_handed=session.left_handed
            ),
        )
        for session in lab
    ]


@pytest.fixture(scope="session")
def trained(examples):
    return train_model(examples)
